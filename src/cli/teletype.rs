//! Reading entries on a terminal that has no line editor, where Ctrl-C comes as a signal.

use super::editor::{PROMPT, is_unfinished};
use super::interrupt;
use rustyline::error::ReadlineError;
use std::io::{Write, stderr, stdin};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The prompt for a further line.
const MORE: &str = "| ";

/// Whether Ctrl-C has dropped the lines so far.
static DROPPED: AtomicBool = AtomicBool::new(false);

/// The lines up to the one that closes their brackets.
pub fn entry() -> Result<String, ReadlineError> {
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
            entry += &line?;
            if !is_unfinished(&entry) {
                return Ok(entry);
            }
            entry.push('\n');
            write!(stderr(), "{MORE}").ok();
        }
        if entry.is_empty() || DROPPED.load(Relaxed) { Err(ReadlineError::Eof) } else { Ok(entry) }
    })
}
