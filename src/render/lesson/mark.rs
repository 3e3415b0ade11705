//! A marked answer, and how to mend it.

use super::{all_called, located};
use crate::base::Fault;
use crate::lesson::typed::TypedSign;
use crate::lesson::{Checked, Mark, Mistake, NodeField, Slip};
use crate::render::page::{Lines, Page};
use crate::render::search::{filled, move_name, value};
use crate::render::sentence::Narrator;
use crate::render::style::{Role, Styled, paint, styled};
use crate::render::words;
use crate::report::{Bound, Record, Report};
use crate::tree::{Path, Worth};
use itertools::Itertools;

/// The most nodes that a list names.
const MAX_NAMED_NODES: usize = 20;

const ONLY_TIES: &str = "Every cutoff in this tree is a tie, where α = β.";

/// A mark in words, part by part.
pub struct MarkText {
    pub verdict: Lines,
    /// The wrong cuts and the wrong entries.
    pub faults: Lines,
    /// The first step of the search that the answer contradicts.
    pub wrong_step: Lines,
    /// The likely mistakes, and the score.
    pub advice: Lines,
}

impl MarkText {
    pub fn new(mark: &Mark, page: Page) -> Result<MarkText, Fault> {
        let corrections = mark.wrong().take(MAX_NAMED_NODES).map(|it| correction(mark, it));
        let mut faults = cuts(mark).flat_map(|list| page.wrap(list)).collect_vec();
        faults.extend(corrections.flat_map(|sentence| page.wrap(sentence)));
        let wrong_step = match mark.report.record().zip(mark.step) {
            Some((record, step)) => departure(&mark.report, &filled(record, page)?, step, page),
            None => Lines::new(),
        };
        let mut advice =
            mark.slips().iter().flat_map(|it| page.wrap(slip_advice(it))).collect_vec();
        advice.extend(diagnosis(mark, page));
        if !mark.is_correct() {
            advice.extend(page.aside(format!("Score: {} of 1.", words::number(&mark.score()))));
        }
        Ok(MarkText { verdict: page.wrap(verdict(mark)), faults, wrong_step, advice })
    }
}

pub fn mark(mark: &Mark, page: Page) -> Result<Lines, Fault> {
    let MarkText { verdict, faults, wrong_step, advice } = MarkText::new(mark, page)?;
    Ok([verdict, faults, wrong_step, advice].concat())
}

/// The verdict and the wrong cuts, on one line.
pub fn sentence(mark: &Mark) -> String {
    format!("{} {}", grade(mark), findings(mark))
}

/// What is right and what is wrong, on one line.
pub fn findings(mark: &Mark) -> String {
    let mut sentences = vec![parts(mark)];
    sentences.extend(cuts(mark));
    sentences.extend(mark.slips().iter().map(slip_advice));
    if has_missed_only_ties(mark) {
        sentences.push(ONLY_TIES.to_owned());
    }
    if mark.mistakes.len() > 1 {
        sentences.push(format!("Each of {} gives this answer.", names(&mark.mistakes)));
    }
    sentences.join(" ")
}

fn cuts(mark: &Mark) -> impl Iterator<Item = String> {
    let lists = [("Cuts missed", &mark.missed), ("Cuts that are not allowed", &mark.extra)];
    let lists = lists.into_iter().filter(|(_, paths)| !paths.is_empty());
    lists.map(|(title, paths)| {
        format!("{title}: {}.", all_called(&mark.report.tree, paths, MAX_NAMED_NODES))
    })
}

/// The name of a mistake, and how to mend it.
pub fn named(mistake: Mistake, page: Page) -> Lines {
    page.wrap(styled![
        "This looks like ",
        paint(Role::Strong, mistake.name()),
        ". ",
        mistake.advice()
    ])
}

/// Advice on the two plainest mistakes, and the names of the others.
fn diagnosis(mark: &Mark, page: Page) -> Lines {
    let [first, second, others @ ..] = mark.mistakes.as_slice() else {
        return mark.mistakes.first().map(|only| named(*only, page)).unwrap_or_default();
    };
    let mut lines = if has_missed_only_ties(mark) {
        advice_on_ties(page)
    } else {
        let name = paint(Role::Strong, second.name());
        let alternative = page.wrap(styled!["It could also be ", name, ". ", second.advice()]);
        [named(*first, page), alternative].concat()
    };
    if !others.is_empty() {
        lines.extend(page.wrap(format!("On this tree, {} would fit too.", names(others))));
    }
    lines
}

/// Whether the student has cut nothing, in a tree where only ties allow a cutoff.
fn has_missed_only_ties(mark: &Mark) -> bool {
    let fits_both = mark.mistakes.starts_with(&[Mistake::NoPruning, Mistake::StrictCutoff]);
    fits_both && !mark.missed.is_empty()
}

/// Advice on the two mistakes that miss a tie. The answer cannot tell them apart.
fn advice_on_ties(page: Page) -> Lines {
    let mut lines = page.wrap(format!("{ONLY_TIES} So two mistakes are likely."));
    for (opening, mistake) in
        [("One is ", Mistake::StrictCutoff), ("The other is ", Mistake::NoPruning)]
    {
        let name = paint(Role::Strong, mistake.name());
        lines.extend(page.wrap(styled![opening, name, ". ", mistake.advice()]));
    }
    lines
}

fn names(mistakes: &[Mistake]) -> String {
    words::listed(&mistakes.iter().map(|mistake| mistake.name().to_owned()).collect_vec())
}

fn slip_advice(slip: &Slip) -> String {
    match slip {
        Slip::Negated => {
            "A number is negated, as MIN sees it in negamax. Write every value, α and \
            β from MAX's side, at min nodes too."
                .to_owned()
        }
        Slip::Rounded { given, exact } => format!(
            "{} is only close to {}. Write the exact value, and do not round it.",
            words::worth(given),
            words::worth(exact)
        ),
    }
}

/// Why what a student has written for `field` at the node `path` cannot be read.
#[cfg(feature = "playground")]
pub fn unreadable(
    tree: &crate::tree::GameTree,
    path: &Path,
    field: NodeField,
    fault: &Fault,
) -> Styled {
    let details = fault.details();
    let head = format!("At {}, {} cannot be read:", located(tree, path), field_name(field));
    let why = [&details.message].into_iter().chain(&details.hint).join("; ");
    paint(Role::Cut, head).then(format!(" {why}."))
}

fn field_name(field: NodeField) -> &'static str {
    match field {
        NodeField::Value => "the value",
        NodeField::Alpha => "α",
        NodeField::Beta => "β",
    }
}

/// `At C, β is 2, not 4.`
fn correction(mark: &Mark, checked: &Checked) -> String {
    let Checked { entry, expected, mistaken_bound, .. } = checked;
    let place = located(&mark.report.tree, &entry.path);
    let given = signed(entry.sign, &entry.given);
    let what = field_name(entry.field);
    if let Some(bound) = mistaken_bound {
        let (truth, why) = true_sign(*bound, entry.sign);
        let number = words::worth(&entry.given);
        return format!("At {place}, {what} is {truth} {number}, not {given}{why}.");
    }
    match expected {
        Some(real) => format!("At {place}, {what} is {}, not {given}.", words::worth(real)),
        None => format!("At {place}, {what} is not {given}: the search works out none there."),
    }
}

/// A value as the student gave it: `2`, or `≤ 2`.
fn signed(sign: TypedSign, value: &Worth) -> String {
    match sign {
        TypedSign::Equal => words::worth(value),
        _ => format!("{} {}", sign.symbol(), words::worth(value)),
    }
}

/// The sign of `bound`, and why it is that one and not the `typed` one.
fn true_sign(bound: Bound, typed: TypedSign) -> (&'static str, &'static str) {
    match (bound, typed) {
        (Bound::Upper, TypedSign::Below) => ("≤", ": it may be just that"),
        (Bound::Lower, TypedSign::Above) => ("≥", ": it may be just that"),
        (Bound::Upper, _) => ("≤", ": what is left unread could only lower it"),
        (Bound::Lower, _) => ("≥", ": what is left unread could only raise it"),
        (Bound::Exact | Bound::Partial, _) => ("exactly", ""),
    }
}

fn verdict(mark: &Mark) -> Styled {
    grade(mark).then(format!(" {}", parts(mark)))
}

fn grade(mark: &Mark) -> Styled {
    if mark.is_correct() { paint(Role::Best, "Correct.") } else { paint(Role::Cut, "Not correct.") }
}

/// How each part of the answer has fared.
fn parts(mark: &Mark) -> String {
    let real = value(&mark.report);
    let has_right_value = mark.has_right_value();
    let of_value = match &mark.attempt.value {
        None => "The value is not marked".to_owned(),
        Some(_) if has_right_value => format!("The value {real} is right"),
        Some(theirs) => {
            format!("The value is {real}, not {}", signed(mark.attempt.value_sign, theirs))
        }
    };
    let of_cuts = if !mark.attempt.has_cuts() {
        "the cuts are not marked"
    } else if mark.has_right_cuts() {
        "the cuts are right"
    } else {
        "the cuts are wrong"
    };
    let has_both = mark.attempt.value.is_some() && mark.attempt.has_cuts();
    let conjunction =
        if has_both && has_right_value != mark.has_right_cuts() { "but" } else { "and" };
    let first = format!("{of_value}, {conjunction} {of_cuts}.");
    [first].into_iter().chain(about_move(mark)).chain(about_entries(mark)).join(" ")
}

fn about_move(mark: &Mark) -> Option<String> {
    let theirs = mark.attempt.choice?;
    let name = root_move_name(&mark.report, theirs);
    Some(match mark.report.choice() {
        _ if mark.is_best_move == Some(true) => format!("Move {name} is a best one."),
        Some(real) if real != theirs => {
            format!("Move {name} is not as good as move {}.", root_move_name(&mark.report, real))
        }
        _ => format!("Move {name} is not a best one."),
    })
}

fn root_move_name(report: &Report, index: usize) -> String {
    let label = report.tree.child(index).ok().and_then(|child| child.tag().label);
    move_name(report, index, label.as_deref())
}

fn about_entries(mark: &Mark) -> Option<String> {
    let all = mark.entries.len();
    let right = all - mark.wrong().count();
    (all > 0).then(|| format!("Entries at nodes: {right} of {all} right."))
}

/// The node that takes step `at`. To enter a child is a step of its parent.
pub fn deciding_node(record: &Record, at: usize) -> Option<Path> {
    let step = record.steps.get(at)?;
    let parent = record.nodes[step.node].parent.filter(|_| step.event.is_entry());
    Some(record.path(parent.unwrap_or(step.node)))
}

/// Where an answer first goes wrong: the trace's sentences for step `at` and for the step before it.
pub fn departure(report: &Report, record: &Record, at: usize, page: Page) -> Lines {
    let Some(decider) = deciding_node(record, at) else { return Lines::new() };
    let place = located(&report.tree, &decider);
    let head = format!("The answer first goes wrong at {place}, in step {} of the trace:", at + 1);
    // The advice speaks of max and min nodes, so the steps that it quotes do too.
    let narrator = Narrator { record, as_mover: false };
    let inner = Page { columns: page.columns.saturating_sub(2), ..page };
    let told = record.steps[at.saturating_sub(1)..=at].iter().map(|step| narrator.sentence(step));
    let told = told.flat_map(|sentence| inner.wrap(&sentence)).map(|line| styled!["  ", line]);
    page.wrap(&head).into_iter().chain(told).collect()
}
