//! The prompt.

use super::console::{Console, is_capable};
use super::editor::{Assistant, PROMPT, Tab};
use super::history::History;
use super::{interrupt, teletype};
use crate::base::Fault;
use crate::render::style::{Role, paint};
use crate::session::Session;
use crate::session::frontend::{Frontend, Stop};
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{Behavior, ColorMode, CompletionType, Config, Editor, Event, EventHandler};
use std::io::{ErrorKind, IsTerminal, stdin, stdout};
use std::sync::{Arc, Mutex};
use std::time::Instant;

/// The entries that the arrow keys reach.
const REMEMBERED: usize = 10_000;

pub fn run(session: &mut Session, console: &mut Console) -> Result<(), Stop> {
    let mut editor = editor().map_err(unusable)?;
    let (mut history, entries) = History::open();
    for entry in entries {
        editor.add_history_entry(entry).map_err(unusable)?;
    }
    if !console.is_json {
        let name = paint(Role::Strong, concat!("lazymax ", env!("CARGO_PKG_VERSION")));
        console.print(&[name.then(". Try (max (min 3 12 8) (min 2 4 6)), or :help.")])?;
    }
    let vocabulary = Arc::<Mutex<_>>::default();
    let tab = Tab { vocabulary: vocabulary.clone(), last_key: Mutex::new(Instant::now()) };
    editor.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(tab)));
    loop {
        console.progress.end();
        vocabulary.lock().map(|mut known| *known = session.vocabulary()).ok();
        let assistant = Assistant::new(vocabulary.clone());
        let entry = if is_capable(&stdin()) {
            editor.set_helper(Some(assistant));
            editor.readline(PROMPT)
        } else {
            teletype::entry(&assistant)
        };
        interrupt::take();
        match entry {
            Ok(entry) if entry.trim().is_empty() => {}
            Ok(entry) => {
                if editor.add_history_entry(&entry).map_err(unusable)? {
                    history.add(&entry);
                }
                match session.enter("<repl>", entry, console) {
                    Ok(()) | Err(Stop::Answered) => {}
                    Err(Stop::Failed(fault)) => {
                        console.complain(&fault, session.locate(&fault).as_ref());
                    }
                    Err(stop) => return Err(stop),
                }
                interrupt::take();
            }
            Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                console.complain(&Fault::new("the terminal sent text that is not UTF-8"), None);
            }
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::FileTooLarge => {
                let fault =
                    Fault::new("this terminal cuts a line short at its limit of 4,095 bytes");
                let hint = "break the tree into shorter lines, or save it and use :load FILE";
                console.complain(&fault.hint(hint), None);
            }
            Err(error) => return Err(unusable(error)),
        }
    }
}

fn editor() -> rustyline::Result<Editor<Assistant, MemHistory>> {
    let is_plain = anstream::AutoStream::choice(&stdout()) == anstream::ColorChoice::Never;
    let config = Config::builder()
        .max_history_size(REMEMBERED)?
        .completion_type(CompletionType::List)
        .color_mode(if is_plain { ColorMode::Disabled } else { ColorMode::Enabled })
        // The prompt stays out of redirected output.
        .behavior(if stdout().is_terminal() { Behavior::Stdio } else { Behavior::PreferTerm })
        .build();
    let history = MemHistory::with_config(&config);
    Editor::with_history(config, history)
}

#[expect(clippy::needless_pass_by_value, reason = "it is passed to `map_err`")]
fn unusable(error: ReadlineError) -> Stop {
    Fault::new(format!("cannot use the terminal: {error}")).into()
}
