//! Reading entries on a terminal that has no line editor, where Ctrl-C comes as a signal.

use super::editor::{Assistant, PROMPT, advice};
use super::interrupt;
use rustyline::error::ReadlineError;
use std::io::{ErrorKind, Write, stderr, stdin};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// The prompt for a further line.
const MORE: &str = "| ";

/// The system drops what is typed past so many bytes of a line, and does not tell.
const LONGEST: usize = 4095;

/// Whether Ctrl-C has dropped the lines so far.
static DROPPED: AtomicBool = AtomicBool::new(false);

/// The lines up to the one that closes their brackets.
pub fn entry(assistant: &Assistant) -> Result<String, ReadlineError> {
    let start_again = || {
        DROPPED.store(true, Relaxed);
        write!(stderr(), "\n{PROMPT}").ok();
    };
    interrupt::diverted(start_again, || {
        write!(stderr(), "{PROMPT}").ok();
        let mut entry = String::new();
        for line in stdin().lines() {
            if DROPPED.swap(false, Relaxed) {
                entry.clear();
            }
            let line = line?;
            if line.len() >= LONGEST {
                return Err(std::io::Error::from(ErrorKind::FileTooLarge).into());
            }
            let is_first = entry.is_empty();
            entry += &line;
            let Some(awaited) = assistant.awaited(&entry) else { return Ok(entry) };
            if let Some(advice) = advice(awaited).filter(|_| is_first) {
                writeln!(stderr(), "{}", advice.0).ok();
            }
            entry.push('\n');
            write!(stderr(), "{MORE}").ok();
        }
        if entry.is_empty() || DROPPED.load(Relaxed) { Err(ReadlineError::Eof) } else { Ok(entry) }
    })
}
