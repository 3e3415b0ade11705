//! A marked answer, and how to mend it.

use super::{all_called, located};
use crate::lesson::{Mark, Mistake};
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
    if let (Some(step), Some(record)) = (mark.step, &mark.report.record) {
        lines.extend(departure(&mark.report, &filled(record, page)?, step, page));
    }
    if let Some(mistake) = mark.mistake {
        let title = paint(Role::Strong, mistake.name());
        lines.extend(page.wrap(styled!["This looks like ", title, ". ", mend(mistake)]));
        let has_no_cuts = mark.attempt.pruned.as_ref().is_some_and(Vec::is_empty);
        let is_plain = has_no_cuts && mark.agrees_with(&mark.report.value);
        if is_plain && mistake != Mistake::NoPruning {
            lines.extend(page.aside("A search that never cuts gives this answer too."));
        }
    }
    Ok(lines)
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
    grade.then(format!(" {of_value}, {joint} {of_cuts}."))
}

/// The trace's sentence for step `at`, after the one that leads to it.
fn departure(report: &Report, record: &Record, at: usize, page: Page) -> Lines {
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

fn mend(mistake: Mistake) -> &'static str {
    match mistake {
        Mistake::StrictCutoff => {
            "A tie is enough for a cutoff, since a move that can at best equal an earlier one is \
             never chosen. Cut as soon as α ≥ β, and do not wait for α > β."
        }
        Mistake::CutOnTie => {
            "Under :cut :strict a tie is not enough for a cutoff. Read on while α = β, and cut only \
             once α > β."
        }
        Mistake::ShallowOnly => {
            "A bound holds all the way down from the node that set it, not only for that node's \
             children. Hand both α and β to every child, the inherited one too."
        }
        Mistake::SwappedUpdates => {
            "α is the most that MAX is sure of, and β the least that MIN can hold MAX to. Raise α \
             only at max nodes, and lower β only at min nodes."
        }
        Mistake::BoundsPassedUp => {
            "α and β only travel down, and all that a child hands back is its value. When you \
             return to a node, go on with the α and β that it had, and weigh that value against them."
        }
        Mistake::NoPruning => {
            "You read the whole tree, but some of it cannot change the choice at the root. After \
             each child, test for a cutoff, and if there is one skip the children that are left."
        }
        Mistake::ValueChanged => {
            "A pruned node counts for nothing, and a node that cuts still hands up what it has found \
             so far. Carry the values up again, from the leaves that were read alone."
        }
    }
}
