//! Plain minimax: the definition of a tree's value, and the witness for every other search.

use super::exact::{Exact, exactly};
use super::{Best, Node, Observer, Score, Side, Tree};

/// Reads every leaf. At a chance node it averages, which makes it expectimax.
///
/// ```
/// use lazymax::{games::Uniform, search::minimax};
///
/// let Ok(best) = minimax(&Uniform::new(3, 4).range(7..=7), &mut ());
/// assert_eq!((best.value, best.choice), (7, Some(0)));
/// ```
pub fn minimax<T: Tree<Value: Score>>(
    tree: &T,
    observer: &mut impl Observer<T>,
) -> Result<Best<T::Value>, T::Error> {
    exactly!(T, Exact, |tree, observer| visit(0, tree, observer))
}

#[expect(clippy::inline_always, reason = "a leaf should cost no call")]
#[inline(always)]
fn visit<T: Tree<Value: Score>>(
    index: usize,
    tree: &T,
    observer: &mut impl Observer<T>,
) -> Result<Best<T::Value>, T::Error> {
    observer.enter(index, tree, Side::Max, None)?;
    let node = tree.node()?;
    observer.open(&node);
    let best = match node {
        Node::Leaf(value) => Best::given(value),
        Node::Turn(mover, children) => best_move(mover, children, observer)?,
        Node::Chance(outcomes) => Best::given(mean(tree, outcomes, observer)?),
    };
    observer.exit(Side::Max, &best.value);
    Ok(best)
}

/// The first of the children that are best for `mover`.
#[inline(never)] // The recursion is cut here and not at `visit`, so that a leaf costs no call.
fn best_move<T: Tree<Value: Score>>(
    mover: Side,
    children: impl Iterator<Item = T>,
    observer: &mut impl Observer<T>,
) -> Result<Best<T::Value>, T::Error> {
    let mut best = Best::given(mover.view(T::Value::infinity().negate()));
    for (index, child) in children.enumerate() {
        let value = visit(index, &child, observer)?.value;
        let better = match mover {
            Side::Max => value > best.value,
            Side::Min => value < best.value,
        };
        if better || index == 0 {
            best = Best { value, choice: Some(index) };
        }
        observer.update(index, Side::Max, &best, None);
    }
    Ok(best)
}

/// The value of the chance node `tree`.
fn mean<T: Tree<Value: Score>>(
    tree: &T,
    outcomes: impl Iterator<Item = T>,
    observer: &mut impl Observer<T>,
) -> Result<T::Value, T::Error> {
    let mut valued = Vec::new();
    for (index, outcome) in outcomes.enumerate() {
        valued.push((outcome.weight(), visit(index, &outcome, observer)?.value));
    }
    tree.mean(valued.into_iter())
}
