//! Star1's arithmetic for fractions, which never round.

use super::{Average, Star1};
use crate::search::fold::for_max;
use crate::search::{Cut, Found, Observer, Score, Tree, Valued, Window};
use std::marker::PhantomData;

/// A tree whose scores have exact arithmetic.
pub(crate) trait Stochastic: Tree<Value: Fraction> {
    /// The probability of each outcome of this chance node.
    fn probabilities(&self, outcomes: &[Self]) -> Result<Vec<Self::Value>, Self::Error>;
}

/// Exact arithmetic. Of two infinities that are added the first wins, and zero times either is zero.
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
pub(crate) fn exact_star1<T: Stochastic>(
    tree: &T,
    bounds: &(T::Value, T::Value),
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Found<T> {
    let star1 = Star1::<_, Exact<_>> { bounds, skips_impossible: false, average: PhantomData };
    for_max(0, tree, window, observer, &star1)
}

/// Star1 that skips every leaf which cannot matter. The bounds may be infinite, and a player who
/// reaches one stops.
pub(crate) fn interval_search<T: Stochastic>(
    tree: &T,
    bounds: &(T::Value, T::Value),
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Found<T> {
    let (alpha, beta) = (window.alpha.max(bounds.0.clone()), window.beta.min(bounds.1.clone()));
    let window = Window { alpha, beta, cut: window.cut };
    let star1 = Star1::<_, Exact<_>> { bounds, skips_impossible: true, average: PhantomData };
    for_max(0, tree, window, observer, &star1)
}

struct Exact<S> {
    bounds: (S, S),
    odds: Vec<S>,
    /// What the outcomes read so far add to the average.
    sum: S,
    /// The probability of the outcomes not yet begun.
    unread: S,
}

impl<S: Fraction> Exact<S> {
    /// The least and the most that the sum can come to, with the unread outcomes added.
    fn reach(&self) -> Window<S> {
        let with = |bound| self.sum.plus(&self.unread.times(bound));
        Window { alpha: with(&self.bounds.0), beta: with(&self.bounds.1), cut: Cut::Equal }
    }
}

impl<S: Fraction, T: Stochastic<Value = S>> Average<T> for Exact<S> {
    fn new(tree: &T, outcomes: &[T], bounds: &(S, S)) -> Result<Self, T::Error> {
        let odds = tree.probabilities(outcomes)?;
        let unread = odds.iter().fold(S::zero(), |all, p| all.plus(p));
        Ok(Exact { bounds: bounds.clone(), odds, sum: S::zero(), unread })
    }

    fn is_impossible(&self, index: usize) -> bool {
        self.odds[index] == S::zero()
    }

    fn range(&self) -> Window<S> {
        self.reach()
    }

    fn begin(&mut self, index: usize, window: &Window<S>) -> Window<S> {
        let (p, (low, high)) = (&self.odds[index], self.bounds.clone());
        self.unread = self.unread.minus(p);
        if *p == S::zero() {
            return Window { alpha: low, beta: high, cut: window.cut };
        }
        let others = self.reach();
        let alpha = window.alpha.minus(&others.beta).over(p).max(low);
        let beta = window.beta.minus(&others.alpha).over(p).min(high);
        Window { alpha, beta, cut: window.cut }
    }

    fn add(&mut self, index: usize, value: S) {
        self.sum = self.sum.plus(&self.odds[index].times(&value));
    }

    /// With exact windows, a bound on an outcome always takes the average out of its own window.
    fn needs_more(&self, _: usize, _: &Window<S>, _: &Window<S>) -> bool {
        false
    }

    fn finish(self, _: &T) -> Valued<T> {
        Ok(self.sum)
    }
}
