//! A turn that the game's bounds do not settle: probe the table, fold over the ordered moves, and
//! store the result.

use super::abdada::{Abdada, Frame, TableHit};
use super::entry::{Entry, Unpacked};
use super::game::{Game, is_infinite, step};
use super::horizon::{Horizon, Seed};
use super::moves::Naming;
use super::order::{MOVE_IDS, Move, MovePicker};
use super::selective::Selective;
use super::table::{Hash, Known};
use super::worker::{FRONTIER, OrHalt, Worker};
use crate::search::fold::fold;
use crate::search::observer::FoldObserver;
use crate::search::{Score, Side, Tree, Window};
use std::mem::take;

/// A node at which a player chooses. Values are as that player sees them.
pub(super) struct Decision<'a, G: Tree> {
    pub node: &'a G,
    pub mover: Side,
    pub window: Window<G::Value>,
    pub depth: u32,
    /// No move can be worth more.
    pub most: G::Value,
    pub hash: Option<Hash>,
}

/// The best of the moves so far.
pub(super) struct BestMove<V> {
    value: V,
    /// The move, if it beat alpha.
    id: Option<u16>,
    /// Whether the value rests on an estimate.
    guessed: bool,
}

impl<V: Score> BestMove<V> {
    #[inline]
    pub fn lost() -> Self {
        BestMove { value: V::infinity().negate(), id: None, guessed: false }
    }

    /// Takes in one more move, and says whether it cuts off. A cutoff rests on that move alone.
    #[inline]
    pub fn offer(&mut self, value: V, id: u16, guessed: bool, window: &Window<V>) -> bool {
        let cuts = value >= window.beta;
        self.guessed = guessed || (self.guessed && !cuts);
        if value > self.value {
            self.id = (value > window.alpha).then_some(id);
            self.value = value;
        }
        cuts
    }
}

/// The state of the fold over one turn's moves. As its observer, it learns from the cutoff.
struct MoveLoop<'a, 'w, G: Game, H: Horizon<G>> {
    worker: &'a mut Worker<'w, G, H>,
    decision: &'a Decision<'a, G>,
    best: BestMove<G::Value>,
    line: Vec<usize>,
    /// The ids of the last moves tried, the latest first.
    tried: [u16; 4],
    count: usize,
}

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// The mover's value. `CANDIDATES` says that the children come from [`Game::candidates`].
    #[inline(never)]
    pub fn expand<const LINE: bool, const CANDIDATES: bool>(
        &mut self,
        decision: &Decision<G>,
        children: impl Iterator<Item = Seed<G, H>>,
    ) -> OrHalt<G> {
        let Decision { node, mover, ref window, hash, .. } = *decision;
        let depth = if H::IS_LIMITED { decision.depth } else { u32::MAX };
        let known = hash.map_or(Known::default(), |hash| self.table.find(hash, depth));
        if let Some(value) = known.fitting.probe(mover, window, depth)
            && (!LINE || self.ply > 0)
            && (!LINE || self.selection.is_exact() || self.suffices::<LINE>(&value, window))
        {
            self.is_line_short |= !self.suffices::<LINE>(&value, window);
            self.guessed = known.fitting.is_guessed();
            return Ok(value);
        }
        if !LINE && self.uses(Selective::NullMove) && self.passing_cuts(decision)? {
            self.guessed = true;
            return Ok(window.beta.clone());
        }

        self.descend()?;
        let shared = hash.filter(|_| !LINE && self.abdada.is_some());
        if let (Some(hash), Some(abdada)) = (shared, &mut self.abdada) {
            abdada.enter(Frame { hash, mover, window: window.clone(), depth });
        }
        let (nodes, mut waiting) =
            (self.monitor.counts.nodes, self.move_lists.pop().unwrap_or_default());
        let table_move = known.fitting.move_id().or(known.main.move_id());
        let best = self.choose::<LINE, CANDIDATES>(decision, children, table_move, &mut waiting);
        self.ply -= 1;
        waiting.clear();
        self.move_lists.push(waiting);
        if let Some(TableHit { value, guessed }) =
            shared.and(self.abdada.as_mut()).and_then(Abdada::leave)
        {
            self.guessed = guessed;
            return Ok(value);
        }

        let BestMove { value, id, guessed } = best?;
        self.guessed = guessed;
        let (move_id, nodes) = (id.or(table_move), self.monitor.counts.nodes - nodes);
        let result = Unpacked { mover, value: &value, window, depth, guessed, move_id, nodes };
        if let Some(hash) = hash
            && (!self.is_borrowed(node, mover, &value, window) || guessed)
            && let Some(entry) = Entry::new(&result, self.table.age())
        {
            self.table.store(hash, known, entry);
        }
        Ok(value)
    }

    /// Scores the children, and folds over those that still need a search.
    #[inline(always)]
    fn choose<const LINE: bool, const CANDIDATES: bool>(
        &mut self,
        decision: &Decision<G>,
        children: impl Iterator<Item = Seed<G, H>>,
        table_move: Option<u16>,
        waiting: &mut Vec<Move<Seed<G, H>>>,
    ) -> OrHalt<G, BestMove<G::Value>> {
        let node = decision.node;
        let depth = self.below(node, decision.depth);
        let mut moves = children.enumerate().map(move |(index, child)| {
            let id = H::Naming::id(node, &child).map_or(index, usize::from) % MOVE_IDS;
            Move { id: u16::try_from(id).unwrap_or(0), index, depth, ..Move::new(child) }
        });
        let (best, is_ranked) =
            self.score_moves::<LINE, CANDIDATES>(decision, &mut moves, table_move, waiting)?;
        let beta = decision.window.beta.clone().min(decision.most.clone());
        if !LINE && best.value >= beta {
            self.monitor.counts.cutoffs +=
                u64::from(!waiting.is_empty() || moves.size_hint().1 != Some(0));
            return Ok(best);
        }

        let busy = self.abdada.as_ref().map(|abdada| abdada.busy);
        let rank = (!is_ranked).then_some(|seed: &_| H::Naming::rank(node, seed));
        let picker = MovePicker::new(waiting, moves, rank, busy)
            .map(|next| next.map(|seed| H::Naming::build(node, seed)));
        let window = Window { beta, ..decision.window.clone().raise(&best.value) };
        let mut move_loop =
            MoveLoop { worker: self, decision, best, line: Vec::new(), tried: [0; 4], count: 0 };
        fold(picker, window, &mut move_loop, |_, next, window, move_loop| {
            move_loop.search_move::<LINE>(next, &window.alpha)
        })?;
        if LINE {
            move_loop.worker.line = move_loop.line;
        }
        Ok(move_loop.best)
    }

    /// What a move is worth to `side`. What `score_moves` found out is not computed again.
    #[inline(always)]
    fn resume(&mut self, next: &Move<G>, side: Side, window: Window<G::Value>) -> OrHalt<G> {
        let Move { child: ref node, hash, depth, .. } = *next;
        let depth = if H::IS_LIMITED { depth } else { u32::MAX };
        let with_candidates =
            next.mover.and_then(|mover| Some((mover, H::Naming::candidates(node, depth)?)));
        let Some((mover, candidates)) =
            with_candidates.filter(|_| !H::IS_LIMITED || depth > FRONTIER)
        else {
            return self.value::<false>(node, side, window, depth);
        };
        let window = if mover == side { window } else { window.negate() };
        let decision = Decision { node, mover, window, depth, most: G::Value::infinity(), hash };
        let value = self.expand::<false, true>(&decision, candidates)?;
        Ok(if mover == side { value } else { value.negate() })
    }

    /// A later child is first asked only whether it beats alpha, which is cheaper than by how much.
    fn scout(&mut self, next: &Move<G>, side: Side, window: Window<G::Value>) -> OrHalt<G> {
        if let Some(beta) = step(&window.alpha, 1).filter(|beta| *beta <= window.beta) {
            let value = self.resume(next, side, Window { beta, ..window.clone() })?;
            if value <= window.alpha || (value >= window.beta && !is_infinite(&value)) {
                self.line.clear();
                return Ok(value);
            }
        }
        self.value::<true>(&next.child, side, window, next.depth)
    }
}

impl<G: Game, H: Horizon<G>> MoveLoop<'_, '_, G, H> {
    /// What a move is worth to the mover, who is sure of `alpha`.
    #[inline(always)]
    fn search_move<const LINE: bool>(&mut self, next: &Move<G>, alpha: &G::Value) -> OrHalt<G> {
        let Decision { mover, ref window, hash, .. } = *self.decision;
        let asked = Window { alpha: alpha.clone(), ..window.clone() };
        let is_late = self.worker.uses(Selective::Reductions) && self.count > 1 && next.depth > 1;
        let value = if is_late
            && let Some(value) = self.worker.reduced(self.decision, next, self.count, alpha)?
        {
            value
        } else if !LINE {
            self.worker.resume(next, mover, asked)?
        } else if self.count > 0 && hash.is_some() {
            self.worker.scout(next, mover, asked)?
        } else {
            self.worker.value::<true>(&next.child, mover, asked, next.depth)?
        };
        if LINE && (self.count == 0 || value > *alpha) {
            self.line = take(&mut self.worker.line);
            self.line.push(next.index);
        }
        self.best.offer(value.clone(), next.id, self.worker.guessed, window);
        let [first, second, third, _] = self.tried;
        (self.tried, self.count) = ([next.id, first, second, third], self.count + 1);
        Ok(value)
    }
}

impl<G: Game, H: Horizon<G>> FoldObserver<G::Value> for MoveLoop<'_, '_, G, H> {
    /// Rewards the move that cut off, and penalises the moves tried before it.
    #[inline]
    fn cut_off(&mut self, skipped: (usize, Option<usize>)) {
        let MoveLoop { worker, decision, tried, count, .. } = self;
        worker.cut_off(skipped);
        self.best.guessed = worker.guessed;
        let bonus =
            if H::IS_LIMITED { decision.depth.min(16).pow(2).cast_signed() * 16 } else { 32 };
        if H::IS_LIMITED {
            worker.history.set_killer(tried[0], worker.ply);
            worker.history.adjust(tried[0], decision.mover, bonus);
        }
        for &failed in tried.iter().take(*count).skip(1) {
            worker.history.adjust(failed, decision.mover, -bonus);
            worker.history.adjust(tried[0], decision.mover, bonus);
        }
    }
}
