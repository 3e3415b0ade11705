//! The three ways in which a search can compute means.

use super::averaging::{Unrounded, rounded_mean};
use crate::search::{Tree, Value};
use std::marker::PhantomData;

/// How a search holds and averages the values of a tree of type `T`.
pub(in crate::search) trait Arithmetic<T: Tree> {
    type Value: Value<Player = <T::Value as Value>::Player, Weight = <T::Value as Value>::Weight>
        + From<T::Value>;

    /// Why the search ends early.
    type Error: From<T::Error>;

    /// Whether a value can be a fraction.
    const HAS_FRACTIONS: bool = false;

    /// `value` in the tree's own type.
    fn round(value: &Self::Value) -> T::Value;

    /// Whether [`Arithmetic::round`] loses something.
    #[inline]
    fn is_fraction(_value: &Self::Value) -> bool {
        false
    }

    /// The value of the chance node `tree`. `may_round` is asked after the last outcome, and says
    /// whether the rounded mean will do.
    fn mean(
        tree: &T,
        outcomes: impl Iterator<Item = (<T::Value as Value>::Weight, Self::Value)>,
        may_round: impl FnOnce() -> bool,
    ) -> Result<Self::Value, Self::Error>;
}

/// The tree's own values and means, for a tree whose means never round.
pub(in crate::search) struct Native;

impl<T: Tree> Arithmetic<T> for Native {
    type Value = T::Value;
    type Error = T::Error;

    #[inline]
    fn round(value: &T::Value) -> T::Value {
        value.clone()
    }

    #[inline]
    fn mean(
        tree: &T,
        outcomes: impl Iterator<Item = (<T::Value as Value>::Weight, T::Value)>,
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
    fn round(value: &T::Value) -> T::Value {
        value.clone()
    }

    #[inline]
    fn mean(
        tree: &T,
        outcomes: impl Iterator<Item = (<T::Value as Value>::Weight, T::Value)>,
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

    const HAS_FRACTIONS: bool = true;

    #[inline]
    fn round(value: &X) -> T::Value {
        value.as_rounded().clone()
    }

    #[inline]
    fn is_fraction(value: &X) -> bool {
        value.fractions().is_some()
    }

    #[inline]
    fn mean(
        tree: &T,
        outcomes: impl Iterator<Item = (<T::Value as Value>::Weight, X)>,
        may_round: impl FnOnce() -> bool,
    ) -> Result<X, T::Error> {
        let mean = super::mean(tree, outcomes)?;
        Ok(if may_round() { mean.as_rounded().clone().into() } else { mean })
    }
}
