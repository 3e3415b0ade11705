//! Comparing trees by structure.

use super::reshape::all;
use super::{GameTree, Open, Turn, probabilities};
use crate::base::guard::{self, max_depth};
use crate::base::{Fault, Num};
use itertools::EitherOrBoth::Both;
use itertools::Itertools;

impl GameTree {
    /// Whether turns, probabilities, written static values and leaves are the same. Labels only
    /// name nodes, and do not count.
    pub fn equals(&self, other: &GameTree) -> Result<bool, Fault> {
        equal(self, other, 0)
    }
}

fn equal(left: &GameTree, right: &GameTree, ply: usize) -> Result<bool, Fault> {
    guard::check_stack()?;
    if ply > max_depth() {
        return Err(guard::too_deep("these trees are deeper than", " plies")
            .hint("compare their tops, with (limit T N)"));
    }
    let left = left.resolve()?;
    let right = right.resolve()?;
    if left.is_same(&right) {
        return Ok(true);
    }
    let (turn, ours, theirs) = match (left.open()?, right.open()?) {
        (Open::Leaf(a), Open::Leaf(b)) => return Ok(a == b),
        (Open::Unknown(a), Open::Unknown(b)) => return Ok(a == b),
        (Open::Inner(a, ours), Open::Inner(b, theirs)) if a == b => (a, ours, theirs),
        _ => return Ok(false),
    };
    // A generated node always has a static value, and its copy in text need not repeat it.
    if let Some((a, b)) = left.as_branch().zip(right.as_branch()) {
        match (&a.estimate, &b.estimate) {
            (None, None) => {}
            (Some(a), Some(b)) if equal(a, b, ply)? => {}
            _ => return Ok(false),
        }
    }
    for pair in ours.zip_longest(theirs) {
        let Both(ours, theirs) = pair else { return Ok(false) };
        if !equal(&ours?, &theirs?, ply + 1)? {
            return Ok(false);
        }
    }
    Ok(turn != Turn::Chance || odds(&left)? == odds(&right)?)
}

/// The probability of each outcome of a chance node.
fn odds(chance: &GameTree) -> Result<Vec<Num>, Fault> {
    let Open::Inner(_, outcomes) = chance.open()? else { return Ok(Vec::new()) };
    probabilities(all(outcomes)?.iter().map(|outcome| outcome.tag().weight))
}
