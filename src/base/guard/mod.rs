//! What keeps any computation stoppable and any recursion off the end of the stack.
//!
//! Lazy values are forced from anywhere, so the host is not passed along. [`hosted`] lends it to the
//! thread for as long as a session runs.

mod dispose;
pub mod stack;

pub use dispose::dispose;
pub use stack::{deeper, has_stack, with_stack};

use super::{Cause, Fault, Host, Limits, grouped};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::thread::LocalKey;
use std::time::Duration;

/// The polls between two questions to the host.
const POLLS_PER_QUESTION: u64 = 32;

/// One run of a session.
struct Run {
    host: Rc<dyn Host>,
    is_interrupted: Cell<bool>,
    /// Whether a search has answered the interrupt by giving the best that it had so far.
    is_answered: Cell<bool>,
    /// The nodes that the running search has entered, and what it has found, for a progress line.
    nodes: Cell<u64>,
    status: RefCell<String>,
    /// What `println` has written that the host has not shown. `None` if it has written nothing.
    printed: RefCell<Option<String>>,
    /// Whether printed text is kept from the host for now. See [`holding_printed`].
    is_holding: Cell<bool>,
}

impl Run {
    fn new(host: Rc<dyn Host>) -> Run {
        Run {
            host,
            is_interrupted: Cell::new(false),
            is_answered: Cell::new(false),
            nodes: Cell::new(0),
            status: RefCell::default(),
            printed: RefCell::default(),
            is_holding: Cell::new(false),
        }
    }
}

thread_local! {
    static RUN: Cell<Option<Rc<Run>>> = const { Cell::new(None) };
    static LIMITS: Cell<Limits> = const { Cell::new(Limits::HIGHEST) };
    /// The levels of calls that are left.
    static LEVELS: Cell<u32> = const { Cell::new(Limits::HIGHEST.calls) };
    /// The polls that are left, in work that has a budget.
    static FUEL: Cell<u64> = const { Cell::new(u64::MAX) };
    static DEADLINE: Cell<Option<Duration>> = const { Cell::new(None) };
}

/// Gives `key` a value until the result is dropped.
fn set<T>(key: &'static LocalKey<Cell<T>>, value: T) -> impl Drop {
    Restore { key, old: Some(key.replace(value)) }
}

struct Restore<T: 'static> {
    key: &'static LocalKey<Cell<T>>,
    old: Option<T>,
}

impl<T> Drop for Restore<T> {
    fn drop(&mut self) {
        if let Some(old) = self.old.take() {
            self.key.set(old);
        }
    }
}

/// Runs `work` with the clock, the interrupt and the limits of `host`.
pub fn hosted<R>(host: &Rc<dyn Host>, work: impl FnOnce() -> R) -> R {
    let limits = host.limits().within(Limits::HIGHEST);
    let _run = set(&RUN, Some(Rc::new(Run::new(host.clone()))));
    let _limits = set(&LIMITS, limits);
    let _levels = set(&LEVELS, limits.calls);
    let _fuel = set(&FUEL, u64::MAX);
    let _deadline = set(&DEADLINE, None);
    with_stack(work)
}

/// What `work` gives for the present run. Outside a run, it is the default value.
fn with_run<R: Default>(work: impl FnOnce(&Run) -> R) -> R {
    let run = RUN.take();
    RUN.set(run.clone());
    run.map(|run| work(&run)).unwrap_or_default()
}

/// The host's clock.
pub fn now() -> Duration {
    with_run(|run| run.host.now())
}

/// What `work` gives, and how long it takes.
pub fn timed<R>(work: impl FnOnce() -> R) -> (R, Duration) {
    let start = now();
    (work(), now().saturating_sub(start))
}

/// Fails if the user has interrupted, or the fuel or the time has run out. Every loop that may not end
/// calls this. It asks the host only now and then, so it is cheap.
#[inline]
pub fn poll() -> Result<(), Fault> {
    let fuel = FUEL.get();
    if fuel.is_multiple_of(POLLS_PER_QUESTION) {
        poll_now()?;
    }
    FUEL.set(fuel - 1);
    Ok(())
}

/// As [`poll`], but it always asks the host. This is for a loop whose rounds are long.
#[cold]
pub fn poll_now() -> Result<(), Fault> {
    let is_interrupted = with_run(|run| {
        run.host.progress(run.nodes.get(), &run.status.borrow());
        run.is_interrupted.set(run.is_interrupted.get() || run.host.take_interrupt());
        run.is_interrupted.get()
    });
    if is_interrupted {
        return Err(interrupted());
    }
    if FUEL.get() == 0 {
        return Err(spent());
    }
    if DEADLINE.get().is_some_and(|deadline| now() > deadline) {
        return Err(Fault::new("the time ran out").cause(Cause::OutOfTime));
    }
    Ok(())
}

/// As [`poll_now`], for a search that has entered so many nodes. Each node costs as much fuel as a poll.
pub fn poll_at(nodes: u64) -> Result<(), Fault> {
    let before = with_run(|run| run.nodes.replace(nodes));
    FUEL.set(FUEL.get().saturating_sub(nodes.saturating_sub(before)));
    poll_now()
}

/// Says what the running search has found so far.
pub fn set_status(status: String) {
    with_run(|run| *run.status.borrow_mut() = status);
}

/// The most bytes of printed text that wait for the end of their form.
const MOST_PRINTED: usize = 1 << 20;

/// Shows a program's own output, at once if the host can.
pub fn print(text: &str) {
    with_run(|run| {
        let mut printed = run.printed.borrow_mut();
        let printed = printed.get_or_insert_default();
        let is_holding = run.is_holding.get();
        // Text that was held back comes first.
        if !is_holding && !printed.is_empty() && run.host.print(printed) {
            printed.clear();
        }
        let is_shown = !is_holding && run.host.print(text);
        if !is_shown && printed.len() < MOST_PRINTED {
            printed.push_str(text);
            if printed.len() >= MOST_PRINTED {
                printed.push_str("\n… the rest of this output passes the limit of 1 MiB");
            }
        }
    });
}

/// Runs `work`, and gives a copy of what it prints. The text itself waits for [`take_printed`].
pub fn holding_printed<R>(work: impl FnOnce() -> R) -> (R, String) {
    let start = printed_bytes();
    let was_holding = with_run(|run| run.is_holding.replace(true));
    let result = work();
    let text = with_run(|run| {
        run.is_holding.set(was_holding);
        run.printed.borrow().as_ref()?.get(start..).map(str::to_owned)
    });
    (result, text.unwrap_or_default())
}

/// The length of the printed text that is yet to be shown.
pub fn printed_bytes() -> usize {
    with_run(|run| run.printed.borrow().as_ref().map_or(0, String::len))
}

pub fn has_printed() -> bool {
    with_run(|run| run.printed.borrow().is_some())
}

/// The printed text that is yet to be shown.
pub fn take_printed() -> String {
    with_run(|run| run.printed.take().unwrap_or_default())
}

pub fn interrupted() -> Fault {
    Fault::new("interrupted").cause(Cause::Interrupted)
}

pub fn spent() -> Fault {
    Fault::new("this takes too many steps").cause(Cause::Spent)
}

/// Lets work go on after an interrupt that a search answers with what it has.
pub fn answer_interrupt() {
    with_run(|run| {
        if run.is_interrupted.take() {
            run.is_answered.set(true);
        }
    });
}

/// Ends one form or one move, and says whether a search has answered an interrupt within it.
pub fn finish() -> bool {
    with_run(|run| {
        run.nodes.set(0);
        run.status.borrow_mut().clear();
        run.is_answered.take()
    })
}

/// Runs `work` with a budget of `steps` polls. After that, a poll fails with [`Cause::Spent`].
pub fn with_fuel<R>(steps: u64, work: impl FnOnce() -> R) -> R {
    let before = FUEL.get();
    let given = steps.min(before);
    FUEL.set(given);
    let result = work();
    FUEL.set(before - (given - FUEL.get()));
    result
}

/// Runs `work` with a time limit. Once `time` has passed, a poll fails with [`Cause::OutOfTime`].
pub fn with_time<R>(time: Option<Duration>, work: impl FnOnce() -> R) -> R {
    let deadlines = time.map(|time| now().saturating_add(time)).into_iter().chain(DEADLINE.get());
    let _restore = set(&DEADLINE, deadlines.min());
    work()
}

/// The deepest nesting of text, and the deepest search.
#[inline]
pub fn max_depth() -> usize {
    LIMITS.get().depth as usize
}

/// The error for passing [`max_depth`], which is counted in `unit`.
#[cold]
pub fn too_deep(what: &str, unit: &str) -> Fault {
    Fault::new(format!("{what} the limit of {}{unit}", grouped(max_depth() as u64)))
}

/// Every recursion that may not end calls this, or holds a [`Nested`].
#[inline]
pub fn check_stack() -> Result<(), Fault> {
    if has_stack() { poll() } else { Err(runaway(", or past the memory for them")) }
}

#[cold]
fn runaway(or: &str) -> Fault {
    let limit = grouped(LIMITS.get().calls.into());
    Fault::new(format!("runaway recursion: calls and values nest past the limit of {limit}{or}"))
        .hint("check that the recursion has a case that ends it; `reduce` folds without nesting")
        .cause(Cause::Runaway)
}

/// One level of calls and forced values, for as long as it lives.
pub struct Nested(());

impl Nested {
    #[inline]
    pub fn enter() -> Result<Nested, Fault> {
        let Some(left) = LEVELS.get().checked_sub(1) else { return Err(runaway("")) };
        // Measuring the stack is slow, so it is done at every fourth level. The stack keeps enough
        // in reserve for the three between.
        if left.is_multiple_of(4) {
            check_stack()?;
        } else {
            poll()?;
        }
        LEVELS.set(left);
        Ok(Nested(()))
    }
}

impl Drop for Nested {
    #[inline]
    fn drop(&mut self) {
        LEVELS.set(LEVELS.get() + 1);
    }
}
