//! Star1's arithmetic for scores whose means round.
//!
//! A mean never falls when an outcome rises, however it rounds. So the means with every unread
//! outcome at one bound or the other enclose the true one, and they alone decide a cutoff. The
//! window of an outcome is only an estimate: where it proves too narrow, the outcome is read again.

use super::{RunningAverage, falls_short};
use crate::search::{Cut, Float, Score, Tree, ValueResult, Window};

/// A signed integer or a [`Float`]. It is not exported, so its methods are free to change.
pub trait RoundingScore: Score<Weight = u32> + Copy {
    fn to_f64(self) -> f64;

    /// `number`, rounded up. NaN gives 0.
    fn ceil(number: f64) -> Self;
}

macro_rules! integer_numbers {
    ($($integer:ty),*) => {$(
        #[allow(clippy::cast_possible_truncation, clippy::cast_precision_loss)]
        impl RoundingScore for $integer {
            fn to_f64(self) -> f64 {
                i64::from(self) as f64
            }

            fn ceil(number: f64) -> Self {
                number.ceil() as Self
            }
        }
    )*};
}

integer_numbers!(i8, i16, i32, i64);

impl RoundingScore for Float {
    fn to_f64(self) -> f64 {
        self.get().into()
    }

    #[expect(clippy::cast_possible_truncation)]
    fn ceil(number: f64) -> Self {
        let nearest = number as f32;
        Float::new(if f64::from(nearest) < number { nearest.next_up() } else { nearest })
    }
}

/// `number` as a score, rounded up, if it is finite.
fn round_up<S: RoundingScore>(number: f64) -> Option<S> {
    number.is_finite().then(|| S::ceil(number))
}

pub(super) struct RoundedAverage<S> {
    bounds: (S, S),
    /// The weight of each outcome, and its value if it has been read.
    outcomes: Vec<(u32, Option<S>)>,
}

impl<S: RoundingScore> RoundedAverage<S> {
    /// The outcomes, as if each unread one were worth `bound`.
    fn filled(&self, bound: S) -> impl Iterator<Item = (u32, S)> {
        self.outcomes.iter().map(move |&(weight, value)| (weight, value.unwrap_or(bound)))
    }

    /// What outcome `index` must be worth for a mean of `target`, if the unread are worth `bound`.
    fn needed(&self, index: usize, target: S, bound: S) -> f64 {
        let target = target.to_f64();
        let others = self.filled(bound).enumerate().filter(|&(other, _)| other != index);
        let shortfalls =
            others.map(|(_, (weight, value))| f64::from(weight) * (target - value.to_f64()));
        target + shortfalls.sum::<f64>() / f64::from(self.outcomes[index].0)
    }
}

impl<S: RoundingScore, T: Tree<Value = S>> RunningAverage<T> for RoundedAverage<S> {
    fn new(_: &T, outcomes: &[T], bounds: &(S, S)) -> Result<Self, T::Error> {
        let outcomes = outcomes.iter().map(|outcome| (outcome.weight(), None)).collect();
        Ok(RoundedAverage { bounds: *bounds, outcomes })
    }

    fn is_impossible(&self, index: usize) -> bool {
        self.outcomes[index].0 == 0
    }

    fn range(&self) -> Window<S> {
        let (low, high) = self.bounds;
        let alpha = S::mean(self.filled(low));
        let beta = S::mean(self.filled(high));
        Window { alpha, beta, cut: Cut::Equal }
    }

    fn begin(&mut self, index: usize, window: &Window<S>) -> Window<S> {
        let (low, high) = self.bounds;
        // An infinity or a weight of 0 leaves nothing to solve for, and then the bound will do.
        let alpha =
            round_up(-self.needed(index, window.alpha, high)).map_or(low, S::negate).max(low);
        let beta = round_up(self.needed(index, window.beta, low)).unwrap_or(high).min(high);
        Window::new(alpha, beta).unwrap_or_else(Window::full).with_cut(window.cut)
    }

    fn add(&mut self, index: usize, value: S) {
        self.outcomes[index].1 = Some(value);
    }

    fn must_search_again(
        &self,
        index: usize,
        outcome_window: &Window<S>,
        window: &Window<S>,
    ) -> bool {
        let (low, high) = self.bounds;
        self.outcomes[index].1.is_some_and(|value| {
            let may_be_higher = value < high && outcome_window.is_closed_by(&value);
            let may_be_lower = value > low && falls_short(&value, outcome_window);
            may_be_higher && !window.is_closed_by(&S::mean(self.filled(low)))
                || may_be_lower && !falls_short(&S::mean(self.filled(high)), window)
        })
    }

    fn finish(self, tree: &T) -> ValueResult<T> {
        tree.mean(self.filled(self.bounds.0))
    }
}
