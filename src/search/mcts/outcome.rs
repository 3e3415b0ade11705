//! What a search has found, and which move follows from it.

use super::arena::{NodeStats, ROOT};
use super::naming::Naming;
use super::proof::NodeProof;
use super::reward::Reward;
use super::uct::Uct;
use crate::search::{Node, Tree};
use std::cmp::Reverse;

/// All that is known of the root, from this search and from those before it.
///
/// `M` names a move: by its index from 0, or after [`with_moves`](super::Mcts::with_moves) as the
/// game's own move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome<V: Reward, M = usize> {
    /// The move to make; `None` at a leaf or a chance node. It is the most visited of the moves
    /// that are not proven, unless another is proven to be worth its mean or more.
    pub choice: Option<M>,
    /// Where the choice stands in [`moves`](Self::moves).
    pub choice_index: Option<usize>,
    /// The exact value, if it is proven. The choice then attains it.
    pub proven: Option<V>,
    /// The children of the root, in the order in which the game first gave them.
    pub moves: Vec<Move<V, M>>,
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
pub struct Move<V: Reward, M = usize> {
    /// The move that leads to it. Where the game names its moves, an outcome of chance has `None`.
    pub name: Option<M>,
    /// The playouts that went through it. A player's move gets no more once it is proven.
    pub visits: u64,
    /// Their average, if there were any. With two sides, it is from MAX's point of view.
    pub mean: Option<V::Mean>,
    /// Its exact value, if that is proven.
    pub proven: Option<V>,
}

impl<V: Reward, M> Outcome<V, M> {
    pub(super) fn of<T, N>(uct: &Uct<T, N>, root: &T) -> Result<Self, T::Error>
    where
        T: Tree<Value = V>,
        N: Naming<T, Name = M>,
    {
        let children = uct.arena.children(ROOT);
        let choice_index = match root.node()? {
            Node::Turn(player, _) => choose(player, children),
            Node::Leaf(_) | Node::Chance(_) => None,
        };
        let moves = children
            .iter()
            .enumerate()
            .map(|(index, child)| Move::of(N::name(index, &child.edge), child));
        Ok(Outcome {
            choice: choice_index.and_then(|index| N::name(index, &children[index].edge)),
            choice_index,
            proven: uct.arena.nodes[ROOT].proof.value().cloned(),
            moves: moves.collect(),
            playouts: uct.playouts,
            unfinished: uct.unfinished,
            nodes: uct.arena.nodes.len(),
        })
    }
}

impl<V: Reward, M> Move<V, M> {
    fn of<E>(name: Option<M>, stats: &NodeStats<V, E>) -> Self {
        Move {
            name,
            visits: stats.visits,
            mean: stats.average(),
            proven: stats.proof.value().cloned(),
        }
    }
}

/// The most visited of the open moves, unless another is sure to give its mean or more. Where every
/// move loses, the most visited one took the longest to refute.
fn choose<V: Reward, E>(player: V::Player, moves: &[NodeStats<V, E>]) -> Option<usize> {
    let (most_visited, favourite) = moves
        .iter()
        .enumerate()
        .min_by_key(|(_, stats)| Reverse((is_open(stats), stats.visits)))?;
    let Some(safest) = V::Proof::safest(player, moves.iter().map(|stats| &stats.proof)) else {
        return Some(most_visited);
    };
    let (secured, _) = moves[safest].proof.range(player);
    let is_safest_enough =
        !is_open(favourite) || favourite.visits == 0 || secured >= favourite.mean;
    Some(if is_safest_enough { safest } else { most_visited })
}

/// Whether a move is neither proven nor ruled out.
fn is_open<V: Reward, E>(stats: &NodeStats<V, E>) -> bool {
    !stats.is_proven() && stats.mean > f64::MIN
}
