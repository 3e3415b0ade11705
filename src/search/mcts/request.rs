//! A search: its budget, and running it.

use super::arena::ROOT;
use super::naming::Naming;
use super::playout::Policy;
use super::{Mcts, Outcome, Reward};
use crate::search::Tree;
use crate::search::clock::{Clock, HasSystemClock, system_clock};
use crate::search::engine::ByIndex;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// The budget of a search that is given none.
pub const PLAYOUTS: u64 = 10_000;

/// How often to read the clock. The playouts between two readings adapt to it.
const PERIOD: Duration = Duration::from_micros(25);

/// A search that has not run yet. Set its budget, then call [`run`](Self::run).
///
/// It ends at the first limit that it meets, or once the root is proven. With no limit and no
/// interrupt, it makes 10,000 playouts.
#[must_use = "a search does nothing until it is run"]
pub struct Search<'a, T: Tree<Value: Reward>, N: Naming<T> = ByIndex, P = ()> {
    mcts: &'a mut Mcts<T, N, P>,
    playouts: Option<u64>,
    time: Option<(Clock, Duration)>,
    interrupt: Option<&'a AtomicBool>,
}

impl<'a, T: Tree<Value: Reward>, N: Naming<T>, P: Policy<T, N::Choice>> Search<'a, T, N, P> {
    pub(super) fn new(mcts: &'a mut Mcts<T, N, P>) -> Self {
        Search { mcts, playouts: None, time: None, interrupt: None }
    }

    /// Stops after so many more playouts. Two searches of 500 give the same as one of 1,000.
    pub fn playouts(self, count: u64) -> Self {
        Search { playouts: Some(count), ..self }
    }

    /// Stops after this long, between two playouts. Without a time limit, no clock is read.
    /// In WebAssembly, use [`time_by`](Self::time_by).
    pub fn time(self, limit: Duration) -> Self
    where
        T: HasSystemClock,
    {
        self.time_by(system_clock, limit)
    }

    /// Stops after this long by `clock`, which gives the time since any fixed moment.
    pub fn time_by(self, clock: fn() -> Duration, limit: Duration) -> Self {
        Search { time: Some((clock, limit)), ..self }
    }

    /// Stops once `flag` is true, between two playouts.
    pub fn interrupt(self, flag: &'a AtomicBool) -> Self {
        Search { interrupt: Some(flag), ..self }
    }

    /// Searches. There is a choice whenever the root has a move, however small the budget.
    ///
    /// An error of the tree ends the search. What was learnt before it is kept.
    pub fn run(self) -> Result<Outcome<T::Value, N::Name>, T::Error> {
        let Search { mcts, playouts, time, interrupt } = self;
        let default_playouts =
            if time.is_none() && interrupt.is_none() { PLAYOUTS } else { u64::MAX };
        let playouts = playouts.unwrap_or(default_playouts);
        let mut timer = time.map(|(clock, limit)| PlayoutTimer::start(clock, limit));
        mcts.run_until(|made| {
            made >= playouts
                || interrupt.is_some_and(|flag| flag.load(Relaxed))
                || timer.as_mut().is_some_and(|timer| timer.has_run_out(made))
        })
    }
}

impl<T: Tree<Value: Reward>, N: Naming<T>, P: Policy<T, N::Choice>> Mcts<T, N, P> {
    /// Searches until the root is proven, or `should_stop` says so of the playouts made.
    pub(crate) fn run_until(
        &mut self,
        mut should_stop: impl FnMut(u64) -> bool,
    ) -> Result<Outcome<T::Value, N::Name>, T::Error> {
        let Mcts { root, uct, policy } = self;
        let before = uct.playouts;
        uct.open(root)?;
        while !uct.arena.nodes[ROOT].is_proven() && !should_stop(uct.playouts - before) {
            uct.round(root, policy)?;
        }
        Outcome::of(uct, root)
    }
}

/// A time limit that reads the clock only every few playouts.
struct PlayoutTimer {
    clock: Clock,
    limit: Duration,
    start: Duration,
    /// The time that had passed at the last reading.
    elapsed: Duration,
    /// The count of playouts at which to read the clock again.
    next_reading: u64,
    /// The playouts between two readings.
    interval: u64,
}

impl PlayoutTimer {
    fn start(clock: Clock, limit: Duration) -> Self {
        PlayoutTimer {
            clock,
            limit,
            start: clock(),
            elapsed: Duration::ZERO,
            next_reading: 0,
            interval: 1,
        }
    }

    fn has_run_out(&mut self, playouts: u64) -> bool {
        if playouts >= self.next_reading {
            let elapsed = (self.clock)().saturating_sub(self.start);
            let is_early = playouts > 0 && elapsed.saturating_sub(self.elapsed) < PERIOD;
            let interval = if is_early { self.interval * 2 } else { self.interval / 4 };
            self.interval = interval.clamp(1, 64);
            self.elapsed = elapsed;
            self.next_reading = playouts + self.interval;
        }
        self.elapsed >= self.limit
    }
}

impl<T: Tree<Value: Reward>, N: Naming<T>, P> fmt::Debug for Search<'_, T, N, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Search").finish_non_exhaustive()
    }
}
