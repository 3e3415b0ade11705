//! Weill's ABDADA, by which threads avoid doing the same work: each defers the moves that another
//! is searching, and abandons a node that another has settled.

use super::game::Compact;
use super::table::{KeyHash, TranspositionTable};
use crate::search::random::pick;
use crate::search::{Side, Window};
use std::iter::repeat_with;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The positions that some thread has been searching for a while. A lost mark costs only time.
pub(super) struct BusyPositions(Vec<AtomicU64>);

impl BusyPositions {
    pub fn new() -> Self {
        BusyPositions(repeat_with(AtomicU64::default).take(1024).collect())
    }

    #[inline]
    fn slot(&self, hash: KeyHash) -> &AtomicU64 {
        &self.0[pick(hash.0, self.0.len())]
    }

    #[inline]
    pub fn contains(&self, hash: KeyHash) -> bool {
        self.slot(hash).load(Relaxed) == hash.0
    }
}

/// A node that this thread is searching.
pub(super) struct SharedNode<S> {
    pub hash: KeyHash,
    pub mover: Side,
    pub window: Window<S>,
    pub depth: u32,
}

/// The value of a [`SharedNode`], which another thread has put in the table.
pub(super) struct TableHit<S> {
    pub value: S,
    pub uses_estimate: bool,
}

/// One thread's path. It is marked as busy and checked against the table only at a poll, so the
/// many nodes between two polls touch no shared memory.
pub(super) struct Abdada<'a, S> {
    pub busy: &'a BusyPositions,
    /// The open nodes, from the root down.
    path: Vec<SharedNode<S>>,
    /// How many of them are marked as busy.
    marked: usize,
    /// The place on the path that the search is unwinding to.
    settled: Option<(usize, TableHit<S>)>,
}

impl<'a, S: Compact> Abdada<'a, S> {
    pub fn new(busy: &'a BusyPositions) -> Self {
        Abdada { busy, path: Vec::new(), marked: 0, settled: None }
    }

    #[inline]
    pub fn enter(&mut self, frame: SharedNode<S>) {
        self.path.push(frame);
    }

    /// Leaves the last node, and gives its value if another thread has settled it.
    #[inline]
    pub fn leave(&mut self) -> Option<TableHit<S>> {
        let frame = self.path.pop()?;
        if self.marked <= self.path.len() {
            return None;
        }
        self.marked = self.path.len();
        self.busy.slot(frame.hash).store(0, Relaxed);
        self.settled.take_if(|(place, _)| *place == self.marked).map(|(_, hit)| hit)
    }

    /// Marks the path as busy, and says whether the table now settles a node on it.
    pub fn is_settled(&mut self, table: &TranspositionTable) -> bool {
        for frame in self.path.iter().filter(|frame| !self.busy.contains(frame.hash)) {
            self.busy.slot(frame.hash).store(frame.hash.0, Relaxed);
        }
        self.marked = self.path.len();
        self.settled = self.path.iter().enumerate().find_map(|(place, frame)| {
            let entry = table.find(frame.hash, frame.depth).usable;
            let value = entry.probe(frame.mover, &frame.window, frame.depth)?;
            Some((place, TableHit { value, uses_estimate: entry.uses_estimate() }))
        });
        self.settled.is_some()
    }
}
