//! Rows of leaves that are likely to meet a plan.

use super::build::{LeafBuilder, USUAL_VALUES};
use super::counts::{CountTable, Measure, Quota};
use super::{Course, Plan, Wishes};
use crate::base::Fault;
use crate::search::random::{draw, pick};
use crate::search::{Cut, Side};
use itertools::Itertools;

/// How far a drawn leaf may lie from the level of its move.
const SCATTER: usize = 2;

/// The counts that every search of a run must have.
#[derive(Clone, Copy)]
pub struct TargetCounts {
    pub cutoffs: Option<u64>,
    pub leaves: Option<u64>,
}

pub enum LeafSource {
    /// Built to have one of these counts, for MAX from the left with cuts on α ≥ β.
    Built(CountTable, Vec<u64>),
    /// Drawn at random, since what chance prunes depends on sums and not on order alone.
    Drawn,
}

impl LeafSource {
    /// The source for `plan`, and the counts that are settled by now. Fails if no tree has them.
    pub fn new(plan: &Plan) -> Result<(LeafSource, TargetCounts), Fault> {
        let Wishes { branching, cutoffs, is_deep, has_tie, .. } = plan.wishes;
        let mut target =
            TargetCounts { cutoffs, leaves: plan.fairness.and_then(|fair| fair.leaves) };
        if plan.course.has_chance {
            return Ok((LeafSource::Drawn, target));
        }
        let by_leaves = plan.fairness.is_some() && cutoffs.is_none();
        let measure = if by_leaves { Measure::UnreadLeaves } else { Measure::Cutoffs };
        let table = CountTable::new(branching, plan.depth(), measure);
        let all = table.counts(table.root(plan.depth())).all(is_deep).collect_vec();
        // A tie needs at least one cutoff. Any cutoff can be turned into a tie by changing leaves.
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
        let fitting =
            built.into_iter().filter(|&other| other == count || (loses_some && other > count));
        Ok((LeafSource::Built(table, fitting.collect()), target))
    }

    /// The leaves of a tree, from the left.
    pub fn row(&self, plan: &Plan, seed: u64) -> Option<Vec<usize>> {
        let LeafSource::Built(table, counts) = self else {
            return Some((0..plan.size()).map(|place| drawn_leaf(plan, seed, place)).collect());
        };
        let Wishes { branching, is_deep, has_tie, .. } = plan.wishes;
        let quota = Quota { count: *counts.get(pick(draw(seed, 0), counts.len()))?, is_deep };
        let builder = LeafBuilder::new(table, branching, has_tie, seed);
        let mut row = builder.build(table.root(plan.depth()), quota)?;
        if plan.course.from_right {
            row.reverse();
        }
        if plan.course.root == Side::Min {
            // Turning the order of the values round swaps the parts of MAX and MIN.
            let above = row.iter().copied().fold(USUAL_VALUES, usize::max) + 1;
            row = row.into_iter().map(|value| above - value).collect();
        }
        Some(row)
    }
}

/// Each move of the root has a level about which its leaves lie, since moves that are all alike
/// leave next to nothing to prune. No leaf lies on a bound, where courses differ on whether to cut.
fn drawn_leaf(plan: &Plan, seed: u64, place: usize) -> usize {
    let leaves_per_move = plan.size() / plan.wishes.branching;
    let move_index = (place / leaves_per_move) as u64;
    let highest = Course::CEILING - 1;
    // The mover gets the better of two draws, since early cutoffs need a good earlier move.
    let [one, other] = [1, 2].map(|nth| draw(draw(!seed, nth), move_index));
    let bits = if plan.course.root == Side::Max { one.max(other) } else { one.min(other) };
    let level = 1 + pick(bits, highest);
    let low = level.saturating_sub(SCATTER).max(1);
    let high = highest.min(level + SCATTER);
    low + pick(draw(seed, place as u64), high - low + 1)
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

/// The number that is asked for, or else the middle one, near which the answers vary most.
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
    let with = match plan.wishes {
        Wishes { is_deep: true, has_tie: true, .. } => ", with --deep and --tie",
        Wishes { is_deep: true, .. } => ", with --deep",
        Wishes { has_tie: true, .. } => ", with --tie",
        _ => "",
    };
    Fault::new(format!("{flag} {count} is impossible at {}{with}", plan.shape()))
}
