//! Choosing leaves that give a search just the cutoffs that are asked for.

use super::counts::{Outcome, Quota, Table, Task, Way};
use crate::search::Side;
use crate::search::random::{draw, pick};
use itertools::{Itertools, iproduct};
use std::collections::HashSet;

/// The values of an exercise run from 1 to this, unless it needs more.
pub const VALUES: usize = 20;

/// Where ties are asked for, one leaf in so many equals the bound that it would pass.
const TIED: usize = 4;

/// A value that is known by its place among the others. It gets its number at the end.
type Level = usize;

/// The bounds that have been set: α, then β.
type Bounds = [Option<Level>; 2];

pub struct Builder<'a> {
    table: &'a Table,
    branching: usize,
    wants_ties: bool,
    seed: u64,
    drawn: u64,
    /// From the lowest to the highest.
    levels: Vec<Level>,
    leaves: Vec<Level>,
    used: HashSet<Level>,
}

impl<'a> Builder<'a> {
    pub fn new(table: &'a Table, branching: usize, wants_ties: bool, seed: u64) -> Builder<'a> {
        let (levels, leaves, used) = ((0..VALUES).collect(), Vec::new(), HashSet::new());
        Builder { table, branching, wants_ties, seed, drawn: 0, levels, leaves, used }
    }

    /// The leaves of a tree, from the left. `None` if the table does not allow `quota`.
    pub fn build(mut self, root: Task, quota: Quota) -> Option<Vec<usize>> {
        self.node(root, quota, Side::Max, [None, None])?;
        let mut spare = self.levels.len() - VALUES;
        self.levels.retain(|level| {
            let is_dropped = spare > 0 && !self.used.contains(level);
            spare -= usize::from(is_dropped);
            !is_dropped
        });
        Some(self.leaves.iter().map(|&leaf| self.rank(leaf) + 1).collect())
    }

    fn below(&mut self, count: usize) -> usize {
        self.drawn += 1;
        pick(draw(self.seed, self.drawn), count)
    }

    fn one_of<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    fn rank(&self, level: Level) -> usize {
        self.levels.iter().position(|other| *other == level).unwrap_or(0)
    }

    /// Makes the leaves of a node, and gives the bounds that it ends with. The mover's own is the
    /// node's value if that lies within the window.
    fn node(
        &mut self,
        task: Task,
        quota: Quota,
        mover: Side,
        mut bounds: Bounds,
    ) -> Option<Bounds> {
        let (own, other) = if mover == Side::Max { (0, 1) } else { (1, 0) };
        if task.plies == 0 {
            let for_max = if mover == Side::Max { task.outcome } else { task.outcome.flipped() };
            bounds[own] = Some(self.leaf(for_max, bounds));
            return Some(bounds);
        }
        let (mut task, mut quota) = (task, quota);
        loop {
            let (way, first, rest) = self.choose(task, quota)?;
            let ended = self.node(way.child, first, !mover, bounds)?;
            if way.child.outcome == Outcome::Exact {
                bounds[own] = ended[other];
            }
            let Some(next) = way.rest else { break };
            (task, quota) = (next, rest);
        }
        for _ in 0..(task.children - 1) * self.branching.pow(task.plies - 1) {
            self.leaf(Outcome::Exact, [None, None]);
        }
        Some(bounds)
    }

    /// What the next child does, its share of `quota`, and the share of what follows it.
    fn choose(&mut self, task: Task, quota: Quota) -> Option<(Way, Quota, Quota)> {
        let depths: &[_] =
            if quota.is_deep { &[(true, false), (false, true)] } else { &[(false, false)] };
        let choices = self.table.ways(task).flat_map(|way| {
            let (first, rest) = (self.table.counts(way.child), self.table.after(way));
            let shares = iproduct!(0..=quota.count, depths).map(move |(count, &(here, later))| {
                let left = Quota { count: quota.count - count, is_deep: later };
                (way, Quota { count, is_deep: here }, left)
            });
            shares.filter(move |&(_, here, later)| first.allows(here) && rest.allows(later))
        });
        let choices: Vec<_> = choices.collect();
        self.one_of(&choices)
    }

    /// Adds a leaf below α, between the bounds, or above β.
    fn leaf(&mut self, for_max: Outcome, [alpha, beta]: Bounds) -> Level {
        let ([low, high], tie) = match for_max {
            Outcome::Low => ([None, alpha], alpha),
            Outcome::Exact => ([alpha, beta], None),
            Outcome::High => ([beta, None], beta),
        };
        let level = match tie {
            Some(bound) if self.wants_ties && self.below(TIED) == 0 => bound,
            _ => self.between(low, high),
        };
        self.leaves.push(level);
        self.used.insert(level);
        level
    }

    /// A value strictly between two others. It is one that no leaf has yet, while there are few.
    fn between(&mut self, low: Option<Level>, high: Option<Level>) -> Level {
        let start = low.map_or(0, |low| self.rank(low) + 1);
        let end = high.map_or(self.levels.len(), |high| self.rank(high));
        let is_free = |level: &Level| self.used.len() >= VALUES || !self.used.contains(level);
        let free = self.levels[start..end].iter().copied().filter(is_free).collect_vec();
        self.one_of(&free).unwrap_or_else(|| {
            let (rank, new) = (start + self.below(end - start + 1), self.levels.len());
            self.levels.insert(rank, new);
            new
        })
    }
}
