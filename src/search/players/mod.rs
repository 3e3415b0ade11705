//! Games of several players, each of whom maximises their own entry of a payoff.

#![expect(clippy::inline_always, reason = "a call would cost more than reading a leaf")]

mod guided;
mod indexed;
mod max_n;
mod payoff;
mod prunable;
mod pruned;

pub use guided::guided_max_n;
pub use max_n::max_n;
pub use payoff::Payoff;
pub use prunable::{Hint, Prunable};
pub use pruned::pruned_max_n;
pub(crate) use pruned::pruned_max_n_by;

use super::tree::average;
use super::{Best, SearchResult, Tree};
use indexed::indexed;
pub(super) use payoff::PayoffExt;
use std::iter;

/// The better for `player` of `best` and child `index`. The lower index wins a tie.
#[inline]
pub(super) fn prefer<V: Payoff>(
    player: usize,
    best: Option<Best<V>>,
    index: usize,
    value: V,
) -> Best<V> {
    match best {
        Some(best) if !value.beats(&best.value, player, Some(index) < best.choice) => best,
        _ => Best { value, choice: Some(index) },
    }
}

/// What a turn is worth if its mover found `best`. With no move at all, nobody gets anything.
#[inline]
pub(super) fn or_nothing<T: Tree>(tree: &T, best: Option<Best<T::Value>>) -> SearchResult<T> {
    best.map_or_else(|| tree.mean(iter::empty()).map(Best::given), Ok)
}
