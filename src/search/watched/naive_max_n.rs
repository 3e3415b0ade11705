//! The two-player break, carried over to three players, where it is wrong.
//!
//! The rule passes α = −∞ and β = +∞ down. It raises α to the second player's best entry at that
//! player's nodes, and β to the third's at theirs, and leaves a node after any child once β ≥ α and
//! neither is −∞. But raising +∞ leaves it there, so β ≥ α always holds. And a node is left as soon
//! as α is raised, so no child ever inherits an α above −∞. What remains is that the second player
//! stops at the first move worth more than −∞ to them.

use crate::search::observer::open;
use crate::search::players::{PayoffExt, or_nothing, prefer};
use crate::search::tree::average;
use crate::search::{Best, Node, Observer, Payoff, Remark, SearchResult, Side, Tree};
use std::ops::ControlFlow::{Break, Continue};

/// The player whose best entry is α.
const SECOND: usize = 1;

/// Max-n with the unsound break. `minus_infinity` is the entry that stands for −∞.
pub(crate) fn naive_max_n<T: Tree<Value: Payoff>>(
    tree: &T,
    minus_infinity: &<T::Value as Payoff>::Entry,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    visit(0, tree, minus_infinity, observer)
}

fn visit<T: Tree<Value: Payoff>>(
    index: usize,
    tree: &T,
    minus_infinity: &<T::Value as Payoff>::Entry,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    let best = match open(index, tree, Side::Max, None, observer)? {
        Node::Leaf(value) => Best::given(value),
        Node::Turn(player, moves) => {
            or_nothing(tree, choose(player, moves, minus_infinity, observer)?)?
        }
        Node::Chance(outcomes) => Best::given(average(tree, outcomes, |index, outcome| {
            Ok(visit(index, outcome, minus_infinity, observer)?.value)
        })?),
    };
    observer.exit(Side::Max, &best.value);
    Ok(best)
}

fn choose<T: Tree<Value: Payoff>>(
    player: usize,
    moves: impl Iterator<Item = T>,
    minus_infinity: &<T::Value as Payoff>::Entry,
    observer: &mut impl Observer<T>,
) -> Result<Option<Best<T::Value>>, T::Error> {
    let mut moves = (0..).zip(moves);
    let flow = moves.try_fold(None, |best, (index, child)| {
        let best = match visit(index, &child, minus_infinity, observer) {
            Ok(found) => prefer(player, best, index, found.value),
            Err(error) => return Break(Err(error)),
        };
        observer.update(index, Side::Max, &best, None);
        let raises_alpha = player == SECOND && best.value.entry(SECOND) > Some(minus_infinity);
        if raises_alpha { Break(Ok(best)) } else { Continue(Some(best)) }
    });
    let best = match flow {
        Continue(best) => return Ok(best),
        Break(result) => result?,
    };
    observer.remark(Remark::Naive { player, best: best.value.clone() });
    observer.cutoff(moves.size_hint());
    if moves.size_hint().1 != Some(0) {
        observer.remark(Remark::Partial);
    }
    Ok(Some(best))
}
