//! The observer that every search of the language has: counts, the best line, and a way to stop.

use super::variations::{ListedLines, Variations};
use crate::base::{Fault, guard};
use crate::search::{self, Best, Counts, Node, Observer, Side, Window};

/// How many nodes are entered between two checks for an interrupt.
const NODES_PER_POLL: u64 = 1 << 14;

/// The most moves of the root that a report tells of.
const MAX_ROOT_MOVES: usize = 64;

/// The search was interrupted, or has used up its nodes. It has no size, so that a built-in game
/// pays next to nothing for being stoppable.
pub struct StopSignal;

impl From<StopSignal> for Fault {
    fn from(StopSignal: StopSignal) -> Fault {
        guard::poll_now().err().unwrap_or_else(guard::spent)
    }
}

/// The root's state after one of its moves.
pub struct RootUpdate<V> {
    pub index: usize,
    pub side: Side,
    pub best: Best<V>,
    /// The nodes that the search had entered by then.
    pub nodes: u64,
}

pub struct Tally<V, L = ListedLines> {
    pub counts: Counts,
    /// A hash of when and how deep each cutoff came. In one tree, that fixes the nodes entered.
    pub route: u64,
    pub root_updates: Vec<RootUpdate<V>>,
    pub lines: L,
    /// How many nodes the search is within.
    ply: usize,
    /// The count of nodes at which to poll next.
    next_poll: u64,
    max_nodes: u64,
}

impl<V, L> Tally<V, L> {
    pub fn new(lines: L, max_nodes: Option<u64>) -> Self {
        Tally {
            counts: Counts::default(),
            route: 0,
            root_updates: Vec::new(),
            lines,
            ply: 0,
            next_poll: 0,
            max_nodes: max_nodes.unwrap_or(u64::MAX),
        }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), StopSignal> {
        self.next_poll = (self.counts.nodes + NODES_PER_POLL).min(self.max_nodes);
        if self.counts.nodes >= self.max_nodes || guard::poll_at(self.counts.nodes).is_err() {
            Err(StopSignal)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn update_root(&mut self, index: usize, side: Side, best: Best<V>) {
        if self.root_updates.len() < MAX_ROOT_MOVES {
            self.root_updates.push(RootUpdate { index, side, best, nodes: self.counts.nodes });
        }
    }
}

// These methods run at every node of a built-in game, where a call would cost as much as the node.
impl<T: search::Tree<Error: From<StopSignal>>, L: Variations> Observer<T> for Tally<T::Value, L> {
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
            self.update_root(index, side, best.clone());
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
