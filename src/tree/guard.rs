//! What keeps any computation stoppable and any recursion off the end of the stack.

use super::{Cause, Fault};
use std::cell::{Cell, RefCell};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The deepest nesting of text, and the deepest search.
pub fn max_depth() -> usize {
    10_000
}

/// The deepest nesting of calls and forced values.
const MAX_NESTING: u32 = 100_000;

/// Address space for the stack; pages cost memory only once they are touched.
const STACK: usize = if cfg!(debug_assertions) { 1024 << 20 } else { 256 << 20 };

/// Kept free for the code between two checks.
const RESERVE: usize = STACK / 8;

/// Set by Ctrl-C.
pub static INTERRUPT: AtomicBool = AtomicBool::new(false);

/// Set when a search has answered Ctrl-C with what it had: a script ends after that answer.
pub static ANSWERED: AtomicBool = AtomicBool::new(false);

/// The nodes of the running search, for a progress line.
pub static PROGRESS: AtomicU64 = AtomicU64::new(0);

/// What the running search has found so far, for a progress line.
pub static STATUS: Mutex<String> = Mutex::new(String::new());

thread_local! {
    static NESTING: Cell<u32> = const { Cell::new(0) };
    static FUEL: Cell<u64> = const { Cell::new(u64::MAX) };
    static DROPPING: Cell<u32> = const { Cell::new(0) };
    static DEFERRED: RefCell<Vec<Box<dyn std::any::Any>>> = const { RefCell::new(Vec::new()) };
}

/// Runs `work` on a stack that holds the limits above.
pub fn with_stack<R>(work: impl FnOnce() -> R) -> R {
    stacker::grow(STACK, work)
}

/// For recursion that has no way to fail: grows the stack when it runs low.
pub fn deeper<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(256 << 10, 16 << 20, work)
}

/// Every loop that may not end calls this.
#[inline]
pub fn poll() -> Result<(), Fault> {
    let fuel = FUEL.get();
    if fuel == 0 || INTERRUPT.load(Relaxed) {
        return Err(stopped());
    }
    FUEL.set(fuel - 1);
    Ok(())
}

#[cold]
pub fn stopped() -> Fault {
    if INTERRUPT.load(Relaxed) {
        Fault::new("interrupted").cause(Cause::Interrupted)
    } else {
        Fault::new("this takes too many steps").cause(Cause::Spent)
    }
}

/// Runs `work` until it has polled `steps` times, when it fails with [`Cause::Spent`].
pub fn with_fuel<R>(steps: u64, work: impl FnOnce() -> R) -> R {
    let before = FUEL.get();
    let given = steps.min(before);
    FUEL.set(given);
    let result = work();
    FUEL.set(before - (given - FUEL.get()));
    result
}

/// Every recursion that may not end calls this, or holds a [`Nested`].
#[inline]
pub fn check_stack() -> Result<(), Fault> {
    if !has_stack() {
        return Err(runaway());
    }
    poll()
}

/// The error for passing [`max_depth`], which is counted in `unit`.
#[cold]
pub fn too_deep(what: &str, unit: &str) -> Fault {
    Fault::new(format!(
        "{what} the limit of {}{unit}",
        super::notation::grouped(max_depth() as u64)
    ))
}

#[cold]
fn runaway() -> Fault {
    Fault::new("runaway recursion: calls and values nest past the limit of 100,000")
        .hint("check that the recursion has a case that ends it; `reduce` folds without nesting")
}

/// One level of calls and forced values, for as long as it lives.
pub struct Nested(());

impl Nested {
    #[inline]
    pub fn enter() -> Result<Nested, Fault> {
        let nesting = NESTING.get();
        if nesting >= MAX_NESTING {
            return Err(runaway());
        }
        // Asking for the room left costs more than counting, and `RESERVE` covers the gap.
        if nesting % 4 == 3 {
            check_stack()?;
        } else {
            poll()?;
        }
        NESTING.set(nesting + 1);
        Ok(Nested(()))
    }
}

impl Drop for Nested {
    #[inline]
    fn drop(&mut self) {
        NESTING.set(NESTING.get() - 1);
    }
}

/// Drops a link of a chain that may be millions long, in constant stack: links that lie too deep
/// wait until the outermost drop comes back to them.
#[inline]
pub fn dispose<T: 'static>(link: T) {
    /// Set in the depth count while links are waiting.
    const WAITING: u32 = 1 << 16;
    let state = DROPPING.get();
    if state % WAITING > 200 {
        DROPPING.set(state | WAITING);
        return defer(Box::new(link));
    }
    DROPPING.set(state + 1);
    drop(link);
    if DROPPING.get() == WAITING + 1 {
        drop_deferred();
        return DROPPING.set(0);
    }
    DROPPING.set(DROPPING.get() - 1);
}

#[cold]
fn defer(link: Box<dyn std::any::Any>) {
    DEFERRED.with_borrow_mut(|waiting| waiting.push(link));
}

#[cold]
fn drop_deferred() {
    while let Some(link) = DEFERRED.with_borrow_mut(Vec::pop) {
        drop(link);
    }
}

/// For recursion that may give up without an error: whether it can go deeper.
#[inline]
pub fn has_stack() -> bool {
    stacker::remaining_stack().is_none_or(|left| left >= RESERVE)
}
