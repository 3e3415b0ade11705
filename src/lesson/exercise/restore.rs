//! An exercise of an earlier run, made again from its tree.

use super::plan::MAX_LEAVES;
use super::{Course, Exercise};
use crate::base::Fault;
use crate::report::{Algorithm, Report};
use crate::search::Side;
use crate::tree::{GameTree, Turn};

impl Exercise {
    /// The exercise that `search` is the answer to. Fails if the tree is too large for one.
    pub fn restore(number: usize, seed: u64, search: &Report) -> Result<Exercise, Fault> {
        let tree = &search.tree;
        let min_is_first = tree.turn()? == Some(Turn::Side(Side::Min));
        let course = Course {
            cut: search.options.cut,
            from_right: search.options.from_right,
            root: if min_is_first { Side::Min } else { Side::Max },
            has_chance: search.algorithm.is_some_and(|it| it.name == Algorithm::STAR1.name),
        };
        let branching = (0..=MAX_LEAVES).take_while(|&index| tree.child(index).is_ok()).count();
        let depth = depth_on_the_left(tree);
        if branching < 2 || branching.saturating_pow(depth) > MAX_LEAVES {
            return Err(Fault::new("the tree is not that of an exercise"));
        }
        let leaves = super::lettered_leaves(branching, depth);
        Exercise::new(number, seed, course, leaves, course.search(tree)?)
    }
}

/// The plies down the first children. The count stops once it is too high for an exercise.
fn depth_on_the_left(tree: &GameTree) -> u32 {
    let mut node = tree.clone();
    let mut depth = 0;
    while depth <= MAX_LEAVES.ilog2()
        && let Ok(child) = node.child(0)
    {
        node = child;
        depth += 1;
    }
    depth
}
