//! Alpha-beta as a fold: the window is the accumulator, and a cutoff is its `break`.

#![expect(clippy::inline_always, reason = "so that reading a leaf takes no call")]

use super::{Best, Cut, Node, Observer, Score, Side, Tree, Window};
use itertools::process_results;
use std::ops::ControlFlow::{Break, Continue};

pub(super) type Found<T> = Result<Best<<T as Tree>::Value>, <T as Tree>::Error>;

/// Fail-soft alpha-beta. The window and the result are from MAX's side.
///
/// ```
/// use lazymax::games::{Order, Uniform};
/// use lazymax::search::{Counts, Window, lazy_negamax};
///
/// let mut counts = Counts::default();
/// let Ok(_) = lazy_negamax(&Uniform::new(5, 7).order(Order::Best), Window::full(), &mut counts);
/// assert_eq!(counts.leaves, 749); // of 78,125
/// ```
pub fn lazy_negamax<T: Tree<Value: Score>>(
    tree: &T,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Found<T> {
    negamax(0, tree, Side::Max, window, observer)
}

/// What child `index`, `tree`, is worth to `side`, who is asking within `window`.
#[inline(always)]
fn negamax<T: Tree<Value: Score>, O: Observer<T>>(
    index: usize,
    tree: &T,
    side: Side,
    window: Window<T::Value>,
    observer: &mut O,
) -> Found<T> {
    observer.enter(index, tree, side, Some(&window))?;
    let node = tree.node()?;
    observer.open(&node);
    let best = match node {
        Node::Leaf(value) => Best::given(side.view(value)),
        Node::Turn(mover, children) if mover == side => {
            turn(children, mover, (window.alpha, window.beta), window.cut, observer)?
        }
        Node::Turn(mover, children) => {
            let Window { alpha, beta, cut } = window.negate();
            turn(children, mover, (alpha, beta), cut, observer)?.negate()
        }
        Node::Chance(outcomes) => {
            Best::given(side.view(average(tree, outcomes, observer, window.cut)?))
        }
    };
    observer.exit(side, &best.value);
    Ok(best)
}

/// The one call that a node costs. The window comes in parts, which travel in registers.
#[inline(never)]
fn turn<T: Tree<Value: Score>>(
    children: impl Iterator<Item = T>,
    mover: Side,
    (alpha, beta): (T::Value, T::Value),
    cut: Cut,
    observer: &mut impl Observer<T>,
) -> Found<T> {
    maximise(children, mover, Window { alpha, beta, cut }, observer, value)
}

/// The fold. Each child is valued in the window that its elder siblings left.
#[inline(always)]
pub(crate) fn maximise<T: Tree<Value: Score>, O: Observer<T>>(
    children: impl Iterator<Item = T>,
    mover: Side,
    window: Window<T::Value>,
    observer: &mut O,
    value_of: impl Fn(usize, &T, Side, Window<T::Value>, &mut O) -> Result<T::Value, T::Error>,
) -> Found<T> {
    let mut children = children.enumerate();
    let flow = children.try_fold((window, Best::lost()), |(window, best), (index, child)| {
        let best = match value_of(index, &child, mover, window.clone(), observer) {
            Ok(value) => best.or_better(index, value),
            Err(error) => return Break(Err(error)),
        };
        let window = window.raise(&best.value);
        observer.update(index, mover, &best, Some(&window));
        if window.is_closed_by(&best.value) { Break(Ok(best)) } else { Continue((window, best)) }
    });
    match flow {
        Continue((_, best)) => Ok(best),
        Break(result) => result.inspect(|_| observer.cutoff(children.size_hint())),
    }
}

#[inline(always)]
fn value<T: Tree<Value: Score>, O: Observer<T>>(
    index: usize,
    tree: &T,
    side: Side,
    window: Window<T::Value>,
    observer: &mut O,
) -> Result<T::Value, T::Error> {
    negamax(index, tree, side, window, observer).map(|best| best.value)
}

/// Any outcome can tip an average, so each is searched in the full window.
pub(super) fn average<T: Tree<Value: Score>>(
    tree: &T,
    outcomes: impl Iterator<Item = T>,
    observer: &mut impl Observer<T>,
    cut: Cut,
) -> Result<T::Value, T::Error> {
    let valued = outcomes.enumerate().map(|(index, outcome)| {
        let value = value(index, &outcome, Side::Max, Window::full().with_cut(cut), observer)?;
        Ok((outcome.weight(), value))
    });
    process_results(valued, |valued| tree.mean(valued))?
}
