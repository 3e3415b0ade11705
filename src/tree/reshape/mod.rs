//! Lazy steps from tree to tree. Each makes its children again at every visit.

mod arrange;
mod limit;
mod map;
mod payoff;

pub use arrange::{Arrange, arrange, shuffle};
pub use limit::{is_limited, limit};
pub use map::map_leaves;
pub use payoff::payoffs;

use super::{Children, GameTree, Open};
use crate::base::{Fault, guard};
use crate::search::random::draw;
use itertools::Itertools;
use std::cell::Cell;
use std::rc::Rc;

/// The most children that a node may have where all are needed at once.
const MAX_WIDTH: usize = 1_000_000;

pub type TreeFn<R> = Rc<dyn Fn(&GameTree) -> Result<R, Fault>>;

/// All the children of a node.
pub fn all(children: Children) -> Result<Vec<GameTree>, Fault> {
    // The limit is for children that may be endless. Those that are written out in a script have an end.
    let has_known_end = children.size_hint().1.is_some_and(|len| len <= 64 * MAX_WIDTH);
    let most = if has_known_end { usize::MAX } else { MAX_WIDTH };
    let all: Vec<GameTree> =
        children.take(most).map(|child| guard::poll().and(child)).try_collect()?;
    if all.len() == most {
        return Err(Fault::new(
            "all the children of this node are needed, and they pass the limit of 1,000,000",
        )
        .hint("if they are endless, keep some with (take N …)"));
    }
    Ok(all)
}

/// The same node, with `step` taken on each child.
pub(super) fn each(open: Open, step: impl Fn(GameTree) -> GameTree + 'static) -> Open {
    match open {
        Open::Inner(turn, children) => {
            Open::Inner(turn, Box::new(children.map(move |child| child.map(&step))))
        }
        leaf => leaf,
    }
}

/// A new number to mix into the keys of one game, or of one reshaping of it. Then none of its positions
/// is taken for another game's in a transposition table.
pub fn salt() -> u64 {
    thread_local!(static LAST: Cell<u64> = const { Cell::new(0) });
    draw(0, LAST.replace(LAST.get() + 1))
}
