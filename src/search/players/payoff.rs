//! One score for each player.

use crate::search::Value;
use crate::search::exact::Ratio;
use std::cmp::Ordering;

/// A value with an entry for each player, counted from 0. Arrays of `i32` and `i64` are payoffs.
///
/// A player who has no entry is indifferent, and takes their first move. A turn without any move
/// is worth the mean of no outcomes, which for an array is all zeros.
pub trait Payoff: Value<Player = usize> {
    /// What one player gets.
    type Entry: Ord + Clone;

    /// The entries, in the order of the players.
    fn entries(&self) -> &[Self::Entry];

    /// The sum of two entries that are not negative. It saturates, and does not overflow.
    fn add_entries(left: &Self::Entry, right: &Self::Entry) -> Self::Entry;

    /// Compares what the two payoffs give `player`.
    #[inline]
    fn cmp_for(&self, other: &Self, player: usize) -> Ordering {
        self.entries().get(player).cmp(&other.entries().get(player))
    }
}

/// How the searches read a payoff.
pub(in crate::search) trait PayoffExt: Payoff {
    #[inline]
    fn entry(&self, player: usize) -> Option<&Self::Entry> {
        self.entries().get(player)
    }

    /// Whether `player` takes this over `rival`.
    #[inline]
    fn beats(&self, rival: &Self, player: usize, wins_ties: bool) -> bool {
        let order = self.cmp_for(rival, player);
        order.is_gt() || (wins_ties && order.is_eq())
    }
}

impl<V: Payoff> PayoffExt for V {}

macro_rules! integer_payoffs {
    ($($integer:ty),*) => {$(
        impl<const N: usize> Value for [$integer; N] {
            type Player = usize;
            type Weight = u32;

            fn even_odds() -> u32 {
                1
            }

            fn mean(outcomes: impl Iterator<Item = (u32, Self)>) -> Self {
                let (sums, odds) = outcomes.fold(([0; N], 0), |(sums, odds), (weight, value)| {
                    let weight = i128::from(weight);
                    let sums = std::array::from_fn(|p| sums[p] + weight * i128::from(value[p]));
                    (sums, odds + weight)
                });
                sums.map(|sum: i128| {
                    sum.checked_div(odds).and_then(|mean| mean.try_into().ok()).unwrap_or(0)
                })
            }

            const ROUNDS: bool = true;

            #[inline]
            fn to_odds(weight: &u32) -> u32 {
                *weight
            }

            #[inline]
            fn per_entry<A>(make: impl FnMut(usize) -> A) -> impl AsRef<[A]> + AsMut<[A]> {
                std::array::from_fn::<A, N, _>(make)
            }

            #[inline]
            fn to_ratio(&self, entry: usize) -> Ratio {
                Ratio::whole(self[entry].into())
            }

            fn from_ratios(entries: &[Ratio]) -> Self {
                std::array::from_fn(|player| entries[player].truncate().unwrap_or(0))
            }
        }

        impl<const N: usize> Payoff for [$integer; N] {
            type Entry = $integer;

            #[inline]
            fn entries(&self) -> &[$integer] {
                self
            }

            #[inline]
            fn add_entries(left: &$integer, right: &$integer) -> $integer {
                left.saturating_add(*right)
            }

            /// Indexing by `player` would move both arrays from registers to memory.
            #[inline]
            fn cmp_for(&self, other: &Self, player: usize) -> Ordering {
                let (this, other) = (0..N).fold((0, 0), |picked, p| {
                    if p == player { (self[p], other[p]) } else { picked }
                });
                this.cmp(&other)
            }
        }
    )*};
}

integer_payoffs!(i32, i64);
