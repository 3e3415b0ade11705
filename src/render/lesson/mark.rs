//! A marked answer, and how to mend it.

use super::{all_called, located};
use crate::lesson::{Checked, Field, Mark, Mistake};
use crate::render::page::{Lines, Page};
use crate::render::search::{filled, value};
use crate::render::sentence::Narrator;
use crate::render::style::{Role, Styled, paint, styled};
use crate::render::words;
use crate::report::{Event, Record, Report};
use crate::tree::{Fault, Path};

/// The nodes that a list names.
const NAMED: usize = 20;

pub fn mark(mark: &Mark, page: Page) -> Result<Lines, Fault> {
    let mut lines = page.wrap(verdict(mark));
    let list = |title: &str, paths: &[Path]| match paths {
        [] => Lines::new(),
        _ => page.wrap(format!("{title}: {}.", all_called(&mark.report.tree, paths, NAMED))),
    };
    lines.extend(list("Cuts missed", &mark.missed));
    lines.extend(list("Cuts that are not allowed", &mark.extra));
    lines.extend(mark.wrong().take(NAMED).flat_map(|checked| page.wrap(correction(mark, checked))));
    if let (Some(step), Some(record)) = (mark.step, &mark.report.record) {
        lines.extend(departure(&mark.report, &filled(record, page)?, step, page));
    }
    if let Some(mistake) = mark.mistake {
        lines.extend(named(mistake, page));
    }
    Ok(lines)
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
    let (real, is_right) = (value(&mark.report), mark.agrees_with(&mark.report.value));
    let of_value = match &mark.attempt.value {
        None => "The value is not marked".to_owned(),
        Some(_) if is_right => format!("The value {real} is right"),
        Some(theirs) => format!("The value is {real}, not {}", words::worth(theirs)),
    };
    let of_cuts = match (&mark.attempt.pruned, mark.has_right_cuts()) {
        (None, _) => "the cuts are not marked",
        (Some(_), true) => "the cuts are right",
        (Some(_), false) => "the cuts are wrong",
    };
    let grade = if mark.is_correct() {
        paint(Role::Best, "Correct.")
    } else {
        paint(Role::Cut, "Not correct.")
    };
    let is_whole = mark.attempt.value.is_some() && mark.attempt.pruned.is_some();
    let joint = if is_whole && is_right != mark.has_right_cuts() { "but" } else { "and" };
    let of_entries = match (mark.entries.len(), mark.wrong().count()) {
        (0, _) => String::new(),
        (all, wrong) => format!(" Entries at nodes: {} of {all} right.", all - wrong),
    };
    grade.then(format!(" {of_value}, {joint} {of_cuts}.{of_entries}"))
}

/// The trace's sentence for step `at`, after the one that leads to it.
pub fn departure(report: &Report, record: &Record, at: usize, page: Page) -> Lines {
    let Some(step) = record.steps.get(at) else { return Lines::new() };
    let is_entry = matches!(step.event, Event::Enter | Event::Read);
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
