//! Alpha-beta as a fold: the window is the accumulator, and a cutoff is the early exit.
//!
//! [`fold`] knows nothing of trees or of sides. A search calls it with its own way to value a
//! child, and [`negamax`] is the simplest such search.

#![expect(
    clippy::inline_always,
    reason = "a call for each leaf would cost a sixth more instructions"
)]

use super::exact::{Exact, exactly};
use super::observer::{FoldObserver, TurnObserver, open};
use super::tree::average;
use super::{Best, Cut, Node, Observer, Score, SearchResult, Side, Tree, ValueResult, Window};
use std::ops::ControlFlow::{Break, Continue};

/// The best of `children`. Each is valued in the window that the children before it have left,
/// and once one of them closes the window, the rest are never generated.
#[inline]
pub(super) fn fold<Child, S: Score, Error, O: FoldObserver<S>>(
    children: impl Iterator<Item = Child>,
    window: Window<S>,
    observer: &mut O,
    mut value_of: impl FnMut(usize, &Child, &Window<S>, &mut O) -> Result<S, Error>,
) -> Result<Best<S>, Error> {
    let mut children = (0..).zip(children); // `enumerate` would not be inlined, at twice the cost.
    let flow = children.try_fold((window, Best::lost()), |(window, best), (index, child)| {
        let value = match value_of(index, &child, &window, observer) {
            Ok(value) => value,
            Err(error) => return Break(Err(error)),
        };
        let is_cutoff = window.is_closed_by(&value);
        let window = window.raise(&value);
        let best = best.or_better(index, value);
        observer.child_valued(index, &best, &window);
        if is_cutoff { Break(Ok(best)) } else { Continue((window, best)) }
    });
    match flow {
        Continue((_, best)) => Ok(best),
        Break(result) => result.inspect(|_| observer.cut_off(children.size_hint())),
    }
}

/// What `tree` is worth to `side`. Where the other side moves, the window is negated on the way
/// down and the result on the way up.
#[inline(always)]
fn negamax<T: Tree<Value: Score>>(
    index: usize,
    tree: &T,
    side: Side,
    window: &Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    let best = match open(index, tree, side, Some(window), observer)? {
        Node::Leaf(value) => Best::given(side.view(value)),
        Node::Turn(mover, children) if mover == side => {
            choose(mover, children, window.clone(), observer)?
        }
        Node::Turn(mover, children) => {
            choose(mover, children, window.clone().negate(), observer)?.negate()
        }
        Node::Chance(outcomes) => {
            Best::given(side.view(expected_value(tree, outcomes, window.cut, observer)?))
        }
    };
    observer.exit(side, &best.value);
    Ok(best)
}

/// The mover's best move: the fold, with `negamax` to value each child.
#[inline(never)] // The recursion is cut here and not at `negamax`, so that a leaf costs no call.
fn choose<T: Tree<Value: Score>>(
    mover: Side,
    children: impl Iterator<Item = T>,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    fold(children, window, &mut TurnObserver::new(mover, observer), |index, child, window, turn| {
        Ok(negamax(index, child, mover, window, turn.observer)?.value)
    })
}

/// MAX's value of the chance node `tree`. Any outcome can tip an average, so each is searched in
/// the full window.
pub(super) fn expected_value<T: Tree<Value: Score>>(
    tree: &T,
    outcomes: impl Iterator<Item = T>,
    cut: Cut,
    observer: &mut impl Observer<T>,
) -> ValueResult<T> {
    let full = Window::full().with_cut(cut);
    average(tree, outcomes, |index, outcome| {
        Ok(negamax(index, outcome, Side::Max, &full, observer)?.value)
    })
}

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
#[expect(clippy::needless_pass_by_value, reason = "every search takes its window by value")]
pub fn lazy_negamax<T: Tree<Value: Score>>(
    tree: &T,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    exactly!(T, Exact, |tree, observer| negamax(0, tree, Side::Max, &window.lift(), observer))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Notes how many children a cutoff skipped.
    #[derive(Default)]
    struct Skipped(Option<usize>);

    impl FoldObserver<i32> for Skipped {
        fn cut_off(&mut self, (at_least, _): (usize, Option<usize>)) {
            self.0 = Some(at_least);
        }
    }

    fn up_to_ten() -> Window<i32> {
        Window::new(0, 10).unwrap()
    }

    #[test]
    fn each_child_gets_the_alpha_that_the_earlier_ones_raised() {
        let mut alphas = Vec::new();
        let mut skipped = Skipped::default();
        let best = fold([3, 1, 7, 7].into_iter(), up_to_ten(), &mut skipped, |_, &n, window, _| {
            alphas.push(window.alpha);
            Ok::<_, ()>(n)
        });
        assert_eq!(best, Ok(Best { value: 7, choice: Some(2) }));
        assert_eq!(alphas, [0, 3, 3, 7]);
        assert_eq!(skipped.0, None);
    }

    #[test]
    fn a_cutoff_keeps_the_value_that_proves_it_and_pulls_no_more_children() {
        let children = [5, 20, -1, -1].into_iter().inspect(|&n| assert_ne!(n, -1));
        let mut skipped = Skipped::default();
        let best = fold(children, up_to_ten(), &mut skipped, |_, &n, _, _| Ok::<_, ()>(n));
        assert_eq!(best, Ok(Best { value: 20, choice: Some(1) }));
        assert_eq!(skipped.0, Some(2));
    }

    #[test]
    fn an_error_ends_the_fold_and_is_no_cutoff() {
        let children = [Ok(5), Err("unknown"), Ok(20)].into_iter();
        let mut skipped = Skipped::default();
        let best = fold(children, up_to_ten(), &mut skipped, |_, &child, _, _| child);
        assert_eq!(best, Err("unknown"));
        assert_eq!(skipped.0, None);
    }
}
