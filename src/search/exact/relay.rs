//! Telling the observer of a tree about a search of its [`Lifted`] form.

use super::{Arithmetic, Lifted};
use crate::search::{Best, Node, Observer, Remark, Side, Tree, Window};
use std::array;
use std::marker::PhantomData;

/// Passes each step on to an observer, with its values rounded.
pub(in crate::search) trait Relay {
    type Observer;

    /// The observer, unless it has heard this step before.
    fn listener(&mut self) -> Option<&mut Self::Observer>;

    /// The search is leaving a node whose value is a fraction.
    #[inline]
    fn note_fraction(&mut self) {}
}

/// The relay that passes every step on.
pub(in crate::search) type RelayAll<O> = [O; 1];

/// An array of one is the observer itself under another type. A struct would have to point to the
/// observer, and then a search could not keep its counts in registers.
#[inline]
pub(in crate::search) fn relay_all<O>(observer: &mut O) -> &mut RelayAll<O> {
    array::from_mut(observer)
}

impl<O> Relay for RelayAll<O> {
    type Observer = O;

    #[inline]
    fn listener(&mut self) -> Option<&mut O> {
        self.first_mut()
    }
}

/// The relay for a search that repeats one which ended at its first fraction. Until then the two
/// take the same steps, so the observer next hears the search leave that chance node.
pub(in crate::search) struct RelayFromFraction<'a, O> {
    observer: &'a mut O,
    has_met_fraction: bool,
}

impl<'a, O> RelayFromFraction<'a, O> {
    pub fn new(observer: &'a mut O) -> Self {
        RelayFromFraction { observer, has_met_fraction: false }
    }
}

impl<O> Relay for RelayFromFraction<'_, O> {
    type Observer = O;

    #[inline]
    fn listener(&mut self) -> Option<&mut O> {
        self.has_met_fraction.then_some(self.observer)
    }

    #[inline]
    fn note_fraction(&mut self) {
        self.has_met_fraction = true;
    }
}

impl<'t, T: Tree, A: Arithmetic<T>, R: Relay<Observer: Observer<T>>> Observer<Lifted<'t, T, A>>
    for R
{
    #[inline]
    fn enter(
        &mut self,
        index: usize,
        node: &Lifted<'t, T, A>,
        side: Side,
        window: Option<&Window<A::Value>>,
    ) -> Result<(), A::Error> {
        let Some(observer) = self.listener() else { return Ok(()) };
        let window = window.map(|window| window.map(A::round));
        Ok(observer.enter(index, node.tree(), side, window.as_ref())?)
    }

    #[inline]
    fn open(&mut self, node: &Node<A::Value, impl Iterator<Item = Lifted<'t, T, A>>>) {
        let Some(observer) = self.listener() else { return };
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
        let Some(observer) = self.listener() else { return };
        let window = window.map(|window| window.map(A::round));
        observer.update(index, side, &best.map(A::round), window.as_ref());
    }

    #[inline]
    fn cutoff(&mut self, left: (usize, Option<usize>)) {
        let Some(observer) = self.listener() else { return };
        observer.cutoff(left);
    }

    #[inline]
    fn remark(&mut self, remark: Remark<A::Value>) {
        let Some(observer) = self.listener() else { return };
        observer.remark(remark.map(|value| A::round(&value)));
    }

    #[inline]
    fn exit(&mut self, side: Side, value: &A::Value) {
        if A::is_fraction(value) {
            self.note_fraction();
        }
        let Some(observer) = self.listener() else { return };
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
