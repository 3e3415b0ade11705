//! Selective search: ways to look deeper at some moves by looking less at others.

use super::expand::OpenTurn;
use super::game::{Game, is_infinite, step};
use super::horizon::Horizon;
use super::order::PendingMove;
use super::worker::{OrHalt, Worker};
use crate::search::Window;

/// A way to give up the exact value for stronger play, for
/// [`Search::selective`](super::Search::selective).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selective {
    /// A turn is cut off if even a [`null_move`](Game::null_move) is too good in a shallow search.
    NullMove,
    /// A move that comes late in the order gets a shallow search first, unless its rank is above 0.
    Reductions,
    /// The answer to a [threat](Game::is_threatened) uses up no depth.
    Extensions,
}

impl Selective {
    /// All of them.
    pub const ALL: &[Self] = &[Self::NullMove, Self::Reductions, Self::Extensions];
}

/// A smaller search has nothing to gain from overlooking a move.
const MIN_NODES_BEFORE_PRUNING: u64 = 1000;

/// The ways of [`Selective`] search that a worker uses, and from when.
#[derive(Clone, Copy, Default)]
pub(super) struct Selection {
    /// A bit for each way.
    ways: u8,
    /// The ways that prune wait until the worker has entered so many nodes.
    nodes_before_pruning: u64,
}

impl Selection {
    /// Pruning can hide a win that the last search has seen. So it waits for twice the nodes that
    /// it took to find that win, which are more than the rest of the win needs.
    pub fn new(ways: &[Selective], nodes_of_last_win: u64) -> Self {
        Selection {
            ways: ways.iter().fold(0, |bits, &way| bits | 1 << way as u8),
            nodes_before_pruning: MIN_NODES_BEFORE_PRUNING.max(2 * nodes_of_last_win),
        }
    }

    /// The same for a worker that starts when the search has entered so many `nodes`.
    pub fn after(self, nodes: u64) -> Self {
        Selection { nodes_before_pruning: self.nodes_before_pruning.saturating_sub(nodes), ..self }
    }

    #[inline]
    pub fn is_exact(self) -> bool {
        self.ways == 0
    }

    #[inline]
    fn has(self, way: Selective) -> bool {
        self.ways & 1 << way as u8 != 0
    }
}

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// Whether the search may prune in this `way` by now.
    #[inline(always)]
    pub fn prunes_by(&self, way: Selective) -> bool {
        H::IS_LIMITED
            && self.selection.has(way)
            && self.monitor.counts.nodes >= self.selection.nodes_before_pruning
    }

    /// The depth that is left for the children of a turn. Threats may answer threats for ever, so
    /// extensions make a line twice as long at most.
    #[inline(always)]
    pub fn below(&self, node: &G, depth: u32) -> u32 {
        let extends = H::IS_LIMITED
            && self.selection.has(Selective::Extensions)
            && node.is_threatened()
            && self.ply + (depth as usize) < 2 * self.pass_depth as usize;
        if extends { depth } else { H::below(node, depth) }
    }

    /// Whether the mover reaches beta even by passing.
    #[inline(never)]
    pub fn null_move_cuts_off(&mut self, turn: &OpenTurn<G>) -> OrHalt<G, bool> {
        let OpenTurn { node, mover, ref window, depth, .. } = *turn;
        let Some(alpha) = step(&window.beta, -1) else { return Ok(false) };
        if depth < 2 || self.null_move_ply == self.ply || node.is_threatened() {
            return Ok(false);
        }
        let is_ahead = mover.view(H::estimate(node)?) >= window.beta;
        let Some(passed) = is_ahead.then(|| node.null_move()).flatten() else { return Ok(false) };
        self.ply += 1;
        let earlier_null_move = std::mem::replace(&mut self.null_move_ply, self.ply);
        let window = Window { alpha, ..window.clone() };
        let reduced_depth = depth.saturating_sub(3 + depth / 5);
        let value = self.value::<false>(&passed, mover, window.clone(), reduced_depth);
        self.ply -= 1;
        self.null_move_ply = earlier_null_move;
        Ok(value? >= window.beta)
    }

    /// The value of a move that comes after `count` others, if a shallow search says that it does
    /// not beat `alpha`.
    #[inline(never)]
    pub fn reduced_search(
        &mut self,
        turn: &OpenTurn<G>,
        next: &PendingMove<G>,
        count: usize,
        alpha: &G::Value,
    ) -> OrHalt<G, Option<G::Value>> {
        let lateness = count.ilog2() * next.depth.ilog2();
        let reduction = (1 + lateness / 4).min(next.depth - 1);
        if next.is_promising() || is_infinite(alpha) || next.child.is_threatened() {
            return Ok(None);
        }
        let Some(window) = step(alpha, 1).and_then(|beta| Window::new(alpha.clone(), beta)) else {
            return Ok(None);
        };
        let value = self.value::<false>(&next.child, turn.mover, window, next.depth - reduction)?;
        Ok((value <= *alpha).then_some(value))
    }
}
