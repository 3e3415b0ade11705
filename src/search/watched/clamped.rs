//! Fail-hard alpha-beta as courses run it: a node clamps its value to its window, and only then
//! does its parent test for a cutoff. Cutting on α ≥ β, it enters the same nodes as the fold.
//! Cutting on α > β, it enters more.

use crate::search::fold::fold;
use crate::search::observer::{TurnObserver, open};
use crate::search::tree::average;
use crate::search::{Best, Node, Observer, Score, SearchResult, Side, Tree, Window};

/// The window and the result are from MAX's side.
pub(crate) fn clamped<T: Tree<Value: Score>>(
    tree: &T,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    visit(0, tree, window, observer)
}

fn visit<T: Tree<Value: Score>, O: Observer<T>>(
    index: usize,
    tree: &T,
    window: Window<T::Value>,
    observer: &mut O,
) -> SearchResult<T> {
    let best = match open(index, tree, Side::Max, Some(&window), observer)? {
        Node::Leaf(value) => Best::given(value),
        Node::Turn(mover, children) => {
            let mut turn = TurnObserver::new(mover, observer);
            let movers_window = window.clone().view(mover);
            let best = fold(children, movers_window, &mut turn, |index, child, window, turn| {
                let best = visit(index, child, window.clone().view(mover), turn.observer)?;
                Ok(mover.view(best.value))
            })?;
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
