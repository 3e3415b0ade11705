//! The moves of a game that does not rank them. The table's move, the killer or the countermove
//! nearly always cuts off, so it is tried before any other move is scored.

use super::expand::OpenTurn;
use super::experience::Experience;
use super::game::Game;
use super::history::{FailedMoves, TurnContext, place_bonus};
use super::horizon::{ChildHandle, Horizon};
use super::move_loop::BestMove;
use super::naming::Naming;
use super::order::id_of;
use super::waiting::{UnrankedMove, WaitingMoves, with_more};
use super::worker::{OrHalt, Worker};
use crate::search::Window;
use crate::search::fold::fold;
use crate::search::observer::FoldObserver;

/// The state of the search of one turn.
struct UnrankedLoop<'a, 'w, G: Game, H: Horizon<G>> {
    worker: &'a mut Worker<'w, G, H>,
    turn: &'a OpenTurn<'a, G>,
    context: TurnContext,
    /// The depth that is left for the children.
    below: u32,
    best: BestMove<G::Value>,
    failed: FailedMoves,
}

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// The best move of `turn`. `IS_LAST` says that its children have no depth left.
    #[inline(always)]
    pub fn choose_unranked<const IS_LAST: bool>(
        &mut self,
        turn: &OpenTurn<G>,
        handles: impl Iterator<Item = ChildHandle<G, H>>,
        table_move: Option<u16>,
        waiting: &mut WaitingMoves<ChildHandle<G, H>>,
    ) -> OrHalt<G, BestMove<G::Value>> {
        let node = turn.node;
        let fallback = self.findings.fallback_id;
        let mut moves = handles.enumerate().map(|(index, handle)| {
            let id = id_of::<G, H::Naming>(node, &handle, index, fallback);
            UnrankedMove { handle, id, index }
        });
        let window =
            Window { beta: turn.most.clone().min(turn.window.beta.clone()), ..turn.window.clone() };
        let mut state = UnrankedLoop::new(self, turn);

        if !(IS_LAST && state.worker.expects_no_cutoff()) {
            if state.guess_cuts_off::<IS_LAST>(table_move, &mut moves, waiting, &window)? {
                return Ok(state.best);
            }
            waiting.take_until(None, &mut moves);
            state.sort(waiting);
        }
        let children = waiting.followed_by(moves).map(|next| built::<G, H::Naming>(node, next));
        let window = window.raise(&state.best.value);
        fold(children, window, &mut state, |_, child, window, state| {
            state.search_move::<IS_LAST>(child, window)
        })?;
        Ok(state.best)
    }

    /// Whether a turn in the last ply is so unlikely to cut off that its many quick moves are not
    /// worth ordering. That is so after a first guess, which is meant to leave no good answer.
    #[inline(always)]
    fn expects_no_cutoff(&self) -> bool {
        self.follows_first_guess
            && !self.experience.thrift.has_large_positions
            && !self.experience.thrift.is_narrow()
    }
}

impl<'a, 'w, G: Game, H: Horizon<G>> UnrankedLoop<'a, 'w, G, H> {
    #[inline(always)]
    fn new(worker: &'a mut Worker<'w, G, H>, turn: &'a OpenTurn<'a, G>) -> Self {
        UnrankedLoop {
            context: worker.experience.history.context(turn.mover, worker.ply),
            below: worker.below(turn.node, turn.depth),
            worker,
            turn,
            best: BestMove::lost(),
            failed: FailedMoves::default(),
        }
    }

    /// Tries the one or two moves that are likely to cut off. Those that it passes over are left in
    /// `waiting`.
    #[inline(always)]
    fn guess_cuts_off<const IS_LAST: bool>(
        &mut self,
        table_move: Option<u16>,
        moves: &mut impl Iterator<Item = UnrankedMove<ChildHandle<G, H>>>,
        waiting: &mut WaitingMoves<ChildHandle<G, H>>,
        window: &Window<G::Value>,
    ) -> OrHalt<G, bool> {
        let node = self.turn.node;
        let thrift = &self.worker.experience.thrift;
        let tries_first_move = IS_LAST && table_move.is_none() && thrift.tries_first_move();
        if tries_first_move
            && let Some(first) = waiting.take_first(moves)
            && self.first_move_cuts_off(&built::<G, H::Naming>(node, first), window)?
        {
            self.cut_off(moves.size_hint());
            return Ok(true);
        }

        let history = &self.worker.experience.history;
        let guess = table_move.unwrap_or_else(|| history.guess(&self.context));
        let Some(next) = waiting.take_until(Some(guess), moves) else { return Ok(false) };
        let child = built::<G, H::Naming>(node, next);
        let window = window.clone().raise(&self.best.value);
        let is_cutoff = window.is_closed_by(&self.search_move::<IS_LAST>(&child, &window)?);
        if is_cutoff {
            let passed_over = child.index - usize::from(tries_first_move);
            self.cut_off(with_more(moves.size_hint(), passed_over));
        }
        Ok(is_cutoff)
    }

    /// Puts the `waiting` moves in order by the history.
    #[inline(always)]
    fn sort(&mut self, waiting: &mut WaitingMoves<ChildHandle<G, H>>) {
        let Experience { history, thrift, .. } = &mut self.worker.experience;
        let sorts_all = self.below > 1 || thrift.has_large_positions;
        let is_good = thrift.has_good_order();
        let score_of = |id, index| history.score(&self.context, id) + place_bonus(index, is_good);
        waiting.sort(score_of, sorts_all);
        thrift.note_width(waiting.len() + 1);
    }

    /// Tries the game's first move, in the last ply. The history does not learn from it, and so
    /// keeps its killers for the turns in which that move fails.
    #[inline(always)]
    fn first_move_cuts_off(
        &mut self,
        first: &UnrankedMove<G>,
        window: &Window<G::Value>,
    ) -> OrHalt<G, bool> {
        let UnrankedLoop { worker, turn, best, .. } = self;
        let value = worker.value_at_horizon::<true>(&first.handle, turn.mover, window.clone())?;
        let is_cutoff = best.offer(value, first.id, worker.uses_estimate, window);
        worker.experience.thrift.first_move.note(usize::from(is_cutoff));
        Ok(is_cutoff)
    }

    /// What a move is worth. The history learns whether it cuts off.
    #[inline(always)]
    fn search_move<const IS_LAST: bool>(
        &mut self,
        next: &UnrankedMove<G>,
        window: &Window<G::Value>,
    ) -> OrHalt<G> {
        let UnrankedLoop { worker, turn, context, below, best, failed } = self;
        let value = if IS_LAST {
            worker.value_at_horizon::<true>(&next.handle, turn.mover, window.clone())?
        } else {
            worker.experience.history.play(context, next.id);
            worker.follows_first_guess = failed.ids().is_empty();
            worker.value::<false>(&next.handle, turn.mover, window.clone(), *below)?
        };
        if !best.offer(value.clone(), next.id, worker.uses_estimate, window) {
            failed.push(next.id);
            return Ok(value);
        }
        worker.experience.history.learn(context, next.id, failed.ids(), turn.depth);
        if IS_LAST {
            // In the game's own order, this move would have come after `index` others.
            let places = next.index.saturating_sub(failed.ids().len());
            worker.experience.thrift.order.note(places);
        }
        Ok(value)
    }
}

impl<G: Game, H: Horizon<G>> FoldObserver<G::Value> for UnrankedLoop<'_, '_, G, H> {
    #[inline]
    fn cut_off(&mut self, skipped: (usize, Option<usize>)) {
        self.worker.cut_off(skipped);
    }
}

/// The same move, with the position that it leads to.
#[inline(always)]
fn built<G: Game, N: Naming<G>>(node: &G, next: UnrankedMove<N::ChildHandle>) -> UnrankedMove<G> {
    UnrankedMove { handle: N::build(node, next.handle), id: next.id, index: next.index }
}
