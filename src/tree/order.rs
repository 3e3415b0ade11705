//! Sorting children by their values.

use super::reshape::{Arrange, all, arrange};
use super::{GameTree, Note, Open, Turn, Worth};
use crate::base::{Fault, Num, guard};
use crate::search::{Score, Side};
use itertools::Itertools;
use std::rc::Rc;

/// A tree with so many nodes at most is sorted at once, which values each node once.
const SORTED_AT_ONCE: u64 = 200_000;

/// A generated tree of so many nodes at most may be sorted just to be drawn.
const SORTED_FOR_DRAWINGS: u64 = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reordering {
    Best,
    Worst,
    Reverse,
}

pub fn order(tree: &GameTree, order: Reordering) -> Result<GameTree, Fault> {
    let how: Arrange = Rc::new(move |turn, mut children| match order {
        Reordering::Best => best_first(turn, children, Score::negate, GameTree::worth),
        Reordering::Worst => best_first(turn, children, |gain| gain, GameTree::worth),
        Reordering::Reverse => {
            children.reverse();
            Ok(children)
        }
    });
    // Shared subtrees can make a written tree far larger than its text.
    let most = if tree.is_written() { 100 * SORTED_AT_ONCE } else { SORTED_AT_ONCE };
    let is_listed = tree.resolve()?.as_branch().is_some();
    if is_listed && tree.size(None).is_some_and(|size| size.nodes <= most) {
        return at_once(tree, &how, order != Reordering::Reverse);
    }
    let is_small = tree.size(None).is_some_and(|size| size.nodes <= SORTED_FOR_DRAWINGS);
    Ok(arrange(tree.clone(), how, order == Reordering::Reverse || is_small))
}

/// `children`, stably sorted by `key` of what each is worth to the mover. Chance has no preference.
pub fn best_first(
    turn: Turn,
    children: Vec<GameTree>,
    key: fn(Num) -> Num,
    worth: impl Fn(&GameTree) -> Result<Worth, Fault>,
) -> Result<Vec<GameTree>, Fault> {
    let (side, entry) = match turn {
        _ if children.len() < 2 => return Ok(children),
        Turn::Chance => return Ok(children),
        Turn::Side(side) => (side, 0),
        Turn::Player(player) => (Side::Max, player),
    };
    // `entry` is the place of the mover's own number in a payoff.
    let keyed = children.into_iter().map(|child| {
        let worth = worth(&child)?;
        let gain = worth.numbers().get(entry).or(worth.score()).cloned().unwrap_or(Num::ZERO);
        Ok((key(side.view(gain)), child))
    });
    let mut keyed: Vec<(Num, GameTree)> = keyed.collect::<Result<_, Fault>>()?;
    keyed.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(keyed.into_iter().map(|(_, child)| child).collect())
}

/// Sorts from the leaves up, so that each node finds its children's values remembered.
fn at_once(tree: &GameTree, how: &Arrange, by_value: bool) -> Result<GameTree, Fault> {
    guard::check_stack()?;
    let node = tree.resolve()?;
    let (Some(branch), Ok(Open::Inner(turn, children))) = (node.as_branch(), node.open()) else {
        return Ok(if tree.turn()?.is_some() {
            arrange(tree.clone(), how.clone(), !by_value)
        } else {
            tree.clone()
        });
    };
    let sorted = all(children)?.iter().map(|child| at_once(child, how, by_value)).try_collect()?;
    let sorted = GameTree::assemble(turn, how(turn, sorted)?, branch.estimate.clone(), branch.span);
    let sorted =
        node.provenance().map_or(sorted.clone(), |from| sorted.noted(Note::Imported(from)));
    Ok(sorted.tagged(tree.tag()))
}
