//! Choosing leaves that give a search just the cutoffs that are asked for.
//!
//! The tree is built in the order of its search. At each child, the builder draws one of the steps
//! that the [`CountTable`] says can still lead to the count. A seed gives the same tree in every
//! release, so the order of the draws must not change.

use super::counts::{ChildStep, CountTable, NodeTask, Quota, WindowResult};
use crate::search::Side;
use crate::search::random::{draw, pick};
use itertools::{Itertools, iproduct};
use std::collections::HashSet;

/// The values of an exercise run from 1 to this, unless it needs more.
pub const USUAL_VALUES: usize = 20;

/// Where ties are asked for, one leaf in this many equals the bound that it would pass.
const TIE_ODDS: usize = 4;

/// A value that is known only by its place among the others. It gets its number at the end.
type Level = usize;

/// α and β. A bound that is not set is `None`.
#[derive(Clone, Copy, Default)]
struct LevelWindow {
    alpha: Option<Level>,
    beta: Option<Level>,
}

impl LevelWindow {
    /// The bound that `side` sets.
    fn bound_of(&mut self, side: Side) -> &mut Option<Level> {
        if side == Side::Max { &mut self.alpha } else { &mut self.beta }
    }
}

/// What the next child does, and how the quota is split between it and what follows it.
#[derive(Clone, Copy)]
struct QuotaSplit {
    step: ChildStep,
    for_child: Quota,
    for_rest: Quota,
}

pub struct LeafBuilder<'a> {
    table: &'a CountTable,
    branching: usize,
    wants_ties: bool,
    seed: u64,
    draws: u64,
    /// From the lowest to the highest.
    levels: Vec<Level>,
    leaves: Vec<Level>,
    used: HashSet<Level>,
}

impl<'a> LeafBuilder<'a> {
    pub fn new(table: &'a CountTable, branching: usize, wants_ties: bool, seed: u64) -> Self {
        LeafBuilder {
            table,
            branching,
            wants_ties,
            seed,
            draws: 0,
            levels: (0..USUAL_VALUES).collect(),
            leaves: Vec::new(),
            used: HashSet::new(),
        }
    }

    /// The leaves of a tree, from the left. `None` if the table does not allow `quota`.
    pub fn build(mut self, root: NodeTask, quota: Quota) -> Option<Vec<usize>> {
        self.add_node(root, quota, Side::Max, LevelWindow::default())?;
        self.drop_spare_levels();
        Some(self.leaves.iter().map(|&leaf| self.rank(leaf) + 1).collect())
    }

    /// Drops an unused level for each one that was added, so that the numbers stay small.
    fn drop_spare_levels(&mut self) {
        let mut spare = self.levels.len() - USUAL_VALUES;
        self.levels.retain(|level| {
            let is_dropped = spare > 0 && !self.used.contains(level);
            spare -= usize::from(is_dropped);
            !is_dropped
        });
    }

    fn random_below(&mut self, count: usize) -> usize {
        self.draws += 1;
        pick(draw(self.seed, self.draws), count)
    }

    fn random_item<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.random_below(items.len())).copied()
    }

    fn rank(&self, level: Level) -> usize {
        self.levels.iter().position(|other| *other == level).unwrap_or(0)
    }

    /// Adds the leaves of a node, and gives the window that it ends with. The mover's bound in that
    /// is the node's value, if the value lies within the window.
    fn add_node(
        &mut self,
        mut task: NodeTask,
        mut quota: Quota,
        mover: Side,
        mut window: LevelWindow,
    ) -> Option<LevelWindow> {
        if task.plies == 0 {
            let for_max = if mover == Side::Max { task.outcome } else { task.outcome.flipped() };
            *window.bound_of(mover) = Some(self.add_leaf(for_max, window));
            return Some(window);
        }
        loop {
            let QuotaSplit { step, for_child, for_rest } = self.choose_step(task, quota)?;
            let mut childs_window = self.add_node(step.child, for_child, !mover, window)?;
            if step.child.outcome == WindowResult::Exact {
                *window.bound_of(mover) = *childs_window.bound_of(!mover);
            }
            let Some(rest) = step.rest else { break };
            task = rest;
            quota = for_rest;
        }
        // The leaves of the children that are left are pruned, so they may have any value.
        for _ in 0..(task.children - 1) * self.branching.pow(task.plies - 1) {
            self.add_leaf(WindowResult::Exact, LevelWindow::default());
        }
        Some(window)
    }

    fn choose_step(&mut self, task: NodeTask, quota: Quota) -> Option<QuotaSplit> {
        // A deep cutoff that is asked for lies either under the child or after it.
        let deep_in_child: &[bool] = if quota.is_deep { &[true, false] } else { &[false] };
        let mut splits = Vec::new();
        for step in self.table.steps(task) {
            let of_child = self.table.counts(step.child);
            let of_rest = self.table.after(step);
            for (count, &is_deep) in iproduct!(0..=quota.count, deep_in_child) {
                let for_child = Quota { count, is_deep };
                let for_rest =
                    Quota { count: quota.count - count, is_deep: quota.is_deep && !is_deep };
                if of_child.allows(for_child) && of_rest.allows(for_rest) {
                    splits.push(QuotaSplit { step, for_child, for_rest });
                }
            }
        }
        self.random_item(&splits)
    }

    /// Adds a leaf below α, between the bounds, or above β.
    fn add_leaf(&mut self, for_max: WindowResult, window: LevelWindow) -> Level {
        let LevelWindow { alpha, beta } = window;
        let level = match for_max {
            WindowResult::Low => self.tie_with(alpha).unwrap_or_else(|| self.between(None, alpha)),
            WindowResult::Exact => self.between(alpha, beta),
            WindowResult::High => self.tie_with(beta).unwrap_or_else(|| self.between(beta, None)),
        };
        self.leaves.push(level);
        self.used.insert(level);
        level
    }

    /// Now and then the `bound` itself, if ties are asked for.
    fn tie_with(&mut self, bound: Option<Level>) -> Option<Level> {
        bound.filter(|_| self.wants_ties && self.random_below(TIE_ODDS) == 0)
    }

    /// A level strictly between two others. While few are used, it is one that no leaf has yet.
    fn between(&mut self, low: Option<Level>, high: Option<Level>) -> Level {
        let start = low.map_or(0, |low| self.rank(low) + 1);
        let end = high.map_or(self.levels.len(), |high| self.rank(high));
        let may_repeat = self.used.len() >= USUAL_VALUES;
        let levels = self.levels[start..end].iter().copied();
        let free = levels.filter(|level| may_repeat || !self.used.contains(level)).collect_vec();
        if let Some(level) = self.random_item(&free) {
            return level;
        }
        let rank = start + self.random_below(end - start + 1);
        let new_level = self.levels.len();
        self.levels.insert(rank, new_level);
        new_level
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::Course;
    use crate::lesson::exercise::counts::Measure;

    #[test]
    fn a_real_search_makes_as_many_cutoffs_as_the_quota() {
        let table = CountTable::new(2, 4, Measure::Cutoffs);
        let course = Course::default();
        for (count, seed) in iproduct!(table.counts(table.root(4)).all(false).collect_vec(), 0..5) {
            let quota = Quota { count, is_deep: false };
            let leaves = LeafBuilder::new(&table, 2, false, seed).build(table.root(4), quota);
            let report = course.search(&course.tree(&leaves.unwrap(), 2).unwrap()).unwrap();
            assert_eq!(report.counts.cutoffs, count, "seed {seed}");
        }
    }
}
