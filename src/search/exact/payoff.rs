//! A payoff that remembers what rounding took from it.

use super::Ratio;
use super::averaging::{Unrounded, mean_of};
use crate::search::{Payoff, Value};
use std::cmp::Ordering;
use std::rc::Rc;

/// A payoff of type `V`, or a mean of such payoffs with nothing rounded.
///
/// Players choose by the exact entries, but [`Payoff::entries`] gives the rounded ones. Where no
/// entry is negative those are never too high, so it is safe to prune by their sum.
#[derive(Clone)]
pub(in crate::search) struct ExactPayoff<V> {
    rounded: V,
    /// The exact entries, if any differs from the rounded one.
    fractions: Option<Rc<[Ratio]>>,
}

impl<V> From<V> for ExactPayoff<V> {
    #[inline]
    fn from(payoff: V) -> Self {
        ExactPayoff { rounded: payoff, fractions: None }
    }
}

impl<V: Payoff> Unrounded<V> for ExactPayoff<V> {
    #[inline]
    fn as_rounded(&self) -> &V {
        &self.rounded
    }

    #[inline]
    fn fractions(&self) -> Option<&[Ratio]> {
        self.fractions.as_deref()
    }

    fn from_entries(entries: &[Ratio]) -> Self {
        let rounded = V::from_ratios(entries);
        let is_whole =
            entries.iter().enumerate().all(|(entry, ratio)| rounded.to_ratio(entry) == *ratio);
        ExactPayoff { rounded, fractions: (!is_whole).then(|| entries.into()) }
    }
}

impl<V: Payoff> Value for ExactPayoff<V> {
    type Player = usize;
    type Weight = V::Weight;

    fn even_odds() -> V::Weight {
        V::even_odds()
    }

    fn mean(outcomes: impl Iterator<Item = (V::Weight, Self)>) -> Self {
        mean_of::<V, Self>(outcomes)
    }
}

impl<V: Payoff> Payoff for ExactPayoff<V> {
    type Entry = V::Entry;

    #[inline]
    fn entries(&self) -> &[V::Entry] {
        self.rounded.entries()
    }

    #[inline]
    fn add_entries(left: &V::Entry, right: &V::Entry) -> V::Entry {
        V::add_entries(left, right)
    }

    #[inline]
    fn cmp_for(&self, other: &Self, player: usize) -> Ordering {
        let order = self.rounded.cmp_for(&other.rounded, player);
        let has_fractions = self.fractions.is_some() || other.fractions.is_some();
        if order.is_eq() && has_fractions && player < self.entries().len() {
            return self.exact_entry(player).cmp(&other.exact_entry(player));
        }
        order
    }
}
