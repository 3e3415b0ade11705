//! Games of several players, each of whom maximises their own entry of a payoff.

#![expect(clippy::inline_always, reason = "a call would cost more than reading a leaf")]

mod guided;
mod max_n;
#[cfg(feature = "session")]
mod naive;
mod payoff;
mod prunable;
mod pruned;

pub use guided::guided_max_n;
pub use max_n::max_n;
#[cfg(feature = "session")]
pub(crate) use naive::naive_max_n;
pub use payoff::Payoff;
pub use prunable::{Hint, Prunable};
pub use pruned::pruned_max_n;
#[cfg(feature = "session")]
pub(crate) use pruned::thrifty_max_n;

use super::tree::average;
use super::{Best, Found, Tree};
use payoff::Entries;
use std::iter;

/// The better for `player` of `best` and child `index`. The lower index wins a tie.
#[inline]
fn prefer<V: Payoff>(player: usize, best: Option<Best<V>>, index: usize, value: V) -> Best<V> {
    match best {
        Some(best) if !value.beats(&best.value, player, Some(index) < best.choice) => best,
        _ => Best { value, choice: Some(index) },
    }
}

/// What a turn is worth if its mover found `best`. With no move at all, nobody gets anything.
#[inline]
fn or_nothing<T: Tree>(tree: &T, best: Option<Best<T::Value>>) -> Found<T> {
    best.map_or_else(|| tree.mean(iter::empty()).map(Best::given), Ok)
}
