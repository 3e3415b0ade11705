//! The three ways in which a search can compute means.

use super::averaging::{Roundable, Unrounded, Weight, rounded_mean};
use crate::search::{Tree, Value};
use std::marker::PhantomData;

/// How a search holds and averages the values of a tree of type `T`.
pub(in crate::search) trait Arithmetic<T: Tree> {
    type Value: Value<Player = <T::Value as Value>::Player, Weight = Weight<T>>
        + From<T::Value>
        + Roundable<T::Value>;

    /// Why the search ends early.
    type Error: From<T::Error>;

    /// `value` in the tree's own type.
    #[inline]
    fn round(value: &Self::Value) -> T::Value {
        value.as_rounded().clone()
    }

    /// Whether [`Arithmetic::round`] loses something.
    #[inline]
    fn is_fraction(value: &Self::Value) -> bool {
        value.is_fraction()
    }

    /// The value of the chance node `tree`. `may_round` is asked after the last outcome, and says
    /// whether the rounded mean will do.
    fn mean(
        tree: &T,
        outcomes: impl Iterator<Item = (Weight<T>, Self::Value)>,
        may_round: impl FnOnce() -> bool,
    ) -> Result<Self::Value, Self::Error>;
}

/// The tree's own values and means, for a tree whose means never round.
pub(in crate::search) struct Native;

impl<T: Tree> Arithmetic<T> for Native {
    type Value = T::Value;
    type Error = T::Error;

    #[inline]
    fn mean(
        tree: &T,
        outcomes: impl Iterator<Item = (Weight<T>, T::Value)>,
        _: impl FnOnce() -> bool,
    ) -> Result<T::Value, T::Error> {
        tree.mean(outcomes)
    }
}

/// The tree's own values, up to the first mean that would be a fraction of type `X`.
pub(in crate::search) struct Whole<X>(PhantomData<X>);

/// Why a search in [`Whole`] values ends early.
#[repr(u64)] // With a smaller error, a result is written in pieces, which costs a tenth of the speed.
pub(in crate::search) enum WholeError<E> {
    /// The tree or the observer has failed.
    Failed(E),
    /// A mean has to round.
    Fraction,
}

impl<E> From<E> for WholeError<E> {
    #[inline]
    fn from(error: E) -> Self {
        WholeError::Failed(error)
    }
}

impl<T: Tree, X: Unrounded<T::Value>> Arithmetic<T> for Whole<X> {
    type Value = T::Value;
    type Error = WholeError<T::Error>;

    #[inline]
    fn mean(
        tree: &T,
        outcomes: impl Iterator<Item = (Weight<T>, T::Value)>,
        may_round: impl FnOnce() -> bool,
    ) -> Result<T::Value, Self::Error> {
        let mean = rounded_mean::<T, X>(tree, outcomes)?;
        if mean.is_exact || may_round() { Ok(mean.value) } else { Err(WholeError::Fraction) }
    }
}

/// Exact values of type `X`.
pub(in crate::search) struct Fractions<X>(PhantomData<X>);

impl<T: Tree, X: Unrounded<T::Value>> Arithmetic<T> for Fractions<X> {
    type Value = X;
    type Error = T::Error;

    #[inline]
    fn mean(
        tree: &T,
        outcomes: impl Iterator<Item = (Weight<T>, X)>,
        may_round: impl FnOnce() -> bool,
    ) -> Result<X, T::Error> {
        let mean = super::mean(tree, outcomes)?;
        Ok(if may_round() { mean.as_rounded().clone().into() } else { mean })
    }
}
