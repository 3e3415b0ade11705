//! The probabilities of a chance node's outcomes, when one of them is set on the drawing.

use crate::base::{Fault, Num};
use crate::syntax;
use crate::tree::{GameTree, probabilities};

/// The probability of each of these `outcomes`.
pub fn of(outcomes: &[GameTree]) -> Result<Vec<Num>, Fault> {
    probabilities(outcomes.iter().map(|outcome| outcome.tag().weight))
}

/// The probability that is typed as `text`.
pub fn typed(text: &str) -> Result<Num, Fault> {
    let weight = syntax::weight(&text.trim().replace(',', ".")).transpose()?;
    weight.filter(|weight| (Num::ZERO..=Num::ONE).contains(weight)).ok_or_else(|| {
        Fault::new("a probability is a number from 0 to 1").hint("type it as 1/4, 0.25 or 25%")
    })
}

/// Gives outcome `index` this `weight`, and changes others so that the sum is 1 again.
///
/// If they can, the later outcomes alone make up the difference. Then all the weights of a node can
/// be typed from left to right.
pub fn set(weights: &mut [Num], index: usize, weight: Num) {
    weights[index] = weight;
    let is_last = index + 1 == weights.len();
    let later_suffice = !is_last && sum(weights[..=index].iter()) <= Num::ONE;
    let first_changed = if later_suffice { index + 1 } else { 0 };
    let changed: Vec<usize> = (first_changed..weights.len()).filter(|at| *at != index).collect();

    let old_share = sum(changed.iter().map(|at| &weights[*at]));
    let new_share = Num::ONE.minus(&sum(weights.iter()).minus(&old_share));
    for at in &changed {
        weights[*at] = if old_share == Num::ZERO {
            new_share.over(&changed.len().into())
        } else {
            new_share.times(&weights[*at]).over(&old_share)
        };
    }
}

fn sum<'a>(weights: impl Iterator<Item = &'a Num>) -> Num {
    weights.fold(Num::ZERO, |total, weight| total.plus(weight))
}
