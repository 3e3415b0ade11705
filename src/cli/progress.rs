//! A line on the terminal that shows a long search at work.

use super::console::is_capable;
use crate::render::words::grouped;
use crate::tree::guard::{PROGRESS, STATUS};
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Quicker work shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);

const TICK: Duration = Duration::from_millis(100);

/// When the running work began, and its line if that is shown.
type Running = Mutex<Option<(Instant, Option<ProgressBar>)>>;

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
        running.lock().map(|mut running| *running = Some((Instant::now(), None))).ok();
        let result = work();
        if let Ok(Some((_, Some(line)))) = running.lock().map(|mut running| running.take()) {
            line.finish_and_clear();
        }
        result
    }
}

fn tick(running: &Running) {
    let Ok(mut running) = running.lock() else { return };
    let Some((start, line)) = running.as_mut().filter(|(start, _)| start.elapsed() > PATIENCE)
    else {
        return;
    };
    let line = line.get_or_insert_with(|| {
        let style = ProgressStyle::with_template("{spinner} {msg}");
        ProgressBar::new_spinner().with_style(style.unwrap_or(ProgressStyle::default_spinner()))
    });
    let nodes = Some(PROGRESS.load(Relaxed)).filter(|nodes| *nodes > 0);
    let parts = [
        STATUS.lock().ok().map(|status| status.clone()).filter(|status| !status.is_empty()),
        nodes.map(|nodes| format!("{} nodes", grouped(nodes))),
        Some(format!("{} s; Ctrl-C stops", start.elapsed().as_secs())),
    ];
    line.set_message(parts.into_iter().flatten().collect::<Vec<_>>().join(", "));
    line.tick();
}
