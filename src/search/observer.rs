//! Watching a search.

use super::{Best, Node, Side, Tree, Window};

/// Hears each step of a search. Every method does nothing by default, and `()` is the observer
/// that costs nothing.
///
/// A node is entered, opened, updated after each child, perhaps cut off, and left. Values and
/// windows are as `side` sees them; searches that do not negate always say [`Side::Max`].
#[allow(unused_variables)]
pub trait Observer<T: Tree> {
    /// The search enters child `index` of the current node, or the root as 0. An error ends the
    /// search, which is how to interrupt one.
    #[inline]
    fn enter(
        &mut self,
        index: usize,
        node: &T,
        side: Side,
        window: Option<&Window<T::Value>>,
    ) -> Result<(), T::Error> {
        Ok(())
    }

    /// The current node has said what it is.
    #[inline]
    fn open(&mut self, node: &Node<T::Value, impl Iterator<Item = T>>) {}

    /// The mover has weighed child `index`, and has `best` and `window` now.
    #[inline]
    fn update(
        &mut self,
        index: usize,
        side: Side,
        best: &Best<T::Value>,
        window: Option<&Window<T::Value>>,
    ) {
    }

    /// The current node stops. `left` is the [`Iterator::size_hint`] of the children that it skips.
    #[inline]
    fn cutoff(&mut self, left: (usize, Option<usize>)) {}

    /// The search explains what it does next.
    #[inline]
    fn remark(&mut self, remark: Remark<T::Value>) {}

    /// The search leaves the current node with this value.
    #[inline]
    fn exit(&mut self, side: Side, value: &T::Value) {}
}

impl<T: Tree> Observer<T> for () {}

/// A step that plain alpha-beta does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark<V> {
    /// The next node entered has been searched before, and that result does not suffice.
    Again,
    /// The current node is not opened, since its value or a sufficient bound is remembered.
    Recalled,
    /// The child just left reached beta with this value, and is thrown away.
    Dropped(V),
}

/// An observer that counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Nodes entered, the root and the leaves included.
    pub nodes: u64,
    /// Leaf values and estimates read.
    pub leaves: u64,
    /// Nodes that stopped while their children's `size_hint` allowed for more.
    pub cutoffs: u64,
}

impl<T: Tree> Observer<T> for Counts {
    #[inline]
    fn enter(
        &mut self,
        _: usize,
        _: &T,
        _: Side,
        _: Option<&Window<T::Value>>,
    ) -> Result<(), T::Error> {
        self.nodes += 1;
        Ok(())
    }

    #[inline]
    fn open(&mut self, node: &Node<T::Value, impl Iterator<Item = T>>) {
        self.leaves += u64::from(matches!(node, Node::Leaf(_)));
    }

    #[inline]
    fn cutoff(&mut self, (_, at_most): (usize, Option<usize>)) {
        self.cutoffs += u64::from(at_most != Some(0));
    }
}
