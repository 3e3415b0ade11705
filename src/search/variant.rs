//! The two places where another search may depart from the plain fold.

#![expect(clippy::inline_always, reason = "the engine's move loop is compiled as one function")]

use super::fold::{for_max, negamax};
use super::tree::average;
use super::{Found, Observer, Score, Side, Tree, Valued, Window};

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
        let full = Window::full().with_cut(window.cut);
        let value_of =
            |index, outcome: &T| Ok(for_max(index, outcome, full.clone(), observer, &Plain)?.value);
        Ok(side.view(average(tree, outcomes, value_of)?))
    }
}

/// Alpha-beta itself.
pub(super) struct Plain;

impl<T: Tree<Value: Score>, O: Observer<T>> Variant<T, O> for Plain {}

/// A function is a variant: it is the shortcut.
impl<T: Tree<Value: Score>, O: Observer<T>, F> Variant<T, O> for F
where
    F: Fn(usize, &T, Side, &Window<T::Value>, &mut O) -> Result<Option<T::Value>, T::Error>,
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
        self(index, child, side, window, observer)
    }
}

/// The fold over one turn, for a search that values every child by itself.
#[inline(always)]
pub(super) fn maximise<T: Tree<Value: Score>, O: Observer<T>>(
    children: impl Iterator<Item = T>,
    mover: Side,
    window: Window<T::Value>,
    observer: &mut O,
    value_of: impl Fn(usize, &T, Side, Window<T::Value>, &mut O) -> Valued<T>,
) -> Found<T> {
    let shortcut = std::convert::identity(
        #[inline(always)]
        |index, child: &T, side, window: &Window<T::Value>, observer: &mut O| {
            value_of(index, child, side, window.clone(), observer).map(Some)
        },
    );
    negamax(mover, children, window, observer, &shortcut)
}
