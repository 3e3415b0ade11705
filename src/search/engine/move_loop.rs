//! How the engine values each move of an ordered turn, and what it learns from a cutoff.

use super::expand::OpenTurn;
use super::game::{Game, is_infinite, step};
use super::history::{FailedMoves, TurnContext};
use super::horizon::{Horizon, MoveName};
use super::line::{Line, LineMove};
use super::naming::Naming;
use super::order::PendingMove;
use super::selective::Selective;
use super::turn::FRONTIER_DEPTH;
use super::worker::{OrHalt, Worker};
use crate::search::observer::FoldObserver;
use crate::search::{Score, Side, Window};
use std::mem::take;

/// The best of the moves so far.
pub(super) struct BestMove<V> {
    pub value: V,
    /// The move, if it beat alpha.
    pub id: Option<u16>,
    /// Whether the value rests on an estimate.
    pub uses_estimate: bool,
}

impl<V: Score> BestMove<V> {
    #[inline]
    pub fn lost() -> Self {
        BestMove { value: V::infinity().negate(), id: None, uses_estimate: false }
    }

    /// Takes in one more move, and says whether it cuts off. A cutoff rests on that move alone.
    #[inline]
    pub fn offer(&mut self, value: V, id: u16, uses_estimate: bool, window: &Window<V>) -> bool {
        let cuts = value >= window.beta;
        self.uses_estimate = uses_estimate || (self.uses_estimate && !cuts);
        if value > self.value {
            self.id = (value > window.alpha).then_some(id);
            self.value = value;
        }
        cuts
    }
}

/// The state of the fold over one turn's moves. As its observer, it learns from the cutoff.
pub(super) struct MoveLoop<'a, 'w, G: Game, H: Horizon<G>> {
    worker: &'a mut Worker<'w, G, H>,
    turn: &'a OpenTurn<'a, G>,
    best: BestMove<G::Value>,
    /// The best line so far, last move first.
    line: Line<G, H>,
    context: TurnContext,
    /// The id of the last move tried, and those before it.
    last: u16,
    failed: FailedMoves,
    /// How many moves have been tried.
    count: usize,
    /// Whether late moves get a shallow search first.
    may_reduce: bool,
}

impl<'a, 'w, G: Game, H: Horizon<G>> MoveLoop<'a, 'w, G, H> {
    /// Starts from `best`, the best of the moves that needed no search.
    #[inline]
    pub fn new(
        worker: &'a mut Worker<'w, G, H>,
        turn: &'a OpenTurn<'a, G>,
        best: BestMove<G::Value>,
    ) -> Self {
        let may_reduce = worker.prunes_by(Selective::Reductions) && !turn.node.is_threatened();
        let context = worker.experience.history.context(turn.mover, worker.ply);
        let failed = FailedMoves::default();
        MoveLoop {
            worker,
            turn,
            best,
            line: Vec::new(),
            context,
            last: 0,
            failed,
            count: 0,
            may_reduce,
        }
    }

    /// Gives the best move, and leaves its line with the worker.
    #[inline]
    pub fn finish<const LINE: bool>(self) -> BestMove<G::Value> {
        if LINE {
            self.worker.line = self.line;
        }
        self.best
    }

    /// What a move is worth to the mover, who is sure of `alpha`.
    #[inline(always)]
    pub fn search_move<const LINE: bool>(
        &mut self,
        next: &PendingMove<G>,
        on_line: Option<&LineMove<MoveName<G, H>>>,
        alpha: &G::Value,
    ) -> OrHalt<G> {
        let OpenTurn { mover, ref window, hash, .. } = *self.turn;
        if H::IS_LIMITED {
            self.worker.experience.history.play(&self.context, next.id);
            self.worker.follows_first_guess = false;
        }
        let asked = Window { alpha: alpha.clone(), ..window.clone() };
        let is_late = H::IS_LIMITED && self.may_reduce && self.count > 1 && next.depth > 1;
        let value = if is_late
            && let Some(value) = self.worker.reduced_search(self.turn, next, self.count, alpha)?
        {
            value
        } else if !LINE {
            self.worker.value_of_move(next, mover, asked)?
        } else if self.count > 0 && hash.is_some() {
            self.worker.scout(next, mover, asked)?
        } else {
            self.worker.value::<true>(&next.child, mover, asked, next.depth)?
        };
        if LINE && (self.count == 0 || value > *alpha) {
            self.line = take(&mut self.worker.line);
            self.line.extend(on_line.cloned());
        }
        self.best.offer(value.clone(), next.id, self.worker.uses_estimate, window);
        if self.count > 0 {
            self.failed.push(self.last);
        }
        self.last = next.id;
        self.count += 1;
        Ok(value)
    }
}

impl<G: Game, H: Horizon<G>> FoldObserver<G::Value> for MoveLoop<'_, '_, G, H> {
    /// Rewards the move that cut off, and penalises the moves tried before it.
    #[inline]
    fn cut_off(&mut self, skipped: (usize, Option<usize>)) {
        let MoveLoop { worker, turn, context, last, failed, .. } = self;
        worker.cut_off(skipped);
        self.best.uses_estimate = worker.uses_estimate;
        if H::IS_LIMITED {
            worker.experience.history.learn(context, *last, failed.ids(), turn.depth);
        } else {
            worker.experience.history.learn_from_failures(turn.mover, *last, failed.ids());
        }
    }
}

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// What a move is worth to `side`. What `score_moves` found out is not computed again.
    #[inline(always)]
    fn value_of_move(
        &mut self,
        next: &PendingMove<G>,
        side: Side,
        window: Window<G::Value>,
    ) -> OrHalt<G> {
        let PendingMove { child: ref node, hash, depth, .. } = *next;
        let depth = if H::IS_LIMITED { depth } else { u32::MAX };
        let with_candidates =
            next.mover.and_then(|mover| Some((mover, H::Naming::candidates(node, depth)?)));
        let is_worth_the_table = !H::IS_LIMITED || depth > FRONTIER_DEPTH;
        let Some((mover, candidates)) = with_candidates.filter(|_| is_worth_the_table) else {
            return self.value::<false>(node, side, window, depth);
        };
        let window = if mover == side { window } else { window.negate() };
        let turn = OpenTurn { node, mover, window, depth, most: G::Value::infinity(), hash };
        let value = self.expand_candidates(&turn, candidates)?;
        Ok(if mover == side { value } else { value.negate() })
    }

    /// A later child is first asked only whether it beats alpha, which is cheaper than by how much.
    fn scout(&mut self, next: &PendingMove<G>, side: Side, window: Window<G::Value>) -> OrHalt<G> {
        if let Some(beta) = step(&window.alpha, 1).filter(|beta| *beta <= window.beta) {
            let value = self.value_of_move(next, side, Window { beta, ..window.clone() })?;
            if value <= window.alpha || (value >= window.beta && !is_infinite(&value)) {
                self.line.clear();
                return Ok(value);
            }
        }
        self.value::<true>(&next.child, side, window, next.depth)
    }
}
