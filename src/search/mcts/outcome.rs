//! What a search has found, and which move follows from it.

use super::arena::{ROOT, Slot};
use super::proof::Proof;
use super::reward::Reward;
use super::uct::Uct;
use crate::search::{Node, Tree};
use std::cmp::Reverse;

/// All that is known of the root, from this search and from those before it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome<V: Reward> {
    /// The move to make, counted from 0; `None` at a leaf or a chance node. It is the most visited
    /// of the moves that are still in doubt, unless another is proven to be worth its mean or more.
    pub choice: Option<usize>,
    /// The exact value, if it is proven. The choice then attains it.
    pub proven: Option<V>,
    /// The children of the root, in their order.
    pub moves: Vec<Move<V>>,
    /// The playouts that have started from this root.
    pub playouts: u64,
    /// Those of them that reached [`max_plies`](super::Mcts::max_plies), and counted as zero.
    pub unfinished: u64,
    /// The nodes that are in memory.
    pub nodes: usize,
}

/// What is known of one child of the root.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move<V: Reward> {
    /// The playouts that went through it. A player's move gets no more once it is proven.
    pub visits: u64,
    /// Their average, if there were any. With two sides, it is from MAX's point of view.
    pub mean: Option<V::Mean>,
    /// Its exact value, if that is proven.
    pub proven: Option<V>,
}

impl<V: Reward> Outcome<V> {
    pub(super) fn of<T: Tree<Value = V>>(uct: &Uct<T>, root: &T) -> Result<Self, T::Error> {
        let children = uct.arena.children(ROOT);
        let choice = match root.node()? {
            Node::Turn(player, _) => choose(player, children),
            Node::Leaf(_) | Node::Chance(_) => None,
        };
        let proven = |slot: &Slot<V>| slot.proof.value().cloned();
        let told =
            |slot: &Slot<V>| Move { visits: slot.visits, mean: slot.mean(), proven: proven(slot) };
        Ok(Outcome {
            choice,
            proven: proven(&uct.arena.slots[ROOT]),
            moves: children.iter().map(told).collect(),
            playouts: uct.playouts,
            unfinished: uct.unfinished,
            nodes: uct.arena.slots.len(),
        })
    }
}

/// Where every move loses, the most visited one took the longest to refute.
fn choose<V: Reward>(player: V::Player, moves: &[Slot<V>]) -> Option<usize> {
    let is_open = |index: usize| !moves[index].is_proven() && moves[index].appeal > f64::MIN;
    let leader =
        (0..moves.len()).min_by_key(|&index| Reverse((is_open(index), moves[index].visits)))?;
    let is_enough = |&safest: &usize| {
        let (secured, _) = moves[safest].proof.range(player);
        !is_open(leader) || moves[leader].visits == 0 || secured >= moves[leader].appeal
    };
    let safest = V::Proof::safest(player, moves.iter().map(|slot| &slot.proof));
    Some(safest.filter(is_enough).unwrap_or(leader))
}
