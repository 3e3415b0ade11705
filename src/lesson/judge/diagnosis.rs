//! Finding a variant of alpha-beta that behaves as a program does on every tree.

use super::case::{CaseGrade, JudgedCase};
use super::{Family, ProgramFacts};
use crate::base::{Fault, Num};
use crate::lesson::mistake::{Flaw, Mistake, SearchStyle, SearchVariant};
use crate::search::{Cut, Score};
use itertools::{Itertools, iproduct};
use std::cmp::Reverse;
use std::collections::HashMap;

/// Numbers that people write in place of infinity.
const USUAL_INFINITIES: [i64; 19] = [
    9, 10, 20, 50, 99, 100, 101, 128, 200, 255, 256, 500, 999, 1000, 1001, 2000, 5000, 9999, 10_000,
];

pub struct Diagnosis {
    pub worst: CaseGrade,
    pub mistake: Option<Mistake>,
}

/// The program's grade, and the mistake for which there is evidence.
pub fn diagnose(
    cases: &[JudgedCase],
    family: Family,
    facts: ProgramFacts,
) -> Result<Diagnosis, Fault> {
    let worst = cases.iter().map(|case| case.grade).max().unwrap_or(CaseGrade::Right);
    let went_too_deep = |case: &JudgedCase| case.trial.as_ref().is_ok_and(|it| it.went_too_deep);
    match worst {
        CaseGrade::Right | CaseGrade::Failed(_) => Ok(Diagnosis { worst, mistake: None }),
        CaseGrade::Wasteful => diagnose_waste(cases, family),
        CaseGrade::Wrong if cases.iter().any(went_too_deep) => {
            Ok(Diagnosis { worst, mistake: Some(Mistake::LooksTooDeep) })
        }
        CaseGrade::Wrong => Ok(Diagnosis { worst, mistake: cause_of_error(cases, family, facts)? }),
    }
}

/// For a program that is always right, only a flaw that costs nothing but time is a candidate.
fn diagnose_waste(cases: &[JudgedCase], family: Family) -> Result<Diagnosis, Fault> {
    // A search that stops at a win has the least and the greatest leaf as its window.
    let stops_at_a_win = Flaw::Starts {
        best: [Num::NegInfinity, Num::Infinity],
        window: [family.leaves.0, family.leaves.1].map(|end| Num::Int(end.into())),
    };
    let flaws = [Flaw::WASTEFUL.to_vec(), vec![stops_at_a_win.clone()]].concat();
    let Some(mut variant) = first_match(cases, variants_with(flaws, family.cut))? else {
        return Ok(Diagnosis { worst: CaseGrade::Wasteful, mistake: None });
    };
    variant.flaw.take_if(|flaw| *flaw == stops_at_a_win);
    let mistake = variant.mistake(family.cut);
    // Failing hard under a strict rule reads more than failing soft, and is right all the same.
    let worst = if mistake.is_some() { CaseGrade::Wasteful } else { CaseGrade::Right };
    Ok(Diagnosis { worst, mistake })
}

fn cause_of_error(
    cases: &[JudgedCase],
    family: Family,
    facts: ProgramFacts,
) -> Result<Option<Mistake>, Fault> {
    let mut flaws = Flaw::all(possible_infinities(cases));
    if facts.is_negamax == Some(false) {
        flaws.retain(|flaw| !flaw.mistake().is_of_negamax());
    }
    let mut variants = variants_with(flaws, family.cut);
    // A program that gives a move often has a loop for the root alone.
    if cases.iter().any(|case| case.trial.as_ref().is_ok_and(|reply| reply.choice.is_some())) {
        let with_own_root = variants.iter().map(SearchVariant::with_own_root).collect_vec();
        variants.extend(with_own_root);
    }
    let Some(variant) = first_match(cases, variants)? else { return Ok(None) };
    Ok(match variant.flaw {
        Some(flaw) => Some(flaw.mistake()),
        None => variant.style.takes_ties.then_some(Mistake::BoundTakenAsTie),
    })
}

/// Every style with no flaw, and then with each of `flaws`.
fn variants_with(flaws: Vec<Flaw>, rule: Cut) -> Vec<SearchVariant> {
    let flaws = [None].into_iter().chain(flaws.into_iter().map(Some));
    iproduct!(flaws, SearchStyle::all(rule))
        .map(|(flaw, style)| SearchVariant { style, flaw })
        .collect()
}

/// The first of `variants` that behaves as the program does in all `cases`.
fn first_match(
    cases: &[JudgedCase],
    variants: Vec<SearchVariant>,
) -> Result<Option<SearchVariant>, Fault> {
    // Most variants are ruled out by the first tree on which the program goes wrong.
    let mut cases_to_try = cases.iter().sorted_by_key(|case| Reverse(case.grade)).collect_vec();
    for variant in variants {
        match first_mismatch(&variant, &cases_to_try)? {
            None => return Ok(Some(variant)),
            // A tree that rules out one variant is likely to rule out the next, so it moves to the front.
            Some(index) => cases_to_try[..=index].rotate_right(1),
        }
    }
    Ok(None)
}

fn first_mismatch(variant: &SearchVariant, cases: &[&JudgedCase]) -> Result<Option<usize>, Fault> {
    for (index, case) in cases.iter().enumerate() {
        if !behaves_alike(variant, case)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

fn behaves_alike(variant: &SearchVariant, case: &JudgedCase) -> Result<bool, Fault> {
    let Ok(reply) = &case.trial else { return Ok(false) };
    let found = match variant.search(&case.tree) {
        Err(fault) if !fault.is_final() => return Ok(false),
        found => found?,
    };
    // Where no move beats the start, a program gives whichever move it started with. If it gives
    // nothing else, the variant says nothing of it.
    if found.choices.is_empty()
        && reply.value.is_none()
        && reply.read.as_ref().is_none_or(Vec::is_empty)
    {
        return Ok(false);
    }
    Ok(reply.value.as_ref().is_none_or(|value| found.value.score() == Some(value))
        && reply.choice.is_none_or(|choice| {
            found.choices.is_empty() || choice.is_some_and(|it| found.choices.contains(&it))
        })
        && reply.read.as_ref().is_none_or(|read| *read == found.read))
}

/// The pairs of numbers that the program may have for -∞ and ∞: those among its wrong values, and
/// those that people choose.
fn possible_infinities(cases: &[JudgedCase]) -> Vec<[Num; 2]> {
    let wrong = cases.iter().filter(|case| case.grade == CaseGrade::Wrong);
    let values =
        wrong.filter_map(|case| case.trial.as_ref().ok()?.value.as_ref()?.whole::<i64>()).counts();
    let lows = likely_ends(&values, -1);
    let highs = likely_ends(&values, 1);
    let mut pairs = Vec::new();
    for low in lows.iter().chain([&Num::NegInfinity]) {
        for high in highs.iter().chain([&Num::Infinity]) {
            pairs.push([low.clone(), high.clone()]);
        }
    }
    let sizes = highs.into_iter().chain(lows.into_iter().map(Score::negate));
    for size in sizes.chain(USUAL_INFINITIES.map(Num::Int)) {
        pairs.push([size.clone().negate(), size]);
    }
    pairs
}

/// Among the wrong values with this sign, the commonest and the nearest to 0. A starting value comes
/// back again and again, and the end of a window is the least value that stops a search early.
fn likely_ends(counts_by_value: &HashMap<i64, usize>, sign: i64) -> Vec<Num> {
    let values = counts_by_value.keys().copied().filter(|value| value.signum() == sign);
    let commonest = values.clone().max_by_key(|value| (counts_by_value[value], *value));
    let nearest_to_zero = values.min_by_key(|value| value.abs());
    commonest.into_iter().chain(nearest_to_zero).map(Num::from).collect()
}
