//! A payoff that remembers what rounding took from it.

use super::Ratio;
use super::averaging::Unrounded;
use super::fraction::{ExactEntries, WithFractions};
use crate::search::Payoff;
use std::cmp::Ordering;

/// A payoff of type `V`, or a mean of such payoffs with nothing rounded.
///
/// Players choose by the exact entries, but [`Payoff::entries`] gives the rounded ones. Where no
/// entry is negative those are never too high, so it is safe to prune by their sum.
pub(in crate::search) type ExactPayoff<V> = WithFractions<V, [Ratio]>;

impl<V: Payoff> ExactEntries<V> for [Ratio] {
    #[inline]
    fn as_slice(&self) -> &[Ratio] {
        self
    }

    fn value_with(entries: &[Ratio]) -> ExactPayoff<V> {
        let rounded = V::from_ratios(entries);
        let is_whole =
            entries.iter().enumerate().all(|(entry, ratio)| rounded.to_ratio(entry) == *ratio);
        ExactPayoff { rounded, fractions: (!is_whole).then(|| entries.into()) }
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
