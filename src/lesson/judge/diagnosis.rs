//! Finding a search that behaves as a program does on every tree.

use super::{Case, Grade};
use crate::base::{Fault, Num};
use crate::lesson::mistake::{Flaw, Style, Suspect};
use crate::report::Options;
use crate::search::{Cut, Score};
use crate::tree::Worth;
use itertools::Itertools;
use std::collections::HashSet;

/// The plainest such search, if there is one.
pub fn suspect(cases: &[Case], rule: Cut) -> Result<Option<Suspect>, Fault> {
    // Most suspects fall at the first tree on which the program goes wrong.
    let mut order = cases.iter().sorted_by_key(|case| std::cmp::Reverse(case.grade)).collect_vec();
    for flaw in [None].into_iter().chain(Flaw::all(infinities(cases)).map(Some)) {
        'styles: for style in Style::all(rule) {
            let suspect = Suspect { style, flaw: flaw.clone() };
            for at in 0..order.len() {
                if !explains(&suspect, order[at])? {
                    // A tree that tells one suspect from the program is likely to tell the next.
                    order[..=at].rotate_right(1);
                    continue 'styles;
                }
            }
            return Ok(Some(suspect));
        }
    }
    Ok(None)
}

fn explains(suspect: &Suspect, case: &Case) -> Result<bool, Fault> {
    let Ok(reply) = &case.trial else { return Ok(false) };
    let outcome = match suspect.search(&case.tree, &Options::default(), &HashSet::new()) {
        Err(fault) if !fault.is_final() => return Ok(false),
        outcome => outcome?,
    };
    // Where no move beats the start, a program gives whichever move it started with.
    Ok(outcome.value == Worth::Score(reply.value.clone())
        && reply.choice.is_none_or(|choice| outcome.choice.is_none() || choice == outcome.choice)
        && reply.read.as_ref().is_none_or(|read| *read == outcome.read))
}

/// The pairs of numbers that the program may have for -∞ and ∞: those among its wrong values, and
/// those that people choose.
fn infinities(cases: &[Case]) -> Vec<[Num; 2]> {
    let wrong = cases.iter().filter(|case| case.grade == Grade::Wrong);
    let values = wrong.filter_map(|case| case.trial.as_ref().ok()?.value.whole::<i64>()).counts();
    // A start comes back again and again. A window's end is the least value that ends a search early.
    let telling = |sign: i64| {
        let own = values.iter().filter(move |(value, _)| value.signum() == sign);
        let commonest = own.clone().max_by_key(|(value, count)| (**count, **value));
        commonest
            .into_iter()
            .chain(own.min_by_key(|(value, _)| value.abs()))
            .map(|(value, _)| Num::from(*value))
    };
    let seen = telling(-1)
        .chain([Num::NegInfinity])
        .cartesian_product(telling(1).chain([Num::Infinity]).collect_vec());
    let usual = [
        9, 10, 20, 50, 99, 100, 101, 128, 200, 255, 256, 500, 999, 1000, 1001, 2000, 5000, 9999,
        10_000,
    ];
    let sizes = telling(1).chain(telling(-1).map(Score::negate)).chain(usual.map(Num::Int));
    seen.map(Into::into).chain(sizes.map(|size| [size.clone().negate(), size])).collect()
}
