//! A value that remembers what rounding took from it.

use super::Ratio;
use super::averaging::{Roundable, Unrounded, mean_of};
use crate::search::Value;
use std::rc::Rc;

/// A value of type `V`, or a mean of such values with nothing rounded. `F` holds the exact entries.
#[derive(Debug)]
pub(crate) struct WithFractions<V, F: ?Sized> {
    pub(super) rounded: V,
    /// The exact entries, if any differs from the rounded one.
    pub(super) fractions: Option<Rc<F>>,
}

/// The exact entries of a value of type `V`: one for a score, and one for each player for a payoff.
pub(in crate::search) trait ExactEntries<V> {
    fn as_slice(&self) -> &[Ratio];

    /// The value that has these exact entries.
    fn value_with(entries: &[Ratio]) -> WithFractions<V, Self>;
}

impl<V: Clone, F: ?Sized> Clone for WithFractions<V, F> {
    #[inline]
    fn clone(&self) -> Self {
        WithFractions { rounded: self.rounded.clone(), fractions: self.fractions.clone() }
    }
}

impl<V, F: ?Sized> From<V> for WithFractions<V, F> {
    #[inline]
    fn from(value: V) -> Self {
        WithFractions { rounded: value, fractions: None }
    }
}

impl<V, F: ?Sized> Roundable<V> for WithFractions<V, F> {
    #[inline]
    fn as_rounded(&self) -> &V {
        &self.rounded
    }

    #[inline]
    fn is_fraction(&self) -> bool {
        self.fractions.is_some()
    }
}

impl<V: Value, F: ExactEntries<V> + ?Sized> Unrounded<V> for WithFractions<V, F> {
    fn from_entries(entries: &[Ratio]) -> Self {
        F::value_with(entries)
    }

    #[inline]
    fn exact_entry(&self, entry: usize) -> Ratio {
        match &self.fractions {
            Some(fractions) => fractions.as_slice()[entry].clone(),
            None => self.rounded.to_ratio(entry),
        }
    }
}

impl<V: Value, F: ExactEntries<V> + ?Sized> Value for WithFractions<V, F> {
    type Player = V::Player;
    type Weight = V::Weight;

    fn even_odds() -> V::Weight {
        V::even_odds()
    }

    fn mean(outcomes: impl Iterator<Item = (V::Weight, Self)>) -> Self {
        mean_of::<V, Self>(outcomes)
    }
}
