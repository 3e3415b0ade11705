//! Star1 on exact fractions, as a student would work it by hand, and its interval form.

use crate::search::star1::{RunningAverage, Star1, ZeroOdds};
use crate::search::{Cut, Observer, Score, SearchResult, Tree, ValueResult, Window};

/// A tree whose scores have exact arithmetic.
pub(crate) trait Stochastic: Tree<Value: Fraction> {
    /// The probability of each outcome of this chance node.
    fn probabilities(&self, outcomes: &[Self]) -> Result<Vec<Self::Value>, Self::Error>;
}

/// Exact arithmetic. Of two infinities that are added the first wins, and zero times an
/// infinity is zero.
pub(crate) trait Fraction: Score {
    fn zero() -> Self;
    fn plus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    fn over(&self, other: &Self) -> Self;

    fn minus(&self, other: &Self) -> Self {
        self.plus(&other.clone().negate())
    }
}

/// Star1 with no rounding. All leaves must lie within the finite `bounds`.
#[expect(clippy::needless_pass_by_value, reason = "every search takes its window by value")]
pub(crate) fn exact_star1<T: Stochastic>(
    tree: &T,
    bounds: &(T::Value, T::Value),
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    Star1::<T, ExactAverage<_>>::new(bounds, ZeroOdds::Read).search(tree, &window, observer)
}

/// Star1 that skips every leaf which cannot matter. The bounds may be infinite, and a player who
/// reaches one stops.
pub(crate) fn interval_search<T: Stochastic>(
    tree: &T,
    bounds: &(T::Value, T::Value),
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    let (low, high) = bounds.clone();
    let window =
        Window { alpha: window.alpha.max(low), beta: window.beta.min(high), cut: window.cut };
    Star1::<T, ExactAverage<_>>::new(bounds, ZeroOdds::Skipped).search(tree, &window, observer)
}

struct ExactAverage<S> {
    bounds: (S, S),
    odds: Vec<S>,
    /// What the outcomes read so far add to the average.
    sum: S,
    /// The probability of the outcomes not yet begun.
    unread: S,
}

impl<S: Fraction> ExactAverage<S> {
    /// The least and the most that the sum can come to, with the unread outcomes added.
    fn reach(&self) -> Window<S> {
        let (low, high) = &self.bounds;
        let alpha = self.sum.plus(&self.unread.times(low));
        let beta = self.sum.plus(&self.unread.times(high));
        Window { alpha, beta, cut: Cut::Equal }
    }
}

impl<S: Fraction, T: Stochastic<Value = S>> RunningAverage<T> for ExactAverage<S> {
    fn new(tree: &T, outcomes: &[T], bounds: &(S, S)) -> Result<Self, T::Error> {
        let odds = tree.probabilities(outcomes)?;
        let unread = odds.iter().fold(S::zero(), |all, probability| all.plus(probability));
        Ok(ExactAverage { bounds: bounds.clone(), odds, sum: S::zero(), unread })
    }

    fn is_impossible(&self, index: usize) -> bool {
        self.odds[index] == S::zero()
    }

    fn range(&self) -> Window<S> {
        self.reach()
    }

    fn begin(&mut self, index: usize, window: &Window<S>) -> Window<S> {
        let probability = &self.odds[index];
        let (low, high) = self.bounds.clone();
        self.unread = self.unread.minus(probability);
        if *probability == S::zero() {
            return Window { alpha: low, beta: high, cut: window.cut };
        }
        let others = self.reach();
        let alpha = window.alpha.minus(&others.beta).over(probability).max(low);
        let beta = window.beta.minus(&others.alpha).over(probability).min(high);
        Window { alpha, beta, cut: window.cut }
    }

    fn add(&mut self, index: usize, value: S) {
        self.sum = self.sum.plus(&self.odds[index].times(&value));
    }

    fn finish(self, _: &T) -> ValueResult<T> {
        Ok(self.sum)
    }
}
