//! What `verify` found, as text.

use super::error::{self, Place};
use super::page::{Lines, Page};
use super::search::{filled, pictured};
use super::style::{BEST, CUT, paint};
use super::table::{Align, table};
use super::words::{self, grouped};
use crate::report::Verdict;
use crate::search::Counts;
use crate::tree::{Fault, Worth};

pub fn verdict(
    verdict: &Verdict,
    page: Page,
    locate: &dyn Fn(&Fault) -> Option<Place>,
) -> Result<Lines, Fault> {
    let name = words::label(&verdict.name);
    let Some(finding) = &verdict.finding else {
        return Ok(page.wrap(&format!(
            "{name} is {} on all {} trees: it finds minimax's value, and reads no more leaves than alpha-beta.",
            paint(BEST, "correct and optimal"),
            grouped(verdict.trees)
        )));
    };
    let flaw = match &finding.theirs {
        Err(_) => paint(CUT, "fails"),
        Ok(_) if finding.is_correct() => {
            format!("finds every value, but {} than alpha-beta", paint(CUT, "reads more leaves"))
        }
        Ok(_) => format!("gives a {}", paint(CUT, "wrong value")),
    };
    let mut lines = page.wrap(&format!("{name} {flaw} on {}", finding.notation));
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
