//! A tree in another arithmetic, as a step from tree to tree.

#![expect(clippy::inline_always, reason = "the wrapper should cost no call")]

use super::Arithmetic;
use crate::search::{Node, Tree, Value};
use std::marker::PhantomData;

/// The tree `T`, with the values and the means of the arithmetic `A`.
pub(in crate::search) struct Lifted<'a, T, A> {
    position: Position<'a, T>,
    arithmetic: PhantomData<A>,
}

/// A search borrows its root, and owns the children that it generates.
#[repr(u8)] // With a tag of its own, the compiler can see that a new child is owned.
enum Position<'a, T> {
    Borrowed(&'a T),
    Owned(T),
}

impl<'a, T: Tree, A: Arithmetic<T>> Lifted<'a, T, A> {
    #[inline(always)]
    pub fn new(tree: &'a T) -> Self {
        Lifted { position: Position::Borrowed(tree), arithmetic: PhantomData }
    }

    #[inline(always)]
    pub fn child(tree: T) -> Self {
        Lifted { position: Position::Owned(tree), arithmetic: PhantomData }
    }

    /// The tree, unless it is the borrowed root.
    #[inline]
    pub fn into_child(self) -> Option<T> {
        match self.position {
            Position::Borrowed(_) => None,
            Position::Owned(tree) => Some(tree),
        }
    }

    #[inline(always)]
    pub fn tree(&self) -> &T {
        match &self.position {
            Position::Borrowed(tree) => tree,
            Position::Owned(tree) => tree,
        }
    }
}

impl<T: Tree, A: Arithmetic<T>> Tree for Lifted<'_, T, A> {
    type Value = A::Value;
    type Error = A::Error;

    const MAY_ROUND: bool = false;

    #[inline(always)]
    fn node(&self) -> Result<Node<A::Value, impl Iterator<Item = Self>>, A::Error> {
        let node = match self.tree().node()? {
            Node::Leaf(value) => Node::Leaf(value.into()),
            Node::Turn(player, children) => Node::Turn(player, children),
            Node::Chance(outcomes) => Node::Chance(outcomes),
        };
        Ok(node.map(|children| children.map(Self::child)))
    }

    #[inline]
    fn weight(&self) -> <T::Value as Value>::Weight {
        self.tree().weight()
    }

    #[inline]
    fn mean(
        &self,
        outcomes: impl Iterator<Item = (<T::Value as Value>::Weight, A::Value)>,
    ) -> Result<A::Value, A::Error> {
        A::mean(self.tree(), outcomes, || false)
    }
}
