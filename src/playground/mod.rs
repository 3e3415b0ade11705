//! The engine behind the web page. It takes each request as JSON, and sends back messages as JSON.
//! `protocol` has their types.
//!
//! This module serves that page. It is no part of the library's interface.

mod board;
mod edit;
mod host;
mod practice;
mod predict;
mod protocol;
mod repl;
mod subject;
#[cfg(test)]
mod tests;
mod think;
mod tree_text;
mod watch;

use crate::base::{Cause, Fault, Span, guard};
use crate::session::{Host, Session};
use crate::syntax::{Decoded, decode};
use host::WorkerHost;
use protocol::{EngineMessage, PageFault, PageRequest, PageResponse, SubjectSource};
use repl::PageRepl;
use std::rc::Rc;
use std::time::Duration;
use subject::SubjectTree;

/// The time limit of a request that the page makes by itself, as it does at each key.
const TIME_LIMIT: Duration = Duration::from_secs(2);

pub struct Playground {
    host: WorkerHost,
    repl: PageRepl,
}

impl Playground {
    /// `now` gives the time in milliseconds. `emit` is given each message for the page.
    #[must_use]
    pub fn new(now: fn() -> f64, emit: fn(&str)) -> Playground {
        let host = WorkerHost::new(now, emit);
        Playground { repl: PageRepl::new(&host), host }
    }

    /// Works on `request`. The last message that it emits is the answer or the fault.
    pub fn answer(&mut self, request: &[u8]) {
        let outcome = match serde_json::from_slice(request) {
            Ok(request) => self.respond(&request),
            Err(error) => Err(PageFault {
                message: format!("the engine cannot read this request: {error}"),
                hint: None,
                place: None,
            }),
        };
        self.host.emit(&outcome.map_or_else(EngineMessage::Fault, EngineMessage::Answer));
    }

    fn respond(&mut self, request: &PageRequest) -> Result<PageResponse, PageFault> {
        self.host.begin(if request.may_take_long() { None } else { Some(TIME_LIMIT) });
        let host: Rc<dyn Host> = Rc::new(self.host.clone());
        let response = guard::hosted(&host, || self.dispatch(request));
        response.map_err(|fault| page_fault(&fault, request.edited_text()))
    }

    fn dispatch(&mut self, request: &PageRequest) -> Result<PageResponse, Fault> {
        use {PageRequest as In, PageResponse as Out};
        match request {
            In::Searches(()) => Ok(Out::Searches(watch::searches())),
            In::Watch(request) => {
                self.on_tree(&request.subject, &|tree| watch::watch(tree, request).map(Out::Watch))
            }
            In::Why { subject, path } => {
                self.on_tree(subject, &|tree| watch::why(tree, path.into()).map(Out::Why))
            }
            In::Figure(request) => self
                .on_tree(&request.subject, &|tree| watch::figure(tree, request).map(Out::Figure)),
            In::Edit(request) => edit::edit(&self.host, request).map(Out::Edit),
            In::Exercise(request) => practice::exercise(request).map(Out::Exercise),
            In::Question { subject } => {
                self.on_tree(subject, &|tree| practice::question(tree).map(Out::Question))
            }
            In::Mark(request) => {
                self.on_tree(&request.subject, &|tree| practice::mark(tree, request).map(Out::Mark))
            }
            In::Board(game) => board::board(game).map(Out::Board),
            In::Think(game) => think::think(game).map(Out::Think),
            In::Decode { bytes } => decode_file(bytes).map(Out::Decode),
            In::Run { text } => Ok(Out::Run(self.run_in_fresh_session(text))),
            In::Restore { files, script } => self.repl.restore(files, script).map(Out::Restore),
            In::Enter(request) => Ok(Out::Enter(self.repl.enter(request))),
            In::ShowGame(()) => self.repl.show_game().map(Out::ShowGame),
            In::Complete { text } => Ok(Out::Complete(self.repl.complete(text))),
            In::Awaits { text } => Ok(Out::Awaits(self.repl.awaits_bracket(text))),
        }
    }

    /// Runs `work` on the tree that `source` names.
    fn on_tree(
        &self,
        source: &SubjectSource,
        work: &dyn Fn(&SubjectTree) -> Result<PageResponse, Fault>,
    ) -> Result<PageResponse, Fault> {
        match source {
            SubjectSource::Text(text) => subject::with_tree_of(&self.host, text, work),
            SubjectSource::Repl { answer } => self.repl.with_tree_of(*answer, work),
        }
    }

    fn run_in_fresh_session(&self, text: &str) -> Vec<String> {
        let outputs = Session::with_host(self.host.clone()).run(text);
        outputs.iter().map(|output| output.json().to_owned()).collect()
    }
}

fn decode_file(bytes: &[u8]) -> Result<String, Fault> {
    let text = decode(bytes, encoding_rs::UTF_8).and_then(Decoded::into_valid);
    text.map_err(|fault| fault.hint("save the file as plain text in UTF-8"))
}

/// `fault` for the page, with its place if it lies in the text that is being edited.
fn page_fault(fault: &Fault, edited_text: Option<&str>) -> PageFault {
    // Only the time limit interrupts a request.
    if fault.is(Cause::Interrupted) {
        return PageFault {
            message: "this takes too long to draw".to_owned(),
            hint: Some("run it in the REPL, which can wait".to_owned()),
            place: None,
        };
    }
    let details = fault.details();
    PageFault {
        message: details.message.clone(),
        hint: details.hint.clone(),
        place: edited_text.and_then(|text| utf16_range(text, details.span)),
    }
}

/// The start and the end of `span` in UTF-16 units, if it points into the subject's `text`.
fn utf16_range(text: &str, span: Span) -> Option<[usize; 2]> {
    if span.source != subject::TEXT_SOURCE {
        return None;
    }
    let to_start = text.get(..span.start as usize)?;
    let to_end = text.get(..span.end as usize)?;
    Some([to_start.encode_utf16().count(), to_end.encode_utf16().count()])
}
