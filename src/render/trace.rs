//! A search told step by step, indented by depth.

use super::outline::MAX_INDENT;
use super::page::{Lines, Page};
use super::search::{filled, provenance, summary};
use super::sentence::Narrator;
use super::style::{Role, Styled, paint, styled};
use super::words::counted;
use crate::base::{Fault, guard};
use crate::report::{Event, Record, Report, Step};

pub fn trace(report: &Report, page: Page) -> Result<Lines, Fault> {
    let Some(record) = report.record() else { return Ok(summary(report, page)) };
    let record = filled(record, page)?;
    let narrator = Narrator { record: &record, as_mover: report.options.as_mover };
    let mut lines = provenance(&report.tree, page);
    for step in record.steps.iter().take(page.lines) {
        guard::poll()?;
        lines.push(line(&narrator, step));
    }
    Ok([lines, what_is_left(&record, page), summary(report, page)].concat())
}

fn line(narrator: &Narrator, step: &Step) -> Styled {
    // What happens within a node is indented under the lines that enter and leave it.
    let is_within =
        !step.event.is_entry() && !step.event.is_pass() && !matches!(step.event, Event::Exit(..));
    let level = narrator.record.nodes[step.node].ply + usize::from(is_within);
    let deeper = if level > MAX_INDENT { format!("({level}) ") } else { String::new() };
    let role = match step.event {
        Event::Cutoff { .. } => Role::Cut,
        _ if step.event.is_pass() => Role::Strong,
        _ => Role::Plain,
    };
    styled!["  ".repeat(level.min(MAX_INDENT)), deeper, paint(role, narrator.sentence(step))]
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
