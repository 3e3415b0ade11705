//! A turn: a cutoff by the game's bounds, or else the way in which its moves are searched.

use super::expand::OpenTurn;
use super::game::{Game, is_infinite};
use super::horizon::{ChildHandle, Horizon};
use super::naming::Naming;
use super::table::KeyHash;
use super::thrift::Investment;
use super::worker::{OrHalt, Worker};
use crate::search::fold::fold;
use crate::search::{Score, Side, Window};
use std::hint::cold_path;

/// The last plies before the depth limit. A turn among them is searched so quickly that its parent
/// does not look it up in advance, and it may not be worth ordering.
pub(super) const FRONTIER_DEPTH: u32 = 2;

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// Answers from the game's bounds if it can, and otherwise from the table or the children.
    #[inline(always)]
    pub fn value_of_turn<const LINE: bool>(
        &mut self,
        node: &G,
        mover: Side,
        children: impl Iterator<Item = G>,
        window: Window<G::Value>,
        depth: u32,
    ) -> OrHalt<G> {
        let (least, most) = bounds(node, mover, depth);
        if let Some(value) = bounds_cutoff(least, &most, &window)
            && self.needs_no_line::<LINE>(&value, &window)
        {
            cold_path();
            return Ok(value);
        }
        let handles = || H::Naming::handles(node, children);
        let below = self.below(node, depth);
        // Solving and the best line always use the table, and score all the moves.
        let may_save_work = H::IS_LIMITED && !LINE;
        if may_save_work {
            if self.is_too_quick_to_order(node, depth, below) {
                let turn = OpenTurn { node, mover, window, depth, most, hash: None };
                return self.search_unordered(turn, handles, below);
            }
            // The rest only prepares a call. Unless it is marked as rare, the compiler takes the
            // unordered search for rare, and does not inline it.
            cold_path();
        }
        let mut turn = OpenTurn { node, mover, window, depth, most, hash: None };
        // A line needs the index of each move, and a candidate does not know its index.
        let candidates = if LINE { None } else { H::Naming::candidates(node, depth) };
        if may_save_work && self.orders_by_history(below, candidates.is_some()) {
            let investment = self.experience.thrift.table.get(depth as usize - 1);
            if investment.is_none_or(Investment::pays) {
                turn.hash = node.key().map(KeyHash::of);
            }
            return match below {
                0 => self.expand_unranked::<true, _>(&turn, handles),
                _ => self.expand_unranked::<false, _>(&turn, handles),
            };
        }
        turn.hash = node.key().map(KeyHash::of);
        if LINE {
            let kept = self.root_moves.clone().filter(|_| self.ply == 0);
            return self.expand::<true, false, _>(&turn, || H::Naming::with_kept(kept, handles()));
        }
        match candidates {
            Some(candidates) => self.expand_candidates(&turn, candidates),
            None => self.expand::<false, false, _>(&turn, handles),
        }
    }

    /// Whether putting the moves in order would cost more than it saves. The turn has `depth` plies
    /// left, and its children have `below`.
    #[inline(always)]
    fn is_too_quick_to_order(&self, node: &G, depth: u32, below: u32) -> bool {
        let thrift = &self.experience.thrift;
        let is_near_limit = below == 0 || (below < FRONTIER_DEPTH.min(depth) && thrift.is_narrow());
        is_near_limit
            && (!thrift.needs_history() || H::Naming::candidates(node, depth).is_some())
            && self.is_quiet(node)
    }

    /// Whether to try a first guess, and to order the other moves by the history only if that fails.
    /// Otherwise all the moves are scored before any is searched.
    #[inline(always)]
    fn orders_by_history(&self, below: u32, has_candidates: bool) -> bool {
        let thrift = &self.experience.thrift;
        let has_own_order = thrift.has_good_order() || has_candidates;
        if thrift.has_ranks || !thrift.has_names || (has_own_order && H::Naming::BUILDS_EARLY) {
            return false;
        }
        // Deeper turns gain by having all their children at hand, to look them up or to share them
        // among threads.
        let needs_all_children =
            below > FRONTIER_DEPTH && (H::Naming::BUILDS_EARLY || self.abdada.is_some());
        // Null moves and reductions are tried only in a turn whose moves are all scored.
        let may_prune = below > 0 && !self.selection.is_exact();
        !needs_all_children && !may_prune
    }

    /// Whether the children of `node` are likely to cost no more than an estimate.
    #[inline(always)]
    fn is_quiet(&self, node: &G) -> bool {
        !self.findings.has_tried_noisy_move && H::Naming::noisy(node).next().is_none()
    }

    /// Searches a turn near the depth limit without the table, and in the game's own order.
    #[inline(always)]
    fn search_unordered<I: Iterator<Item = ChildHandle<G, H>>>(
        &mut self,
        OpenTurn { node, mover, window, depth, .. }: OpenTurn<G>,
        handles: impl FnOnce() -> I,
        below: u32,
    ) -> OrHalt<G> {
        // With no cache to ask, the compiler can share work among the estimates of the children.
        if below == 0 && !self.experience.thrift.estimates.pays() {
            let estimate = Self::value_at_horizon::<false>;
            return self.fold_unordered(node, handles(), mover, window, estimate);
        }
        let search = |worker: &mut Self, child: &G, side, window| {
            worker.value::<false>(child, side, window, below)
        };
        self.descend()?;
        let value = match H::Naming::candidates(node, depth) {
            Some(candidates) => self.fold_unordered(node, candidates, mover, window, search),
            None => self.fold_unordered(node, handles(), mover, window, search),
        };
        self.ply -= 1;
        value
    }

    /// Whether `value` may be returned without its line. A value inside the window, or an infinite
    /// one, may become the root's value, which needs a line.
    #[inline]
    pub fn needs_no_line<const LINE: bool>(
        &self,
        value: &G::Value,
        window: &Window<G::Value>,
    ) -> bool {
        let outside = *value <= window.alpha || *value >= window.beta;
        !LINE || (outside && self.ply > 0 && !is_infinite(value))
    }

    /// Folds the children in the order given. Near the depth limit, that is faster than ordering.
    #[inline(always)]
    fn fold_unordered(
        &mut self,
        node: &G,
        handles: impl Iterator<Item = ChildHandle<G, H>>,
        mover: Side,
        window: Window<G::Value>,
        value_of: impl Fn(&mut Self, &G, Side, Window<G::Value>) -> OrHalt<G>,
    ) -> OrHalt<G> {
        let children = handles.map(|handle| H::Naming::build(node, handle));
        let best = fold(children, window, self, |_, child, window, worker| {
            let earlier_guessed = worker.uses_estimate;
            let value = value_of(worker, child, mover, window.clone())?;
            // A cutoff rests on its own child alone. Any other value rests on all the children.
            worker.uses_estimate |= earlier_guessed && !window.is_closed_by(&value);
            Ok(value)
        });
        best.map(|best| best.value)
    }
}

/// The value, if the bounds meet or lie outside `window`.
#[inline]
pub(super) fn bounds_cutoff<S: Score>(least: S, most: &S, window: &Window<S>) -> Option<S> {
    if least >= window.beta || least == *most {
        Some(least)
    } else {
        (*most <= window.alpha).then(|| most.clone())
    }
}

/// The game's bounds as `side` sees them.
#[inline(always)]
pub(super) fn bounds<G: Game>(node: &G, side: Side, depth: u32) -> (G::Value, G::Value) {
    let (least, most) = node.bounds(depth);
    match side {
        Side::Max => (least, most),
        Side::Min => (most.negate(), least.negate()),
    }
}
