//! Refusing a fair exam in which one student's cuts are right for everyone.

use super::{Fairness, Plan, Setter};
use crate::base::{Fault, attempt};

/// Fails if `setter` has set `count` fair exercises that all have the same cuts.
pub fn check_variety(setter: &Setter, count: usize) -> Result<(), Fault> {
    let plan = setter.plan;
    if plan.fairness.is_none() || count < 2 || setter.spread.cuts() > 1 {
        return Ok(());
    }
    let message = format!(
        "this fair exam has only one set of cuts at {}, so students could copy it from each other",
        plan.shape()
    );
    let flags = counts_asked_for(&plan);
    let hint = match depth_that_works(plan, setter.seed, count)? {
        Some(depth) if flags.is_empty() => format!("use --depth {depth}"),
        Some(depth) if depth == plan.depth() => {
            format!("use --fair without {}", flags.join(" or "))
        }
        Some(depth) => format!("use --depth {depth} and --fair, without {}", flags.join(" or ")),
        None => "lower --branching, and raise --depth".to_owned(),
    };
    Err(Fault::new(message).hint(hint))
}

/// The flags by which `plan` fixes a count.
fn counts_asked_for(plan: &Plan) -> Vec<&'static str> {
    let leaves = plan.fairness.and_then(|fairness| fairness.leaves).map(|_| "--leaves");
    let cutoffs = plan.wishes.cutoffs.map(|_| "--cutoffs");
    leaves.into_iter().chain(cutoffs).collect()
}

/// The least depth, from that of `plan` on, at which the cuts differ if no count is fixed.
fn depth_that_works(mut plan: Plan, seed: u64, count: usize) -> Result<Option<u32>, Fault> {
    let is_tried = counts_asked_for(&plan).is_empty();
    plan.wishes.depth = Some(plan.depth() + u32::from(is_tried));
    plan.wishes.cutoffs = None;
    plan.fairness = Some(Fairness { leaves: None });
    while plan.check().is_ok() {
        if attempt(has_different_cuts(plan, seed, count))?.unwrap_or(false) {
            return Ok(Some(plan.depth()));
        }
        plan.wishes.depth = Some(plan.depth() + 1);
    }
    Ok(None)
}

fn has_different_cuts(plan: Plan, seed: u64, count: usize) -> Result<bool, Fault> {
    let mut setter = Setter::new(plan, seed)?;
    for _ in 0..count {
        setter.set()?;
        if setter.spread.cuts() > 1 {
            return Ok(true);
        }
    }
    Ok(false)
}
