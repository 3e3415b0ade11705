//! Fail-hard alpha-beta as courses run it: a node clamps its value to its window, and only then does
//! its parent test for a cutoff. On α ≥ β that enters the same nodes as the fold; on α > β, more.

use crate::search::observer::open;
use crate::search::tree::average;
use crate::search::variant::maximise;
use crate::search::{Best, Found, Node, Observer, Score, Side, Tree, Window};

pub(crate) fn clamped<T: Tree<Value: Score>>(
    tree: &T,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Found<T> {
    visit(0, tree, window, observer)
}

/// The window and the result are from MAX's side.
fn visit<T: Tree<Value: Score>, O: Observer<T>>(
    index: usize,
    tree: &T,
    window: Window<T::Value>,
    observer: &mut O,
) -> Found<T> {
    let best = match open(index, tree, Side::Max, Some(&window), observer)? {
        Node::Leaf(value) => Best::given(value),
        Node::Turn(mover, children) => {
            let value_of = |index, child: &T, _, window: Window<T::Value>, observer: &mut O| {
                Ok(mover.view(visit(index, child, window.view(mover), observer)?.value))
            };
            let best = maximise(children, mover, window.clone().view(mover), observer, value_of)?;
            let Best { value, choice } = best.view(mover);
            Best { value: value.max(window.alpha).min(window.beta), choice }
        }
        Node::Chance(outcomes) => Best::given(average(tree, outcomes, |index, outcome| {
            Ok(visit(index, outcome, Window::full().with_cut(window.cut), observer)?.value)
        })?),
    };
    observer.exit(Side::Max, &best.value);
    Ok(best)
}
