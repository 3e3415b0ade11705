//! Pruning at chance nodes, by bounds on the leaves: Ballard's Star1, and its interval form.

use super::fold::for_max;
use super::variant::Variant;
use super::{Best, Cut, Found, Observer, Remark, Score, Side, Tree, Valued, Window};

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

/// Alpha-beta that also prunes at chance nodes. All leaves must lie within the finite `bounds`.
pub(crate) fn star1<T: Stochastic>(
    tree: &T,
    bounds: &(T::Value, T::Value),
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Found<T> {
    for_max(0, tree, window, observer, &Star1 { bounds, skips_impossible: false })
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
    for_max(0, tree, window, observer, &Star1 { bounds, skips_impossible: true })
}

struct Star1<'a, S> {
    bounds: &'a (S, S),
    /// Whether an outcome of probability 0 is left unread.
    skips_impossible: bool,
}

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
        Ok(side.view(narrow(tree, &outcomes, self, &window.clone().view(side), observer)?))
    }
}

/// Narrows the range of the average with each outcome, until it leaves MAX's window.
///
/// The observer's `update` gets that range in place of a window.
fn narrow<T: Stochastic>(
    tree: &T,
    outcomes: &[T],
    star1: &Star1<T::Value>,
    window: &Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Valued<T> {
    let ((low, high), zero) = (star1.bounds, T::Value::zero());
    let verdict = |range: &Window<T::Value>| {
        if window.is_closed_by(&range.alpha) {
            return Some(range.alpha.clone());
        }
        let falls_short = window.clone().negate().is_closed_by(&range.beta.clone().negate());
        falls_short.then(|| range.beta.clone())
    };
    // The least and the most that `sum` can come to, with outcomes of these odds added.
    let reach = |sum: &T::Value, odds: &T::Value| Window {
        alpha: sum.plus(&odds.times(low)),
        beta: sum.plus(&odds.times(high)),
        cut: Cut::Equal,
    };
    let odds = tree.probabilities(outcomes)?;
    let mut unread = odds.iter().fold(zero.clone(), |all, p| all.plus(p));
    let (mut sum, mut skipped) = (zero.clone(), outcomes.len());
    let mut range = reach(&sum, &unread);
    for (index, (outcome, p)) in outcomes.iter().zip(odds).enumerate() {
        if p == zero && star1.skips_impossible {
            continue;
        }
        if let Some(bound) = verdict(&range) {
            observer.cutoff((skipped, Some(skipped)));
            return Ok(bound);
        }
        unread = unread.minus(&p);
        let (alpha, beta) = if p == zero {
            star1.bounds.clone()
        } else {
            let others = reach(&sum, &unread);
            let alpha = window.alpha.minus(&others.beta).over(&p).max(low.clone());
            (alpha, window.beta.minus(&others.alpha).over(&p).min(high.clone()))
        };
        let inner = Window { alpha, beta, cut: window.cut };
        sum = sum.plus(&p.times(&for_max(index, outcome, inner, observer, star1)?.value));
        (range, skipped) = (reach(&sum, &unread), skipped - 1);
        observer.update(index, Side::Max, &Best::given(range.alpha.clone()), Some(&range));
    }
    if skipped > 0 {
        observer.remark(Remark::Impossible);
        observer.cutoff((skipped, Some(skipped)));
    }
    Ok(sum)
}
