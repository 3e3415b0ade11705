//! A game whose means are not rounded. The engine turns to it at the first mean that would be.

use super::game::Game;
use super::horizon::Horizon;
use super::naming::Naming;
use super::order::PendingMove;
use crate::search::Tree;
use crate::search::exact::{Exact, Fractions, Lifted};
use std::marker::PhantomData;
use std::rc::Rc;

/// A position of `G`, with exact values.
pub(super) type Unrounded<'a, G> = Lifted<'a, G, Fractions<Exact<<G as Tree>::Value>>>;

impl<G: Game> Game for Unrounded<'_, G> {
    #[inline]
    fn key(&self) -> Option<u64> {
        self.tree().key()
    }

    #[inline]
    fn is_threatened(&self) -> bool {
        self.tree().is_threatened()
    }

    #[inline]
    fn repetition(&self) -> Option<Self::Value> {
        self.tree().repetition().map(Exact::from)
    }

    fn null_move(&self) -> Option<Self> {
        self.tree().null_move().map(Unrounded::child)
    }

    #[inline]
    fn bounds(&self, depth: u32) -> (Self::Value, Self::Value) {
        let (least, most) = self.tree().bounds(depth);
        (least.into(), most.into())
    }
}

/// A [`Horizon`] or a [`Naming`] of `G`, as one of [`Unrounded`].
pub(super) struct ForUnrounded<T>(PhantomData<T>);

impl<G: Game, H: Horizon<G>> Horizon<Unrounded<'_, G>> for ForUnrounded<H> {
    type Naming = ForUnrounded<H::Naming>;
    const IS_LIMITED: bool = H::IS_LIMITED;

    #[inline]
    fn below(node: &Unrounded<G>, depth: u32) -> u32 {
        H::below(node.tree(), depth)
    }

    #[inline]
    fn estimate(node: &Unrounded<G>) -> Result<Exact<G::Value>, G::Error> {
        H::estimate(node.tree()).map(Exact::from)
    }
}

impl<'a, G: Game, N: Naming<G>> Naming<Unrounded<'a, G>> for ForUnrounded<N> {
    type ChildHandle = N::ChildHandle;
    type Name = N::Name;

    const BUILDS_EARLY: bool = N::BUILDS_EARLY;

    #[inline]
    fn handles(
        node: &Unrounded<'a, G>,
        children: impl Iterator<Item = Unrounded<'a, G>>,
    ) -> impl Iterator<Item = N::ChildHandle> {
        N::handles(node.tree(), children.filter_map(Unrounded::into_child))
    }

    fn moves_to_keep(root: &Unrounded<G>) -> Rc<[N::Name]> {
        N::moves_to_keep(root.tree())
    }

    fn with_kept(
        kept: Option<Rc<[N::Name]>>,
        handles: impl Iterator<Item = N::ChildHandle>,
    ) -> impl Iterator<Item = N::ChildHandle> {
        N::with_kept(kept, handles)
    }

    #[inline]
    fn noisy(node: &Unrounded<'a, G>) -> impl Iterator<Item = N::ChildHandle> {
        N::noisy(node.tree())
    }

    #[inline]
    fn candidates(
        node: &Unrounded<'a, G>,
        depth: u32,
    ) -> Option<impl Iterator<Item = N::ChildHandle>> {
        N::candidates(node.tree(), depth)
    }

    #[inline]
    fn rank(node: &Unrounded<G>, handle: &N::ChildHandle) -> Option<i16> {
        N::rank(node.tree(), handle)
    }

    #[inline]
    fn id(node: &Unrounded<G>, handle: &N::ChildHandle) -> Option<u16> {
        N::id(node.tree(), handle)
    }

    #[inline]
    fn build(node: &Unrounded<G>, handle: N::ChildHandle) -> Unrounded<'a, G> {
        Unrounded::child(N::build(node.tree(), handle))
    }

    #[inline]
    fn key(node: &Unrounded<G>, handle: &N::ChildHandle, may_build: bool) -> Option<u64> {
        N::key(node.tree(), handle, may_build)
    }

    #[inline]
    fn built(_: &mut PendingMove<N::ChildHandle>) -> Option<&mut PendingMove<Unrounded<'a, G>>> {
        None
    }

    #[inline]
    fn name(handle: &N::ChildHandle, index: usize) -> N::Name {
        N::name(handle, index)
    }

    fn follow(node: &Unrounded<G>, name: &N::Name) -> Result<Option<Unrounded<'a, G>>, G::Error> {
        Ok(N::follow(node.tree(), name)?.map(Unrounded::child))
    }
}
