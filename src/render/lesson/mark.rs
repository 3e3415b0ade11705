//! A marked answer, and how to mend it.

use super::{all_called, located};
use crate::base::Fault;
use crate::lesson::{Checked, Field, Mark, Mistake};
use crate::render::page::{Lines, Page};
use crate::render::search::{filled, move_name, value};
use crate::render::sentence::Narrator;
use crate::render::style::{Role, Styled, paint, styled};
use crate::render::words;
use crate::report::{Record, Report};
use itertools::Itertools;

/// The nodes that a list names.
const NAMED: usize = 20;

pub fn mark(mark: &Mark, page: Page) -> Result<Lines, Fault> {
    let mut lines = page.wrap(verdict(mark));
    lines.extend(cuts(mark).flat_map(|list| page.wrap(list)));
    lines.extend(mark.wrong().take(NAMED).flat_map(|checked| page.wrap(correction(mark, checked))));
    if let (Some(step), Some(record)) = (mark.step, mark.report.record()) {
        lines.extend(departure(&mark.report, &filled(record, page)?, step, page));
    }
    if let Some(mistake) = mark.mistake {
        lines.extend(named(mistake, page));
    }
    if !mark.is_correct() {
        lines.extend(page.aside(format!("Score: {} of 1.", words::number(&mark.score()))));
    }
    Ok(lines)
}

/// The verdict and the wrong cuts, on one line.
pub fn sentence(mark: &Mark) -> String {
    format!("{} {}", grade(mark), findings(mark))
}

/// What is right and what is wrong, on one line.
pub fn findings(mark: &Mark) -> String {
    [parts(mark)].into_iter().chain(cuts(mark)).join(" ")
}

fn cuts(mark: &Mark) -> impl Iterator<Item = String> {
    let lists = [("Cuts missed", &mark.missed), ("Cuts that are not allowed", &mark.extra)];
    let lists = lists.into_iter().filter(|(_, paths)| !paths.is_empty());
    lists.map(|(title, paths)| format!("{title}: {}.", all_called(&mark.report.tree, paths, NAMED)))
}

pub fn named(mistake: Mistake, page: Page) -> Lines {
    page.wrap(styled![
        "This looks like ",
        paint(Role::Strong, mistake.name()),
        ". ",
        mistake.advice()
    ])
}

/// `At C, β is 2, not 4.`
fn correction(mark: &Mark, Checked { entry, expected, .. }: &Checked) -> String {
    let (place, given) = (located(&mark.report.tree, &entry.path), words::worth(&entry.given));
    let what = match entry.field {
        Field::Value => "the value",
        Field::Alpha => "α",
        Field::Beta => "β",
    };
    match expected {
        Some(real) => format!("At {place}, {what} is {}, not {given}.", words::worth(real)),
        None => format!("At {place}, {what} is not {given}: the search works out none there."),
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
    let (real, is_right) = (value(&mark.report), mark.agrees_with(&mark.report.value));
    let of_value = match &mark.attempt.value {
        None => "The value is not marked".to_owned(),
        Some(_) if is_right => format!("The value {real} is right"),
        Some(theirs) => format!("The value is {real}, not {}", words::worth(theirs)),
    };
    let of_cuts = match (mark.attempt.has_cuts(), mark.has_right_cuts()) {
        (false, _) => "the cuts are not marked",
        (true, true) => "the cuts are right",
        (true, false) => "the cuts are wrong",
    };
    let is_whole = mark.attempt.value.is_some() && mark.attempt.has_cuts();
    let joint = if is_whole && is_right != mark.has_right_cuts() { "but" } else { "and" };
    let of_entries = match (mark.entries.len(), mark.wrong().count()) {
        (0, _) => String::new(),
        (all, wrong) => format!(" Entries at nodes: {} of {all} right.", all - wrong),
    };
    let name = |index: usize| {
        let label = mark.report.tree.child(index).ok().and_then(|child| child.tag().label);
        move_name(&mark.report, index, label.as_deref())
    };
    let of_move = match (mark.attempt.choice, mark.is_best_move, mark.report.choice()) {
        (Some(theirs), Some(true), _) => format!(" Move {} is a best one.", name(theirs)),
        (Some(theirs), _, Some(real)) if real != theirs => {
            format!(" Move {} is not as good as move {}.", name(theirs), name(real))
        }
        (Some(theirs), ..) => format!(" Move {} is not a best one.", name(theirs)),
        (None, ..) => String::new(),
    };
    format!("{of_value}, {joint} {of_cuts}.{of_move}{of_entries}")
}

/// The trace's sentence for step `at`, after the one that leads to it.
pub fn departure(report: &Report, record: &Record, at: usize, page: Page) -> Lines {
    let Some(step) = record.steps.get(at) else { return Lines::new() };
    let is_entry = step.event.is_entry();
    let decider = record.nodes[step.node].parent.filter(|_| is_entry).unwrap_or(step.node);
    let place = located(&report.tree, &record.path(decider));
    let head = format!("The answer first goes wrong at {place}, in step {} of the trace:", at + 1);
    // The advice speaks of max and min nodes, so the steps that it quotes do too.
    let narrator = Narrator { record, as_mover: false };
    let inner = Page { columns: page.columns.saturating_sub(2), ..page };
    let told = record.steps[at.saturating_sub(1)..=at].iter().map(|step| narrator.sentence(step));
    let told = told.flat_map(|sentence| inner.wrap(&sentence)).map(|line| styled!["  ", line]);
    page.wrap(&head).into_iter().chain(told).collect()
}
