//! Star1's arithmetic for integers and floats, whose outcomes have whole weights.
//!
//! It works in exact fractions, since a cutoff rests on the average of only some outcomes.

use super::RunningAverage;
use crate::search::exact::{Exact, Ratio};
use crate::search::{Cut, Float, Score, Tree, ValueResult, Window};

/// A signed integer or a [`Float`]. It is not exported, so it is free to change.
pub trait RoundingScore: Score<Weight = u32> + Copy {}

impl RoundingScore for i8 {}
impl RoundingScore for i16 {}
impl RoundingScore for i32 {}
impl RoundingScore for i64 {}
impl RoundingScore for Float {}

pub(super) struct WeightedAverage<S> {
    /// The least and the most that an outcome can be worth.
    low: Exact<S>,
    high: Exact<S>,
    /// The weight of each outcome, and its value once it has been read.
    outcomes: Vec<(u32, Exact<S>)>,
    /// The weight of all outcomes, and that of those not yet begun.
    odds: i64,
    unread: i64,
    /// The weighted sum of the outcomes read so far.
    sum: Ratio,
}

impl<S: RoundingScore> WeightedAverage<S> {
    /// The weighted sum, if each outcome not yet begun is worth `bound`.
    fn sum_with(&self, bound: &Exact<S>) -> Ratio {
        self.sum.plus(&bound.ratio().times(self.unread))
    }

    fn mean_with(&self, bound: &Exact<S>) -> Exact<S> {
        Exact::from_ratio(self.sum_with(bound).over(self.odds.max(1)))
    }

    /// What the current outcome, which has this `weight`, must be worth for a mean of `target`, if
    /// the later ones are worth `bound`. The result is held within the bounds.
    fn needed(&self, weight: u32, target: &Exact<S>, bound: &Exact<S>) -> Exact<S> {
        let missing = target.ratio().times(self.odds).minus(&self.sum_with(bound));
        Exact::from_ratio(missing.over(weight.into()).max(self.low.ratio()).min(self.high.ratio()))
    }
}

impl<S: RoundingScore, T: Tree<Value = Exact<S>>> RunningAverage<T> for WeightedAverage<S> {
    fn new(_: &T, outcomes: &[T], bounds: &(Exact<S>, Exact<S>)) -> Result<Self, T::Error> {
        let (low, high) = bounds.clone();
        let outcomes: Vec<_> =
            outcomes.iter().map(|outcome| (outcome.weight(), low.clone())).collect();
        let odds = outcomes.iter().map(|&(weight, _)| i64::from(weight)).sum();
        Ok(WeightedAverage { low, high, outcomes, odds, unread: odds, sum: Ratio::ZERO })
    }

    fn is_impossible(&self, index: usize) -> bool {
        self.outcomes[index].0 == 0
    }

    fn range(&self) -> Window<Exact<S>> {
        let alpha = self.mean_with(&self.low);
        let beta = self.mean_with(&self.high);
        Window { alpha, beta, cut: Cut::Equal }
    }

    fn begin(&mut self, index: usize, window: &Window<Exact<S>>) -> Window<Exact<S>> {
        let weight = self.outcomes[index].0;
        self.unread -= i64::from(weight);
        let mut narrowed =
            Window { alpha: self.low.clone(), beta: self.high.clone(), cut: window.cut };
        if weight > 0 && window.alpha > self.low {
            narrowed.alpha = self.needed(weight, &window.alpha, &self.high);
        }
        if weight > 0 && window.beta < self.high {
            narrowed.beta = self.needed(weight, &window.beta, &self.low);
        }
        narrowed
    }

    fn add(&mut self, index: usize, value: Exact<S>) {
        let weight = self.outcomes[index].0;
        self.sum = self.sum.plus(&value.ratio().times(weight.into()));
        self.outcomes[index].1 = value;
    }

    fn finish(self, tree: &T) -> ValueResult<T> {
        tree.mean(self.outcomes.into_iter())
    }
}
