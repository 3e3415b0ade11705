//! What `verify` found, as text.

use super::error::{self, Place};
use super::page::{Lines, Page};
use super::search::{filled, pictured};
use super::style::{Role, paint, styled};
use super::table::{Align, table};
use super::words::{self, grouped};
use crate::lesson::Verdict;
use crate::search::Counts;
use crate::tree::{Fault, Worth};

pub fn verdict(
    verdict: &Verdict,
    page: Page,
    locate: &dyn Fn(&Fault) -> Option<Place>,
) -> Result<Lines, Fault> {
    let name = words::label(&verdict.name);
    let Some(finding) = &verdict.finding else {
        let trees = grouped(verdict.trees);
        return Ok(page.wrap(styled![
            format!("{name} is "),
            paint(Role::Best, "correct and optimal"),
            format!(" on all {trees} trees: it finds minimax's value, and reads no more leaves than alpha-beta."),
        ]));
    };
    let flaw = match &finding.theirs {
        Err(_) => paint(Role::Cut, "fails"),
        Ok(_) if finding.is_correct() => {
            styled![
                "finds every value, but ",
                paint(Role::Cut, "reads more leaves"),
                " than alpha-beta"
            ]
        }
        Ok(_) => styled!["gives a ", paint(Role::Cut, "wrong value")],
    };
    let mut lines = page.wrap(styled![&name, " ", flaw, " on ", &finding.notation]);
    if let Some(record) = finding.witness.whole_record() {
        lines.extend(pictured(&filled(record, page)?, false, page));
    }
    let row = |name: &str, value: &Worth, counts: Counts| {
        vec![name.to_owned(), words::worth(value), grouped(counts.leaves)]
    };
    let mut rows = vec![row("alpha-beta", &finding.witness.value, finding.witness.counts)];
    rows.extend(finding.theirs.iter().map(|(value, counts)| row(&name, value, *counts)));
    let columns = [("search", Align::Left), ("value", Align::Right), ("leaves", Align::Right)];
    lines.extend(table(&columns, &rows));
    if let Err(fault) = &finding.theirs {
        lines.extend(error::text(fault, locate(fault).as_ref(), page));
    }
    Ok(lines)
}
