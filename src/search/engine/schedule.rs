//! Which depth iterative deepening searches next.
//!
//! One stride at a time is cheap while each pass costs a multiple of the last. On a long, thin tree
//! it does not, and the total would be quadratic. So past [`EVERY_DEPTH`] the step doubles after
//! each pass. A long step is only a trial. If it doubles the work or ends the search, it is dropped
//! and the step is halved, so the search still ends on the first depth that proves the value.

/// Up to this depth, no stride is skipped.
const EVERY_DEPTH: u32 = 128;

pub(super) struct Schedule {
    stride: u32,
    deepest: u32,
    /// The last depth that was finished, and its nodes.
    finished: (u32, u64),
    step: u32,
}

impl Schedule {
    /// The first step may be short, so that the last ends on `deepest`.
    pub fn new(deepest: u32, stride: u32) -> Self {
        Schedule { stride, deepest, finished: (0, 0), step: deepest.saturating_sub(1) % stride + 1 }
    }

    /// The depth to search next, if any is left.
    pub fn depth(&self) -> Option<u32> {
        self.finished.0.checked_add(self.step).filter(|&depth| depth <= self.deepest)
    }

    /// The most nodes that the next pass may take, if it is a trial.
    pub fn trial_nodes(&self) -> Option<u64> {
        (self.step > self.stride).then(|| 2 * self.finished.1)
    }

    /// Whether depths may be skipped. Passes are then compared by their work, so each must be one
    /// search in the full window.
    pub fn may_skip(&self) -> bool {
        self.finished.0 >= EVERY_DEPTH
    }

    /// Goes on from a pass that took so many nodes.
    pub fn advance(&mut self, nodes: u64) {
        let depth = self.finished.0 + self.step;
        self.finished = (depth, nodes);
        self.set_step(if depth < EVERY_DEPTH { 0 } else { self.step.saturating_mul(2) });
    }

    /// Drops a trial.
    pub fn retreat(&mut self) {
        self.set_step(self.step / 2);
    }

    fn set_step(&mut self, plies: u32) {
        let strides = plies.min(self.deepest - self.finished.0) / self.stride;
        self.step = strides.max(1) * self.stride;
    }
}
