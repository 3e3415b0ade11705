//! The latest estimates, by position. Where moves can be played in another order, many positions
//! at the depth limit come more than once.

use super::game::{Compact, Game};
use super::horizon::Horizon;
use super::table::KeyHash;
use super::worker::Worker;
use crate::search::random::pick;

const FIRST_SLOTS: usize = 1 << 8;
/// More would not stay in the processor's cache.
const MAX_SLOTS: usize = 1 << 16;
const GROWTH: usize = 4;

/// The estimate is `None` in an empty slot.
type EstimateSlot = (KeyHash, Option<i32>);

#[derive(Clone, Default)]
pub(super) struct EstimateCache {
    slots: Vec<EstimateSlot>,
    /// Stores left until it is time to grow.
    stores_left: usize,
}

impl EstimateCache {
    #[inline]
    fn get(&self, hash: KeyHash) -> Option<i32> {
        let (owner, estimate) = *self.slots.get(pick(hash.0, self.slots.len()))?;
        estimate.filter(|_| owner == hash)
    }

    #[inline]
    fn put(&mut self, hash: KeyHash, estimate: i32) {
        let place = pick(hash.0, self.slots.len());
        if let Some(slot) = self.slots.get_mut(place) {
            *slot = (hash, Some(estimate));
        }
    }

    #[cold]
    fn grow(&mut self, max_bytes: usize) {
        let most = MAX_SLOTS.min(max_bytes / size_of::<EstimateSlot>());
        let wanted = (self.slots.len() * GROWTH).max(FIRST_SLOTS).min(most);
        self.stores_left = if wanted < most { wanted / 2 } else { usize::MAX };
        let old = std::mem::replace(&mut self.slots, vec![(KeyHash(0), None); wanted]);
        for (hash, estimate) in old {
            if let Some(estimate) = estimate {
                self.put(hash, estimate);
            }
        }
    }
}

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// MAX's estimate of `node`.
    #[inline(always)]
    pub fn estimate(&mut self, node: &G) -> Result<G::Value, G::Error> {
        if self.experience.thrift.estimates.pays() {
            self.recall_estimate(node)
        } else {
            H::estimate(node)
        }
    }

    #[inline(never)]
    fn recall_estimate(&mut self, node: &G) -> Result<G::Value, G::Error> {
        let hash = node.key().map(KeyHash::of);
        let known =
            hash.and_then(|hash| self.experience.estimates.get(hash)).and_then(G::Value::from_i32);
        self.experience.thrift.estimates.note(usize::from(known.is_some()));
        if let Some(estimate) = known {
            return Ok(estimate);
        }
        let estimate = H::estimate(node)?;
        if let Some((hash, number)) = hash.zip(estimate.to_i32()) {
            if self.experience.estimates.stores_left == 0 {
                self.experience.estimates.grow(self.table.max_bytes());
            }
            self.experience.estimates.stores_left -= 1;
            self.experience.estimates.put(hash, number);
        }
        Ok(estimate)
    }
}
