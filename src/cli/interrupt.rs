//! Ctrl-C, and the other signals that end a process.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How long a program that waits on a pipe or a file has to notice Ctrl-C by itself.
const GRACE: Duration = Duration::from_millis(500);

/// How long a REPL must have been deaf before another Ctrl-C ends it, and its definitions with it.
const DEAF: Duration = Duration::from_secs(3);

/// Set by Ctrl-C, until the work has noticed.
static INTERRUPT: AtomicBool = AtomicBool::new(false);

/// Held while the process must not end.
static BUSY: Mutex<()> = Mutex::new(());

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
            let _busy = BUSY.lock();
            std::process::exit(130);
        }
    };
    // This fails, and changes nothing, if the signal is ignored. The handler's thread inherits the
    // mask, so no signal reaches it while a file is written.
    undisturbed(|| ctrlc::try_set_handler(handler).ok());
}

/// Whether there has been a Ctrl-C since the last call.
pub fn take() -> bool {
    INTERRUPT.load(Relaxed) && INTERRUPT.swap(false, Relaxed)
}

/// Runs `work`, and has any signal that would end the process wait for it.
pub fn undisturbed<T>(work: impl FnOnce() -> T) -> T {
    let _busy = BUSY.lock();
    #[cfg(unix)]
    let before = {
        use nix::sys::signal::{SigSet, SigmaskHow, Signal};
        let ending = [Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT, Signal::SIGXFSZ];
        SigSet::from_iter(ending).thread_swap_mask(SigmaskHow::SIG_BLOCK)
    };
    let result = work();
    #[cfg(unix)]
    before.and_then(|mask| mask.thread_set_mask()).ok();
    result
}
