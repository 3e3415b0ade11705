//! Telling the observer of a tree about a search of its [`Lifted`] form.

use super::{Arithmetic, Lifted};
use crate::search::{Best, Node, Observer, Remark, Side, Tree, Window};
use std::marker::PhantomData;

/// Passes each step on to an observer, with its values rounded.
pub(in crate::search) struct Relay<'a, O> {
    observer: &'a mut O,
    /// Whether the search is repeating steps that the observer has heard.
    is_replaying: bool,
}

impl<'a, O> Relay<'a, O> {
    pub fn new(observer: &'a mut O) -> Self {
        Relay { observer, is_replaying: false }
    }

    /// For a search that repeats one which ended at its first fraction. Until then the two take
    /// the same steps, so the observer next hears the search leave that chance node.
    pub fn from_first_fraction(observer: &'a mut O) -> Self {
        Relay { observer, is_replaying: true }
    }

    /// The observer, unless it has heard this step before.
    #[inline]
    fn listener<T: Tree, A: Arithmetic<T>>(&mut self) -> Option<&mut O> {
        if A::HAS_FRACTIONS && self.is_replaying { None } else { Some(self.observer) }
    }
}

impl<'t, T: Tree, A: Arithmetic<T>, O: Observer<T>> Observer<Lifted<'t, T, A>> for Relay<'_, O> {
    #[inline]
    fn enter(
        &mut self,
        index: usize,
        node: &Lifted<'t, T, A>,
        side: Side,
        window: Option<&Window<A::Value>>,
    ) -> Result<(), A::Error> {
        let Some(observer) = self.listener::<T, A>() else { return Ok(()) };
        let window = window.map(|window| window.map(A::round));
        Ok(observer.enter(index, node.tree(), side, window.as_ref())?)
    }

    #[inline]
    fn open(&mut self, node: &Node<A::Value, impl Iterator<Item = Lifted<'t, T, A>>>) {
        let Some(observer) = self.listener::<T, A>() else { return };
        observer.open(&match node {
            Node::Leaf(value) => Node::Leaf(A::round(value)),
            Node::Turn(player, children) => Node::Turn(*player, SizeOf(children, PhantomData)),
            Node::Chance(outcomes) => Node::Chance(SizeOf(outcomes, PhantomData)),
        });
    }

    #[inline]
    fn update(
        &mut self,
        index: usize,
        side: Side,
        best: &Best<A::Value>,
        window: Option<&Window<A::Value>>,
    ) {
        let Some(observer) = self.listener::<T, A>() else { return };
        let window = window.map(|window| window.map(A::round));
        observer.update(index, side, &best.map(A::round), window.as_ref());
    }

    #[inline]
    fn cutoff(&mut self, left: (usize, Option<usize>)) {
        let Some(observer) = self.listener::<T, A>() else { return };
        observer.cutoff(left);
    }

    #[inline]
    fn remark(&mut self, remark: Remark<A::Value>) {
        let Some(observer) = self.listener::<T, A>() else { return };
        observer.remark(remark.map(|value| A::round(&value)));
    }

    #[inline]
    fn exit(&mut self, side: Side, value: &A::Value) {
        if A::is_fraction(value) {
            self.is_replaying = false;
        }
        let Some(observer) = self.listener::<T, A>() else { return };
        observer.exit(side, &A::round(value));
    }
}

/// Stands in for the children `I`. An observer only borrows it, so it can ask nothing but the size.
struct SizeOf<'a, I, T>(&'a I, PhantomData<T>);

impl<I: Iterator, T> Iterator for SizeOf<'_, I, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        None
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}
