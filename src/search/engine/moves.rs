//! Games that name their moves, so that a position is built only when it is entered.

use super::game::Game;
use std::iter::{empty, from_fn};

/// A [`Game`] that names its moves. [`Engine::search_moves`](super::Engine::search_moves) puts
/// them in order unplayed, builds a position only to enter it, and answers with moves.
///
/// These methods take the place of `rank`, `move_id`, `noisy` and `candidates` in [`Game`].
#[allow(unused_variables)]
pub trait Moves: Game {
    /// A move. It is cloned for each method that takes one, so cloning should be cheap.
    type Move: Clone;

    /// The moves of this turn: one for each child that [`node`](crate::search::Tree::node) gives.
    /// Their order may change from one call to the next.
    fn moves(&self) -> impl Iterator<Item = Self::Move>;

    /// The position after one of [`moves`](Self::moves).
    #[must_use]
    fn play(&self, next: Self::Move) -> Self;

    /// How promising a move looks: the highest rank is tried first.
    #[inline]
    fn rank_of(&self, next: Self::Move) -> Option<i16> {
        None
    }

    /// A number below 4096 for a move, shared by the like moves of other positions.
    #[inline]
    fn id_of(&self, next: Self::Move) -> Option<u16> {
        None
    }

    /// The moves that make an estimate unsafe, such as captures, best first. They must run out.
    #[inline]
    fn noisy_moves(&self) -> impl Iterator<Item = Self::Move> {
        empty()
    }

    /// The children, for `node` to give. No move is generated until the first is asked for.
    #[inline]
    fn children(&self) -> impl Iterator<Item = Self> {
        let mut moves = None;
        from_fn(move || moves.get_or_insert_with(|| self.moves()).next())
            .map(|next| self.play(next))
    }
}
