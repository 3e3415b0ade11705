//! The two ways to tell the children of a turn apart: by their index, or by their move.

use super::playout::nth;
use crate::search::Tree;
use crate::search::engine::{ByIndex, ByMove, Moves};

/// [`ByIndex`] or [`ByMove`]. It is not exported, so there is no third.
pub trait Naming<T: Tree> {
    /// What a player picks: a child, or a move.
    type Choice;
    /// What a node keeps, to be found again from its parent. The root and the outcomes of chance
    /// have the default.
    type Edge: Default;
    /// What stands for a move in an outcome.
    type Name;

    /// What the player can pick at `turn`. `children` are those that `node()` gave.
    fn choices(turn: &T, children: impl Iterator<Item = T>) -> impl Iterator<Item = Self::Choice>;

    /// The position that `choice` leads to.
    fn enter(turn: &T, choice: Self::Choice) -> T;

    /// The edge to keep for `choice`.
    fn edge(choice: &Self::Choice) -> Self::Edge;

    /// The child of `turn` that was kept at `index`, with `edge`.
    fn follow(
        turn: &T,
        children: impl Iterator<Item = T>,
        index: usize,
        edge: Option<&Self::Edge>,
    ) -> Option<T>;

    /// The name of the child that was kept at `index`, with `edge`.
    fn name(index: usize, edge: &Self::Edge) -> Option<Self::Name>;
}

impl<T: Tree> Naming<T> for ByIndex {
    type Choice = T;
    type Edge = ();
    type Name = usize;

    #[inline(always)]
    fn choices(_: &T, children: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        children
    }

    #[inline(always)]
    fn enter(_: &T, child: T) -> T {
        child
    }

    #[inline(always)]
    fn edge(_: &T) {}

    #[inline(always)]
    fn follow(_: &T, children: impl Iterator<Item = T>, index: usize, _: Option<&()>) -> Option<T> {
        nth(children, index)
    }

    fn name(index: usize, (): &()) -> Option<usize> {
        Some(index)
    }
}

impl<T: Moves> Naming<T> for ByMove {
    type Choice = T::Move;
    type Edge = Option<T::Move>;
    type Name = T::Move;

    #[inline(always)]
    fn choices(turn: &T, _: impl Iterator<Item = T>) -> impl Iterator<Item = T::Move> {
        turn.moves()
    }

    #[inline(always)]
    fn enter(turn: &T, next: T::Move) -> T {
        turn.play(next)
    }

    #[inline(always)]
    fn edge(next: &T::Move) -> Option<T::Move> {
        Some(next.clone())
    }

    #[inline(always)]
    fn follow(
        turn: &T,
        _: impl Iterator<Item = T>,
        _: usize,
        edge: Option<&Option<T::Move>>,
    ) -> Option<T> {
        let next = edge?.clone()?;
        Some(turn.play(next))
    }

    fn name(_: usize, edge: &Option<T::Move>) -> Option<T::Move> {
        edge.clone()
    }
}
