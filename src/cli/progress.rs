//! A line on the terminal that shows a long search at work.
//!
//! The line leaves room at its end. If it were full, as a progress bar is, the echo of Ctrl-C would
//! wrap to the next line, and this one could no longer be erased.

use super::console::is_capable;
use crate::render::words::{clipped, grouped};
use crossterm::terminal::{self, Clear, ClearType};
use itertools::Itertools;
use std::cell::Cell;
use std::io::{IsTerminal, Write, stderr, stdout};
use std::time::{Duration, Instant};

/// Quicker work shows no progress.
const FIRST_DELAY: Duration = Duration::from_millis(400);

/// The time between two updates of the line.
const TICK: Duration = Duration::from_millis(100);

pub struct Progress {
    /// Whether standard error is a terminal that can show the line.
    is_on: bool,
    /// When the running work began.
    start: Cell<Option<Instant>>,
    /// How long after that the line was last shown.
    shown: Cell<Option<Duration>>,
}

impl Progress {
    pub fn new() -> Progress {
        Progress { is_on: is_capable(&stderr()), start: None.into(), shown: None.into() }
    }

    /// Shows or updates the line, if it is time to.
    pub fn tick(&self, nodes: u64, status: &str) {
        if !self.is_on {
            return;
        }
        let start = self.start.get().unwrap_or_else(Instant::now);
        self.start.set(Some(start));
        let elapsed = start.elapsed();
        if elapsed > self.shown.get().map_or(FIRST_DELAY, |last| last + TICK) {
            let parts = [
                (!status.is_empty()).then(|| status.to_owned()),
                (nodes > 0).then(|| format!("{} nodes", grouped(nodes))),
                Some(format!("{} s; Ctrl-C stops", elapsed.as_secs())),
            ];
            show(&parts.into_iter().flatten().join(", "));
            self.shown.set(Some(elapsed));
        }
    }

    /// Takes the line away. What comes next is new work.
    pub fn end(&self) {
        self.start.take();
        if self.shown.take().is_some() {
            show("");
        }
    }

    /// Takes the line away if standard output is about to be written on the same screen.
    pub fn make_way(&self) {
        if self.is_on && stdout().is_terminal() {
            self.end();
        }
    }
}

/// Puts `text` in place of the cursor's line.
fn show(text: &str) {
    let columns = terminal::size().ok().and_then(|(columns, _)| columns.checked_sub(8));
    let text = clipped(text, columns.unwrap_or(72).into());
    write!(stderr(), "\r{}{text}", Clear(ClearType::CurrentLine)).ok();
}
