//! The moves of the root. A game may give them in another order each time, so they are kept.

use super::game::Game;
use super::horizon::{ChildHandle, Horizon, MoveName};
use super::line::LineMove;
use super::naming::Naming;
use super::order::{FEW_MOVES, FallbackId};
use super::worker::Worker;
use crate::search::Node;
use itertools::Itertools;

/// How often the moves of the root are generated, to see whether their order changes.
const ORDER_SAMPLES: usize = 4;

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// Keeps the moves of `root`, so that each has the same place in every pass.
    pub fn keep_moves(&mut self, root: &G) -> Result<(), G::Error> {
        if !H::Naming::BUILDS_EARLY && matches!(root.node()?, Node::Turn(..)) {
            self.root_moves = Some(H::Naming::moves_to_keep(root));
            if Self::has_only_changing_places(root)? {
                self.findings.fallback_id = FallbackId::KeyChange;
            }
        }
        Ok(())
    }

    /// Whether the moves of `root` have no ids, and do not keep their order either.
    fn has_only_changing_places(root: &G) -> Result<bool, G::Error> {
        let mut orders = Vec::new();
        for _ in 0..ORDER_SAMPLES {
            let Node::Turn(_, children) = root.node()? else { break };
            let first = H::Naming::handles(root, children).take(FEW_MOVES);
            let nameless = first.filter(|handle| H::Naming::id(root, handle).is_none());
            orders.push(nameless.map(|handle| H::Naming::key(root, &handle, true)).collect_vec());
            if orders[0].iter().all(Option::is_none) {
                break;
            }
        }
        Ok(!orders.iter().all_equal())
    }

    /// The handles of the root's moves, in their kept order. `children` are those of `root.node()`.
    pub fn handles_of_root<'r, I: Iterator<Item = G> + 'r>(
        &self,
        root: &'r G,
        children: I,
    ) -> impl Iterator<Item = ChildHandle<G, H>> + use<'r, G, H, I> {
        H::Naming::with_kept(self.root_moves.clone(), H::Naming::handles(root, children))
    }

    /// The move that has the place `index` among those of `root`.
    pub fn move_of_root(
        &self,
        root: &G,
        index: usize,
    ) -> Result<Option<LineMove<MoveName<G, H>>>, G::Error> {
        let Node::Turn(_, children) = root.node()? else { return Ok(None) };
        let handle = self.handles_of_root(root, children).nth(index);
        Ok(handle.map(|handle| LineMove { name: H::Naming::name(&handle, index), index }))
    }
}
