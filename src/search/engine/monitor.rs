//! Counting nodes, and polling the clock and the interrupt now and then.

use crate::search::Counts;
use crate::search::clock::{Clock, system_clock};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// How often to poll, which is also how soon threads see each other's work. The nodes between two
/// polls adapt to it, since a node may take nanoseconds or milliseconds.
const PERIOD: Duration = Duration::from_micros(25);
const FIRST_INTERVAL: u64 = 32;

/// What can stop a search, and where it reports its progress.
#[derive(Clone, Copy, Default)]
pub(super) struct StopSignals<'a> {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub interrupt: Option<&'a AtomicBool>,
    pub progress: Option<&'a AtomicU64>,
    /// The caller's clock, in place of the system's.
    pub clock: Option<Clock>,
    /// Says whether to stop, given the nodes entered so far. It needs no second thread.
    pub should_stop: Option<fn(u64) -> bool>,
}

impl StopSignals<'_> {
    pub fn may_stop(&self) -> bool {
        let has_limit = self.time.is_some() || self.nodes.is_some();
        has_limit || self.interrupt.is_some() || self.should_stop.is_some()
    }

    fn max_nodes(&self) -> u64 {
        self.nodes.unwrap_or(u64::MAX)
    }

    fn now(&self) -> Duration {
        self.clock.unwrap_or(system_clock)()
    }
}

/// Counts one thread's nodes, and tells it when to stop.
#[derive(Clone)]
pub(super) struct Monitor<'a> {
    pub counts: Counts,
    /// The search stops once it has entered so many nodes.
    pub budget: u64,
    /// Whether other threads wait to see this one's work.
    pub has_helpers: bool,
    signals: StopSignals<'a>,
    start: Duration,
    last_poll: Duration,
    /// The count of nodes at which to poll next.
    next_poll: u64,
    /// The nodes between two polls.
    interval: u64,
    /// The nodes that have been added to the shared counter of progress.
    published: u64,
}

impl<'a> Monitor<'a> {
    pub fn new(signals: StopSignals<'a>) -> Self {
        Monitor {
            counts: Counts::default(),
            budget: u64::MAX,
            has_helpers: false,
            signals,
            start: signals.now(),
            last_poll: Duration::ZERO,
            next_poll: FIRST_INTERVAL.min(signals.max_nodes()),
            interval: FIRST_INTERVAL,
            published: 0,
        }
    }

    /// Counts a node, and says whether it is time to [`poll`](Self::poll).
    #[inline]
    pub fn tick(&mut self) -> bool {
        self.counts.nodes += 1;
        self.counts.nodes >= self.next_poll
    }

    /// Says whether the search must stop.
    pub fn poll(&mut self) -> bool {
        // With nothing to watch for but the budget, the clock need not be read.
        let is_watched =
            self.signals.may_stop() || self.signals.progress.is_some() || self.has_helpers;
        let now = if is_watched { self.elapsed() } else { self.last_poll };
        let is_early = now.saturating_sub(self.last_poll) < PERIOD;
        let interval = if is_early { self.interval * 2 } else { self.interval / 4 };
        self.interval = interval.clamp(1, 4096);
        let last = self.budget.min(self.signals.max_nodes());
        self.last_poll = now;
        self.next_poll = last.min(self.counts.nodes + self.interval);
        self.publish();
        self.is_stopped() || self.counts.nodes >= self.budget
    }

    /// Stops the search at exactly this count of nodes, so that the clock has no say in where.
    pub fn set_budget(&mut self, nodes: u64) {
        self.budget = nodes;
        self.next_poll = self.next_poll.min(nodes);
    }

    pub fn is_stopped(&self) -> bool {
        self.counts.nodes >= self.signals.max_nodes()
            || self.signals.interrupt.is_some_and(|flag| flag.load(Relaxed))
            || self.signals.should_stop.is_some_and(|ask| ask(self.nodes_of_all_threads()))
            || self.signals.time.is_some_and(|time| self.elapsed() >= time)
    }

    fn nodes_of_all_threads(&self) -> u64 {
        self.signals.progress.map_or(self.counts.nodes, |all| all.load(Relaxed))
    }

    pub fn elapsed(&self) -> Duration {
        self.signals.now().saturating_sub(self.start)
    }

    pub fn progress(&self) -> Option<&'a AtomicU64> {
        self.signals.progress
    }

    /// Adds the counts of another thread, whose nodes are in the shared counter already.
    pub fn absorb(&mut self, other: Counts) {
        self.counts.nodes += other.nodes;
        self.counts.leaves += other.leaves;
        self.counts.cutoffs += other.cutoffs;
        self.published += other.nodes;
    }

    /// Takes over the counts of a clone that has gone on with the search.
    pub fn catch_up(&mut self, clone: &mut Monitor) {
        clone.publish();
        self.counts = clone.counts;
        self.published = clone.published;
    }

    pub fn publish(&mut self) {
        if let Some(progress) = self.signals.progress {
            progress.fetch_add(self.counts.nodes - self.published, Relaxed);
        }
        self.published = self.counts.nodes;
    }
}

impl Drop for Monitor<'_> {
    fn drop(&mut self) {
        self.publish();
    }
}
