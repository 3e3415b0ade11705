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

/// A turn with few moves and no more depth than this is not worth a table probe.
pub(super) const FRONTIER_DEPTH: u32 = 2;

/// How the moves of a turn are put in order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    /// Not at all.
    Unordered,
    /// By the history, once a first guess has failed.
    Unranked,
    /// By all that the game and the search know, before any is searched.
    Ranked,
}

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
            return Ok(value);
        }
        let handles = || H::Naming::handles(node, children);
        let mut turn = OpenTurn { node, mover, window, depth, most, hash: None };
        let below = self.below(node, depth);
        let way = if LINE || !H::IS_LIMITED { Way::Ranked } else { self.way(node, depth, below) };
        if way == Way::Unordered {
            return self.search_unordered(turn, handles, below);
        }
        if way == Way::Ranked
            || self.experience.thrift.table.get(depth as usize - 1).is_none_or(Investment::pays)
        {
            turn.hash = node.key().map(KeyHash::of);
        }
        match way {
            Way::Unranked if below == 0 => self.expand_unranked::<true, _>(&turn, handles),
            Way::Unranked => self.expand_unranked::<false, _>(&turn, handles),
            // A line needs the index of each move, and a candidate does not know its index.
            _ if LINE => {
                let kept = self.root_moves.clone().filter(|_| self.ply == 0);
                self.expand::<true, false, _>(&turn, || H::Naming::with_kept(kept, handles()))
            }
            _ => match H::Naming::candidates(node, depth) {
                Some(candidates) => self.expand_candidates(&turn, candidates),
                None => self.expand::<false, false, _>(&turn, handles),
            },
        }
    }

    /// How to search a turn that has `depth` plies left, and whose children have `below`.
    #[inline(always)]
    fn way(&self, node: &G, depth: u32, below: u32) -> Way {
        let thrift = &self.experience.thrift;
        let needs_no_history = thrift.has_good_order() || thrift.has_ranks || !thrift.has_names;
        let has_candidates = H::Naming::candidates(node, depth).is_some();
        if needs_no_history || has_candidates {
            let is_near_limit =
                below == 0 || (below < FRONTIER_DEPTH.min(depth) && thrift.is_narrow());
            if is_near_limit && self.is_quiet(node) {
                return Way::Unordered;
            }
            if H::Naming::BUILDS_EARLY || thrift.has_ranks || !thrift.has_names {
                return Way::Ranked;
            }
        }
        // Deeper turns gain by having all their children at hand, to look them up or to share them
        // among threads. Selective search needs the ranked way too.
        let needs_all_children = H::Naming::BUILDS_EARLY || self.abdada.is_some();
        let is_simple =
            self.selection.is_exact() && (below <= FRONTIER_DEPTH || !needs_all_children);
        if below == 0 || is_simple { Way::Unranked } else { Way::Ranked }
    }

    /// Searches a turn near the depth limit without the table, and in the game's own order.
    #[inline(always)]
    fn search_unordered<I: Iterator<Item = ChildHandle<G, H>>>(
        &mut self,
        OpenTurn { node, mover, window, depth, .. }: OpenTurn<G>,
        handles: impl FnOnce() -> I,
        below: u32,
    ) -> OrHalt<G> {
        if below == 0 {
            return self.fold_unordered(node, handles(), mover, window, Self::value_at_horizon);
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

    /// Whether the children of `node` are likely to cost no more than an estimate.
    #[inline(always)]
    fn is_quiet(&self, node: &G) -> bool {
        !self.findings.has_tried_noisy_move && H::Naming::noisy(node).next().is_none()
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
