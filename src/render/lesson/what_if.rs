//! The table of how a search depends on one leaf.

use super::condition::formula;
use super::{all_called, called};
use crate::lesson::{End, Range, WhatIf};
use crate::render::page::{Lines, Page};
use crate::render::table::{Align, table};
use crate::render::words::{self, number};
use crate::report::Bound;
use crate::tree::Path;

/// The pruned nodes that a row names.
const NAMED: usize = 12;

pub fn what_if(found: &WhatIf, page: Page) -> Lines {
    let name = words::label(&found.name);
    let row = |range: &Range| {
        let value = formula(&found.term(range));
        let value = match range.course.bound {
            Bound::Exact => value,
            bound => format!("{} {value}", bound.sign()),
        };
        let chosen = range.course.choice.map_or("none".to_owned(), |index| {
            let (path, place) = (Path(vec![index]), index + 1);
            match called(&found.tree, &path) {
                label if label != path.to_string() => format!("{place} ({label})"),
                _ => place.to_string(),
            }
        });
        let pruned = match range.course.pruned.as_slice() {
            [] => "nothing".to_owned(),
            paths => all_called(&found.tree, paths, NAMED),
        };
        vec![condition(&name, &range.low, &range.high), value, chosen, pruned]
    };
    let rows: Vec<Vec<String>> = found.ranges.iter().take(page.lines).map(row).collect();
    let mut lines =
        table(&["if", "value", "move", "pruned"].map(|title| (title, Align::Left)), &rows);
    if rows.len() < found.ranges.len() {
        lines.extend(page.more("there are more ranges"));
    }
    lines
}

/// `x ≤ 3`, `3 < x < 4`, `x = 4`.
fn condition(name: &str, low: &End, high: &End) -> String {
    let below = |end: &End| if end.is_included { '≤' } else { '<' };
    let (from, to) = (number(&low.at), number(&high.at));
    match (low.at.is_finite(), high.at.is_finite()) {
        _ if low.at == high.at => format!("{name} = {from}"),
        (true, true) => format!("{from} {} {name} {} {to}", below(low), below(high)),
        (true, false) => format!("{name} {} {from}", if low.is_included { '≥' } else { '>' }),
        (false, true) => format!("{name} {} {to}", below(high)),
        (false, false) => format!("any {name}"),
    }
}
