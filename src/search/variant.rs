//! The two places where another search may depart from the plain fold.

#![expect(clippy::inline_always, reason = "the engine's move loop is compiled as one function")]

use super::fold::{for_max, negamax};
use super::{Found, Observer, Score, Side, Tree, Valued, Window};
use itertools::process_results;

/// A search built on [`negamax`]. Windows and values are as `side` sees them.
#[allow(unused_variables)]
pub(super) trait Variant<T: Tree<Value: Score>, O: Observer<T>> {
    /// The value of child `index`, if it can be had without the fold's own recursion.
    #[inline]
    fn shortcut(
        &self,
        index: usize,
        child: &T,
        side: Side,
        window: &Window<T::Value>,
        observer: &mut O,
    ) -> Result<Option<T::Value>, T::Error> {
        Ok(None)
    }

    /// The value of a chance node. Any outcome can tip an average, so by default each is searched
    /// in the full window.
    fn average(
        &self,
        tree: &T,
        outcomes: impl Iterator<Item = T>,
        side: Side,
        window: &Window<T::Value>,
        observer: &mut O,
    ) -> Valued<T> {
        let valued = outcomes.enumerate().map(|(index, outcome)| {
            let full = Window::full().with_cut(window.cut);
            let value = for_max(index, &outcome, full, observer, &Plain)?.value;
            Ok((outcome.weight(), value))
        });
        Ok(side.view(process_results(valued, |valued| tree.mean(valued))??))
    }
}

/// Alpha-beta itself.
pub(super) struct Plain;

impl<T: Tree<Value: Score>, O: Observer<T>> Variant<T, O> for Plain {}

/// The fold over one turn, for a search that values every child by itself.
#[inline(always)]
pub(super) fn maximise<T: Tree<Value: Score>, O: Observer<T>>(
    children: impl Iterator<Item = T>,
    mover: Side,
    window: Window<T::Value>,
    observer: &mut O,
    value_of: impl Fn(usize, &T, Side, Window<T::Value>, &mut O) -> Valued<T>,
) -> Found<T> {
    negamax(mover, children, window, observer, &ValueOf(value_of))
}

struct ValueOf<F>(F);

impl<T: Tree<Value: Score>, O: Observer<T>, F> Variant<T, O> for ValueOf<F>
where
    F: Fn(usize, &T, Side, Window<T::Value>, &mut O) -> Valued<T>,
{
    #[inline(always)]
    fn shortcut(
        &self,
        index: usize,
        child: &T,
        side: Side,
        window: &Window<T::Value>,
        observer: &mut O,
    ) -> Result<Option<T::Value>, T::Error> {
        self.0(index, child, side, window.clone(), observer).map(Some)
    }
}
