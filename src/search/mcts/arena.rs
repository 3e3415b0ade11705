//! The nodes that a search remembers, in one vector of bounded size. They hold no positions.

#![allow(clippy::cast_precision_loss, reason = "a mean need not be exact")]
#![allow(clippy::cast_possible_truncation, reason = "the capacity fits a `u32`")]

use super::proof::NodeProof;
use super::reward::{Amounts, Reward};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

pub const ROOT: usize = 0;

/// What the playouts have taught about one node.
///
/// A player picks the child with the highest upper confidence bound, `mean + c × √(ln N / n)`,
/// where N counts the visits of the parent and n those of the child. Each node keeps its own terms
/// of that formula, so that picking takes no logarithm and no root.
pub struct NodeStats<V: Reward, E> {
    /// How this node is found from its parent: its move, or nothing if its index is enough.
    pub edge: E,
    pub visits: u64,
    /// The sum of the results of the playouts through this node.
    pub sum: V::Mean,
    pub proof: V::Proof,
    /// The mean for the player who picks this node, held within what is proven. It is infinite
    /// before the first visit, and minus infinity once the move is ruled out.
    pub mean: f64,
    /// 1 / √n, for this node as a child. It is 0 once the value is proven.
    pub inverse_sqrt_visits: f32,
    /// √(ln N), for this node as a parent.
    pub sqrt_ln_visits: f32,
    first_child: u32,
    child_count: u32,
}

impl<V: Reward, E> NodeStats<V, E> {
    #[inline]
    pub fn new(edge: E, proof: V::Proof) -> Self {
        NodeStats {
            edge,
            visits: 0,
            sum: V::Mean::zero(),
            proof,
            mean: f64::INFINITY,
            inverse_sqrt_visits: 1.0,
            sqrt_ln_visits: 0.0,
            first_child: 0,
            child_count: 0,
        }
    }

    /// Where its children lie. There are none until it is expanded.
    #[inline]
    pub fn children(&self) -> Range<usize> {
        self.first_child as usize..(self.first_child + self.child_count) as usize
    }

    #[inline]
    pub fn is_proven(&self) -> bool {
        self.proof.value().is_some()
    }

    /// Counts a playout.
    #[inline]
    pub fn record(&mut self, amounts: &V::Mean) {
        self.visits += 1;
        self.sum.add(amounts);
        self.sqrt_ln_visits = ln(self.visits.cast_signed() as f32 + 1.0).sqrt();
    }

    /// Updates this node's terms of the UCB formula, for the `player` who may pick it.
    #[inline]
    pub fn update_for(&mut self, player: V::Player) {
        let (least, most) = self.proof.range(player);
        if self.is_proven() {
            self.mean = least;
            self.inverse_sqrt_visits = 0.0;
        } else if self.visits > 0 && self.mean > f64::NEG_INFINITY {
            let inverse_visits = 1.0 / self.visits.cast_signed() as f64;
            let mean = V::Proof::share(player, self.sum.parts()) * inverse_visits;
            let mean = if mean < least { least } else { mean };
            self.mean = if mean > most { most } else { mean };
            self.inverse_sqrt_visits = (inverse_visits as f32).sqrt();
        }
    }

    /// The average result of the playouts, if there were any.
    pub fn average(&self) -> Option<V::Mean> {
        let mut mean = self.sum.clone();
        mean.parts_mut().iter_mut().for_each(|part| *part /= self.visits as f64);
        (self.visits > 0).then_some(mean)
    }
}

/// The natural logarithm of 1 or more, interpolated linearly between powers of two. Unlike
/// `f32::ln`, it gives the same bits on every platform, and so a seed gives the same search.
#[inline]
fn ln(number: f32) -> f32 {
    (number.to_bits() - 1_f32.to_bits()) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

/// The root comes first. Siblings lie side by side, somewhere after their parent.
pub struct Arena<V: Reward, E> {
    pub nodes: Vec<NodeStats<V, E>>,
    capacity: usize,
    /// Whether some children have found no room.
    pub is_full: bool,
}

impl<V: Reward, E: Default> Arena<V, E> {
    pub fn new(bytes: usize) -> Self {
        let capacity = (bytes / size_of::<NodeStats<V, E>>()).min(u32::MAX as usize / 2);
        Arena { nodes: vec![Self::new_root()], capacity, is_full: false }
    }

    fn new_root() -> NodeStats<V, E> {
        NodeStats::new(E::default(), V::Proof::unknown())
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.push(Self::new_root());
        self.is_full = false;
    }

    #[inline]
    pub fn children(&self, parent: usize) -> &[NodeStats<V, E>] {
        &self.nodes[self.nodes[parent].children()]
    }

    /// Gives `parent` children with these edges and proofs, if there is room. There always is for
    /// the root's.
    #[inline]
    pub fn attach(
        &mut self,
        parent: usize,
        children: impl ExactSizeIterator<Item = (E, V::Proof)>,
    ) {
        let first = self.nodes.len();
        let count = children.len();
        if parent != ROOT && !self.make_room(first + count) {
            self.is_full = true;
            return;
        }
        self.nodes.extend(children.map(|(edge, proof)| NodeStats::new(edge, proof)));
        self.nodes[parent].first_child = first as u32;
        self.nodes[parent].child_count = count as u32;
    }

    #[inline]
    fn make_room(&mut self, total: usize) -> bool {
        let more = (2 * total).min(self.capacity).saturating_sub(self.nodes.len());
        total <= self.capacity
            && (total <= self.nodes.capacity() || self.nodes.try_reserve_exact(more).is_ok())
    }

    /// Makes `node` the root, and frees all that is not below it.
    ///
    /// Groups of siblings move towards the front in the order in which they lie, so no group
    /// overwrites one that has yet to move.
    pub fn keep(&mut self, node: usize) {
        self.nodes.swap(ROOT, node);
        let mut parents = BinaryHeap::from([Reverse((0, ROOT))]);
        let mut end = 1;
        while let Some(Reverse((_, parent))) = parents.pop() {
            let siblings = self.nodes[parent].children();
            self.nodes[parent].first_child = end as u32;
            for child in siblings {
                self.nodes.swap(end, child);
                if self.nodes[end].child_count > 0 {
                    parents.push(Reverse((self.nodes[end].first_child, end)));
                }
                end += 1;
            }
        }
        self.nodes.truncate(end);
        self.is_full = false;
    }
}
