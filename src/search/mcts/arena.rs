//! The nodes that a search remembers, in one vector of bounded size. They hold no positions.

#![allow(clippy::cast_precision_loss, reason = "a mean need not be exact")]
#![allow(clippy::cast_possible_truncation, reason = "the capacity fits a `u32`")]

use super::proof::Proof;
use super::reward::{Amounts, Reward};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

pub const ROOT: usize = 0;

pub struct Slot<V: Reward> {
    pub visits: u64,
    pub sum: V::Mean,
    pub proof: V::Proof,
    /// The mean for the player who picks this node, within what is proven. It is infinite before
    /// the first visit, and minus that once the move is ruled out.
    pub appeal: f64,
    /// How unsure the appeal is: 1 / √visits, and 0 once the value is proven.
    pub doubt: f32,
    /// How much the doubt of its children counts: √(ln visits).
    pub urge: f32,
    first: u32,
    count: u32,
}

impl<V: Reward> Slot<V> {
    #[inline]
    pub fn new(proof: V::Proof) -> Self {
        let (sum, appeal) = (V::Mean::zero(), f64::INFINITY);
        Slot { visits: 0, sum, proof, appeal, doubt: 1.0, urge: 0.0, first: 0, count: 0 }
    }

    /// Where its children lie. There are none until it is expanded.
    #[inline]
    pub fn children(&self) -> Range<usize> {
        self.first as usize..(self.first + self.count) as usize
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
        self.urge = ln(self.visits.cast_signed() as f32 + 1.0).sqrt();
    }

    /// Brings the appeal to `player` up to date.
    #[inline]
    pub fn appraise(&mut self, player: V::Player) {
        let (least, most) = self.proof.range(player);
        if self.is_proven() {
            (self.appeal, self.doubt) = (least, 0.0);
        } else if self.visits > 0 && self.appeal > f64::NEG_INFINITY {
            let each = 1.0 / self.visits.cast_signed() as f64;
            let mean = V::Proof::share(player, self.sum.parts()) * each;
            let mean = if mean < least { least } else { mean };
            (self.appeal, self.doubt) =
                (if mean > most { most } else { mean }, (each as f32).sqrt());
        }
    }

    pub fn mean(&self) -> Option<V::Mean> {
        let mut mean = self.sum.clone();
        mean.parts_mut().iter_mut().for_each(|part| *part /= self.visits as f64);
        (self.visits > 0).then_some(mean)
    }
}

/// The natural logarithm of 1 or more, straight between powers of two. Unlike `f32::ln`, it gives
/// the same bits on every platform, and so a seed gives the same search.
#[inline]
fn ln(number: f32) -> f32 {
    (number.to_bits() - 1_f32.to_bits()) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

/// The root comes first. Siblings lie side by side, somewhere after their parent.
pub struct Arena<V: Reward> {
    pub slots: Vec<Slot<V>>,
    capacity: usize,
    /// Whether some children have found no room.
    pub is_full: bool,
}

impl<V: Reward> Arena<V> {
    pub fn new(bytes: usize) -> Self {
        let capacity = (bytes / size_of::<Slot<V>>()).min(u32::MAX as usize / 2);
        Arena { slots: vec![Slot::new(V::Proof::unknown())], capacity, is_full: false }
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        self.slots.push(Slot::new(V::Proof::unknown()));
        self.is_full = false;
    }

    #[inline]
    pub fn children(&self, parent: usize) -> &[Slot<V>] {
        &self.slots[self.slots[parent].children()]
    }

    /// Gives `parent` children with these proofs, if there is room. There always is for the root's.
    #[inline]
    pub fn attach(&mut self, parent: usize, proofs: impl ExactSizeIterator<Item = V::Proof>) {
        let (first, count) = (self.slots.len(), proofs.len());
        if parent != ROOT && !self.make_room(first + count) {
            self.is_full = true;
            return;
        }
        self.slots.extend(proofs.map(Slot::new));
        (self.slots[parent].first, self.slots[parent].count) = (first as u32, count as u32);
    }

    #[inline]
    fn make_room(&mut self, total: usize) -> bool {
        let more = (2 * total).min(self.capacity).saturating_sub(self.slots.len());
        total <= self.capacity
            && (total <= self.slots.capacity() || self.slots.try_reserve_exact(more).is_ok())
    }

    /// Makes `node` the root, and frees all that is not below it.
    ///
    /// Families move down in the order in which they lie, so none lands on one that is yet to move.
    pub fn keep(&mut self, node: usize) {
        self.slots.swap(ROOT, node);
        let (mut parents, mut end) = (BinaryHeap::from([Reverse((0, ROOT))]), 1);
        while let Some(Reverse((_, parent))) = parents.pop() {
            let family = self.slots[parent].children();
            self.slots[parent].first = end as u32;
            for child in family {
                self.slots.swap(end, child);
                if self.slots[end].count > 0 {
                    parents.push(Reverse((self.slots[end].first, end)));
                }
                end += 1;
            }
        }
        self.slots.truncate(end);
        self.is_full = false;
    }
}
