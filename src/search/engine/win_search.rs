//! The shortest way to force a win.
//!
//! Alpha-beta cannot tell a win now from the same win later. In a game with cycles, a move that
//! keeps the win can then be played for ever. This search asks only whether the win can be forced
//! within so many plies, and takes no estimate for an answer. A move that wins in the fewest plies
//! leads to a position that needs fewer still, so playing such moves ends the game.

use super::game::Game;
use super::horizon::{ChildHandle, Horizon};
use super::naming::Naming;
use super::order::{MAX_ORDERED_MOVES, id_of};
use super::quiescence::MAX_THREATS;
use super::table::KeyHash;
use super::turn::bounds;
use super::worker::{OrHalt, Worker};
use crate::search::{Node, Score, Side, Value};
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::HashMap;

/// What a remembered position takes in memory.
const BYTES_FOR_A_POSITION: usize = 64;
/// So many positions are remembered even with no table.
const MIN_POSITIONS: usize = 1 << 16;

/// Whether a win can be forced within some number of plies. A better answer sorts later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    /// More plies would not help.
    Never,
    /// More plies might help.
    NotYet,
    /// It takes this many plies at most.
    Within(Reverse<u32>),
}

/// What is left of the limits at a node.
#[derive(Clone, Copy)]
struct Allowance {
    /// The depth, as the engine counts it. Past it, only noisy moves and answers to threats count.
    depth: u32,
    /// The threats that may be answered past that depth.
    threats: u32,
    /// The plies of any kind.
    plies: u32,
}

/// The plies within which a position is known to be won, and known not to be.
#[derive(Clone, Copy, Default)]
struct KnownPlies {
    enough: Option<u32>,
    too_few: u32,
}

/// The moves of the root that force the win in the fewest plies.
pub(super) struct ShortestWin {
    pub plies: u32,
    /// Their places among the root's moves.
    pub moves: Vec<usize>,
}

/// What the search is to find.
pub(super) struct WinGoal<V> {
    /// The side to move at the root.
    pub winner: Side,
    /// The least that counts as the win, as the winner sees it. It is better than a repetition.
    pub value: V,
    /// The move to take if it is among the shortest. With `None`, all of them are found.
    pub preferred: Option<usize>,
}

pub(super) struct WinSearch<'a, 'w, G: Game, H: Horizon<G>> {
    worker: &'a mut Worker<'w, G, H>,
    goal: &'a WinGoal<G::Value>,
    /// Whether to try the table's moves first. Without them, the work depends on the root alone.
    uses_table: bool,
    /// By position, depth and threats.
    known: HashMap<(KeyHash, u32, u32), KnownPlies>,
    /// The nodes without a key that the last try has entered.
    unkeyed: usize,
    /// For each ply, the id of the last move that settled a turn.
    killers: Vec<u16>,
}

impl<'a, 'w, G: Game, H: Horizon<G>> WinSearch<'a, 'w, G, H> {
    pub fn new(
        worker: &'a mut Worker<'w, G, H>,
        goal: &'a WinGoal<G::Value>,
        uses_table: bool,
    ) -> Self {
        worker.ply = 0;
        WinSearch {
            worker,
            goal,
            uses_table,
            known: HashMap::new(),
            unkeyed: 0,
            killers: Vec::new(),
        }
    }

    /// The shortest win that a search of `root` to `depth` can see, if there is one.
    pub fn shortest(&mut self, root: &G, depth: u32) -> OrHalt<G, Option<ShortestWin>> {
        let mut allowance = Allowance { depth, threats: MAX_THREATS, plies: 1 };
        let mut plies = loop {
            self.unkeyed = 0;
            match self.verdict_of_root(root, allowance)? {
                Verdict::Within(Reverse(plies)) => break plies,
                // A shortest win repeats no position, so it is no longer than there are positions.
                Verdict::NotYet if allowance.plies as usize <= self.known.len() + self.unkeyed => {}
                Verdict::NotYet | Verdict::Never => return Ok(None),
            }
            // The steps grow, so that a very long win does not take quadratic time.
            allowance.plies += 1 + allowance.plies / 32;
        };
        while plies > 1
            && let Verdict::Within(Reverse(fewer)) =
                self.verdict_of_root(root, Allowance { plies: plies - 1, ..allowance })?
        {
            plies = fewer;
        }
        let moves = self.winning_moves(root, Allowance { plies, ..allowance })?;
        Ok(Some(ShortestWin { plies, moves }))
    }

    /// Reaching the root again may be a draw, but the root itself is none.
    fn verdict_of_root(&mut self, root: &G, allowance: Allowance) -> OrHalt<G, Verdict> {
        self.unkeyed += 1;
        self.verdict_by_children(root, allowance)
    }

    /// The preferred move if it wins within `allowance`, and otherwise all that do.
    fn winning_moves(&mut self, root: &G, allowance: Allowance) -> OrHalt<G, Vec<usize>> {
        let below = self.below(root, allowance);
        let mut moves = Vec::new();
        let Node::Turn(_, children) = root.node()? else { return Ok(moves) };
        let handles = self.worker.handles_of_root(root, children);
        for (index, handle) in handles.enumerate() {
            if self.verdict(&H::Naming::build(root, handle), below)? > Verdict::NotYet {
                if self.goal.preferred == Some(index) {
                    return Ok(vec![index]);
                }
                moves.push(index);
            }
            // One winning move will do, once the preferred one has had its chance.
            if !moves.is_empty() && self.goal.preferred.is_some_and(|preferred| preferred <= index)
            {
                break;
            }
        }
        Ok(moves)
    }

    fn verdict(&mut self, node: &G, allowance: Allowance) -> OrHalt<G, Verdict> {
        self.worker.tick()?;
        let hash = node.key().map(KeyHash::of);
        if hash.is_some_and(|hash| self.worker.path.played().binary_search(&hash).is_ok()) {
            return Ok(Verdict::Never);
        }
        let Some(hash) = hash.filter(|_| allowance.plies > 0) else {
            self.unkeyed += usize::from(hash.is_none());
            return self.verdict_by_children(node, allowance);
        };
        let place = (hash, allowance.depth, allowance.threats);
        let known = self.known.get(&place).copied().unwrap_or_default();
        match known {
            KnownPlies { enough: Some(plies), .. } if plies <= allowance.plies => {
                return Ok(Verdict::Within(Reverse(plies)));
            }
            KnownPlies { too_few: u32::MAX, .. } => return Ok(Verdict::Never),
            KnownPlies { too_few, .. } if too_few >= allowance.plies => return Ok(Verdict::NotYet),
            _ => {}
        }
        let verdict = self.verdict_by_children(node, allowance)?;
        let learnt = match verdict {
            Verdict::Within(Reverse(plies)) => KnownPlies { enough: Some(plies), ..known },
            Verdict::NotYet => KnownPlies { too_few: allowance.plies, ..known },
            Verdict::Never => KnownPlies { too_few: u32::MAX, ..known },
        };
        let room = MIN_POSITIONS.max(self.worker.table.max_bytes() / BYTES_FOR_A_POSITION);
        if self.known.len() < room || self.known.contains_key(&place) {
            self.known.insert(place, learnt);
        } else {
            self.unkeyed += 1;
        }
        Ok(verdict)
    }

    fn verdict_by_children(&mut self, node: &G, allowance: Allowance) -> OrHalt<G, Verdict> {
        let winner = self.goal.winner;
        let is_past_depth = allowance.depth == 0;
        match node.node()? {
            Node::Leaf(value) => {
                self.worker.monitor.counts.leaves += 1;
                let is_won = winner.view(value) >= self.goal.value;
                Ok(if is_won { Verdict::Within(Reverse(0)) } else { Verdict::Never })
            }
            _ if allowance.plies == 0 => Ok(Verdict::NotYet),
            Node::Chance(_) if is_past_depth => Ok(Verdict::Never),
            Node::Chance(outcomes) => {
                let below = self.below(node, allowance);
                let possible = outcomes.filter(is_possible);
                self.settle(possible.map(|outcome| (0, outcome)), false, below)
            }
            Node::Turn(mover, children) if is_past_depth => {
                let below = Allowance { plies: allowance.plies - 1, ..allowance };
                if node.is_threatened() && allowance.threats > 0 {
                    let below = Allowance { threats: below.threats - 1, ..below };
                    self.verdict_of_turn(node, mover, H::Naming::handles(node, children), below)
                } else if mover == winner {
                    self.verdict_of_turn(node, mover, H::Naming::noisy(node), below)
                } else {
                    Ok(Verdict::Never)
                }
            }
            Node::Turn(..) if bounds(node, winner, allowance.depth).1 < self.goal.value => {
                Ok(Verdict::Never)
            }
            Node::Turn(mover, children) => {
                let below = self.below(node, allowance);
                self.verdict_of_turn(node, mover, H::Naming::handles(node, children), below)
            }
        }
    }

    /// What is left for the children of a node that has depth left.
    fn below(&self, node: &G, allowance: Allowance) -> Allowance {
        let depth = self.worker.below(node, allowance.depth);
        Allowance { depth, plies: allowance.plies - 1, ..allowance }
    }

    /// Tries the table's move first, then the killer, and then the others by rank.
    fn verdict_of_turn(
        &mut self,
        node: &G,
        mover: Side,
        handles: impl Iterator<Item = ChildHandle<G, H>>,
        below: Allowance,
    ) -> OrHalt<G, Verdict> {
        let hash = node.key().filter(|_| self.uses_table).map(KeyHash::of);
        let table_move = hash.and_then(|hash| self.worker.table.find(hash, 0).main.move_id());
        let killer = self.killers.get(self.worker.ply).copied();
        let fallback = self.worker.findings.fallback_id;
        let mut named = handles
            .enumerate()
            .map(|(index, handle)| (id_of::<G, H::Naming>(node, &handle, index, fallback), handle));
        let mut ordered = named.by_ref().take(MAX_ORDERED_MOVES).collect_vec();
        ordered.sort_by_cached_key(|(id, handle)| {
            let rank = H::Naming::rank(node, handle);
            Reverse((table_move == Some(*id), killer == Some(*id), rank))
        });
        let children = ordered
            .into_iter()
            .chain(named)
            .map(|(id, handle)| (id, H::Naming::build(node, handle)));
        self.settle(children, mover == self.goal.winner, below)
    }

    /// The winner needs one child that wins. Anyone else needs one that does not.
    fn settle(
        &mut self,
        children: impl Iterator<Item = (u16, G)>,
        is_winners_turn: bool,
        below: Allowance,
    ) -> OrHalt<G, Verdict> {
        let ply = self.worker.ply;
        let mut verdict =
            if is_winners_turn { Verdict::Never } else { Verdict::Within(Reverse(0)) };
        self.worker.descend()?;
        for (id, child) in children {
            let of_child = match self.verdict(&child, below)? {
                Verdict::Within(Reverse(plies)) => Verdict::Within(Reverse(plies + 1)),
                other => other,
            };
            verdict = if is_winners_turn { verdict.max(of_child) } else { verdict.min(of_child) };
            if (of_child > Verdict::NotYet) == is_winners_turn {
                self.killers.resize(self.killers.len().max(ply + 1), id);
                self.killers[ply] = id;
                break;
            }
        }
        self.worker.ply = ply;
        Ok(verdict)
    }
}

/// Whether an outcome of chance has odds above 0. The mean of one outcome that has none is 0.
fn is_possible<G: Game>(outcome: &G) -> bool {
    let outcomes = [(outcome.weight(), G::Value::infinity())];
    G::Value::mean(outcomes.into_iter()) == G::Value::infinity()
}
