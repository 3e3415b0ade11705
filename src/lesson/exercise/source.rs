//! Rows of leaves that are likely to meet a plan.

use super::build::{Builder, VALUES};
use super::counts::{Measure, Quota, Table};
use super::{Course, Plan, Wishes};
use crate::base::Fault;
use crate::search::random::{draw, pick};
use crate::search::{Cut, Side};
use itertools::Itertools;

/// How far a drawn leaf may lie from the level of its move.
const SCATTER: usize = 2;

/// The counts that every search of a run must have.
#[derive(Clone, Copy)]
pub struct Target {
    pub cutoffs: Option<u64>,
    pub leaves: Option<u64>,
}

pub enum Source {
    /// Built to have one of these counts, for MAX from the left with cuts on α ≥ β.
    Built(Table, Vec<u64>),
    /// Drawn at random, since what chance prunes depends on sums and not on order alone.
    Drawn,
}

impl Source {
    /// The source for `plan`, and the counts that are settled by now. Fails if no tree has them.
    pub fn new(plan: &Plan) -> Result<(Source, Target), Fault> {
        let Wishes { branching, cutoffs, is_deep, has_tie, .. } = plan.wishes;
        let mut target = Target { cutoffs, leaves: plan.fairness.and_then(|fair| fair.leaves) };
        if plan.course.has_chance {
            return Ok((Source::Drawn, target));
        }
        let by_leaves = plan.fairness.is_some() && cutoffs.is_none();
        let measure = if by_leaves { Measure::UnreadLeaves } else { Measure::Cutoffs };
        let table = Table::new(branching, plan.depth(), measure);
        let all = table.counts(table.root(plan.depth())).all(is_deep).collect_vec();
        // Any cutoff can be made one on a tie, by moving the leaves under it into its window.
        let built = all.iter().copied().filter(|&count| count > 0 || !has_tie).collect_vec();
        // The strict rule loses the cutoffs on ties, so such a tree is built with more.
        let loses_some = has_tie && plan.course.cut == Cut::Strict;
        let possible = if loses_some { &all[..all.len().saturating_sub(1)] } else { &built };
        let count = match measure {
            Measure::Cutoffs => *target.cutoffs.insert(settled_cutoffs(plan, possible)?),
            Measure::UnreadLeaves => {
                plan.size() as u64 - *target.leaves.insert(settled_leaves(plan, possible)?)
            }
        };
        let fits = |&other: &u64| if loses_some { other >= count } else { other == count };
        Ok((Source::Built(table, built.into_iter().filter(fits).collect()), target))
    }

    /// The leaves of a tree, from the left.
    pub fn row(&self, plan: &Plan, seed: u64) -> Option<Vec<usize>> {
        let Source::Built(table, counts) = self else { return Some(drawn(plan, seed)) };
        let Wishes { branching, is_deep, has_tie, .. } = plan.wishes;
        let quota = Quota { count: *counts.get(pick(draw(seed, 0), counts.len()))?, is_deep };
        let builder = Builder::new(table, branching, has_tie, seed);
        let mut row = builder.build(table.root(plan.depth()), quota)?;
        if plan.course.from_right {
            row.reverse();
        }
        let above = row.iter().copied().fold(VALUES, usize::max) + 1;
        let for_root = |value| if plan.course.root == Side::Min { above - value } else { value };
        Some(row.into_iter().map(for_root).collect())
    }
}

/// Each move of the root has a level about which its leaves lie, since moves that are all alike
/// leave next to nothing to prune. No leaf lies on a bound, where courses differ on whether to cut.
fn drawn(plan: &Plan, seed: u64) -> Vec<usize> {
    let (per_move, highest) = (plan.size() / plan.wishes.branching, Course::CEILING - 1);
    let leaf = |place: usize| {
        // Levels lean the mover's way, since only a good move at hand cuts early.
        let [one, other] = [1, 2].map(|nth| draw(draw(!seed, nth), (place / per_move) as u64));
        let bits = if plan.course.root == Side::Max { one.max(other) } else { one.min(other) };
        let level = 1 + pick(bits, highest);
        let (low, high) = (level.saturating_sub(SCATTER).max(1), highest.min(level + SCATTER));
        low + pick(draw(seed, place as u64), high - low + 1)
    };
    (0..plan.size()).map(leaf).collect()
}

/// The number that is asked for, or else two thirds of the most.
fn settled_cutoffs(plan: &Plan, possible: &[u64]) -> Result<u64, Fault> {
    let most = possible.last().copied().unwrap_or(0);
    let usual = possible.iter().copied().find(|count| 3 * count >= 2 * most);
    let cutoffs = plan.wishes.cutoffs.or(usual).unwrap_or(most);
    if possible.contains(&cutoffs) {
        return Ok(cutoffs);
    }
    Err(impossible(plan, "--cutoffs", cutoffs).hint(match possible {
        [least, _, ..] => format!("such a tree has from {least} to {most} cutoffs"),
        _ => format!("the only number of cutoffs that such a tree can have is {most}"),
    }))
}

/// The number that is asked for, or else the middle one, near which there are the most keys.
fn settled_leaves(plan: &Plan, unread: &[u64]) -> Result<u64, Fault> {
    let possible = unread.iter().rev().map(|unread| plan.size() as u64 - unread).collect_vec();
    let (least, most) = possible.iter().copied().minmax().into_option().unwrap_or_default();
    let usual = possible.iter().copied().find(|count| 2 * count >= least + most);
    let leaves = plan.fairness.and_then(|fair| fair.leaves).or(usual).unwrap_or(most);
    if possible.contains(&leaves) {
        return Ok(leaves);
    }
    Err(impossible(plan, "--leaves", leaves).hint(match possible.len() {
        ..2 => format!("the search of such a tree always reads {most} leaves"),
        _ => format!("the search of such a tree reads from {least} to {most} leaves"),
    }))
}

fn impossible(plan: &Plan, flag: &str, count: u64) -> Fault {
    let with = [(plan.wishes.is_deep, " --deep"), (plan.wishes.has_tie, " --tie")];
    let with = with.iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag).join(" and");
    let with = if with.is_empty() { with } else { format!(", with{with}") };
    Fault::new(format!("{flag} {count} is impossible at {}{with}", plan.shape()))
}
