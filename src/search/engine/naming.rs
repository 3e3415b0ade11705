//! The two ways in which the engine can hold a child that it has not entered yet: as the position
//! itself, or as the move that leads to it.

use super::game::Game;
use super::moves::Moves;
use super::order::PendingMove;
use crate::search::Node;
use std::iter::Empty;
use std::rc::Rc;

/// The most moves of the root that are kept from one pass to the next. A game may have endless
/// moves, so there must be a limit.
const MAX_KEPT_MOVES: usize = 1 << 16;

/// A search that knows a move by the index of its child.
#[derive(Debug)]
pub enum ByIndex {}

/// A search that knows a move as a [`Moves::Move`].
#[derive(Debug)]
pub enum ByMove {}

/// How a search stands for the children of `G`. It is not exported.
pub trait Naming<G: Game> {
    /// What stands for a child that has not been entered.
    type ChildHandle;
    /// What stands for a move in an outcome.
    type Name: Clone;

    /// Whether a handle is the child itself, so that getting one costs as much as a move.
    const BUILDS_EARLY: bool;

    /// A handle for each child of `node`. `children` are those that `node()` gave.
    fn handles(
        node: &G,
        children: impl Iterator<Item = G>,
    ) -> impl Iterator<Item = Self::ChildHandle>;

    /// The moves of `root`, if they must be kept because they may come in another order next time.
    fn moves_to_keep(root: &G) -> Rc<[Self::Name]>;

    /// The `kept` moves, in place of as many of the first `handles`.
    fn with_kept(
        kept: Option<Rc<[Self::Name]>>,
        handles: impl Iterator<Item = Self::ChildHandle>,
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

    /// The name of the move that has this handle, and this place among its siblings.
    fn name(handle: &Self::ChildHandle, index: usize) -> Self::Name;

    /// The position after the move of this name.
    fn follow(node: &G, name: &Self::Name) -> Result<Option<G>, G::Error>;
}

impl<G: Game> Naming<G> for ByIndex {
    type ChildHandle = G;
    type Name = usize;

    const BUILDS_EARLY: bool = true;

    #[inline]
    fn handles(_: &G, children: impl Iterator<Item = G>) -> impl Iterator<Item = G> {
        children
    }

    fn moves_to_keep(_: &G) -> Rc<[usize]> {
        Rc::default()
    }

    #[inline]
    fn with_kept(_: Option<Rc<[usize]>>, all: impl Iterator<Item = G>) -> impl Iterator<Item = G> {
        all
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

    #[inline]
    fn name(_: &G, index: usize) -> usize {
        index
    }

    fn follow(node: &G, &index: &usize) -> Result<Option<G>, G::Error> {
        Ok(match node.node()? {
            Node::Turn(_, mut children) => children.nth(index),
            Node::Leaf(_) | Node::Chance(_) => None,
        })
    }
}

impl<G: Moves> Naming<G> for ByMove {
    type ChildHandle = G::Move;
    type Name = G::Move;

    const BUILDS_EARLY: bool = false;

    #[inline]
    fn handles(node: &G, _: impl Iterator<Item = G>) -> impl Iterator<Item = G::Move> {
        node.moves()
    }

    fn moves_to_keep(root: &G) -> Rc<[G::Move]> {
        root.moves().take(MAX_KEPT_MOVES).collect()
    }

    fn with_kept(
        kept: Option<Rc<[G::Move]>>,
        handles: impl Iterator<Item = G::Move>,
    ) -> impl Iterator<Item = G::Move> {
        let kept = kept.unwrap_or_default();
        let rest = handles.skip(kept.len());
        (0..kept.len()).map(move |index| kept[index].clone()).chain(rest)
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

    #[inline]
    fn name(next: &G::Move, _: usize) -> G::Move {
        next.clone()
    }

    fn follow(node: &G, next: &G::Move) -> Result<Option<G>, G::Error> {
        Ok(Some(node.play(next.clone())))
    }
}
