//! Alpha-beta as the textbooks write it: one loop for MAX and one for MIN, and no negation.
//!
//! It shares no search code with the fold, so that each is a witness for the other.

use super::exact::{Exact, exactly};
use super::{Best, Cut, Node, Observer, Score, Side, Tree, Window};

/// Fail-soft alpha-beta with explicit loops. It enters the same nodes as
/// [`lazy_negamax`](super::lazy_negamax).
///
/// ```
/// use lazymax::games::Uniform;
/// use lazymax::search::{Window, alpha_beta, minimax};
///
/// let tree = Uniform::new(4, 5).seed(7);
/// assert_eq!(alpha_beta(&tree, Window::full(), &mut ()), minimax(&tree, &mut ()));
/// ```
#[expect(clippy::needless_pass_by_value, reason = "every search takes its window by value")]
pub fn alpha_beta<T: Tree<Value: Score>>(
    tree: &T,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Result<Best<T::Value>, T::Error> {
    exactly!(T, Exact, |tree, observer| visit(0, tree, window.lift(), observer))
}

fn visit<T: Tree<Value: Score>>(
    index: usize,
    tree: &T,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Result<Best<T::Value>, T::Error> {
    observer.enter(index, tree, Side::Max, Some(&window))?;
    let node = tree.node()?;
    observer.open(&node);
    let best = match node {
        Node::Leaf(value) => Best::given(value),
        Node::Turn(Side::Max, children) => max_value(children, window, observer)?,
        Node::Turn(Side::Min, children) => min_value(children, window, observer)?,
        Node::Chance(outcomes) => {
            let mut valued = Vec::new();
            for (index, outcome) in outcomes.enumerate() {
                let full = Window::full().with_cut(window.cut);
                valued.push((outcome.weight(), visit(index, &outcome, full, observer)?.value));
            }
            Best::given(tree.mean(valued.into_iter())?)
        }
    };
    observer.exit(Side::Max, &best.value);
    Ok(best)
}

fn max_value<T: Tree<Value: Score>>(
    children: impl Iterator<Item = T>,
    mut window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Result<Best<T::Value>, T::Error> {
    let mut best = Best::given(T::Value::infinity().negate());
    let mut children = children.enumerate();
    while let Some((index, child)) = children.next() {
        let value = visit(index, &child, window.clone(), observer)?.value;
        if value > best.value || index == 0 {
            best = Best { value, choice: Some(index) };
        }
        if best.value > window.alpha {
            window.alpha = best.value.clone();
        }
        observer.update(index, Side::Max, &best, Some(&window));
        if crossed(&window) {
            observer.cutoff(children.size_hint());
            break;
        }
    }
    Ok(best)
}

fn min_value<T: Tree<Value: Score>>(
    children: impl Iterator<Item = T>,
    mut window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> Result<Best<T::Value>, T::Error> {
    let mut best = Best::given(T::Value::infinity());
    let mut children = children.enumerate();
    while let Some((index, child)) = children.next() {
        let value = visit(index, &child, window.clone(), observer)?.value;
        if value < best.value || index == 0 {
            best = Best { value, choice: Some(index) };
        }
        if best.value < window.beta {
            window.beta = best.value.clone();
        }
        observer.update(index, Side::Max, &best, Some(&window));
        if crossed(&window) {
            observer.cutoff(children.size_hint());
            break;
        }
    }
    Ok(best)
}

fn crossed<S: Score>(window: &Window<S>) -> bool {
    match window.cut {
        Cut::Equal => window.alpha >= window.beta,
        Cut::Strict => window.alpha > window.beta,
    }
}
