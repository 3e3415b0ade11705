//! The table of how a search depends on one leaf.

use super::condition::formula;
use super::{all_called, called};
use crate::lesson::{Endpoint, LeafRange, WhatIf};
use crate::render::page::{Lines, Page};
use crate::render::table::{Align, table};
use crate::render::words::{self, number};
use crate::report::Bound;
use crate::tree::{GameTree, Path};

/// The most pruned nodes that a row names.
const MAX_NAMED_NODES: usize = 12;

pub fn what_if(found: &WhatIf, page: Page) -> Lines {
    let ranges = found.ranges.iter().take(page.lines);
    let rows: Vec<Vec<String>> = ranges.map(|range| row(found, range)).collect();
    let headings = ["if", "value", "move", "pruned"].map(|title| (title, Align::Left));
    let mut lines = table(&headings, &rows);
    if rows.len() < found.ranges.len() {
        lines.extend(page.more("there are more ranges"));
    }
    lines
}

fn row(found: &WhatIf, range: &LeafRange) -> Vec<String> {
    let behaviour = &range.behaviour;
    let value = formula(&found.term(range));
    let value = match behaviour.bound {
        Bound::Exact => value,
        bound => format!("{} {value}", bound.sign()),
    };
    let chosen = behaviour.choice.map_or("none".to_owned(), |index| move_name(&found.tree, index));
    let pruned = match behaviour.pruned.as_slice() {
        [] => "nothing".to_owned(),
        paths => all_called(&found.tree, paths, MAX_NAMED_NODES),
    };
    vec![inequality(&words::label(&found.name), &range.low, &range.high), value, chosen, pruned]
}

/// `2`, or `2 (B)` if the move has a label.
fn move_name(tree: &GameTree, index: usize) -> String {
    let path = Path(vec![index]);
    let name = called(tree, &path);
    let place = index + 1;
    if name == path.to_string() { place.to_string() } else { format!("{place} ({name})") }
}

/// `x ≤ 3`, `3 < x < 4`, `x = 4`.
fn inequality(name: &str, low: &Endpoint, high: &Endpoint) -> String {
    let from = number(&low.at);
    let to = number(&high.at);
    match (low.at.is_finite(), high.at.is_finite()) {
        _ if low.at == high.at => format!("{name} = {from}"),
        (true, true) => format!("{from} {} {name} {} {to}", less_sign(low), less_sign(high)),
        (true, false) => format!("{name} {} {from}", if low.is_included { '≥' } else { '>' }),
        (false, true) => format!("{name} {} {to}", less_sign(high)),
        (false, false) => format!("any {name}"),
    }
}

fn less_sign(end: &Endpoint) -> char {
    if end.is_included { '≤' } else { '<' }
}
