//! What the guided search needs of its values and its observer, whether means are whole or not.

use crate::search::exact::{Arithmetic, Lifted, Relay};
use crate::search::players::PayoffExt;
use crate::search::{Limit, Observer, Payoff, Prunable};
use std::cmp::Ordering;

/// An arithmetic for the payoffs of `G`.
pub(super) trait PayoffArithmetic<G: Prunable>:
    Arithmetic<Limit<G>, Value: Payoff<Entry = i64>>
{
    /// The entry of `player`, rounded down.
    #[inline]
    fn floor(value: &Self::Value, player: usize) -> Option<i64> {
        let is_lower = Self::cmp_with_rounded(value, player).is_lt();
        Some(value.entry(player)? - i64::from(is_lower))
    }

    /// The entry of `player`, rounded up.
    #[inline]
    fn ceil(value: &Self::Value, player: usize) -> Option<i64> {
        let is_higher = Self::cmp_with_rounded(value, player).is_gt();
        Some(value.entry(player)? + i64::from(is_higher))
    }

    #[inline]
    fn cmp_with_rounded(value: &Self::Value, player: usize) -> Ordering {
        match Self::is_fraction(value) {
            true => value.cmp_for(&Self::round(value).into(), player),
            false => Ordering::Equal,
        }
    }
}

impl<G: Prunable, A: Arithmetic<Limit<G>, Value: Payoff<Entry = i64>>> PayoffArithmetic<G> for A {}

/// An observer of `G` in the arithmetic `A`.
pub(super) trait LiftedObserver<G: Prunable, A: PayoffArithmetic<G>>:
    for<'a> Observer<Lifted<'a, Limit<G>, A>>
{
}

impl<G: Prunable, A: PayoffArithmetic<G>, R: Relay<Observer: Observer<Limit<G>>>>
    LiftedObserver<G, A> for R
{
}
