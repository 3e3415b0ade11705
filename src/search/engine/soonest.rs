//! When a pass needs a [`WinSearch`] for its move, and how far that may go.
//!
//! Deepening by single plies needs none: the first depth that sees a win sees the soonest, and only
//! a better move displaces that one. But quiescence sees wins past the depth, selective search sees
//! some late, a repetition on another path can hide one, and solving has no depth at all.

use super::access::Access;
use super::game::Game;
use super::horizon::Horizon;
use super::outcome::Halt;
use super::passes::Passes;
use super::plan::{PassPlan, PassResult};
use super::root::pick_by_seed;
use super::win_search::{ShortestWin, WinGoal, WinSearch};
use super::worker::OrHalt;
use crate::search::{Node, Score, Tree};

/// The nodes that a search for the very shortest win may take. It is a constant, so that whether
/// they suffice depends on the position alone.
const NODES_FOR_SHORTEST: u64 = 20_000;

/// A win that a pass has found.
pub(super) struct KnownWin<V> {
    /// Its value for the winner.
    value: V,
    shortest: ShortestWin,
    /// The nodes that the search had entered when a pass last found it.
    pub nodes: u64,
}

impl<G: Game, A: Access<G>, H: Horizon<A::Position, Naming = A::Naming>> Passes<'_, G, A, H> {
    /// If the pass has `found` a win, gives it a move that brings that win nearer.
    pub fn hasten_win(
        &mut self,
        plan: &PassPlan,
        found: &mut PassResult<G::Value, A::Name>,
    ) -> OrHalt<G, ()> {
        let Some(goal) = self.goal(plan, found)? else { return Ok(()) };
        let known = self.known_win.as_ref().filter(|known| known.value == goal.value);
        let is_known = known.is_some();
        if known.is_none_or(|known| known.shortest.plies > plan.depth)
            && let Some(shortest) = self.find_win(&goal, plan.depth, is_known)?
        {
            self.known_win = Some(KnownWin { value: goal.value.clone(), shortest, nodes: 0 });
        }
        let Some(known) = self.known_win.as_mut().filter(|known| known.value == goal.value) else {
            return Ok(());
        };
        known.nodes = self.worker.monitor.counts.nodes;
        // No deeper search can improve on a forced win that is worth infinity, so it is proven.
        // The outcome is not proven if it lists the other moves, whose values may be estimates.
        let is_within_depth = known.shortest.plies <= plan.depth;
        if is_within_depth && goal.value == G::Value::infinity() && !plan.all_moves {
            found.uses_estimate = false;
        }
        let chosen = pick_by_seed(&known.shortest.moves, plan.seed).copied();
        match chosen {
            Some(index) if found.choice() != Some(index) => {
                self.start_line_with(index, plan, found)
            }
            _ => Ok(()),
        }
    }

    /// Tells the next selective search what it took this one to find a win. `value` is its result.
    /// If that is a loss, nothing changes, since one engine may play both sides.
    pub fn remember_win(&mut self, value: &G::Value) {
        if !self.worker.selection.is_exact() && !self.is_lost(value.clone()) {
            *self.nodes_of_last_win = self.known_win.as_ref().map_or(0, |known| known.nodes);
        }
    }

    /// Whether MAX's `value` of the root may be a loss for the side to move.
    fn is_lost(&self, value: G::Value) -> bool {
        let Ok(Node::Turn(mover, _)) = self.root.node() else { return false };
        self.worker.is_decisive(&value) && mover.view(value.clone()) < (!mover).view(value)
    }

    /// The win to look for, if the value may be one and the move may put it off.
    fn goal(
        &self,
        plan: &PassPlan,
        found: &PassResult<G::Value, A::Name>,
    ) -> OrHalt<G, Option<WinGoal<G::Value>>> {
        let draw = self.root.repetition();
        let may_put_off = if H::IS_LIMITED {
            let may_be_won = !found.uses_estimate || self.worker.is_decisive(&found.value);
            let is_plain =
                !self.worker.findings.has_tried_noisy_move && self.worker.selection.is_exact();
            may_be_won && (draw.is_some() || !is_plain)
        } else {
            draw.is_some() || (plan.seed.is_some() && self.root.key().is_some())
        };
        if !may_put_off || found.is_rounded || found.line.is_empty() {
            return Ok(None);
        }
        let Node::Turn(winner, _) = self.root.node()? else { return Ok(None) };
        let value = winner.view(found.value.clone());
        let is_gain = value > draw.map_or(value.clone().negate(), |draw| winner.view(draw));
        let preferred = found.choice().filter(|_| plan.seed.is_none());
        Ok(is_gain.then_some(WinGoal { winner, value, preferred }))
    }

    /// The shortest win that shows at `depth`, if that is quickly found. Otherwise it is the
    /// shortest of those that show at the least depth, which also brings the end nearer.
    fn find_win(
        &mut self,
        goal: &WinGoal<G::Value>,
        depth: u32,
        has_another: bool,
    ) -> OrHalt<G, Option<ShortestWin>> {
        if let Some(answer) = self.search_within(NODES_FOR_SHORTEST, goal, false, depth..=depth)? {
            return Ok(answer);
        }
        if has_another || !(H::IS_LIMITED || self.root.repetition().is_some()) {
            return Ok(None);
        }
        // A selective search reaches depths that this one cannot, and a mean may be no sure win.
        let is_sure_to_end =
            self.worker.selection.is_exact() && !self.worker.findings.has_met_chance;
        let nodes = if is_sure_to_end { u64::MAX } else { 2 * self.worker.monitor.counts.nodes };
        let least_depth = if H::IS_LIMITED { 1 } else { depth };
        Ok(self.search_within(nodes, goal, true, least_depth..=depth)?.flatten())
    }

    /// The shortest win at the first of `depths` that shows one. `None` if `nodes` are too few.
    #[expect(clippy::option_option, reason = "there may be no answer, or the answer may be no")]
    fn search_within(
        &mut self,
        nodes: u64,
        goal: &WinGoal<G::Value>,
        uses_table: bool,
        mut depths: impl Iterator<Item = u32>,
    ) -> OrHalt<G, Option<Option<ShortestWin>>> {
        let monitor = &mut self.worker.monitor;
        monitor.set_budget(monitor.counts.nodes.saturating_add(nodes));
        let mut search = WinSearch::new(&mut self.worker, goal, uses_table);
        let answer = depths.find_map(|depth| search.shortest(self.root, depth).transpose());
        self.worker.monitor.set_budget(u64::MAX);
        match answer.transpose() {
            Err(Halt::Stopped | Halt::TooDeep) if !self.worker.monitor.is_stopped() => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// Gives `found` a line that starts with the root's move `index`, which is known to win.
    fn start_line_with(
        &mut self,
        index: usize,
        plan: &PassPlan,
        found: &mut PassResult<G::Value, A::Name>,
    ) -> OrHalt<G, ()> {
        found.line = Vec::from_iter(self.worker.move_of_root(self.root, index)?);
        // The move is tried first, and only a better one would displace it.
        let plan = PassPlan { pv_move: Some(index), seed: None, all_moves: false, ..plan.clone() };
        let again = self.run(&plan)?;
        if again.choice() == Some(index) {
            found.line = again.line;
        }
        Ok(())
    }
}
