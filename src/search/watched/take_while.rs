//! The classic functional negamax, with both of its faults. It is here to be seen failing.

use crate::search::observer::open;
use crate::search::tree::average;
use crate::search::{Best, Node, Observer, Remark, Score, SearchResult, Side, Tree, Window};
use itertools::process_results;
use std::cell::{Cell, RefCell};

/// `(reduce max alpha (take-while #(< % beta) (map negamax children)))`.
pub(crate) fn take_while_negamax<T: Tree<Value: Score>>(
    tree: &T,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    negamax(0, tree, Side::Max, window, observer)
}

fn negamax<T: Tree<Value: Score>>(
    index: usize,
    tree: &T,
    side: Side,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    let best = match open(index, tree, side, Some(&window), observer)? {
        Node::Leaf(value) => Best::given(side.view(value)),
        Node::Turn(mover, children) => {
            let window = if mover == side { window } else { window.negate() };
            take_while(children, mover, &window, observer)?.view(mover).view(side)
        }
        Node::Chance(outcomes) => {
            let full = Window::full().with_cut(window.cut);
            Best::given(side.view(average(tree, outcomes, |index, outcome| {
                Ok(negamax(index, outcome, Side::Max, full.clone(), observer)?.value)
            })?))
        }
    };
    observer.exit(side, &best.value);
    Ok(best)
}

fn take_while<T: Tree<Value: Score>>(
    mut children: impl Iterator<Item = T>,
    mover: Side,
    window: &Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    // Two stages of the pipeline below tell the observer, so they have to share it.
    let observer = RefCell::new(observer);
    let dropped = Cell::new(None);
    // The first fault: every sibling gets the same window.
    let values = children.by_ref().enumerate().map(|(index, child)| {
        let best = negamax(index, &child, mover, window.clone(), *observer.borrow_mut())?;
        Ok((index, best.value))
    });
    let best = process_results(values, |values| {
        values
            // The second fault: the value that fails this test is lost.
            .take_while(|(_, value)| {
                let closes = window.is_closed_by(value);
                dropped.set(closes.then(|| value.clone()));
                !closes
            })
            .fold(Best::given(window.alpha.clone()), |best, (index, value)| {
                let attains = value > best.value || (value == best.value && best.choice.is_none());
                let best = if attains { Best { value, choice: Some(index) } } else { best };
                observer.borrow_mut().update(index, mover, &best, Some(window));
                best
            })
    })?;
    if let Some(value) = dropped.take() {
        let observer = observer.into_inner();
        observer.remark(Remark::Dropped(mover.view(value)));
        observer.cutoff(children.size_hint());
    }
    Ok(best)
}
