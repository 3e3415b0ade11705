//! The REPL: reading entries at a prompt, and running each in one session.

use super::console::{Console, is_capable};
use super::editor::{Assistant, Keys, PROMPT, SharedEntry};
use super::history::HistoryFile;
use super::{interrupt, teletype};
use crate::base::Fault;
use crate::render::style::{Role, paint};
use crate::session::Session;
use crate::session::frontend::Stop;
use crate::session::typing::indentation;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{Behavior, ColorMode, CompletionType, Config, Editor, Event, EventHandler};
use std::io::{ErrorKind, IsTerminal, stdin, stdout};

/// The most entries that the arrow keys reach.
const MAX_HISTORY: usize = 10_000;

pub fn greet(console: &Console) -> Result<(), Stop> {
    if console.is_json {
        return Ok(());
    }
    let name = paint(Role::Strong, concat!("lazymax ", env!("CARGO_PKG_VERSION")));
    console.print(&[name.then(". Try (max (min 3 12 8) (min 2 4 6)), or :help.")])
}

pub fn run(session: &mut Session, console: &mut Console) -> Result<(), Stop> {
    let mut editor = editor().map_err(unusable)?;
    let (mut history, entries) = HistoryFile::open();
    for entry in entries {
        editor.add_history_entry(entry).map_err(unusable)?;
    }
    let shared = SharedEntry::default();
    let keys = Keys::new(shared.clone());
    editor.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(keys)));
    editor.set_helper(Some(Assistant::new(shared.clone())));
    // The lines of an entry that a command has broken off.
    let mut unfinished = String::new();
    loop {
        console.progress.end();
        shared.begin(session.vocabulary());
        if let Some(assistant) = editor.helper_mut() {
            assistant.snapshot = session.snapshot();
        }
        let start = std::mem::take(&mut unfinished);
        let entry = if is_capable(&stdin()) {
            editor.readline_with_initial(PROMPT, (&start, ""))
        } else {
            teletype::entry(&shared, start)
        };
        // A Ctrl-C at the prompt must not stop the entry that follows it.
        interrupt::take();
        match entry {
            Ok(entry) if entry.trim().is_empty() => {}
            Ok(entry) => {
                if editor.add_history_entry(&entry).map_err(unusable)? {
                    history.add(&entry);
                }
                let split = shared.state().vocabulary.split_at_command(&entry);
                if let Some((before, _)) = split {
                    unfinished =
                        format!("{before}\n{}", " ".repeat(indentation(before, PROMPT.len())));
                }
                let text = split.map_or(entry.as_str(), |(_, command)| command);
                run_entry(text.to_owned(), session, console)?;
            }
            Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => {
                let fault = fault_of_one_entry(&error).ok_or_else(|| unusable(error))?;
                console.complain(&fault, None);
            }
        }
    }
}

/// Runs one entry. An error in it is shown, and does not end the REPL.
fn run_entry(entry: String, session: &mut Session, console: &mut Console) -> Result<(), Stop> {
    match session.enter("<repl>", entry, console) {
        Ok(()) | Err(Stop::Answered) => {}
        Err(Stop::Failed(fault)) => {
            console.complain(&fault, session.locate(&fault).as_ref());
        }
        Err(stop) => return Err(stop),
    }
    // A Ctrl-C that came too late for this entry is dropped.
    interrupt::take();
    Ok(())
}

/// What to tell the user, if `error` has spoilt only one entry and the terminal can still be used.
fn fault_of_one_entry(error: &ReadlineError) -> Option<Fault> {
    let ReadlineError::Io(error) = error else { return None };
    match error.kind() {
        ErrorKind::InvalidData => Some(Fault::new("the terminal sent text that is not UTF-8")),
        ErrorKind::FileTooLarge => Some(
            Fault::new("this terminal cuts a line short at its limit of 4,095 bytes")
                .hint("break the tree into shorter lines, or save it and use :load FILE"),
        ),
        _ => None,
    }
}

fn editor() -> rustyline::Result<Editor<Assistant, MemHistory>> {
    let is_plain = anstream::AutoStream::choice(&stdout()) == anstream::ColorChoice::Never;
    let config = Config::builder()
        .max_history_size(MAX_HISTORY)?
        .completion_type(CompletionType::List)
        // A long list comes in pages. A question before it would be written over the hint.
        .completion_prompt_limit(usize::MAX)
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
