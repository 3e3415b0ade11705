//! Ctrl-C.

use crate::tree::guard::INTERRUPT;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How long a program that waits on a pipe or a file has to notice Ctrl-C by itself.
const GRACE: Duration = Duration::from_millis(500);

/// How long a REPL must have been deaf before another Ctrl-C ends it, and its definitions with it.
const DEAF: Duration = Duration::from_secs(3);

/// What Ctrl-C does for now in place of stopping work.
static DIVERSION: Mutex<Option<fn()>> = Mutex::new(None);

fn diversion() -> MutexGuard<'static, Option<fn()>> {
    DIVERSION.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has Ctrl-C run `instead` for as long as `wait` does.
pub fn diverted<T>(instead: fn(), wait: impl FnOnce() -> T) -> T {
    *diversion() = Some(instead);
    let result = wait();
    *diversion() = None;
    result
}

/// Has Ctrl-C set the flag that all work polls, and end the process if nothing answers.
pub fn listen(is_repl: bool) {
    let mut first = Instant::now();
    let handler = move || {
        if let Some(instead) = *diversion() {
            return instead();
        }
        let was_set = INTERRUPT.swap(true, Relaxed);
        if !was_set {
            first = Instant::now();
        }
        if !is_repl {
            std::thread::sleep(GRACE);
        }
        if INTERRUPT.load(Relaxed) && (!is_repl || first.elapsed() > DEAF) {
            // A full pipe could hold up the exit, and only a terminal has a line to end.
            super::console::is_capable(&std::io::stderr()).then(|| super::console::warn(""));
            std::process::exit(130);
        }
    };
    // Without a handler Ctrl-C still ends the process.
    ctrlc::set_handler(handler).ok();
}

/// Forgets a Ctrl-C that has been answered.
pub fn clear() {
    INTERRUPT.store(false, Relaxed);
}
