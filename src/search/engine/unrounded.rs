//! A game whose means are not rounded. The engine turns to it at the first mean that would be.

use super::game::Game;
use super::horizon::Horizon;
use super::naming::Naming;
use super::order::PendingMove;
use crate::search::exact::{self, Exact};
use crate::search::{Node, Tree, Value};
use std::marker::PhantomData;
use std::rc::Rc;

/// A position of `G`, with exact values.
pub(super) enum Unrounded<'a, G> {
    Root(&'a G),
    Child(G),
}

impl<G> Unrounded<'_, G> {
    #[inline]
    fn game(&self) -> &G {
        match self {
            Unrounded::Root(game) => game,
            Unrounded::Child(game) => game,
        }
    }

    #[inline]
    fn into_child(self) -> Option<G> {
        match self {
            Unrounded::Root(_) => None,
            Unrounded::Child(game) => Some(game),
        }
    }
}

impl<G: Game> Tree for Unrounded<'_, G> {
    type Value = Exact<G::Value>;
    type Error = G::Error;

    #[inline]
    fn node(&self) -> Result<Node<Self::Value, impl Iterator<Item = Self>>, G::Error> {
        let node = match self.game().node()? {
            Node::Leaf(value) => Node::Leaf(value.into()),
            Node::Turn(mover, children) => Node::Turn(mover, children),
            Node::Chance(outcomes) => Node::Chance(outcomes),
        };
        Ok(node.map(|children| children.map(Unrounded::Child)))
    }

    #[inline]
    fn weight(&self) -> <G::Value as Value>::Weight {
        self.game().weight()
    }

    fn mean(
        &self,
        outcomes: impl Iterator<Item = (<G::Value as Value>::Weight, Self::Value)>,
    ) -> Result<Self::Value, G::Error> {
        exact::mean(self.game(), outcomes)
    }
}

impl<G: Game> Game for Unrounded<'_, G> {
    #[inline]
    fn key(&self) -> Option<u64> {
        self.game().key()
    }

    #[inline]
    fn is_threatened(&self) -> bool {
        self.game().is_threatened()
    }

    #[inline]
    fn repetition(&self) -> Option<Self::Value> {
        self.game().repetition().map(Exact::from)
    }

    fn null_move(&self) -> Option<Self> {
        self.game().null_move().map(Unrounded::Child)
    }

    #[inline]
    fn bounds(&self, depth: u32) -> (Self::Value, Self::Value) {
        let (least, most) = self.game().bounds(depth);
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
        H::below(node.game(), depth)
    }

    #[inline]
    fn estimate(node: &Unrounded<G>) -> Result<Exact<G::Value>, G::Error> {
        H::estimate(node.game()).map(Exact::from)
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
        N::handles(node.game(), children.filter_map(Unrounded::into_child))
    }

    fn moves_to_keep(root: &Unrounded<G>) -> Rc<[N::Name]> {
        N::moves_to_keep(root.game())
    }

    fn with_kept(
        kept: Option<Rc<[N::Name]>>,
        handles: impl Iterator<Item = N::ChildHandle>,
    ) -> impl Iterator<Item = N::ChildHandle> {
        N::with_kept(kept, handles)
    }

    #[inline]
    fn noisy(node: &Unrounded<'a, G>) -> impl Iterator<Item = N::ChildHandle> {
        N::noisy(node.game())
    }

    #[inline]
    fn candidates(
        node: &Unrounded<'a, G>,
        depth: u32,
    ) -> Option<impl Iterator<Item = N::ChildHandle>> {
        N::candidates(node.game(), depth)
    }

    #[inline]
    fn rank(node: &Unrounded<G>, handle: &N::ChildHandle) -> Option<i16> {
        N::rank(node.game(), handle)
    }

    #[inline]
    fn id(node: &Unrounded<G>, handle: &N::ChildHandle) -> Option<u16> {
        N::id(node.game(), handle)
    }

    #[inline]
    fn build(node: &Unrounded<G>, handle: N::ChildHandle) -> Unrounded<'a, G> {
        Unrounded::Child(N::build(node.game(), handle))
    }

    #[inline]
    fn key(node: &Unrounded<G>, handle: &N::ChildHandle, may_build: bool) -> Option<u64> {
        N::key(node.game(), handle, may_build)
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
        Ok(N::follow(node.game(), name)?.map(Unrounded::Child))
    }
}
