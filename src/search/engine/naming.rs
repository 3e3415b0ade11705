//! The two ways in which the engine can hold a child that it has not entered yet: as the position
//! itself, or as the move that leads to it.

use super::game::Game;
use super::moves::Moves;
use super::order::PendingMove;
use std::iter::Empty;

/// A search that knows a move by the index of its child.
#[derive(Debug)]
pub enum ByIndex {}

/// A search that knows a move as a [`Moves::Move`].
#[derive(Debug)]
pub enum ByMove {}

/// [`ByIndex`] or [`ByMove`]. It is not exported, so there is no third.
pub trait Naming<G: Game> {
    /// What stands for a child that has not been entered.
    type ChildHandle;
    /// What stands for a move in an outcome.
    type Name;

    /// A handle for each child of `node`. `children` are those that `node()` gave.
    fn handles(
        node: &G,
        children: impl Iterator<Item = G>,
    ) -> impl Iterator<Item = Self::ChildHandle>;

    /// As [`Game::noisy`].
    fn noisy(node: &G) -> impl Iterator<Item = Self::ChildHandle>;

    /// As [`Game::candidates`].
    fn candidates(node: &G, depth: u32) -> Option<impl Iterator<Item = Self::ChildHandle>>;

    /// As [`Game::rank`].
    fn rank(node: &G, handle: &Self::ChildHandle) -> Option<i16>;

    /// As [`Game::move_id`].
    fn id(node: &G, handle: &Self::ChildHandle) -> Option<u16>;

    /// The position that `handle` stands for.
    fn build(node: &G, handle: Self::ChildHandle) -> G;

    /// The key of the child. If that takes building the child, there is none unless `may_build`.
    fn key(node: &G, handle: &Self::ChildHandle, may_build: bool) -> Option<u64>;

    /// The same move, if its handle is the position itself.
    fn built(next: &mut PendingMove<Self::ChildHandle>) -> Option<&mut PendingMove<G>>;

    /// The names of the moves in `line`, which are indices of children from `root` down.
    fn names(root: &G, line: Vec<usize>) -> Vec<Self::Name>;
}

impl<G: Game> Naming<G> for ByIndex {
    type ChildHandle = G;
    type Name = usize;

    #[inline]
    fn handles(_: &G, children: impl Iterator<Item = G>) -> impl Iterator<Item = G> {
        children
    }

    #[inline]
    fn noisy(node: &G) -> impl Iterator<Item = G> {
        node.noisy()
    }

    /// A game with repetition gets no candidates, because the engine follows a forced candidate
    /// without checking whether it repeats a position.
    #[inline]
    fn candidates(node: &G, depth: u32) -> Option<impl Iterator<Item = G>> {
        if node.repetition().is_some() { None } else { node.candidates(depth) }
    }

    #[inline]
    fn rank(node: &G, child: &G) -> Option<i16> {
        node.rank(child)
    }

    #[inline]
    fn id(node: &G, child: &G) -> Option<u16> {
        node.move_id(child)
    }

    #[inline]
    fn build(_: &G, child: G) -> G {
        child
    }

    #[inline]
    fn key(_: &G, child: &G, _: bool) -> Option<u64> {
        child.key()
    }

    #[inline]
    fn built(next: &mut PendingMove<G>) -> Option<&mut PendingMove<G>> {
        Some(next)
    }

    fn names(_: &G, line: Vec<usize>) -> Vec<usize> {
        line
    }
}

impl<G: Moves> Naming<G> for ByMove {
    type ChildHandle = G::Move;
    type Name = G::Move;

    #[inline]
    fn handles(node: &G, _: impl Iterator<Item = G>) -> impl Iterator<Item = G::Move> {
        node.moves()
    }

    #[inline]
    fn noisy(node: &G) -> impl Iterator<Item = G::Move> {
        node.noisy_moves()
    }

    #[inline]
    fn candidates(_: &G, _: u32) -> Option<impl Iterator<Item = G::Move>> {
        None::<Empty<_>>
    }

    #[inline]
    fn rank(node: &G, next: &G::Move) -> Option<i16> {
        node.rank_of(next.clone())
    }

    #[inline]
    fn id(node: &G, next: &G::Move) -> Option<u16> {
        node.id_of(next.clone())
    }

    #[inline]
    fn build(node: &G, next: G::Move) -> G {
        node.play(next)
    }

    #[inline]
    fn key(node: &G, next: &G::Move, may_build: bool) -> Option<u64> {
        if may_build { node.play(next.clone()).key() } else { None }
    }

    #[inline]
    fn built(_: &mut PendingMove<G::Move>) -> Option<&mut PendingMove<G>> {
        None
    }

    fn names(root: &G, line: Vec<usize>) -> Vec<G::Move> {
        let mut names = Vec::new();
        let mut reached = None;
        for index in line {
            let node = reached.as_ref().unwrap_or(root);
            let Some(next) = node.moves().nth(index) else { break };
            reached = Some(node.play(next.clone()));
            names.push(next);
        }
        names
    }
}
