//! The depth limit: an estimate, once the position is quiet.

use super::game::Game;
use super::horizon::{Horizon, Seed};
use super::moves::Naming;

use super::worker::{OrHalt, Worker};
use crate::search::fold::fold;
use crate::search::{Node, Score, Side, Window};

/// Threats may answer threats for ever, so a line past the depth limit heeds only so many.
const MOST_THREATS: u32 = 4;

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// What `node` is worth to `side` at or past the depth limit.
    #[inline(always)]
    pub fn horizon(&mut self, node: &G, side: Side, window: Window<G::Value>) -> OrHalt<G> {
        self.unless_repeated(
            node,
            side,
            #[inline(always)]
            |worker| worker.beyond(node, side, window),
        )
    }

    /// The same, where it is no repetition.
    #[inline(always)]
    fn beyond(&mut self, node: &G, side: Side, window: Window<G::Value>) -> OrHalt<G> {
        self.tick()?;
        self.monitor.counts.leaves += 1;
        let mover = match node.node()? {
            Node::Leaf(value) => {
                self.guessed = false;
                return Ok(side.view(value));
            }
            Node::Turn(mover, _) => Some(mover),
            Node::Chance(_) => None,
        };
        if mover.is_some() && node.is_threatened() && self.threats < MOST_THREATS {
            return self.escape(node, side, window);
        }
        let estimate = side.view(H::estimate(node)?);
        let value = match mover {
            Some(mover) if mover == side => self.quiesce(node, mover, estimate, window)?,
            Some(mover) => self.quiesce(node, mover, estimate.negate(), window.negate())?.negate(),
            None => estimate,
        };
        self.guessed = true;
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
        let best = self.best_beyond(node, &mut noisy, mover, window.raise(&estimate))?;
        Ok(estimate.max(best))
    }

    /// The mover may not stand pat, and so tries every move.
    #[inline(never)]
    fn escape(&mut self, node: &G, side: Side, window: Window<G::Value>) -> OrHalt<G> {
        let Node::Turn(mover, children) = node.node()? else {
            return Ok(side.view(H::estimate(node)?));
        };
        let window = if mover == side { window } else { window.negate() };
        self.threats += 1;
        let value = self.best_beyond(node, &mut H::Naming::seeds(node, children), mover, window);
        (self.threats, self.guessed) = (self.threats - 1, true);
        Ok(if mover == side { value? } else { value?.negate() })
    }

    #[inline]
    fn best_beyond(
        &mut self,
        node: &G,
        seeds: &mut impl Iterator<Item = Seed<G, H>>,
        mover: Side,
        window: Window<G::Value>,
    ) -> OrHalt<G> {
        let children = seeds.map(|seed| H::Naming::build(node, seed));
        self.descend()?;
        let best = fold(children, window, self, |_, child, window, worker| {
            worker.has_noise = true;
            worker.horizon(child, mover, window.clone())
        });
        self.ply -= 1;
        Ok(best?.value)
    }
}
