//! The depth limit: an estimate, once the position is quiet.

use super::game::Game;
use super::horizon::{ChildHandle, Horizon};
use super::naming::Naming;
use super::worker::{OrHalt, Worker};
use crate::search::fold::fold;
use crate::search::{Node, Score, Side, Window};

/// Threats may answer threats for ever, so at most this many are answered in one line past the
/// depth limit.
pub(super) const MAX_THREATS: u32 = 4;

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// What `node` is worth to `side` at or past the depth limit. `MAY_RECALL` says whether its
    /// estimate may come from the [`EstimateCache`](super::estimates::EstimateCache).
    #[inline(always)]
    pub fn value_at_horizon<const MAY_RECALL: bool>(
        &mut self,
        node: &G,
        side: Side,
        window: Window<G::Value>,
    ) -> OrHalt<G> {
        self.unless_repeated(
            node,
            side,
            #[inline(always)]
            |worker| worker.enter_at_horizon::<MAY_RECALL>(node, side, window),
        )
    }

    /// As [`Self::value_at_horizon`], for a node that is no repetition.
    #[inline(always)]
    fn enter_at_horizon<const MAY_RECALL: bool>(
        &mut self,
        node: &G,
        side: Side,
        window: Window<G::Value>,
    ) -> OrHalt<G> {
        self.tick()?;
        self.monitor.counts.leaves += 1;
        let mover = match node.node()? {
            Node::Leaf(value) => {
                self.uses_estimate = false;
                self.note_leaf(&value);
                return Ok(side.view(value));
            }
            Node::Turn(mover, _) => Some(mover),
            Node::Chance(_) => None,
        };
        self.path.has_reached_limit |= node.repetition().is_some();
        if mover.is_some() && node.is_threatened() && self.threats < MAX_THREATS {
            return self.evade_threat(node, side, window);
        }
        let estimate = if MAY_RECALL { self.estimate(node)? } else { H::estimate(node)? };
        let estimate = side.view(estimate);
        let value = match mover {
            Some(mover) if mover == side => self.quiesce(node, mover, estimate, window)?,
            Some(mover) => self.quiesce(node, mover, estimate.negate(), window.negate())?.negate(),
            None => estimate,
        };
        self.uses_estimate = true;
        Ok(value)
    }

    /// The mover stands pat on the estimate, or makes a noisy move.
    #[inline(always)]
    fn quiesce(
        &mut self,
        node: &G,
        mover: Side,
        estimate: G::Value,
        window: Window<G::Value>,
    ) -> OrHalt<G> {
        let noisy = (estimate < window.beta).then(|| H::Naming::noisy(node));
        let Some(mut noisy) = noisy.filter(|noisy| noisy.size_hint().1 != Some(0)) else {
            return Ok(estimate);
        };
        let best = self.fold_past_horizon(node, &mut noisy, mover, window.raise(&estimate))?;
        Ok(estimate.max(best))
    }

    /// A threatened mover may not stand pat on the estimate, and so tries every move.
    #[inline(never)]
    fn evade_threat(&mut self, node: &G, side: Side, window: Window<G::Value>) -> OrHalt<G> {
        let Node::Turn(mover, children) = node.node()? else {
            return Ok(side.view(H::estimate(node)?));
        };
        let window = if mover == side { window } else { window.negate() };
        self.threats += 1;
        let value =
            self.fold_past_horizon(node, &mut H::Naming::handles(node, children), mover, window);
        self.threats -= 1;
        self.uses_estimate = true;
        Ok(if mover == side { value? } else { value?.negate() })
    }

    /// The fold over moves that lie past the depth limit.
    #[inline]
    fn fold_past_horizon(
        &mut self,
        node: &G,
        handles: &mut impl Iterator<Item = ChildHandle<G, H>>,
        mover: Side,
        window: Window<G::Value>,
    ) -> OrHalt<G> {
        let children = handles.map(|handle| H::Naming::build(node, handle));
        self.descend()?;
        let best = fold(children, window, self, |_, child, window, worker| {
            worker.findings.has_tried_noisy_move = true;
            worker.value_at_horizon::<true>(child, mover, window.clone())
        });
        self.ply -= 1;
        Ok(best?.value)
    }
}
