//! A search told step by step, indented by depth.

use super::outline::MAX_INDENT;
use super::page::{Lines, Page};
use super::search::{provenance, summary};
use super::sentence::Story;
use super::style::{Role, Styled, paint, styled};
use super::words::{counted, harmless};
use crate::base::{Fault, guard};
use crate::report::{Event, Record, Report};

/// However deep a step is indented, its sentence gets this many columns.
const MIN_COLUMNS: usize = 30;

pub fn trace(report: &Report, page: Page) -> Result<Lines, Fault> {
    let Some(record) = report.record().filter(|record| !record.steps.is_empty()) else {
        let printed = report.printed().lines().map(|line| harmless(line).into());
        return Ok(printed.chain(summary(report, page)).collect());
    };
    let story = Story::new(report, record, page)?;
    let shown = record.steps.len().min(page.lines);
    let mut lines = provenance(&report.tree, page);
    lines.extend(peeked("before", report.laziness.before.as_deref(), page));
    for at in 0..shown {
        guard::poll()?;
        lines.extend(step_lines(&story, at, page));
    }
    lines.extend(what_is_left(record, page));
    // What the user's code prints is never left out.
    lines.extend((shown..record.steps.len()).flat_map(|at| story.printed(at)));
    lines.extend(peeked("after", report.laziness.after.as_deref(), page));
    lines.extend(summary(report, page));
    Ok(lines)
}

/// The tree as `peek` would print it, `when` the search has run.
fn peeked(when: &str, tree: Option<&str>, page: Page) -> Option<Styled> {
    Some(paint(Role::Faint, format!("{when}: {}", harmless(tree?))).clipped(page.columns))
}

/// The sentence of step `at`, and under it what is printed then.
fn step_lines(story: &Story, at: usize, page: Page) -> Lines {
    let step = &story.record.steps[at];
    // What happens within a node is indented under the lines that enter and leave it.
    let is_within =
        !step.event.is_entry() && !step.event.is_pass() && !matches!(step.event, Event::Exit(..));
    let level = story.record.nodes[step.node].ply + usize::from(is_within);
    let deeper = if level > MAX_INDENT { format!("({level}) ") } else { String::new() };
    let indent = styled!["  ".repeat(level.min(MAX_INDENT)), deeper];
    let role = match step.event {
        Event::Cutoff { .. } => Role::Cut,
        _ if step.event.is_pass() => Role::Strong,
        _ => Role::Plain,
    };
    let sentence = paint(role, story.sentence(at));
    let room = page.columns.saturating_sub(indent.width()).max(MIN_COLUMNS);
    let mut lines = if sentence.width() <= room {
        vec![sentence]
    } else {
        Page { columns: room, ..page }.wrap(sentence)
    };
    lines.extend(story.printed(at).into_iter().map(|line| styled!["  ", line]));
    lines.into_iter().map(|line| indent.clone().then(line)).collect()
}

/// Says so if the page or the record ends before the search does.
fn what_is_left(record: &Record, page: Page) -> Lines {
    match record.steps.len().saturating_sub(page.lines) {
        0 if record.is_whole => Lines::new(),
        0 => page.aside("… a trace ends at the limit of 100,000 nodes"),
        left if record.is_whole => {
            page.more(&counted(left as u64, "step is left", "steps are left"))
        }
        _ => page.more("many steps are left"),
    }
}
