//! What one search finds out about its game. All of its workers need to know it.

use super::chance::ChanceFindings;
use super::order::FallbackId;

#[derive(Clone, Copy)]
pub(super) struct Findings {
    pub fallback_id: FallbackId,
    /// Whether any move has been tried past the depth limit. If so, a child at the limit may cost
    /// far more than an estimate, and is worth ordering.
    pub has_tried_noisy_move: bool,
    /// The least distance from zero of any leaf but a draw.
    pub least_leaf: u32,
    pub has_met_chance: bool,
    pub chance: ChanceFindings,
}

impl Findings {
    /// At the start of a search, only the table may know of noisy moves.
    pub fn new(has_tried_noisy_move: bool) -> Self {
        Findings {
            fallback_id: FallbackId::Place,
            has_tried_noisy_move,
            least_leaf: u32::MAX,
            has_met_chance: false,
            chance: ChanceFindings::default(),
        }
    }

    /// Takes in what a helper has found, since its entries in the table rest on that. A helper
    /// stops at anything that would change [`Self::chance`], so no entry rests on such a change.
    pub fn absorb(&mut self, helper: Findings) {
        self.has_tried_noisy_move |= helper.has_tried_noisy_move;
        self.least_leaf = self.least_leaf.min(helper.least_leaf);
        self.has_met_chance |= helper.has_met_chance;
    }
}
