//! Principal variation search: negamax that scouts each later child with a null window.

use super::{NullWindow, NullWindowResult};
use crate::search::exact::{Exact, exactly};
use crate::search::fold::{expected_value, fold};
use crate::search::observer::{TurnObserver, open};
use crate::search::{Best, Node, Observer, Remark, Score, SearchResult, Side, Tree, Window};

/// Principal variation search: after the first child, ask of each only whether it is better.
///
/// It fails soft, and finds the same value and move as alpha-beta. A child that proves better is
/// searched again, so it pays where the best move tends to come first.
///
/// ```
/// use lazymax::games::Uniform;
/// use lazymax::search::{Window, minimax, pvs};
///
/// let tree = Uniform::new(4, 5).seed(7);
/// assert_eq!(pvs(&tree, Window::full(), &mut ()), minimax(&tree, &mut ()));
/// ```
#[expect(clippy::needless_pass_by_value, reason = "every search takes its window by value")]
pub fn pvs<T: Tree<Value: Score>>(
    tree: &T,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    exactly!(T, Exact, |tree, observer| visit(0, tree, Side::Max, window.lift(), observer))
}

/// What `tree` is worth to `side`.
fn visit<T: Tree<Value: Score>>(
    index: usize,
    tree: &T,
    side: Side,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    let best = match open(index, tree, side, Some(&window), observer)? {
        Node::Leaf(value) => Best::given(side.view(value)),
        Node::Turn(mover, children) if mover == side => choose(mover, children, window, observer)?,
        Node::Turn(mover, children) => choose(mover, children, window.negate(), observer)?.negate(),
        Node::Chance(outcomes) => {
            Best::given(side.view(expected_value(tree, outcomes, window.cut, observer)?))
        }
    };
    observer.exit(side, &best.value);
    Ok(best)
}

/// The fold, in which a later child gets the whole window only if a null window is not enough.
fn choose<T: Tree<Value: Score>>(
    mover: Side,
    children: impl Iterator<Item = T>,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    fold(children, window, &mut TurnObserver::new(mover, observer), |index, child, window, turn| {
        if index > 0 {
            let scout = NullWindow { asker: mover, bound: window.alpha.clone() };
            let NullWindowResult { best, is_exact } =
                scout.test(index, child, mover, None, turn.observer)?;
            if is_exact || best.value <= window.alpha || window.is_closed_by(&best.value) {
                return Ok(best.value);
            }
            turn.observer.remark(Remark::Again);
        }
        Ok(visit(index, child, mover, window.clone(), turn.observer)?.value)
    })
}
