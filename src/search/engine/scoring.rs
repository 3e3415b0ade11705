//! Scoring the moves of a turn before any is searched. This puts them in order, and often finds
//! a cutoff in the game's bounds or in the table.

use super::expand::OpenTurn;
use super::game::Game;
use super::history::{TurnContext, place_bonus};
use super::horizon::{ChildHandle, Horizon};
use super::move_loop::BestMove;
use super::naming::Naming;
use super::order::{FEW_MOVES, MAX_ORDERED_MOVES, PendingMove, priority};
use super::table::KeyHash;
use super::turn::{FRONTIER_DEPTH, bounds, bounds_cutoff};
use super::worker::{OrHalt, Worker};
use crate::search::{Node, Side, Window};
use std::ops::ControlFlow::{self, Break, Continue};

/// With less depth left than this, searching a child is faster than trying `known_value` first.
const KNOWN_VALUE_DEPTH: u32 = 4;

/// What being a killer adds to a history score, for each step of its rank.
const KILLER_BONUS: i32 = 4000;
/// What each place further down in the game's own order takes from a history score.
const PLACE_PENALTY: i32 = 10_000;
/// The same in solving, whose history scores are smaller.
const PLACE_PENALTY_IN_SOLVING: i32 = 3000;

/// What scoring the moves of a turn has found, besides their order.
pub(super) struct ScoredMoves<V> {
    /// The best of the moves that needed no search.
    pub best: BestMove<V>,
    /// Whether the moves have been ranked. Where the table names a move, ranking is put off,
    /// because that move is often the only one needed.
    pub is_ranked: bool,
}

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// Takes from `moves` for as long as there is something to order them by, and puts those that
    /// need a search in `waiting`.
    #[inline(always)]
    pub fn score_moves<const LINE: bool, const CANDIDATES: bool>(
        &mut self,
        turn: &OpenTurn<G>,
        moves: &mut impl Iterator<Item = PendingMove<ChildHandle<G, H>>>,
        table_move: Option<u16>,
        waiting: &mut Vec<PendingMove<ChildHandle<G, H>>>,
    ) -> OrHalt<G, ScoredMoves<G::Value>> {
        let OpenTurn { node, mover, ref window, .. } = *turn;
        let pv_move = self.pv_move.filter(|_| LINE && self.ply == 1);
        let mut best = BestMove::lost();
        let is_ranked = CANDIDATES || table_move.is_none() || !self.experience.thrift.has_ranks;
        let is_wide = !CANDIDATES && self.experience.thrift.width() > FEW_MOVES;
        let context = self.experience.history.context(mover, self.ply);
        for mut next in moves {
            let rank = if is_ranked { H::Naming::rank(node, &next.child) } else { None };
            self.experience.thrift.has_ranks |= !CANDIDATES && rank.is_some();
            let has_names = turn.hash.is_some() || H::Naming::id(node, &next.child).is_some();
            self.experience.thrift.has_names |= LINE && has_names;
            let can_be_ordered = rank.is_some() || has_names || pv_move > Some(next.index);
            let takes_more = can_be_ordered && next.index + 1 < MAX_ORDERED_MOVES;
            let is_deep = !H::IS_LIMITED || next.depth >= KNOWN_VALUE_DEPTH;
            if CANDIDATES
                && is_deep
                && let Some(built) = H::Naming::built(&mut next)
                && let Some(value) = self.known_value(built, mover, window)?
            {
                if best.offer(value, next.id, false, window) {
                    return Ok(ScoredMoves { best, is_ranked });
                }
            } else {
                if !H::IS_LIMITED || next.depth > FRONTIER_DEPTH {
                    let is_shared = self.abdada.is_some() && next.depth >= KNOWN_VALUE_DEPTH;
                    next.hash = H::Naming::key(node, &next.child, is_shared).map(KeyHash::of);
                    next.hash.inspect(|&hash| self.table.prefetch(hash));
                }
                let is_first =
                    pv_move.map_or(table_move == Some(next.id), |index| index == next.index);
                let history_score = self.history_score::<CANDIDATES, _>(&context, &next, is_wide);
                next.priority = priority(is_first, rank.unwrap_or(0), history_score);
                waiting.push(next);
            }
            if !takes_more {
                break;
            }
        }
        if H::IS_LIMITED {
            self.experience.thrift.note_width(waiting.len());
        }
        if !LINE && waiting.len() > 1 {
            self.transposition_cutoff(turn, waiting, &mut best);
        }
        Ok(ScoredMoves { best, is_ranked })
    }

    /// The score that orders moves of equal rank. Among few moves the game's own order is often a
    /// good one, so history only shifts a move within it. Among many, killers and history decide.
    #[inline(always)]
    fn history_score<const CANDIDATES: bool, M>(
        &self,
        context: &TurnContext,
        next: &PendingMove<M>,
        is_wide: bool,
    ) -> i64 {
        let place = i32::from(next.index.to_le_bytes()[0]);
        let score = if !H::IS_LIMITED {
            self.experience.history.count(context.mover, next.id)
                - PLACE_PENALTY_IN_SOLVING * place.min(7)
        } else if !self.experience.thrift.has_ranks && !CANDIDATES {
            self.experience.history.score(context, next.id)
                + place_bonus(next.index, self.experience.thrift.has_good_order())
        } else if is_wide {
            self.experience.history.score(context, next.id)
                + KILLER_BONUS * self.experience.history.killer_rank(context, next.id)
        } else {
            self.experience.history.score(context, next.id) - PLACE_PENALTY * place.min(7)
        };
        i64::from(score - place)
    }

    /// What a move is worth to `side`, if the rules and the bounds say enough. It follows forced
    /// moves, so that the table holds only positions with a choice.
    #[inline(always)]
    fn known_value(
        &mut self,
        next: &mut PendingMove<G>,
        side: Side,
        window: &Window<G::Value>,
    ) -> OrHalt<G, Option<G::Value>> {
        // The first step is outside the loop, so the compiler shares its work with `Game::rank`.
        let mut flow = self.follow_forced_move(next, side, window)?;
        loop {
            match flow {
                Break(value) => return Ok(value),
                Continue(()) => flow = self.follow_forced_move(next, side, window)?,
            }
        }
    }

    /// One step of [`known_value`](Self::known_value). If `next` has a single candidate, it becomes
    /// that candidate and the result is `Continue`. Otherwise this breaks with the value, if known.
    #[inline(always)]
    fn follow_forced_move(
        &mut self,
        next: &mut PendingMove<G>,
        side: Side,
        window: &Window<G::Value>,
    ) -> OrHalt<G, ControlFlow<Option<G::Value>>> {
        let depth = if H::IS_LIMITED { next.depth } else { u32::MAX };
        let mover = match next.child.node()? {
            Node::Leaf(value) => {
                self.monitor.counts.leaves += 1;
                self.note_leaf(&value);
                return self.tick().map(|()| Break(Some(side.view(value))));
            }
            Node::Turn(mover, _) if depth > 0 => mover,
            _ => return Ok(Break(None)),
        };
        let (least, most) = bounds(&next.child, side, depth);
        if let Some(value) = bounds_cutoff(least, &most, window) {
            return self.tick().map(|()| Break(Some(value)));
        }
        let Some(forced) = next.child.candidates(depth).map(only) else { return Ok(Break(None)) };
        self.tick()?;
        let Some(forced) = forced else {
            next.mover = Some(mover);
            return Ok(Break(None));
        };
        next.depth = H::below(&next.child, depth);
        next.child = forced;
        Ok(Continue(()))
    }

    /// Looks for a waiting move that the table knows to be good enough for a cutoff.
    #[inline(always)]
    fn transposition_cutoff(
        &mut self,
        turn: &OpenTurn<G>,
        waiting: &[PendingMove<ChildHandle<G, H>>],
        best: &mut BestMove<G::Value>,
    ) {
        for next in waiting {
            let Some(hash) = next.hash else { continue };
            let entry = self.table.find(hash, next.depth).usable;
            if let Some(value) = entry.probe(turn.mover, &turn.window, next.depth)
                && turn.window.is_closed_by(&value)
                && (turn.node.repetition().is_none() || !self.path.repeats(hash))
            {
                best.offer(value, next.id, entry.uses_estimate(), &turn.window);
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
