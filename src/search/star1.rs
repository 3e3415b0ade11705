//! Ballard's Star1: when every leaf lies within known bounds, a chance node can be cut too.

use super::fold::for_max;
use super::variant::Variant;
use super::{Best, Cut, Found, Observer, Score, Side, Tree, Valued, Window};

/// A tree whose scores have exact arithmetic.
pub(crate) trait Stochastic: Tree<Value: Fraction> {
    /// The probability of each outcome of this chance node.
    fn probabilities(&self, outcomes: &[Self]) -> Result<Vec<Self::Value>, Self::Error>;
}

/// Exact arithmetic. Star1 never adds opposite infinities, and divides by probabilities only.
pub(crate) trait Fraction: Score {
    fn zero() -> Self;
    fn plus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    fn over(&self, other: &Self) -> Self;

    fn minus(&self, other: &Self) -> Self {
        self.plus(&other.clone().negate())
    }
}

/// Alpha-beta that also prunes at chance nodes. All leaves must lie within the finite `bounds`.
pub(crate) fn star1<T: Stochastic>(
    tree: &T,
    bounds: &(T::Value, T::Value),
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Found<T> {
    for_max(0, tree, window, observer, &Star1(bounds))
}

/// The bounds on the leaves.
struct Star1<'a, S>(&'a (S, S));

impl<T: Stochastic, O: Observer<T>> Variant<T, O> for Star1<'_, T::Value> {
    fn average(
        &self,
        tree: &T,
        outcomes: impl Iterator<Item = T>,
        side: Side,
        window: &Window<T::Value>,
        observer: &mut O,
    ) -> Valued<T> {
        let outcomes: Vec<T> = outcomes.collect();
        Ok(side.view(narrow(tree, &outcomes, self.0, &window.clone().view(side), observer)?))
    }
}

/// Narrows the range of the average with each outcome, until it leaves MAX's window.
///
/// The observer's `update` gets that range in place of a window.
fn narrow<T: Stochastic>(
    tree: &T,
    outcomes: &[T],
    bounds: &(T::Value, T::Value),
    window: &Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Valued<T> {
    let (low, high) = bounds;
    let verdict = |range: &Window<T::Value>| {
        if window.is_closed_by(&range.alpha) {
            return Some(range.alpha.clone());
        }
        let falls_short = window.clone().negate().is_closed_by(&range.beta.clone().negate());
        falls_short.then(|| range.beta.clone())
    };
    let mut range = Window { alpha: low.clone(), beta: high.clone(), cut: Cut::Equal };
    for (index, (outcome, p)) in outcomes.iter().zip(tree.probabilities(outcomes)?).enumerate() {
        if let Some(bound) = verdict(&range) {
            observer.cutoff((outcomes.len() - index, Some(outcomes.len() - index)));
            return Ok(bound);
        }
        // The least and the most that all the other outcomes can add up to.
        let (least, most) = (range.alpha.minus(&p.times(low)), range.beta.minus(&p.times(high)));
        let (alpha, beta) = if p == T::Value::zero() {
            bounds.clone()
        } else {
            let alpha = window.alpha.minus(&most).over(&p).max(low.clone());
            (alpha, window.beta.minus(&least).over(&p).min(high.clone()))
        };
        let inner = Window { alpha, beta, cut: window.cut };
        let share = p.times(&for_max(index, outcome, inner, observer, &Star1(bounds))?.value);
        range = Window { alpha: least.plus(&share), beta: most.plus(&share), ..range };
        observer.update(index, Side::Max, &Best::given(range.alpha.clone()), Some(&range));
    }
    Ok(range.alpha)
}
