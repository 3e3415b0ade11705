//! MTD(f): one null-window search after another, until the bounds on the root meet.

use super::memory::BoundsTable;
use super::{NullWindow, NullWindowResult};
use crate::search::exact::{Exact, exactly};
use crate::search::{
    Best, Cut, Observer, Remark, Score, SearchResult, Side, Tree, Window, lazy_negamax,
};

/// A pass may move the guess by just one leaf, so a wide node could take a pass for each child.
/// After this many passes, one alpha-beta search finishes the work and keeps it linear.
const MAX_PASSES: usize = 128;

/// MTD(f): closes in on the value from `guess` with null windows.
///
/// It fails soft. Any guess gives the same value, and a close one gives it sooner. The move is a
/// best one, but need not be the first of them. Between passes it remembers a bounded number of
/// nodes by their place in the tree, so a node must give the same children each time.
///
/// ```
/// use lazymax::games::TicTacToe;
/// use lazymax::search::{Window, mtdf};
///
/// let Ok(best) = mtdf(&TicTacToe::new(), 1, Window::full(), &mut ());
/// assert_eq!(best.value, 0);
/// ```
#[expect(clippy::needless_pass_by_value, reason = "every search takes its window by value")]
pub fn mtdf<T: Tree<Value: Score>>(
    tree: &T,
    guess: T::Value,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    exactly!(T, Exact, |tree, observer| converge(tree, guess.clone(), window.lift(), observer))
}

/// The passes, until the bounds on the root meet or leave the window.
fn converge<T: Tree<Value: Score>>(
    tree: &T,
    guess: impl Into<T::Value>,
    window: Window<T::Value>,
    observer: &mut impl Observer<T>,
) -> SearchResult<T> {
    let table = BoundsTable::new();
    let root = table.root();
    let mut lower = T::Value::infinity().negate();
    let mut upper = T::Value::infinity();
    let mut guess = guess.into().max(window.alpha.clone()).min(window.beta.clone());
    let mut choice = None;
    for _ in 0..MAX_PASSES {
        // If the value is known to reach the guess, MAX asks whether it is higher. Otherwise MIN
        // asks whether it is lower.
        let asker = if guess <= lower || guess <= window.alpha { Side::Max } else { Side::Min };
        let question = NullWindow { asker, bound: asker.view(guess.clone()) };
        let NullWindowResult { best, is_exact } =
            question.test(0, tree, Side::Max, Some(&root), observer)?;
        let failed_high = best.value > guess || (best.value == guess && asker == Side::Min);
        // Only a pass that ends in the root player's favour proves a move.
        if choice.is_none() || failed_high == (root.mover() == Side::Max) {
            choice = best.choice;
        }
        guess = best.value;
        if failed_high {
            lower = guess.clone();
        } else {
            upper = guess.clone();
        }
        if is_exact || lower >= upper || lower >= window.beta || upper <= window.alpha {
            return Ok(Best { value: guess, choice });
        }
        observer.remark(Remark::Again);
    }
    lazy_negamax(tree, window.with_cut(Cut::Equal), observer)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{Counts, Node, minimax};

    /// Each turn has 400 children, and each child is better for the mover than the last.
    struct Wide {
        plies: u32,
        mover: Side,
        value: i64,
    }

    impl Tree for Wide {
        type Value = i64;
        type Error = ();

        fn node(&self) -> Result<Node<i64, impl Iterator<Item = Self>>, ()> {
            let Wide { plies, mover, value } = *self;
            let children = (0..400).map(move |index| Wide {
                plies: plies - 1,
                mover: !mover,
                value: 400 * value + mover.view(index),
            });
            Ok(if plies == 0 { Node::Leaf(value) } else { Node::Turn(mover, children) })
        }
    }

    #[test]
    fn mtdf_enters_each_child_of_a_wide_node_a_bounded_number_of_times() {
        for (plies, mover) in [(1, Side::Max), (1, Side::Min), (2, Side::Max)] {
            let tree = Wide { plies, mover, value: 0 };
            let mut counts = Counts::default();
            let mut whole = Counts::default();
            assert_eq!(mtdf(&tree, 0, Window::full(), &mut counts), minimax(&tree, &mut whole));
            assert!(counts.nodes < 2 * whole.nodes + 20_000, "{counts:?} against {whole:?}");
        }
    }
}
