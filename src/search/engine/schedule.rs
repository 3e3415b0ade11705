//! Which depth iterative deepening searches next.
//!
//! One stride at a time is cheap while each pass costs a multiple of the last. On a long, thin tree
//! it does not, and the total would be quadratic. So past [`LAST_UNSKIPPED_DEPTH`] the step doubles
//! after each pass. A long step is only a trial. If it doubles the work or ends the search, it is
//! dropped and the step is halved, so the search still ends on the first depth that proves the
//! value.

/// Up to this depth, no stride is skipped.
const LAST_UNSKIPPED_DEPTH: u32 = 128;

pub(super) struct Schedule {
    stride: u32,
    deepest: u32,
    /// The last depth that was finished.
    finished: u32,
    /// The nodes that it took.
    finished_nodes: u64,
    /// How much deeper the next pass goes.
    step: u32,
}

impl Schedule {
    /// The first step may be short, so that the last ends on `deepest`.
    pub fn new(deepest: u32, stride: u32) -> Self {
        Schedule {
            stride,
            deepest,
            finished: 0,
            finished_nodes: 0,
            step: deepest.saturating_sub(1) % stride + 1,
        }
    }

    pub fn stride(&self) -> u32 {
        self.stride
    }

    /// The depth to search next, if any is left.
    pub fn depth(&self) -> Option<u32> {
        self.finished.checked_add(self.step).filter(|&depth| depth <= self.deepest)
    }

    /// The most nodes that the next pass may take, if it is a trial.
    pub fn trial_nodes(&self) -> Option<u64> {
        (self.step > self.stride).then(|| 2 * self.finished_nodes)
    }

    /// Whether depths may be skipped. Passes are then compared by their work, so each must be one
    /// search in the full window.
    pub fn may_skip(&self) -> bool {
        self.finished >= LAST_UNSKIPPED_DEPTH
    }

    /// Goes on from a pass that took so many nodes.
    pub fn advance(&mut self, nodes: u64) {
        let depth = self.finished + self.step;
        self.finished = depth;
        self.finished_nodes = nodes;
        self.set_step(if depth < LAST_UNSKIPPED_DEPTH { 0 } else { self.step.saturating_mul(2) });
    }

    /// Whether the next pass leaves out a depth.
    pub fn is_skipping(&self) -> bool {
        self.step > 1
    }

    /// Drops a pass, and goes on one ply at a time.
    pub fn take_single_steps(&mut self) {
        self.stride = 1;
        self.step = 1;
    }

    /// Drops a trial.
    pub fn retreat(&mut self) {
        self.set_step(self.step / 2);
    }

    fn set_step(&mut self, plies: u32) {
        let strides = plies.min(self.deepest - self.finished) / self.stride;
        self.step = strides.max(1) * self.stride;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn depths(mut schedule: Schedule) -> Vec<u32> {
        let mut depths = Vec::new();
        while let Some(depth) = schedule.depth() {
            depths.push(depth);
            schedule.advance(1);
        }
        depths
    }

    #[test]
    fn the_first_stride_is_short_so_that_the_last_ends_on_the_deepest_depth() {
        assert_eq!(depths(Schedule::new(8, 3)), [2, 5, 8]);
    }

    #[test]
    fn the_step_doubles_past_128_plies() {
        assert_eq!(depths(Schedule::new(150, 1))[126..], [127, 128, 130, 134, 142, 150]);
    }
}
