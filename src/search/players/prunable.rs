//! What a game can declare so that max-n need not search it all.

use super::Payoff;
use crate::search::Estimate;
use std::hash::Hash;

/// A game that knows something of a position's children without making them, for
/// [`guided_max_n`](super::guided_max_n).
///
/// [`Prunable::ceilings`] and [`Prunable::odds`] give one hint for each child of
/// [`Tree::node`](crate::search::Tree::node), in the same order. A false hint gives a wrong result,
/// so test the game against [`max_n`](super::max_n()). A game with its own
/// [`Tree::mean`](crate::search::Tree::mean) must not average higher than the default does.
pub trait Prunable: Estimate<Value: Payoff<Entry = i64, Weight = u32>> {
    /// Names a position in the table of those already valued.
    type Key: Eq + Hash;

    /// Positions with equal keys have equal trees. One without a key is not remembered.
    fn key(&self) -> Option<Self::Key> {
        None
    }

    /// Child `index` of this node, without the children before it. The node must have that child.
    #[must_use]
    fn child(&self, index: usize) -> Self;

    /// For each move of a turn with `depth` plies left, its own included: the most that it can give
    /// the mover, or `i64::MAX` if that is not known. Where the move leads to a chance node, this
    /// must hold for each of the outcomes. It bounds the exact value, so round a mean up.
    fn ceilings(&self, depth: u32) -> impl Iterator<Item = Hint<i64>>;

    /// The first of the moves whose estimate, or final value, is best for the mover, if that is
    /// known. It is the only one made on the last ply of a search.
    fn greedy_move(&self) -> Option<usize> {
        None
    }

    /// For each outcome of a chance node: its weight, added to those of the outcomes that are
    /// [like](Hint::Like) it.
    fn odds(&self) -> impl Iterator<Item = Hint<u32>>;
}

/// What a [`Prunable`] game says of one child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint<N> {
    /// The child stands for itself, with this ceiling or weight.
    Distinct(N),
    /// The child is worth the same to every player as the earlier, distinct child with this index.
    Like(usize),
}

impl<N> Hint<N> {
    #[inline]
    pub(super) fn distinct(self) -> Option<N> {
        match self {
            Hint::Distinct(number) => Some(number),
            Hint::Like(_) => None,
        }
    }
}
