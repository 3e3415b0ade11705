//! Reading entries on a terminal that has no line editor, where Ctrl-C comes as a signal.

use super::editor::{PROMPT, SharedEntry, WAY_OUT, how_to_end, unclosed};
use super::interrupt;
use rustyline::error::ReadlineError;
use std::io::{ErrorKind, Write, stderr, stdin};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// The prompt for a further line.
const CONTINUATION_PROMPT: &str = "| ";

/// The system silently drops what is typed past so many bytes of a line.
const MAX_LINE_BYTES: usize = 4095;

/// Whether Ctrl-C has dropped the lines so far.
static DROPPED: AtomicBool = AtomicBool::new(false);

/// Reads lines after `start` until they are a complete entry. Ctrl-C drops those so far.
pub fn entry(shared: &SharedEntry, start: String) -> Result<String, ReadlineError> {
    interrupt::diverted(start_again, || read_lines(shared, start))
}

fn start_again() {
    DROPPED.store(true, Relaxed);
    write!(stderr(), "\n{PROMPT}").ok();
}

fn read_lines(shared: &SharedEntry, mut entry: String) -> Result<String, ReadlineError> {
    write!(stderr(), "{PROMPT}{entry}").ok();
    for line in stdin().lines() {
        if DROPPED.swap(false, Relaxed) {
            entry.clear();
        }
        let line = line?;
        if line.len() >= MAX_LINE_BYTES {
            return Err(std::io::Error::from(ErrorKind::FileTooLarge).into());
        }
        let is_first = entry.is_empty();
        entry += &line;
        let Some(awaited) = shared.state().on_enter(&entry) else { return Ok(entry) };
        if is_first && let Some(advice) = how_to_end(awaited) {
            writeln!(stderr(), "{advice}").ok();
        }
        if let Some(open) = unclosed(&entry) {
            write!(stderr(), "{open}; {WAY_OUT} ").ok();
        }
        entry.push('\n');
        write!(stderr(), "{CONTINUATION_PROMPT}").ok();
    }
    if entry.is_empty() || DROPPED.load(Relaxed) { Err(ReadlineError::Eof) } else { Ok(entry) }
}
