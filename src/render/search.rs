//! The report of one search, as text.

use super::page::{Lines, Page};
use super::picture::Picture;
use super::style::{Role, paint, styled};
use super::table::{Align, table};
use super::words::{self, counted, grouped};
use super::{board, cutoffs};
use crate::base::Fault;
use crate::report::{
    Algorithm, Bound, Deepening, Iteration, Property, Record, Report, RootMove, Shape, labels_along,
};
use crate::tree::{Doubt, GameTree, Position};
use itertools::Itertools;
use std::time::Duration;

/// The cutoffs that are explained under a picture.
const EXPLAINED: usize = 6;

/// The moves of a line that are printed.
const FOLLOWED: usize = 24;

/// The nodes that no search entered, with which a record is filled for one page.
pub fn filled(record: &Record, page: Page) -> Result<Record, Fault> {
    record.fill(page.lines.saturating_mul(4).clamp(1000, 1_000_000))
}

pub fn report(report: &Report, page: Page) -> Result<Lines, Fault> {
    let mut lines = board::of(&report.tree);
    let has_board = !lines.is_empty();
    lines.extend(provenance(&report.tree, page));
    if let Some(deepening) = &report.deepening {
        lines.extend(depths(deepening, page));
    }
    match report.whole_record().filter(|record| record.nodes.len() > 1) {
        Some(record) => lines.extend(pictured(&filled(record, page)?, has_board, page)),
        None => lines.extend(moves(report, page)?),
    }
    Ok([lines, summary(report, page)].concat())
}

/// The tree, and why each part of it was skipped.
pub fn pictured(record: &Record, has_board: bool, page: Page) -> Lines {
    // Under a board, a long outline would push the board off the screen.
    let space = if has_board { Page { lines: page.lines / 5, ..page } } else { page };
    let picture = Picture::fit(record, space, false);
    let mut lines = picture.draw(record, None);
    if picture.nodes().any(|node| matches!(record.nodes[node].shape, Shape::Static(_))) {
        lines.extend(page.aside("≈ marks a static value, at the depth limit"));
    }
    if picture.is_cut_short {
        lines.extend(page.more("this is the top; (at it PATH) picks a part"));
    } else {
        let mut sentences = cutoffs::explained(record);
        lines.extend(sentences.by_ref().take(EXPLAINED).flat_map(|sentence| page.wrap(sentence)));
        if sentences.next().is_some() {
            lines.extend(page.aside("… `:trace` tells the other cutoffs"));
        }
    }
    lines
}

/// What a search that is too large to draw learnt of each move.
fn moves(report: &Report, page: Page) -> Result<Lines, Fault> {
    let is_counted = report.moves.iter().any(|chosen| chosen.nodes.is_some());
    let row = |chosen: &RootMove| {
        let name = move_name(report, chosen.index, chosen.label.as_deref());
        let role = if report.choice() == Some(chosen.index) { Role::Best } else { Role::Plain };
        let value = chosen.result.as_ref().map_or("no better".to_owned(), words::result);
        let others = [value].into_iter().chain(chosen.nodes.map(grouped)).map_into();
        [paint(role, name)].into_iter().chain(others).collect()
    };
    let columns = [("move", Align::Left), ("value", Align::Left), ("nodes", Align::Right)];
    let rows: Vec<Lines> = report.moves.iter().take(page.lines).map(row).collect();
    let mut lines = match rows.as_slice() {
        [] => Vec::new(),
        rows => table(&columns[..2 + usize::from(is_counted)], rows),
    };
    if report.moves.len() > rows.len() {
        lines.extend(page.more("there are more moves"));
    }
    if report.deepening.is_none() && report.line.0.len() > 1 {
        lines.push(best_line(report)?.into());
    }
    Ok(lines)
}

/// `best line: cells 5 1 9`, or `best line [5 1 7]` if no move has a label. Only a path has brackets.
fn best_line(report: &Report) -> Result<String, Fault> {
    let labels: Vec<_> = labels_along(&report.tree, &report.line).take(FOLLOWED).try_collect()?;
    let name = |(step, index): (usize, &usize)| match labels.get(step) {
        Some(Some(label)) => words::label(label),
        _ => (index + 1).to_string(),
    };
    let line = cut_short(report.line.0.iter().enumerate().map(name), FOLLOWED);
    Ok(match Position::of(&report.tree.source()?) {
        _ if labels.iter().all(Option::is_none) => format!("best line [{line}]"),
        Some(Position::TicTacToe(_)) => format!("best line: cells {line}"),
        Some(Position::ConnectFour(_)) => format!("best line: columns {line}"),
        _ => format!("best line: {line}"),
    })
}

fn cut_short(mut moves: impl Iterator<Item = String>, most: usize) -> String {
    let first = moves.by_ref().take(most).join(" ");
    if moves.next().is_some() { format!("{first} …") } else { first }
}

fn depths(deepening: &Deepening, page: Page) -> Lines {
    let row = |iteration: &Iteration| {
        let names = iteration.names.iter().map(|name| words::label(name));
        vec![
            iteration.depth.to_string(),
            words::worth(&iteration.value),
            grouped(iteration.nodes),
            words::seconds(iteration.time),
            rate(iteration.nodes, iteration.time),
            cut_short(names, (page.columns.saturating_sub(56) / 2).clamp(4, FOLLOWED)),
        ]
    };
    let hidden = deepening.iterations.len().saturating_sub(page.lines);
    let rows: Vec<Vec<String>> = deepening.iterations[hidden..].iter().map(row).collect();
    if rows.is_empty() {
        return Vec::new();
    }
    let numbers =
        ["depth", "value", "nodes", "seconds", "nodes/s"].map(|name| (name, Align::Right));
    let more = if hidden > 0 { page.more("these are the last depths") } else { Vec::new() };
    [table(&[&numbers[..], &[("best line", Align::Left)]].concat(), &rows), more].concat()
}

fn rate(nodes: u64, time: Duration) -> String {
    let rate = (u128::from(nodes) * 1_000_000_000).checked_div(time.as_nanos());
    rate.and_then(|rate| rate.try_into().ok()).map_or(String::new(), grouped)
}

/// `2`, `2 (B)`, `1 (column 4)`.
pub fn move_name(report: &Report, index: usize, label: Option<&str>) -> String {
    let name = label.map(|label| match report.tree.source().ok().as_ref().and_then(Position::of) {
        Some(position) => board::move_name(&position, label),
        None => words::label(label),
    });
    name.map_or((index + 1).to_string(), |name| format!("{} ({name})", index + 1))
}

/// `3`, `≥ 20`.
pub fn value(report: &Report) -> String {
    match report.bound {
        Bound::Exact => words::worth(&report.value),
        bound => words::result(&(bound, report.value.clone())),
    }
}

/// The line with value, move and counts, and any notes.
pub fn summary(report: &Report, page: Page) -> Lines {
    let (counts, total) = (report.counts, report.total);
    let share = |count: u64, total: Option<u64>, one: &str, many: &str| match total {
        Some(total) if count <= total => {
            format!("{} of {}", grouped(count), counted(total, one, many))
        }
        _ => counted(count, one, many),
    };
    let chosen = report.choice().map(|index| move_name(report, index, report.label.as_deref()));
    let found =
        [Some(format!("value {}", value(report))), chosen.map(|name| format!("move {name}"))];
    let work = [
        Some(share(counts.nodes, total.map(|size| size.nodes), "node", "nodes")),
        Some(share(counts.leaves, total.map(|size| size.leaves), "leaf", "leaves")),
        Some(counted(counts.cutoffs, "cutoff", "cutoffs")),
        (report.time > Duration::from_millis(500))
            .then(|| format!("{:.2} s", report.time.as_secs_f64())),
    ];
    let [found, work] = [&found[..], &work].map(|parts| parts.iter().flatten().join(", "));
    let line = styled![words::label(&report.name), ": ", paint(Role::Strong, found), ", ", work];
    let notes = report.notes.iter().cloned().chain(caveat(report));
    let notes = notes.flat_map(|note| page.aside(&note));
    [line].into_iter().chain(notes).chain(doubts(report, page)).collect()
}

/// Which notation `tree` was read in, if not in ours.
pub fn provenance(tree: &GameTree, page: Page) -> Lines {
    tree.provenance().map(|from| page.aside(words::harmless(&from.text))).unwrap_or_default()
}

pub fn doubts(report: &Report, page: Page) -> Lines {
    let note =
        |doubt: Doubt| styled![paint(Role::Strong, "note"), ": ", words::harmless(&doubt.text)];
    report.doubts().into_iter().flat_map(|doubt| page.wrap(note(doubt))).collect()
}

fn caveat(report: &Report) -> Option<String> {
    let is_solving = report.algorithm? == Algorithm::SOLVE;
    match (&report.deepening, is_solving) {
        (Some(Deepening { is_proven: true, .. }), false) => {
            Some("the value is proven: no deeper search would change it".to_owned())
        }
        (Some(Deepening { was_stopped: true, depth, .. }), _) => {
            Some(format!("stopped early: this is the result of depth {}", depth.unwrap_or(0)))
        }
        (Some(Deepening { is_proven: false, depth: Some(depth), .. }), true) => {
            Some(format!("this is the value at depth {depth}, and rests on static values"))
        }
        _ if report.is(Property::Flawed) => Some(
            "this search is flawed on purpose: `:compare` sets it beside sound ones".to_owned(),
        ),
        _ => None,
    }
}
