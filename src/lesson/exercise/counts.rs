//! The numbers of cutoffs, or of unread leaves, that a uniform tree can have.
//!
//! Between any two values there is room for more, so what a node can do does not depend on the
//! values of its bounds, only on which of them have been set.

use itertools::iproduct;
use num_bigint::BigUint;
use std::collections::HashMap;

/// A bound that a node runs up against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bar {
    Unset,
    /// Set by the parent.
    Near,
    /// Set further up, so that a cutoff by it is a deep one.
    Far,
}

/// Where a node's value lies against its window, as its mover sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Low,
    Exact,
    High,
}

impl Outcome {
    /// The same outcome as the other side sees it.
    pub fn flipped(self) -> Outcome {
        match self {
            Outcome::Low => Outcome::High,
            Outcome::Exact => Outcome::Exact,
            Outcome::High => Outcome::Low,
        }
    }
}

/// A node part of the way through its children, and how it is to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Task {
    pub plies: u32,
    /// The children that are still to come.
    pub children: usize,
    /// The mover's own bound, as the next child will find it.
    pub own: Bar,
    pub against: Bar,
    pub outcome: Outcome,
}

/// What one child does, and what is left after it.
#[derive(Clone, Copy)]
pub struct Way {
    pub child: Task,
    /// `None` if the child ends its parent's search.
    pub rest: Option<Task>,
    /// The bound by which the parent then skips children, if it does.
    pub cut: Option<Bar>,
    /// What that cutoff counts for.
    pub weight: usize,
}

/// What a table counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Cutoffs,
    UnreadLeaves,
}

/// A set of counts, a bit for each.
#[derive(Clone, Default)]
pub struct Counts {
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

impl Counts {
    /// No cutoff, or the one by this bound.
    pub fn of(cut: Option<Bar>, weight: usize) -> Counts {
        let any = BigUint::from(1_u8) << cut.map_or(0, |_| weight);
        Counts { deep: if cut == Some(Bar::Far) { any.clone() } else { BigUint::ZERO }, any }
    }

    pub fn allows(&self, quota: Quota) -> bool {
        if quota.is_deep { &self.deep } else { &self.any }.bit(quota.count)
    }

    /// The numbers in the set, from the least.
    pub fn all(&self, is_deep: bool) -> impl Iterator<Item = u64> {
        (0..self.any.bits()).filter(move |&count| self.allows(Quota { count, is_deep }))
    }

    fn or(self, other: Counts) -> Counts {
        Counts { any: self.any | other.any, deep: self.deep | other.deep }
    }

    fn plus(&self, other: &Counts) -> Counts {
        let shifted = self.all(false).map(|count| {
            let is_deep = self.deep.bit(count);
            let deep = if is_deep { &other.any } else { &other.deep } << count;
            Counts { any: &other.any << count, deep }
        });
        shifted.fold(Counts::default(), Counts::or)
    }
}

/// The counts of every task in a tree of one shape.
pub struct Table {
    branching: usize,
    measure: Measure,
    known: HashMap<Task, Counts>,
}

impl Table {
    pub fn new(branching: usize, depth: u32, measure: Measure) -> Table {
        let mut table = Table { branching, measure, known: HashMap::new() };
        let bars = [Bar::Unset, Bar::Near, Bar::Far];
        let outcomes = [Outcome::Low, Outcome::Exact, Outcome::High];
        for (plies, children, own, against, outcome) in
            iproduct!(1..=depth, 1..=branching, bars, bars, outcomes)
        {
            let task = Task { plies, children, own, against, outcome };
            let each = table.ways(task).map(|way| table.counts(way.child).plus(&table.after(way)));
            let counts = each.fold(Counts::default(), Counts::or);
            table.known.insert(task, counts);
        }
        table
    }

    /// The search of a whole tree in the full window.
    pub fn root(&self, plies: u32) -> Task {
        let (own, against, outcome) = (Bar::Unset, Bar::Unset, Outcome::Exact);
        Task { plies, children: self.branching, own, against, outcome }
    }

    pub fn counts(&self, task: Task) -> Counts {
        match (task.outcome, task.own, task.against) {
            // No finite value lies beyond a bound that is not set.
            (Outcome::Low, Bar::Unset, _) | (Outcome::High, _, Bar::Unset) => Counts::default(),
            _ if task.plies == 0 => Counts::of(None, 0),
            _ => self.known.get(&task).cloned().unwrap_or_default(),
        }
    }

    /// The counts of all that follows the child of `way`.
    pub fn after(&self, way: Way) -> Counts {
        way.rest.map_or_else(|| Counts::of(way.cut, way.weight), |rest| self.counts(rest))
    }

    /// What the next child of `task` can do. Once a child has raised the mover's bound, a node
    /// that is to end within its window needs no more than low values from the others.
    pub fn ways(&self, task: Task) -> impl Iterator<Item = Way> + use<> {
        use Outcome::{Exact, High, Low};
        let steps: &[(Outcome, Option<Outcome>)] = match (task.outcome, task.children) {
            (Low, 1) => &[(Low, None)],
            (Exact, 1) => &[(Exact, None)],
            (High, 1) => &[(High, None)],
            (Low, _) => &[(Low, Some(Low))],
            (Exact, _) => &[(Low, Some(Exact)), (Exact, Some(Exact)), (Exact, Some(Low))],
            (High, _) => &[(Low, Some(High)), (Exact, Some(High)), (High, None)],
        };
        let child = Task {
            plies: task.plies - 1,
            children: self.branching,
            own: if task.against == Bar::Unset { Bar::Unset } else { Bar::Far },
            against: task.own,
            outcome: Exact,
        };
        let weight = match self.measure {
            Measure::Cutoffs => 1,
            Measure::UnreadLeaves => (task.children - 1) * self.branching.pow(task.plies - 1),
        };
        steps.iter().map(move |&(gives, then)| {
            let own = if gives == Exact { Bar::Near } else { task.own };
            let rest =
                then.map(|outcome| Task { children: task.children - 1, own, outcome, ..task });
            let cut = (gives == High && task.children > 1).then_some(task.against);
            Way { child: Task { outcome: gives.flipped(), ..child }, rest, cut, weight }
        })
    }
}
