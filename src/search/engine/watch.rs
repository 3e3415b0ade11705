//! Counting nodes, and looking up from them now and then.

use crate::search::Counts;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// How often to look, which is also how soon threads see each other's work. The nodes between two
/// looks adapt to it, since a node may take nanoseconds or milliseconds.
const PERIOD: Duration = Duration::from_micros(25);
const FIRST_STRIDE: u64 = 32;

/// A search's contact with the world outside.
#[derive(Clone, Copy, Default)]
pub(super) struct Signals<'a> {
    pub time: Option<Duration>,
    pub interrupt: Option<&'a AtomicBool>,
    pub progress: Option<&'a AtomicU64>,
    pub hooks: Option<Hooks>,
}

/// A clock and a stop signal for where there are no threads and no `Instant`, as in a browser.
#[derive(Clone, Copy)]
pub(crate) struct Hooks {
    /// The time since some fixed moment.
    pub clock: fn() -> Duration,
    /// Is told the nodes entered so far.
    pub should_stop: fn(u64) -> bool,
}

impl Signals<'_> {
    fn now(&self) -> Duration {
        static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
        self.hooks.map_or_else(|| EPOCH.elapsed(), |hooks| (hooks.clock)())
    }
}

pub(super) struct Watch<'a> {
    pub counts: Counts,
    /// The search stops at the first look after so many nodes.
    pub budget: u64,
    signals: Signals<'a>,
    start: Duration,
    last_look: Duration,
    next_look: u64,
    stride: u64,
    published: u64,
}

impl<'a> Watch<'a> {
    pub fn new(signals: Signals<'a>) -> Self {
        Watch {
            counts: Counts::default(),
            budget: u64::MAX,
            signals,
            start: signals.now(),
            last_look: Duration::ZERO,
            next_look: FIRST_STRIDE,
            stride: FIRST_STRIDE,
            published: 0,
        }
    }

    /// Counts a node, and says whether it is time to [`look`](Self::look).
    #[inline]
    pub fn tick(&mut self) -> bool {
        self.counts.nodes += 1;
        self.counts.nodes >= self.next_look
    }

    /// Says whether the search must stop.
    pub fn look(&mut self) -> bool {
        let now = self.elapsed();
        let early = now.saturating_sub(self.last_look) < PERIOD;
        self.stride = if early { self.stride * 2 } else { self.stride / 4 }.clamp(1, 4096);
        (self.last_look, self.next_look) = (now, self.counts.nodes + self.stride);
        self.publish();
        self.is_stopped() || self.counts.nodes >= self.budget
    }

    pub fn is_stopped(&self) -> bool {
        let nodes = || self.signals.progress.map_or(self.counts.nodes, |all| all.load(Relaxed));
        self.signals.interrupt.is_some_and(|flag| flag.load(Relaxed))
            || self.signals.hooks.is_some_and(|hooks| (hooks.should_stop)(nodes()))
            || self.signals.time.is_some_and(|time| self.elapsed() >= time)
    }

    pub fn elapsed(&self) -> Duration {
        self.signals.now().saturating_sub(self.start)
    }

    pub fn progress(&self) -> Option<&'a AtomicU64> {
        self.signals.progress
    }

    /// Adds the work of another thread, which has published its own.
    pub fn absorb(&mut self, other: Counts) {
        self.counts.nodes += other.nodes;
        self.counts.leaves += other.leaves;
        self.counts.cutoffs += other.cutoffs;
        self.published += other.nodes;
    }

    pub fn publish(&mut self) {
        if let Some(progress) = self.signals.progress {
            progress.fetch_add(self.counts.nodes - self.published, Relaxed);
        }
        self.published = self.counts.nodes;
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        self.publish();
    }
}
