//! Plain max-n: the definition of a payoff tree's value, and the witness for the pruned searches.

use super::{Payoff, SearchResult, average, indexed, or_nothing};
use crate::search::exact::{ExactPayoff, exactly};
use crate::search::observer::open;
use crate::search::{Best, Node, Observer, Side, Tree};

/// Reads every leaf. Each player takes the first child that is best for their own entry, and
/// chance nodes are averaged.
///
/// ```
/// use lazymax::games::Ludo;
/// use lazymax::search::{Limit, max_n};
///
/// let game = Ludo::new([[-1, -1, -1], [46, 10, -1], [-1, -1, -1]], 1, Some(6))?;
/// let Ok(best) = max_n(&Limit::new(game, 3), &mut ());
/// assert_eq!((best.value[1], best.choice), (2150 * Ludo::SCALE, Some(0)));
/// # Ok::<(), lazymax::games::LudoError>(())
/// ```
pub fn max_n<T: Tree<Value: Payoff>>(tree: &T, observer: &mut impl Observer<T>) -> SearchResult<T> {
    exactly!(T, ExactPayoff, |tree, observer| visit(0, tree, observer))
}

#[inline]
fn visit<T: Tree<Value: Payoff>>(
    index: usize,
    tree: &T,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    let best = match open(index, tree, Side::Max, None, observer)? {
        Node::Leaf(value) => Best::given(value),
        Node::Turn(player, moves) => choose(tree, player, moves, observer)?,
        Node::Chance(outcomes) => Best::given(average(tree, outcomes, |index, outcome| {
            Ok(visit(index, outcome, observer)?.value)
        })?),
    };
    observer.exit(Side::Max, &best.value);
    Ok(best)
}

#[inline(never)] // The recursion is cut here and not at `visit`, so that a leaf costs no call.
fn choose<T: Tree<Value: Payoff>>(
    tree: &T,
    player: usize,
    moves: impl Iterator<Item = T>,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    let mut best: Option<Best<T::Value>> = None;
    for (index, child) in indexed(moves) {
        let value = visit(index, &child, observer)?.value;
        let better = match best {
            Some(best) if value.cmp_for(&best.value, player).is_le() => best,
            _ => Best { value, choice: Some(index) },
        };
        observer.update(index, Side::Max, &better, None);
        best = Some(better);
    }
    or_nothing(tree, best)
}
