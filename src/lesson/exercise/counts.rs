//! The numbers of cutoffs, or of unread leaves, that a uniform tree can have.
//!
//! Between any two values there is room for more, so what a node can do does not depend on the
//! values of its bounds, only on which of them have been set.

use itertools::iproduct;
use num_bigint::BigUint;
use std::collections::HashMap;

/// Where one of a node's bounds was set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BoundOrigin {
    Unset,
    /// Set by the parent.
    Near,
    /// Set further up, so that a cutoff by it is a deep one.
    Far,
}

/// Where a node's value lies against its window, as its mover sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WindowResult {
    Low,
    Exact,
    High,
}

impl WindowResult {
    /// The same result as the other side sees it.
    pub fn flipped(self) -> WindowResult {
        match self {
            WindowResult::Low => WindowResult::High,
            WindowResult::Exact => WindowResult::Exact,
            WindowResult::High => WindowResult::Low,
        }
    }
}

/// A node part of the way through its children, and how it is to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeTask {
    pub plies: u32,
    /// The children that are still to come.
    pub children: usize,
    /// The mover's own bound, as the next child will find it.
    pub own: BoundOrigin,
    /// The opponent's bound, by which this node is cut off.
    pub opponent: BoundOrigin,
    pub outcome: WindowResult,
}

/// What one child does, and what is left after it.
#[derive(Clone, Copy)]
pub struct ChildStep {
    pub child: NodeTask,
    /// `None` if the child ends its parent's search.
    pub rest: Option<NodeTask>,
    /// The bound by which the parent then skips children, if it does.
    pub cut: Option<BoundOrigin>,
    /// How much that cutoff adds to the count, in the table's [`Measure`].
    pub weight: usize,
}

/// What a table counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Cutoffs,
    UnreadLeaves,
}

/// A set of counts. Bit n stands for the count n.
#[derive(Clone, Default)]
pub struct CountSet {
    any: BigUint,
    /// Those that can be had with a deep cutoff among them.
    deep: BigUint,
}

/// A count in the table's measure, and whether one of the cutoffs must be deep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    pub count: u64,
    pub is_deep: bool,
}

impl CountSet {
    /// No cutoff, or the one by this bound.
    pub fn of(cut: Option<BoundOrigin>, weight: usize) -> CountSet {
        let any = BigUint::from(1_u8) << cut.map_or(0, |_| weight);
        CountSet {
            deep: if cut == Some(BoundOrigin::Far) { any.clone() } else { BigUint::ZERO },
            any,
        }
    }

    pub fn allows(&self, quota: Quota) -> bool {
        let counts = if quota.is_deep { &self.deep } else { &self.any };
        counts.bit(quota.count)
    }

    /// The numbers in the set, from the least.
    pub fn all(&self, is_deep: bool) -> impl Iterator<Item = u64> {
        (0..self.any.bits()).filter(move |&count| self.allows(Quota { count, is_deep }))
    }

    /// The union of two sets.
    fn or(self, other: CountSet) -> CountSet {
        CountSet { any: self.any | other.any, deep: self.deep | other.deep }
    }

    /// Every sum of a count from this set and one from `other`.
    fn plus(&self, other: &CountSet) -> CountSet {
        let shifted = self.all(false).map(|count| {
            let is_deep = self.deep.bit(count);
            let deep = if is_deep { &other.any } else { &other.deep } << count;
            CountSet { any: &other.any << count, deep }
        });
        shifted.fold(CountSet::default(), CountSet::or)
    }
}

/// The counts of every task in a tree of one shape.
pub struct CountTable {
    branching: usize,
    measure: Measure,
    known: HashMap<NodeTask, CountSet>,
}

impl CountTable {
    pub fn new(branching: usize, depth: u32, measure: Measure) -> CountTable {
        let mut table = CountTable { branching, measure, known: HashMap::new() };
        let origins = [BoundOrigin::Unset, BoundOrigin::Near, BoundOrigin::Far];
        let outcomes = [WindowResult::Low, WindowResult::Exact, WindowResult::High];
        for (plies, children, own, opponent, outcome) in
            iproduct!(1..=depth, 1..=branching, origins, origins, outcomes)
        {
            let task = NodeTask { plies, children, own, opponent, outcome };
            let each =
                table.steps(task).map(|step| table.counts(step.child).plus(&table.after(step)));
            let counts = each.fold(CountSet::default(), CountSet::or);
            table.known.insert(task, counts);
        }
        table
    }

    /// The search of a whole tree in the full window.
    pub fn root(&self, plies: u32) -> NodeTask {
        NodeTask {
            plies,
            children: self.branching,
            own: BoundOrigin::Unset,
            opponent: BoundOrigin::Unset,
            outcome: WindowResult::Exact,
        }
    }

    /// The counts with which `task` can be carried out.
    pub fn counts(&self, task: NodeTask) -> CountSet {
        match (task.outcome, task.own, task.opponent) {
            // No finite value lies beyond a bound that is not set.
            (WindowResult::Low, BoundOrigin::Unset, _)
            | (WindowResult::High, _, BoundOrigin::Unset) => CountSet::default(),
            _ if task.plies == 0 => CountSet::of(None, 0),
            _ => self.known.get(&task).cloned().unwrap_or_default(),
        }
    }

    /// The counts of all that follows the child of `step`.
    pub fn after(&self, step: ChildStep) -> CountSet {
        step.rest.map_or_else(|| CountSet::of(step.cut, step.weight), |rest| self.counts(rest))
    }

    /// What the next child of `task` can do. Once a child has raised the mover's bound, a node
    /// that is to end within its window needs no more than low values from the others.
    pub fn steps(&self, task: NodeTask) -> impl Iterator<Item = ChildStep> + use<> {
        use WindowResult::{Exact, High, Low};
        // Each pair is what the child gives, and how the rest of the node must then end.
        let steps: &[(WindowResult, Option<WindowResult>)] = match (task.outcome, task.children) {
            (Low, 1) => &[(Low, None)],
            (Exact, 1) => &[(Exact, None)],
            (High, 1) => &[(High, None)],
            (Low, _) => &[(Low, Some(Low))],
            (Exact, _) => &[(Low, Some(Exact)), (Exact, Some(Exact)), (Exact, Some(Low))],
            (High, _) => &[(Low, Some(High)), (Exact, Some(High)), (High, None)],
        };
        let child = NodeTask {
            plies: task.plies - 1,
            children: self.branching,
            own: if task.opponent == BoundOrigin::Unset {
                BoundOrigin::Unset
            } else {
                BoundOrigin::Far
            },
            opponent: task.own,
            outcome: Exact,
        };
        let weight = match self.measure {
            Measure::Cutoffs => 1,
            Measure::UnreadLeaves => (task.children - 1) * self.branching.pow(task.plies - 1),
        };
        steps.iter().map(move |&(gives, then)| {
            let own = if gives == Exact { BoundOrigin::Near } else { task.own };
            let rest =
                then.map(|outcome| NodeTask { children: task.children - 1, own, outcome, ..task });
            let cut = (gives == High && task.children > 1).then_some(task.opponent);
            ChildStep { child: NodeTask { outcome: gives.flipped(), ..child }, rest, cut, weight }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(branching: usize, depth: u32, measure: Measure, is_deep: bool) -> Vec<u64> {
        let table = CountTable::new(branching, depth, measure);
        table.counts(table.root(depth)).all(is_deep).collect()
    }

    #[test]
    fn the_most_unread_leaves_are_those_outside_the_minimal_tree() {
        assert_eq!(counts(2, 4, Measure::UnreadLeaves, false), (0..=16 - 7).collect::<Vec<_>>());
        assert_eq!(counts(3, 2, Measure::Cutoffs, false), [0, 1, 2]);
    }

    #[test]
    fn a_deep_cutoff_needs_four_plies() {
        assert!(counts(2, 3, Measure::Cutoffs, true).is_empty());
        assert_eq!(counts(2, 4, Measure::Cutoffs, true)[0], 1);
    }
}
