//! Comparing trees by structure.

use super::guard::{self, MAX_DEPTH};
use super::reshape::all;
use super::{Fault, Open, Tree, Turn, probabilities};
use itertools::{EitherOrBoth::Both, Itertools};

impl Tree {
    /// Whether turns, probabilities, written static values and leaves are the same. Labels only
    /// name nodes, and do not count.
    pub fn equals(&self, other: &Tree) -> Result<bool, Fault> {
        equal(self, other, 0)
    }
}

fn equal(left: &Tree, right: &Tree, ply: usize) -> Result<bool, Fault> {
    guard::check_stack()?;
    if ply > MAX_DEPTH {
        return Err(Fault::new("these trees are deeper than the limit of 10,000 plies")
            .hint("compare their tops, with (limit T N)"));
    }
    let (left, right) = (left.resolve()?, right.resolve()?);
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
    let odds = |tree: &Tree| match tree.open()? {
        Open::Inner(_, outcomes) => probabilities(all(outcomes)?.iter().map(|o| o.tag().weight)),
        _ => Ok(Vec::new()),
    };
    Ok(turn != Turn::Chance || odds(&left)? == odds(&right)?)
}
