//! The observer that every search of the language has: counts, the best line, and a way to stop.

use super::variations::{Listed, Variations};
use crate::base::{Fault, guard};
use crate::search::{self, Best, Counts, Node, Observer, Side, Window};

/// The nodes between two polls.
const PACE: u64 = 1 << 14;

/// The most moves of the root that are summed up.
const ROOT_MOVES: usize = 64;

/// The search was interrupted, or has used up its nodes. It has no size, so that a built-in game
/// pays next to nothing for being stoppable.
pub struct Stop;

impl From<Stop> for Fault {
    fn from(Stop: Stop) -> Fault {
        guard::poll_now().err().unwrap_or_else(guard::spent)
    }
}

/// The root's state after one of its moves.
pub struct Weighed<V> {
    pub index: usize,
    pub side: Side,
    pub best: Best<V>,
    pub nodes: u64,
}

pub struct Tally<V, L = Listed> {
    pub counts: Counts,
    /// A hash of when and how deep each cutoff came. In one tree, that fixes the nodes entered.
    pub route: u64,
    pub moves: Vec<Weighed<V>>,
    pub lines: L,
    ply: usize,
    next_poll: u64,
    budget: u64,
}

impl<V, L> Tally<V, L> {
    pub fn new(lines: L, budget: Option<u64>) -> Self {
        let (counts, budget) = (Counts::default(), budget.unwrap_or(u64::MAX));
        Tally { counts, route: 0, moves: Vec::new(), lines, ply: 0, next_poll: 0, budget }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stop> {
        self.next_poll = (self.counts.nodes + PACE).min(self.budget);
        if self.counts.nodes >= self.budget || guard::poll_at(self.counts.nodes).is_err() {
            Err(Stop)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn weigh(&mut self, index: usize, side: Side, best: Best<V>) {
        if self.moves.len() < ROOT_MOVES {
            self.moves.push(Weighed { index, side, best, nodes: self.counts.nodes });
        }
    }
}

impl<T: search::Tree<Error: From<Stop>>, L: Variations> Observer<T> for Tally<T::Value, L> {
    #[inline]
    fn enter(
        &mut self,
        _: usize,
        _: &T,
        _: Side,
        _: Option<&Window<T::Value>>,
    ) -> Result<(), T::Error> {
        if self.counts.nodes >= self.next_poll {
            self.poll()?;
        }
        self.counts.nodes += 1;
        self.lines.start(self.ply);
        self.ply += 1;
        Ok(())
    }

    #[inline]
    fn open(&mut self, node: &Node<T::Value, impl Iterator<Item = T>>) {
        Observer::<T>::open(&mut self.counts, node);
    }

    #[inline]
    fn update(
        &mut self,
        index: usize,
        side: Side,
        best: &Best<T::Value>,
        _: Option<&Window<T::Value>>,
    ) {
        self.lines.weigh(self.ply - 1, index, best.choice == Some(index));
        if self.ply == 1 {
            self.weigh(index, side, best.clone());
        }
    }

    #[inline]
    fn cutoff(&mut self, left: (usize, Option<usize>)) {
        Observer::<T>::cutoff(&mut self.counts, left);
        let place = self.counts.nodes << 16 | self.ply as u64;
        self.route = self.route.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(place);
    }

    #[inline]
    fn exit(&mut self, _: Side, _: &T::Value) {
        self.ply -= 1;
    }
}
