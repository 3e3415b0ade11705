//! The moves of a game that does not rank them. The table's move, the killer or the countermove
//! nearly always cuts off, so it is tried before any other move is scored.

use super::expand::OpenTurn;
use super::game::Game;
use super::history::{FailedMoves, TurnContext};
use super::horizon::{ChildHandle, Horizon};
use super::move_loop::BestMove;
use super::naming::Naming;
use super::order::{MAX_ORDERED_MOVES, id_of};
use super::worker::{OrHalt, Worker};
use crate::search::Window;
use crate::search::fold::fold;
use crate::search::observer::FoldObserver;

/// Each of the first places in the game's own order is worth this much more than the next.
const PLACE_BONUS: i32 = 400;
/// The places that have such a bonus.
const EARLY_PLACES: i32 = 8;
/// So few moves are quickly sorted.
const QUICK_TO_SORT: usize = 12;

/// A move that has not been tried yet.
pub(super) struct UnrankedMove<M> {
    handle: M,
    id: u16,
    /// Its place among its siblings.
    index: u16,
    score: i32,
}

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
        waiting: &mut Vec<UnrankedMove<ChildHandle<G, H>>>,
    ) -> OrHalt<G, BestMove<G::Value>> {
        let node = turn.node;
        let fallback = self.fallback_id;
        let mut moves = (0..).zip(handles).map(|(index, handle)| {
            let id = id_of::<G, H::Naming>(node, &handle, index, fallback);
            UnrankedMove { handle, id, index: index.try_into().unwrap_or(u16::MAX), score: 0 }
        });
        let window =
            Window { beta: turn.most.clone().min(turn.window.beta.clone()), ..turn.window.clone() };
        let mut state = UnrankedLoop::new(self, turn);

        let guess = table_move.unwrap_or_else(|| state.worker.history.guess(&state.context));
        if let Some(next) = find_move(guess, &mut moves, waiting) {
            let child = next.map(|handle| H::Naming::build(node, handle));
            if window.is_closed_by(&state.search_move::<IS_LAST>(&child, &window)?) {
                let rest = Backwards { waiting, rest: moves };
                state.cut_off(rest.size_hint());
                return Ok(state.best);
            }
        }

        waiting.extend(moves.by_ref().take(MAX_ORDERED_MOVES));
        state.put_best_last(waiting);
        let ordered = Backwards { waiting, rest: moves };
        let children = ordered.map(|next| next.map(|handle| H::Naming::build(node, handle)));
        let window = window.raise(&state.best.value);
        fold(children, window, &mut state, |_, child, window, state| {
            state.search_move::<IS_LAST>(child, window)
        })?;
        Ok(state.best)
    }
}

impl<'a, 'w, G: Game, H: Horizon<G>> UnrankedLoop<'a, 'w, G, H> {
    #[inline(always)]
    fn new(worker: &'a mut Worker<'w, G, H>, turn: &'a OpenTurn<'a, G>) -> Self {
        UnrankedLoop {
            context: worker.history.context(turn.mover, worker.ply),
            below: worker.below(turn.node, turn.depth),
            worker,
            turn,
            best: BestMove::lost(),
            failed: FailedMoves::default(),
        }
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
            worker.value_at_horizon(&next.handle, turn.mover, window.clone())?
        } else {
            worker.history.play(context, next.id);
            worker.value::<false>(&next.handle, turn.mover, window.clone(), *below)?
        };
        if !best.offer(value.clone(), next.id, worker.uses_estimate, window) {
            failed.push(next.id);
            return Ok(value);
        }
        worker.history.learn(context, next.id, failed.ids(), turn.depth);
        if IS_LAST {
            // In the game's own order, this move would have come after `index` others.
            worker.thrift.order.note(usize::from(next.index).saturating_sub(failed.ids().len()));
        }
        Ok(value)
    }

    /// Scores the `waiting` moves, and sorts them with the best last. Near the depth limit, a long
    /// sort would cost more than it saves, so moves that have hardly ever cut off stay unsorted.
    #[inline(always)]
    fn put_best_last<M>(&mut self, waiting: &mut [UnrankedMove<M>]) {
        let Worker { history, thrift, .. } = &mut *self.worker;
        thrift.note_width(waiting.len() + 1);
        let mut highest = i32::MIN;
        for next in waiting.iter_mut() {
            let index = i32::from(next.index);
            let bonus = PLACE_BONUS * (EARLY_PLACES - index).max(0) - index;
            next.score = history.score(&self.context, next.id) + bonus;
            highest = highest.max(next.score);
        }
        let sorts_all =
            self.below > 1 || thrift.has_large_positions || waiting.len() <= QUICK_TO_SORT;
        let unsorted =
            if sorts_all { 0 } else { put_lower_first(waiting, highest.min(highest / 16)) };
        waiting[unsorted..].sort_unstable_by_key(|next| next.score);
    }
}

impl<G: Game, H: Horizon<G>> FoldObserver<G::Value> for UnrankedLoop<'_, '_, G, H> {
    #[inline]
    fn cut_off(&mut self, skipped: (usize, Option<usize>)) {
        self.worker.cut_off(skipped);
    }
}

impl<M> UnrankedMove<M> {
    #[inline(always)]
    fn map<T>(self, build: impl FnOnce(M) -> T) -> UnrankedMove<T> {
        let UnrankedMove { handle, id, index, score } = self;
        UnrankedMove { handle: build(handle), id, index, score }
    }
}

/// The first of `moves` with this `id`. Those before it are put in `waiting`.
#[inline(always)]
fn find_move<M>(
    id: u16,
    moves: &mut impl Iterator<Item = UnrankedMove<M>>,
    waiting: &mut Vec<UnrankedMove<M>>,
) -> Option<UnrankedMove<M>> {
    for next in moves.take(MAX_ORDERED_MOVES) {
        if next.id == id {
            return Some(next);
        }
        waiting.push(next);
    }
    None
}

/// Moves those that score below `bar` to the front, and counts them. It swaps at every step,
/// because a branch here could not be predicted.
#[inline(always)]
fn put_lower_first<M>(moves: &mut [UnrankedMove<M>], bar: i32) -> usize {
    let mut lower = 0;
    for place in 0..moves.len() {
        let is_lower = moves[place].score < bar;
        moves.swap(place, lower);
        lower += usize::from(is_lower);
    }
    lower
}

/// The waiting moves, from the last to the first, and then the rest.
struct Backwards<'a, M, I> {
    waiting: &'a mut Vec<UnrankedMove<M>>,
    rest: I,
}

impl<M, I: Iterator<Item = UnrankedMove<M>>> Iterator for Backwards<'_, M, I> {
    type Item = UnrankedMove<M>;

    #[inline(always)]
    fn next(&mut self) -> Option<UnrankedMove<M>> {
        match self.waiting.pop() {
            None => self.rest.next(),
            next => next,
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let waiting = self.waiting.len();
        (waiting, self.rest.size_hint().1.and_then(|rest| rest.checked_add(waiting)))
    }
}
