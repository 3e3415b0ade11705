//! Scoring the moves of a turn before any is searched. This puts them in order, and often finds
//! a cutoff in the game's bounds or in the table.

use super::expand::{BestMove, Decision};
use super::game::Game;
use super::horizon::{Horizon, Seed};
use super::moves::Naming;
use super::order::{MOST_ORDERED, Move, NARROW, priority};
use super::table::Hash;
use super::worker::{FRONTIER, OrHalt, Worker, bounds, bounds_cutoff};
use crate::search::{Node, Side, Window};
use std::ops::ControlFlow::{self, Break, Continue};

/// With less depth left than this, searching a child is faster than trying `known_value` first.
const KNOWN_VALUE_DEPTH: u32 = 4;

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// Takes moves for as long as there is something to order them by. Those that need a search go
    /// to `waiting`, and the best of the others is returned, with whether the moves were ranked. Where
    /// the table names a move, they are not: that move is often the only one needed.
    #[inline(always)]
    pub fn score_moves<const LINE: bool, const CANDIDATES: bool>(
        &mut self,
        decision: &Decision<G>,
        moves: &mut impl Iterator<Item = Move<Seed<G, H>>>,
        table_move: Option<u16>,
        waiting: &mut Vec<Move<Seed<G, H>>>,
    ) -> OrHalt<G, (BestMove<G::Value>, bool)> {
        let Decision { node, mover, ref window, .. } = *decision;
        let pv_move = self.pv_move.filter(|_| LINE && self.ply == 1);
        let mut best = BestMove::lost();
        let is_ranked = CANDIDATES || table_move.is_none() || !self.history.has_ranks;
        let is_wide = !CANDIDATES && moves.size_hint().0 > NARROW;
        for mut next in moves {
            let rank = if is_ranked { H::Naming::rank(node, &next.child) } else { None };
            self.history.has_ranks |= !CANDIDATES && rank.is_some();
            let known = rank.is_some() || decision.hash.is_some() || pv_move > Some(next.index);
            let more = known && next.index + 1 < MOST_ORDERED;
            let deep = !H::IS_LIMITED || next.depth >= KNOWN_VALUE_DEPTH;
            if CANDIDATES
                && deep
                && let Some(built) = H::Naming::built(&mut next)
                && let Some(value) = self.known_value(built, mover, window)?
            {
                if best.offer(value, next.id, false, window) {
                    return Ok((best, is_ranked));
                }
            } else {
                if !H::IS_LIMITED || next.depth > FRONTIER {
                    let is_shared = self.abdada.is_some() && next.depth >= KNOWN_VALUE_DEPTH;
                    next.hash = H::Naming::key(node, &next.child, is_shared).map(Hash::of);
                    next.hash.inspect(|&hash| self.table.prefetch(hash));
                }
                let first =
                    pv_move.map_or(table_move == Some(next.id), |index| index == next.index);
                let merit = self.history.merit(next.id, next.index, mover, self.ply, is_wide);
                next.priority = priority(first, rank.unwrap_or(0), merit);
                waiting.push(next);
            }
            if !more {
                break;
            }
        }
        if !LINE && waiting.len() > 1 {
            self.transposition_cutoff(decision, waiting, &mut best);
        }
        Ok((best, is_ranked))
    }

    /// What a move is worth to `side`, if the rules and the bounds say enough. It follows forced
    /// moves, so that the table holds only positions with a choice.
    #[inline(always)]
    fn known_value(
        &mut self,
        next: &mut Move<G>,
        side: Side,
        window: &Window<G::Value>,
    ) -> OrHalt<G, Option<G::Value>> {
        // The first step is outside the loop, so the compiler shares its work with `Game::rank`.
        let mut flow = self.advance(next, side, window)?;
        loop {
            match flow {
                Break(value) => return Ok(value),
                Continue(()) => flow = self.advance(next, side, window)?,
            }
        }
    }

    /// One step of [`known_value`](Self::known_value), which goes on after a forced move.
    #[inline(always)]
    fn advance(
        &mut self,
        next: &mut Move<G>,
        side: Side,
        window: &Window<G::Value>,
    ) -> OrHalt<G, ControlFlow<Option<G::Value>>> {
        let depth = if H::IS_LIMITED { next.depth } else { u32::MAX };
        let mover = match next.child.node()? {
            Node::Leaf(value) => {
                self.monitor.counts.leaves += 1;
                return self.tick().map(|()| Break(Some(side.view(value))));
            }
            Node::Turn(mover, _) if depth > 0 => mover,
            _ => return Ok(Break(None)),
        };
        let (least, most) = bounds(&next.child, side, depth);
        if let Some(value) = bounds_cutoff(least, &most, window) {
            return self.tick().map(|()| Break(Some(value)));
        }
        let Some(only) = next.child.candidates(depth).map(only) else { return Ok(Break(None)) };
        self.tick()?;
        let Some(only) = only else {
            next.mover = Some(mover);
            return Ok(Break(None));
        };
        (next.depth, next.child) = (H::below(&next.child, depth), only);
        Ok(Continue(()))
    }

    /// Looks for a waiting move that the table knows to be good enough for a cutoff.
    #[inline(always)]
    fn transposition_cutoff(
        &mut self,
        decision: &Decision<G>,
        waiting: &[Move<Seed<G, H>>],
        best: &mut BestMove<G::Value>,
    ) {
        for next in waiting {
            let Some(hash) = next.hash else { continue };
            let entry = self.table.find(hash, next.depth).fitting;
            if let Some(value) = entry.probe(decision.mover, &decision.window, next.depth)
                && decision.window.is_closed_by(&value)
                && (decision.node.repetition().is_none() || !self.path.repeats(hash))
            {
                best.offer(value, next.id, entry.is_guessed(), &decision.window);
                return;
            }
        }
    }
}

/// The first item, if `size_hint` says that there is no second.
#[inline(always)]
fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    if items.size_hint().1 == Some(1) { items.next() } else { None }
}
