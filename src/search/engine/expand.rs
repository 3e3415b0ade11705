//! A turn that the game's bounds do not settle: probe the table, fold over the ordered moves, and
//! store the result.

use super::abdada::{Abdada, SharedNode, TableHit};
use super::entry::{NodeResult, TableEntry};
use super::game::Game;
use super::horizon::{ChildHandle, Horizon};
use super::line::LineMove;
use super::move_loop::{BestMove, MoveLoop};
use super::naming::Naming;
use super::order::{FEW_MOVES, MovePicker, PendingMove, id_of};
use super::scoring::ScoredMoves;
use super::selective::Selective;
use super::table::{KeyHash, TableLookup};
use super::worker::{OrHalt, Worker};
use crate::search::fold::fold;
use crate::search::{Side, Tree, Window};

/// A node at which a player chooses. Values are as that player sees them.
pub(super) struct OpenTurn<'a, G: Tree> {
    pub node: &'a G,
    pub mover: Side,
    pub window: Window<G::Value>,
    pub depth: u32,
    /// No move can be worth more.
    pub most: G::Value,
    pub hash: Option<KeyHash>,
}

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// The mover's value. The children are generated only if the table has no answer. `CANDIDATES`
    /// says that they come from [`Game::candidates`].
    #[inline(never)]
    pub fn expand<
        const LINE: bool,
        const CANDIDATES: bool,
        I: Iterator<Item = ChildHandle<G, H>>,
    >(
        &mut self,
        turn: &OpenTurn<G>,
        children: impl FnOnce() -> I,
    ) -> OrHalt<G> {
        let OpenTurn { mover, ref window, hash, .. } = *turn;
        let depth = if H::IS_LIMITED { turn.depth } else { u32::MAX };
        let known = hash.map_or(TableLookup::default(), |hash| self.table.find(hash, depth));
        // The table gives no line. Where one is wanted, the table may not answer for the root, and
        // in a selective search it may give only a value that needs no line.
        if let Some(value) = known.usable.probe(mover, window, depth)
            && (!LINE || self.ply > 0)
            && (!LINE || self.selection.is_exact() || self.needs_no_line::<LINE>(&value, window))
        {
            self.is_line_cut_short |= !self.needs_no_line::<LINE>(&value, window);
            self.uses_estimate = known.usable.uses_estimate();
            return Ok(value);
        }
        if !LINE && self.prunes_by(Selective::NullMove) && self.null_move_cuts_off(turn)? {
            self.uses_estimate = true;
            return Ok(window.beta.clone());
        }

        self.descend()?;
        let shared = hash.filter(|_| !LINE && self.abdada.is_some());
        if let (Some(hash), Some(abdada)) = (shared, &mut self.abdada) {
            abdada.enter(SharedNode { hash, mover, window: window.clone(), depth });
        }
        let nodes_before = self.monitor.counts.nodes;
        let mut waiting = self.move_lists.pop().unwrap_or_else(|| Vec::with_capacity(FEW_MOVES));
        let best = self.choose::<LINE, CANDIDATES>(turn, children(), known.move_id(), &mut waiting);
        self.ply -= 1;
        waiting.clear();
        self.move_lists.push(waiting);
        if let Some(TableHit { value, uses_estimate }) =
            shared.and(self.abdada.as_mut()).and_then(Abdada::leave)
        {
            self.uses_estimate = uses_estimate;
            return Ok(value);
        }
        Ok(self.conclude(turn, known, best?, nodes_before))
    }

    /// As [`Self::expand`], for the game's `candidates`. All callers come through here, so that one
    /// copy of `expand` is compiled for them, with its iterators inlined.
    #[inline(always)]
    pub fn expand_candidates(
        &mut self,
        turn: &OpenTurn<G>,
        candidates: impl Iterator<Item = ChildHandle<G, H>>,
    ) -> OrHalt<G> {
        self.expand::<false, true, _>(turn, || candidates)
    }

    /// As [`Self::expand`], for a turn whose moves only the history puts in order. `IS_LAST` says
    /// that its children have no depth left.
    #[inline(never)]
    pub fn expand_unranked<const IS_LAST: bool, I: Iterator<Item = ChildHandle<G, H>>>(
        &mut self,
        turn: &OpenTurn<G>,
        children: impl FnOnce() -> I,
    ) -> OrHalt<G> {
        let OpenTurn { mover, ref window, hash, depth, .. } = *turn;
        let mut known = TableLookup::default();
        if let Some(hash) = hash {
            known = self.table.find(hash, depth);
            let answer = known.usable.probe(mover, window, depth);
            let saved = if answer.is_some() { self.experience.thrift.width() } else { 0 };
            if let Some(investment) = self.experience.thrift.table.get_mut(depth as usize - 1) {
                investment.note(saved);
            }
            if let Some(value) = answer {
                self.uses_estimate = known.usable.uses_estimate();
                return Ok(value);
            }
        }
        self.descend()?;
        let nodes_before = self.monitor.counts.nodes;
        let mut waiting = self.unranked_lists.pop().unwrap_or_default();
        let best = self.choose_unranked::<IS_LAST>(turn, children(), known.move_id(), &mut waiting);
        self.ply -= 1;
        waiting.clear();
        self.unranked_lists.push(waiting);
        Ok(self.conclude(turn, known, best?, nodes_before))
    }

    /// Stores what the search of `turn` has found, and gives its value. `known` is what the table
    /// held before.
    #[inline(always)]
    fn conclude(
        &mut self,
        turn: &OpenTurn<G>,
        known: TableLookup,
        BestMove { value, id, uses_estimate }: BestMove<G::Value>,
        nodes_before: u64,
    ) -> G::Value {
        let OpenTurn { node, mover, ref window, hash, .. } = *turn;
        self.uses_estimate = uses_estimate;
        let Some(hash) = hash else { return value };
        let depth = if H::IS_LIMITED { turn.depth } else { u32::MAX };
        let move_id = id.or(known.move_id());
        let nodes = self.monitor.counts.nodes - nodes_before;
        let result =
            NodeResult { mover, value: &value, window, depth, uses_estimate, move_id, nodes };
        // A value that holds on this path alone must not be stored as proven.
        if (!self.is_path_dependent(node, mover, &value, window) || uses_estimate)
            && let Some(entry) = TableEntry::new(&result, self.table.age())
        {
            let entry = if self.findings.chance.repeats { entry.without_value() } else { entry };
            self.table.store(hash, known, entry);
        }
        value
    }

    /// Scores the children, and folds over those that still need a search.
    #[inline(always)]
    fn choose<const LINE: bool, const CANDIDATES: bool>(
        &mut self,
        turn: &OpenTurn<G>,
        children: impl Iterator<Item = ChildHandle<G, H>>,
        table_move: Option<u16>,
        waiting: &mut Vec<PendingMove<ChildHandle<G, H>>>,
    ) -> OrHalt<G, BestMove<G::Value>> {
        let node = turn.node;
        let depth = self.below(node, turn.depth);
        let fallback = self.findings.fallback_id;
        let mut moves = children.enumerate().map(move |(index, child)| {
            let id = id_of::<G, H::Naming>(node, &child, index, fallback);
            PendingMove { depth, id, index, ..PendingMove::new(child) }
        });
        let ScoredMoves { best, is_ranked } =
            self.score_moves::<LINE, CANDIDATES>(turn, &mut moves, table_move, waiting)?;
        let beta = turn.window.beta.clone().min(turn.most.clone());
        if !LINE && best.value >= beta {
            self.monitor.counts.cutoffs +=
                u64::from(!waiting.is_empty() || moves.size_hint().1 != Some(0));
            return Ok(best);
        }

        let busy = self.abdada.as_ref().map(|abdada| abdada.busy);
        let rank = (!is_ranked).then_some(|handle: &_| H::Naming::rank(node, handle));
        let picker = MovePicker::new(waiting, moves, rank, busy).map(|next| {
            let name = LINE.then(|| H::Naming::name(&next.child, next.index));
            let on_line = name.map(|name| LineMove { name, index: next.index });
            (next.map(|handle| H::Naming::build(node, handle)), on_line)
        });
        let window = Window { beta, ..turn.window.clone().raise(&best.value) };
        let mut move_loop = MoveLoop::new(self, turn, best);
        fold(picker, window, &mut move_loop, |_, (next, on_line), window, move_loop| {
            move_loop.search_move::<LINE>(next, on_line.as_ref(), &window.alpha)
        })?;
        Ok(move_loop.finish::<LINE>())
    }
}
