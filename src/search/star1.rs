//! Ballard's Star1: when every leaf lies within known bounds, a chance node can be cut too.

use super::fold::{Found, maximise};
use super::{Best, Cut, Node, Observer, Score, Side, Tree, Window};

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
    visit(0, tree, bounds, Side::Max, window, observer)
}

fn visit<T: Stochastic, O: Observer<T>>(
    index: usize,
    tree: &T,
    bounds: &(T::Value, T::Value),
    side: Side,
    window: Window<T::Value>,
    observer: &mut O,
) -> Found<T> {
    observer.enter(index, tree, side, Some(&window))?;
    let node = tree.node()?;
    observer.open(&node);
    let value = |index: usize, child: &T, side: Side, window: Window<T::Value>, o: &mut O| {
        visit(index, child, bounds, side, window, o).map(|best| best.value)
    };
    let best = match node {
        Node::Leaf(value) => Best::given(side.view(value)),
        Node::Turn(mover, children) if mover == side => {
            maximise(children, mover, window, observer, value)?
        }
        Node::Turn(mover, children) => {
            maximise(children, mover, window.negate(), observer, value)?.negate()
        }
        Node::Chance(outcomes) => {
            let window = if side == Side::Max { window } else { window.negate() };
            let outcomes: Vec<T> = outcomes.collect();
            Best::given(side.view(average(tree, &outcomes, bounds, &window, observer)?))
        }
    };
    observer.exit(side, &best.value);
    Ok(best)
}

/// Narrows the range of the average with each outcome, until it leaves the window.
///
/// The observer's `update` gets that range in place of a window.
fn average<T: Stochastic>(
    tree: &T,
    outcomes: &[T],
    bounds: &(T::Value, T::Value),
    window: &Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Result<T::Value, T::Error> {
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
        let narrow = Window { alpha, beta, cut: window.cut };
        let share = p.times(&visit(index, outcome, bounds, Side::Max, narrow, observer)?.value);
        range = Window { alpha: least.plus(&share), beta: most.plus(&share), ..range };
        observer.update(index, Side::Max, &Best::given(range.alpha.clone()), Some(&range));
    }
    Ok(range.alpha)
}
