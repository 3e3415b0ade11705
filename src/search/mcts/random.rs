//! The random numbers of a search, and the ways to pick by them.

use super::playout::{MAX_CHILDREN, nth};
use super::reward::Reward;
use crate::search::Tree;
use crate::search::random::{draw, pick};

/// The random numbers of one seed, which a search lends to its [`policy`](super::Mcts::policy).
/// They are the same on every platform.
///
/// ```
/// use lazymax::search::mcts::Random;
///
/// let mut random = Random::new(7);
/// assert!(random.fraction() < 1.0);
/// assert!(matches!(random.pick(1..=6), Some(1..=6)));
/// assert_eq!(random.pick(0..0), None);
/// ```
#[derive(Clone, Debug)]
pub struct Random {
    seed: u64,
    drawn: u64,
}

impl Random {
    /// Starts the numbers of `seed`. A search makes its own, so this is for testing a policy.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Random { seed, drawn: 0 }
    }

    #[inline]
    fn bits(&mut self) -> u64 {
        self.drawn += 1;
        draw(self.seed, self.drawn)
    }

    /// A number from 0 up to 1, but not 1.
    #[inline]
    #[allow(clippy::cast_precision_loss, reason = "53 bits fit")]
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// One of `items`, each as likely as the next. Only the first 65,536 are looked at.
    #[inline(always)]
    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let items = items.into_iter();
        match items.size_hint() {
            (count, Some(most)) if count == most => {
                nth(items, pick(self.bits(), count.min(MAX_CHILDREN)))
            }
            _ => self.pick_by_odds(items, |_| 1.0).map(|(_, chosen)| chosen),
        }
    }

    /// An outcome of chance and its index, by weight.
    #[inline]
    pub(super) fn outcome<T: Tree<Value: Reward>>(
        &mut self,
        outcomes: impl Iterator<Item = T>,
    ) -> Option<(usize, T)> {
        self.pick_by_odds(outcomes, |outcome| T::Value::odds(outcome.weight()))
    }

    /// One of `items` and its index, by their `odds`. This is reservoir sampling: each item replaces
    /// the one picked so far with a probability of its share of the odds so far.
    #[inline]
    fn pick_by_odds<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        odds: impl Fn(&T) -> f64,
    ) -> Option<(usize, T)> {
        let mut total = 0.0;
        let replacements = items.take(MAX_CHILDREN).enumerate().filter(|(_, item)| {
            let odds = odds(item);
            total += odds;
            self.fraction() * total < odds
        });
        replacements.last()
    }
}
