//! Moves before positions: what the engine keeps of a child until it enters it.

use super::game::Game;
use super::order::Move;
use std::iter::{Empty, empty, from_fn};

/// A [`Game`] that names its moves. [`Engine::search_moves`](super::Engine::search_moves) puts
/// them in order unplayed, builds a position only to enter it, and answers with moves.
///
/// These methods take the place of `rank`, `move_id`, `noisy` and `candidates` in [`Game`].
#[allow(unused_variables)]
pub trait Moves: Game {
    /// A move, which should be small.
    type Move: Copy;

    /// The moves of this turn: one for each child that [`node`](crate::search::Tree::node) gives,
    /// and in the same order.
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

/// A search that knows a move by the index of its child.
#[derive(Debug)]
pub enum ByIndex {}

/// A search that knows a move as a [`Moves::Move`].
#[derive(Debug)]
pub enum ByMove {}

/// [`ByIndex`] or [`ByMove`]. It is not exported, so there is no third.
pub trait Naming<G: Game> {
    /// What stands for a child that has not been entered.
    type Seed;
    /// What stands for a move in an outcome.
    type Name;

    fn seeds(node: &G, children: impl Iterator<Item = G>) -> impl Iterator<Item = Self::Seed>;
    fn noisy(node: &G) -> impl Iterator<Item = Self::Seed>;
    fn candidates(node: &G, depth: u32) -> Option<impl Iterator<Item = Self::Seed>>;
    fn rank(node: &G, seed: &Self::Seed) -> Option<i16>;
    fn id(node: &G, seed: &Self::Seed) -> Option<u16>;
    fn build(node: &G, seed: Self::Seed) -> G;
    /// The key of the child. One that is not built yet gives it only if it is worth `any_price`.
    fn key(node: &G, seed: &Self::Seed, any_price: bool) -> Option<u64>;
    /// The same move, if its child is built already.
    fn built(next: &mut Move<Self::Seed>) -> Option<&mut Move<G>>;
    fn names(root: &G, line: Vec<usize>) -> Vec<Self::Name>;
}

impl<G: Game> Naming<G> for ByIndex {
    type Seed = G;
    type Name = usize;

    #[inline(always)]
    fn seeds(_: &G, children: impl Iterator<Item = G>) -> impl Iterator<Item = G> {
        children
    }

    #[inline(always)]
    fn noisy(node: &G) -> impl Iterator<Item = G> {
        node.noisy()
    }

    /// Forced moves are followed without a look at the path, so repetition rules them out.
    #[inline(always)]
    fn candidates(node: &G, depth: u32) -> Option<impl Iterator<Item = G>> {
        if node.repetition().is_some() { None } else { node.candidates(depth) }
    }

    #[inline(always)]
    fn rank(node: &G, child: &G) -> Option<i16> {
        node.rank(child)
    }

    #[inline(always)]
    fn id(node: &G, child: &G) -> Option<u16> {
        node.move_id(child)
    }

    #[inline(always)]
    fn build(_: &G, child: G) -> G {
        child
    }

    #[inline(always)]
    fn key(_: &G, child: &G, _: bool) -> Option<u64> {
        child.key()
    }

    #[inline(always)]
    fn built(next: &mut Move<G>) -> Option<&mut Move<G>> {
        Some(next)
    }

    fn names(_: &G, line: Vec<usize>) -> Vec<usize> {
        line
    }
}

impl<G: Moves> Naming<G> for ByMove {
    type Seed = G::Move;
    type Name = G::Move;

    #[inline(always)]
    fn seeds(node: &G, _: impl Iterator<Item = G>) -> impl Iterator<Item = G::Move> {
        node.moves()
    }

    #[inline(always)]
    fn noisy(node: &G) -> impl Iterator<Item = G::Move> {
        node.noisy_moves()
    }

    #[inline(always)]
    fn candidates(_: &G, _: u32) -> Option<impl Iterator<Item = G::Move>> {
        None::<Empty<_>>
    }

    #[inline(always)]
    fn rank(node: &G, next: &G::Move) -> Option<i16> {
        node.rank_of(*next)
    }

    #[inline(always)]
    fn id(node: &G, next: &G::Move) -> Option<u16> {
        node.id_of(*next)
    }

    #[inline(always)]
    fn build(node: &G, next: G::Move) -> G {
        node.play(next)
    }

    #[inline(always)]
    fn key(node: &G, next: &G::Move, any_price: bool) -> Option<u64> {
        if any_price { node.play(*next).key() } else { None }
    }

    #[inline(always)]
    fn built(_: &mut Move<G::Move>) -> Option<&mut Move<G>> {
        None
    }

    fn names(root: &G, line: Vec<usize>) -> Vec<G::Move> {
        let replay = |end: &mut Option<G>, index| {
            let node = end.as_ref().unwrap_or(root);
            let next = node.moves().nth(index)?;
            *end = Some(node.play(next));
            Some(next)
        };
        line.into_iter().scan(None, replay).collect()
    }
}
