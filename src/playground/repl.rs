//! The page's REPL: a session that lasts, and the front end that sends its events to the page.

use super::host::WorkerHost;
use super::protocol::{EngineMessage, EnterRequest, TextFile, WordCompletions};
use super::subject::SubjectTree;
use crate::answer::Answer;
use crate::base::Fault;
use crate::import::Need;
use crate::render::error;
use crate::render::style::Styled;
use crate::session::Session;
use crate::session::event::{SessionEvent, UserReply};
use crate::session::frontend::{Frontend, RunMode, Stop};
use std::collections::VecDeque;
use std::rc::Rc;

/// How many earlier searches can still be watched, besides the latest.
const MAX_WATCHABLE: usize = 100;

/// Each entry numbers its searches from its own multiple of this. So when a worker is replaced, the
/// number of an old search cannot come to mean a new one.
const NUMBERS_PER_ENTRY: u64 = 1 << 20;

pub struct PageRepl {
    session: Session,
    screen: ReplScreen,
}

impl PageRepl {
    pub fn new(host: &WorkerHost) -> PageRepl {
        let screen = ReplScreen {
            host: host.clone(),
            mode: RunMode::Text,
            columns: None,
            watchable: VecDeque::new(),
            next_number: 0,
        };
        PageRepl { session: Session::with_host(host.clone()), screen }
    }

    /// Takes in `files`, and runs `entries` silently for what they define.
    pub fn restore(&mut self, files: &[TextFile], entries: &[String]) {
        for file in files {
            self.screen.host.keep(file.name.as_ref(), file.text.as_bytes());
        }
        self.screen.mode = RunMode::Restore;
        for entry in entries {
            self.session.enter("<repl>", entry.clone(), &mut self.screen).ok();
        }
        self.screen.mode = RunMode::Text;
    }

    /// Runs an entry, and says whether the page should keep it for [`PageRepl::restore`]. It should
    /// not if the entry has failed, or was a move in a game.
    pub fn enter(&mut self, request: &EnterRequest) -> bool {
        let PageRepl { session, screen } = self;
        screen.columns = Some(request.columns);
        screen.next_number = request.number.wrapping_mul(NUMBERS_PER_ENTRY);
        let is_code = request.text.starts_with(['(', ':', ';']);
        let is_move = session.has_waiting_game() && !is_code;
        let outcome = if is_move {
            session.continue_game(&request.text, screen)
        } else {
            session.enter("<repl>", request.text.clone(), screen)
        };
        let Err(Stop::Failed(fault)) = outcome else { return !is_move };
        let page = <dyn Frontend>::page(screen, None);
        screen.send(&error::text(&fault, session.locate(&fault).as_ref(), page), None);
        false
    }

    pub fn complete(&self, text: &str) -> WordCompletions {
        let (start, words) = self.session.vocabulary().complete(text);
        WordCompletions { typed: text[start..].to_owned(), words }
    }

    pub fn awaits_bracket(&self, text: &str) -> bool {
        self.session.vocabulary().need(text) == Need::End
    }

    /// Runs `work` on the tree of the search that has this `number`.
    pub fn with_tree_of<R>(
        &self,
        number: u64,
        work: impl FnOnce(&SubjectTree) -> Result<R, Fault>,
    ) -> Result<R, Fault> {
        let Some(kept) = self.screen.watchable.iter().find(|kept| kept.number == number) else {
            return Err(Fault::new("this search is no longer kept").hint("enter it again"));
        };
        self.session.scope.as_latest(|| work(&SubjectTree::of(&kept.answer, &self.session)?))
    }
}

struct NumberedAnswer {
    number: u64,
    answer: Rc<Answer>,
}

struct ReplScreen {
    host: WorkerHost,
    mode: RunMode,
    columns: Option<usize>,
    /// The searches that can be watched, the latest first.
    watchable: VecDeque<NumberedAnswer>,
    next_number: u64,
}

impl ReplScreen {
    fn send(&self, lines: &[Styled], watch: Option<u64>) {
        let lines = lines.iter().map(Into::into).collect();
        self.host.emit(&EngineMessage::Output { lines, watch });
    }

    /// Keeps `answer` and gives its number, if it has a search whose every step is recorded.
    fn keep_if_watchable(&mut self, answer: &Rc<Answer>) -> Option<u64> {
        answer.report()?.whole_record()?;
        let number = self.next_number;
        self.next_number += 1;
        self.watchable.truncate(MAX_WATCHABLE);
        self.watchable.push_front(NumberedAnswer { number, answer: answer.clone() });
        Some(number)
    }
}

impl Frontend for ReplScreen {
    fn mode(&self) -> RunMode {
        self.mode
    }

    fn handle(&mut self, mut event: SessionEvent) -> Result<(), Stop> {
        if self.mode == RunMode::Restore {
            return Ok(());
        }
        let mut watch = None;
        match &mut event {
            SessionEvent::Answer(answered) => watch = self.keep_if_watchable(&answered.answer),
            // A worker cannot wait for the user, so the next entry is taken as the reply.
            SessionEvent::Question { reply, .. } => {
                **reply = UserReply::Later;
                self.send(&["Enter your move below.".into()], None);
            }
            _ => {}
        }
        if let Some(lines) = event.into_lines()? {
            self.send(&lines, watch);
        }
        Ok(())
    }

    fn columns(&self) -> Option<usize> {
        self.columns
    }
}
