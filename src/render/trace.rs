//! A search told step by step, indented by depth.

use super::outline::DEEPEST;
use super::page::{Lines, Page};
use super::search::{filled, provenance, summary};
use super::sentence::Narrator;
use super::style::{Role, paint, styled};
use super::words::counted;
use crate::base::{Fault, guard};
use crate::report::{Event, Report, Step};

pub fn trace(report: &Report, page: Page) -> Result<Lines, Fault> {
    let Some(record) = &report.record else { return Ok(summary(report, page)) };
    let record = filled(record, page)?;
    let narrator = Narrator { record: &record, as_mover: report.options.as_mover };
    let line = |step: &Step| {
        guard::poll()?;
        let is_within = !(step.event.is_entry()
            || step.event.is_pass()
            || matches!(step.event, Event::Exit(..)));
        let ply = record.nodes[step.node].ply + usize::from(is_within);
        let deeper = if ply > DEEPEST { format!("({ply}) ") } else { String::new() };
        let style = match step.event {
            Event::Cutoff { .. } => Role::Cut,
            _ if step.event.is_pass() => Role::Strong,
            _ => Role::Plain,
        };
        let sentence = paint(style, narrator.sentence(step));
        Ok(styled!["  ".repeat(ply.min(DEEPEST)), deeper, sentence])
    };
    let mut lines =
        record.steps.iter().take(page.lines).map(line).collect::<Result<Lines, Fault>>()?;
    match (record.steps.len() - lines.len(), record.is_whole) {
        (0, true) => {}
        (0, false) => lines.extend(page.aside("… a trace ends at the limit of 100,000 nodes")),
        (left, true) => {
            lines.extend(page.more(&counted(left as u64, "step is left", "steps are left")));
        }
        (_, false) => lines.extend(page.more("many steps are left")),
    }
    Ok([provenance(&report.tree, page), lines, summary(report, page)].concat())
}
