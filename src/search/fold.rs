//! Alpha-beta as a fold: the window is the accumulator, and a cutoff is its `break`.

use super::observer::open;
use super::variant::{Plain, Variant};
use super::{Best, Found, Node, Observer, Score, Side, Tree, Window};
use std::ops::ControlFlow::{Break, Continue};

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
    for_max(0, tree, window, observer, &Plain)
}

/// The best of `children` for the `mover`, from whose side the window and the result are seen.
#[inline(never)] // Otherwise the compiler splits the recursion so that each leaf costs a call.
pub(super) fn negamax<T: Tree<Value: Score>, O: Observer<T>>(
    mover: Side,
    children: impl Iterator<Item = T>,
    window: Window<T::Value>,
    observer: &mut O,
    variant: &impl Variant<T, O>,
) -> Found<T> {
    let value_of = |index, child: &T, window: &Window<T::Value>, observer: &mut O| {
        if let Some(value) = variant.shortcut(index, child, mover, window, observer)? {
            return Ok(value);
        }
        let value = match open(index, child, mover, Some(window), observer)? {
            Node::Leaf(value) => mover.view(value),
            Node::Turn(next, replies) if next == mover => {
                negamax(next, replies, window.clone(), observer, variant)?.value
            }
            Node::Turn(next, replies) => {
                negamax(next, replies, window.clone().negate(), observer, variant)?.value.negate()
            }
            Node::Chance(outcomes) => variant.average(child, outcomes, mover, window, observer)?,
        };
        observer.exit(mover, &value);
        Ok(value)
    };
    let mut children = (0..).zip(children); // Unlike `enumerate`, this is always inlined.
    let flow = children.try_fold((window, Best::lost()), |(window, best), (index, child)| {
        let best = match value_of(index, &child, &window, observer) {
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

/// Starts the fold at a node that no player chose: the root, or an outcome of chance.
pub(super) fn for_max<T: Tree<Value: Score>, O: Observer<T>>(
    index: usize,
    tree: &T,
    window: Window<T::Value>,
    observer: &mut O,
    variant: &impl Variant<T, O>,
) -> Found<T> {
    let best = match open(index, tree, Side::Max, Some(&window), observer)? {
        Node::Leaf(value) => Best::given(value),
        Node::Turn(mover, children) => {
            negamax(mover, children, window.view(mover), observer, variant)?.view(mover)
        }
        Node::Chance(outcomes) => {
            Best::given(variant.average(tree, outcomes, Side::Max, &window, observer)?)
        }
    };
    observer.exit(Side::Max, &best.value);
    Ok(best)
}
