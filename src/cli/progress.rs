//! A line on the terminal that shows a long search at work.
//!
//! It leaves room at its end. A progress bar fills its line, so that the echo of Ctrl-C would wrap
//! and strand it.

use super::console::is_capable;
use crate::render::style::clipped;
use crate::render::words::grouped;
use crate::tree::guard::{PROGRESS, STATUS};
use crossterm::terminal::{self, Clear, ClearType};
use itertools::Itertools;
use std::io::Write;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Quicker work shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);

const TICK: Duration = Duration::from_millis(100);

/// When the running work began, and whether its line is shown.
type Running = Mutex<Option<(Instant, bool)>>;

/// Off a terminal it does nothing.
pub struct Progress(Option<Arc<Running>>);

impl Progress {
    pub fn new() -> Progress {
        let running = is_capable(&std::io::stderr()).then(Arc::<Running>::default);
        if let Some(watched) = running.as_ref().map(Arc::downgrade) {
            let watch = move || {
                while let Some(running) = watched.upgrade() {
                    tick(&running);
                    std::thread::sleep(TICK);
                }
            };
            // The work can do without its progress line.
            std::thread::Builder::new().spawn(watch).ok();
        }
        Progress(running)
    }

    pub fn during<R>(&self, work: impl FnOnce() -> R) -> R {
        let Some(running) = &self.0 else { return work() };
        PROGRESS.store(0, Relaxed);
        STATUS.lock().map(|mut status| status.clear()).ok();
        running.lock().map(|mut running| *running = Some((Instant::now(), false))).ok();
        let result = work();
        if let Ok(Some((_, true))) = running.lock().map(|mut running| running.take()) {
            show("");
        }
        result
    }
}

fn tick(running: &Running) {
    let Ok(mut running) = running.lock() else { return };
    if let Some((start, is_shown)) = running.as_mut()
        && start.elapsed() > PATIENCE
    {
        let nodes = Some(PROGRESS.load(Relaxed)).filter(|nodes| *nodes > 0);
        let parts = [
            STATUS.lock().ok().map(|status| status.clone()).filter(|status| !status.is_empty()),
            nodes.map(|nodes| format!("{} nodes", grouped(nodes))),
            Some(format!("{} s; Ctrl-C stops", start.elapsed().as_secs())),
        ];
        show(&parts.into_iter().flatten().join(", "));
        *is_shown = true;
    }
}

/// Puts `text` in place of the cursor's line.
fn show(text: &str) {
    let columns = terminal::size().ok().and_then(|(columns, _)| columns.checked_sub(8));
    let text = clipped(text, columns.unwrap_or(72).into());
    write!(std::io::stderr(), "\r{}{text}", Clear(ClearType::CurrentLine)).ok();
}
