//! Ctrl-C, and the other signals that end a process.

use super::console::{is_capable, warn};
use super::status;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How long a program that waits on a pipe or a file has to notice Ctrl-C by itself.
const GRACE: Duration = Duration::from_millis(500);

/// If a REPL has not noticed a Ctrl-C for this long, another one ends it. That is a last resort,
/// because its definitions are lost.
const UNRESPONSIVE: Duration = Duration::from_secs(3);

/// Set by Ctrl-C, until the work has noticed.
static INTERRUPT: AtomicBool = AtomicBool::new(false);

/// Held while the process must not end.
static BUSY: Mutex<()> = Mutex::new(());

/// While this is set, Ctrl-C calls it instead of stopping work.
static DIVERSION: Mutex<Option<fn()>> = Mutex::new(None);

fn diversion() -> MutexGuard<'static, Option<fn()>> {
    DIVERSION.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `wait`. Until it returns, Ctrl-C calls `instead`.
pub fn diverted<T>(instead: fn(), wait: impl FnOnce() -> T) -> T {
    *diversion() = Some(instead);
    let result = wait();
    *diversion() = None;
    result
}

/// How the command is being used, which decides how soon Ctrl-C ends the process.
#[derive(Clone, Copy)]
pub enum Usage {
    Repl,
    /// A script or a subcommand.
    Batch,
}

/// Makes Ctrl-C set the flag that all work polls, and end the process if no work notices it.
pub fn listen(usage: Usage) {
    let mut pending_since = Instant::now();
    // This fails, and changes nothing, if the signal is ignored. The handler's thread inherits the
    // mask of `undisturbed`, so no signal reaches it while a file is written.
    undisturbed(|| ctrlc::try_set_handler(move || on_ctrl_c(usage, &mut pending_since)).ok());
}

/// `pending_since` is the time of the oldest Ctrl-C that no work has noticed.
fn on_ctrl_c(usage: Usage, pending_since: &mut Instant) {
    if let Some(instead) = *diversion() {
        return instead();
    }
    let was_pending = INTERRUPT.swap(true, Relaxed);
    if !was_pending {
        *pending_since = Instant::now();
    }
    let is_overdue = match usage {
        Usage::Repl => pending_since.elapsed() > UNRESPONSIVE,
        Usage::Batch => {
            std::thread::sleep(GRACE);
            true
        }
    };
    if is_overdue && INTERRUPT.load(Relaxed) {
        // Only a terminal has a line to end, and a write to a full pipe could hold up the exit.
        if is_capable(&std::io::stderr()) {
            warn("");
        }
        let _busy = BUSY.lock();
        std::process::exit(status::INTERRUPTED.into());
    }
}

/// Whether there has been a Ctrl-C since the last call.
pub fn take() -> bool {
    // This is called very often, and a load is cheaper than a swap.
    INTERRUPT.load(Relaxed) && INTERRUPT.swap(false, Relaxed)
}

/// Runs `work`. A signal that would end the process waits until it is done.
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
