//! What is asked of a run of exercises.

use super::Course;
use crate::base::Fault;

/// The most leaves of an exercise.
pub const MAX_LEAVES: usize = 1024;

/// Where no depth is asked for, an exercise is as deep as it can be with at most this many leaves.
const USUAL_LEAVES: usize = 27;

/// The plies that a deep cutoff needs.
const DEEP_CUTOFF_PLIES: u32 = 4;

/// A move, chance and a reply: more is too much arithmetic for a usual exercise.
const USUAL_PLIES_WITH_CHANCE: u32 = 3;

/// What every tree of a run must be like.
#[derive(Clone, Copy)]
pub struct Wishes {
    /// Two or more.
    pub branching: usize,
    pub depth: Option<u32>,
    pub cutoffs: Option<u64>,
    /// There is a cutoff that a search misses if it hands bounds down one ply only.
    pub is_deep: bool,
    /// Somewhere α = β with children left. Otherwise both rules for ties agree.
    pub has_tie: bool,
}

/// Every exercise has as many leaves to read as the others, and their answers differ as far as they
/// can.
#[derive(Clone, Copy)]
pub struct Fairness {
    pub leaves: Option<u64>,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub wishes: Wishes,
    pub course: Course,
    pub fairness: Option<Fairness>,
}

impl From<Wishes> for Plan {
    fn from(wishes: Wishes) -> Plan {
        Plan { wishes, course: Course::default(), fairness: None }
    }
}

impl Plan {
    pub(super) fn depth(&self) -> u32 {
        let Wishes { branching, depth, is_deep, .. } = self.wishes;
        let usual = USUAL_LEAVES.ilog(branching).max(if is_deep { DEEP_CUTOFF_PLIES } else { 2 });
        depth.unwrap_or(if self.course.has_chance {
            usual.min(USUAL_PLIES_WITH_CHANCE)
        } else {
            usual
        })
    }

    /// The leaves of each tree, read or not.
    pub(super) fn size(&self) -> usize {
        self.wishes.branching.saturating_pow(self.depth())
    }

    pub(super) fn shape(&self) -> String {
        format!("branching {} and depth {}", self.wishes.branching, self.depth())
    }

    /// Refuses a shape that is too large, or too shallow for what it must hold.
    pub(super) fn check(&self) -> Result<(), Fault> {
        let depth = self.depth();
        if self.size() > MAX_LEAVES {
            let message = format!("a tree of {} passes the limit of 1,024 leaves", self.shape());
            return Err(Fault::new(message).hint("lower --branching or --depth"));
        }
        if self.wishes.is_deep && depth < DEEP_CUTOFF_PLIES {
            return Err(too_shallow("a deep cutoff", depth).hint(
                "a bound must come from three plies above the cutoff: use --depth 4 or more",
            ));
        }
        if self.wishes.has_tie && depth < 2 {
            return Err(too_shallow("a cutoff on a tie", depth).hint("use --depth 2 or more"));
        }
        if self.course.has_chance && depth < 2 {
            return Err(too_shallow("a chance node", depth).hint("use --depth 2 or more"));
        }
        Ok(())
    }
}

fn too_shallow(what: &str, depth: u32) -> Fault {
    Fault::new(format!("{what} is impossible at depth {depth}"))
}
