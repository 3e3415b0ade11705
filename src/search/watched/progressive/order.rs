//! Trying children in the order of their values in the last pass.
//!
//! A child's *index* is its place among its siblings in the tree. Its *position* is its place in
//! the order in which they are tried.

use crate::search::observer::{FoldObserver, TurnObserver};
use crate::search::{Best, Observer, Score, Side, Tree, Window};
use itertools::Itertools;
use std::cmp::Reverse;

/// The most nodes whose values are remembered. Any others are tried in the order of the tree.
const CAPACITY: usize = 1_000_000;

/// Names a node in [`EarlierValues`].
#[derive(Clone, Copy)]
pub(super) struct EnteredId(usize);

impl EnteredId {
    pub const ROOT: EnteredId = EnteredId(0);
}

/// A node that some pass has entered.
struct EnteredNode<S> {
    index: usize,
    /// The last value found, from MAX's side.
    value: Option<S>,
    /// The children that have been entered, by position.
    children: Vec<EnteredId>,
}

/// The part of the tree that earlier passes have entered, with the values that they found.
pub(super) struct EarlierValues<S>(Vec<EnteredNode<S>>);

impl<S: Score> EarlierValues<S> {
    pub fn new() -> Self {
        EarlierValues(vec![EnteredNode { index: 0, value: None, children: Vec::new() }])
    }

    pub fn set_value(&mut self, id: EnteredId, value: S) {
        self.0[id.0].value = Some(value);
    }

    /// The child at `position`, unless the memory is full. Children that are new come after all
    /// that have been sorted, so the position of a new child is also its index.
    pub fn child(&mut self, parent: EnteredId, position: usize) -> Option<EnteredId> {
        let nodes = &mut self.0;
        let free = nodes.len();
        if position == nodes[parent.0].children.len() && free < CAPACITY {
            nodes[parent.0].children.push(EnteredId(free));
            nodes.push(EnteredNode { index: position, value: None, children: Vec::new() });
        }
        nodes[parent.0].children.get(position).copied()
    }

    /// Sorts the children that have been entered, best for `mover` first, and gives their indices.
    /// Equal ones keep their order.
    pub fn sort_children(&mut self, parent: EnteredId, mover: Side) -> Vec<usize> {
        let nodes = &mut self.0;
        let mut children = std::mem::take(&mut nodes[parent.0].children);
        children.sort_by_key(|id| Reverse(nodes[id.0].value.clone().map(|v| mover.view(v))));
        let order = children.iter().map(|id| nodes[id.0].index).collect();
        nodes[parent.0].children = children;
        order
    }
}

/// A turn whose children are tried out of order. The fold counts them by position, and this tells
/// the observer their indices.
pub(super) struct ReorderedTurn<'a, T, O> {
    turn: TurnObserver<'a, T, O>,
    /// The indices of the children that are tried first.
    order: &'a [usize],
}

impl<'a, T: Tree, O: Observer<T>> ReorderedTurn<'a, T, O> {
    pub fn new(mover: Side, order: &'a [usize], observer: &'a mut O) -> Self {
        ReorderedTurn { turn: TurnObserver::new(mover, observer), order }
    }

    pub fn observer(&mut self) -> &mut O {
        self.turn.observer
    }

    /// The children in the order in which they are tried.
    pub fn arrange<I: Iterator<Item = T>>(
        &self,
        mut children: I,
    ) -> impl Iterator<Item = T> + use<I, T, O> {
        let mut known = children.by_ref().take(self.order.len()).map(Some).collect_vec();
        let first = self.order.iter().filter_map(|&index| known.get_mut(index)?.take());
        first.collect_vec().into_iter().chain(children)
    }

    pub fn index_of(&self, position: usize) -> usize {
        self.order.get(position).copied().unwrap_or(position)
    }

    /// The fold's `best`, with its choice turned from a position into an index.
    pub fn by_index(&self, best: &Best<T::Value>) -> Best<T::Value> {
        let choice = best.choice.map(|position| self.index_of(position));
        Best { value: best.value.clone(), choice }
    }
}

impl<T: Tree, O: Observer<T>> FoldObserver<T::Value> for ReorderedTurn<'_, T, O> {
    fn child_valued(&mut self, position: usize, best: &Best<T::Value>, window: &Window<T::Value>) {
        self.turn.child_valued(self.index_of(position), &self.by_index(best), window);
    }

    fn cut_off(&mut self, skipped: (usize, Option<usize>)) {
        self.turn.cut_off(skipped);
    }
}
