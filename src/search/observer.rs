//! Watching a search.

use super::{Best, Node, Remark, Side, Tree, Window};
use std::marker::PhantomData;

/// Hears each step of a search. Every method does nothing by default, and `()` is the observer
/// that costs nothing.
///
/// A node is entered, opened, updated after each child, perhaps cut off, and left. Values and
/// windows are as `side` sees them; searches that do not negate always say [`Side::Max`].
#[allow(unused_variables)]
pub trait Observer<T: Tree> {
    /// The search enters child `index` of the current node, or the root as 0. An error ends the
    /// search, which is how to interrupt one.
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
    fn open(&mut self, node: &Node<T::Value, impl Iterator<Item = T>>) {}

    /// Child `index` has been valued, and the mover has `best` and `window` now.
    fn update(
        &mut self,
        index: usize,
        side: Side,
        best: &Best<T::Value>,
        window: Option<&Window<T::Value>>,
    ) {
    }

    /// The current node stops. `left` is the [`Iterator::size_hint`] of the children that it skips.
    fn cutoff(&mut self, left: (usize, Option<usize>)) {}

    /// The search explains what it does next.
    fn remark(&mut self, remark: Remark<T::Value>) {}

    /// The search leaves the current node with this value.
    fn exit(&mut self, side: Side, value: &T::Value) {}
}

impl<T: Tree> Observer<T> for () {}

/// Enters child `index` and reads its node, and tells the observer of both.
#[inline]
pub(super) fn open<'t, T: Tree, O: Observer<T>>(
    index: usize,
    tree: &'t T,
    side: Side,
    window: Option<&Window<T::Value>>,
    observer: &mut O,
) -> Result<Node<T::Value, impl Iterator<Item = T> + use<'t, T, O>>, T::Error> {
    observer.enter(index, tree, side, window)?;
    let node = tree.node()?;
    observer.open(&node);
    Ok(node)
}

/// Hears the steps of one [`fold`](super::fold::fold). Values are as the mover sees them.
#[allow(unused_variables)]
pub(super) trait FoldObserver<S> {
    /// Child `index` has been valued, and the accumulator is now `best` and `window`.
    fn child_valued(&mut self, index: usize, best: &Best<S>, window: &Window<S>) {}

    /// The last child closed the window. `skipped` is the [`Iterator::size_hint`] of the rest.
    fn cut_off(&mut self, skipped: (usize, Option<usize>));
}

/// Tells the [`Observer`] of a search about the fold over one player's moves.
pub(super) struct TurnObserver<'a, T, O> {
    pub observer: &'a mut O,
    mover: Side,
    tree: PhantomData<fn(&T)>,
}

impl<'a, T: Tree, O: Observer<T>> TurnObserver<'a, T, O> {
    pub fn new(mover: Side, observer: &'a mut O) -> Self {
        TurnObserver { observer, mover, tree: PhantomData }
    }
}

impl<T: Tree, O: Observer<T>> FoldObserver<T::Value> for TurnObserver<'_, T, O> {
    #[inline]
    fn child_valued(&mut self, index: usize, best: &Best<T::Value>, window: &Window<T::Value>) {
        self.observer.update(index, self.mover, best, Some(window));
    }

    #[inline]
    fn cut_off(&mut self, skipped: (usize, Option<usize>)) {
        self.observer.cutoff(skipped);
    }
}
