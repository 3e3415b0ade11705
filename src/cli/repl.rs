//! The prompt.

use super::console::{Stop, is_capable};
use super::driver::Driver;
use super::editor::{Assistant, PROMPT, Tab};
use super::history::History;
use super::{interrupt, teletype};
use crate::render::style::{BOLD, paint};
use crate::tree::Fault;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{Behavior, ColorMode, CompletionType, Config, Editor, Event, EventHandler};
use std::io::{ErrorKind, IsTerminal, stdin, stdout};
use std::sync::{Arc, Mutex};
use std::time::Instant;

/// The entries that the arrow keys reach.
const REMEMBERED: usize = 10_000;

pub fn run(driver: &mut Driver) -> Result<(), Stop> {
    let mut editor = editor().map_err(unusable)?;
    let (mut history, entries) = History::open();
    for entry in entries {
        editor.add_history_entry(entry).map_err(unusable)?;
    }
    if !driver.console.is_json {
        let name = paint(BOLD, concat!("lazymax ", env!("CARGO_PKG_VERSION")));
        let greeting = format!("{name}. Try (max (min 3 12 8) (min 2 4 6)), or :help.");
        driver.console.print(&[greeting])?;
    }
    let defined = Arc::<Mutex<Vec<String>>>::default();
    let tab = Tab { defined: defined.clone(), last_key: Mutex::new(Instant::now()) };
    editor.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(tab)));
    loop {
        defined
            .lock()
            .map(|mut all| *all = driver.session.names().map(str::to_owned).collect())
            .ok();
        let assistant = Assistant::new(driver.session.names());
        let entry = if is_capable(&stdin()) {
            editor.set_helper(Some(assistant));
            editor.readline(PROMPT)
        } else {
            teletype::entry(&assistant)
        };
        interrupt::clear();
        match entry {
            Ok(entry) if entry.trim().is_empty() => {}
            Ok(entry) => {
                if editor.add_history_entry(&entry).map_err(unusable)? {
                    history.add(&entry);
                }
                enter(driver, entry)?;
                interrupt::clear();
            }
            Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                driver.complain(Fault::new("the terminal sent text that is not UTF-8").into());
            }
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::FileTooLarge => {
                let fault =
                    Fault::new("this terminal cuts a line short at its limit of 4,095 bytes");
                driver.complain(
                    fault
                        .hint("break the tree into shorter lines, or save it and use :load FILE")
                        .into(),
                );
            }
            Err(error) => return Err(unusable(error)),
        }
    }
}

/// Runs one entry. If it fails, all of it is undone.
fn enter(driver: &mut Driver, entry: String) -> Result<(), Stop> {
    let before = (driver.session.clone(), driver.console.lines);
    match driver.run("<repl>", entry) {
        Ok(()) | Err(Stop::Answered) => {}
        Err(failed @ Stop::Failed(_)) => {
            driver.complain(failed);
            (driver.session, driver.console.lines) = before;
        }
        Err(stop) => return Err(stop),
    }
    Ok(())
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
