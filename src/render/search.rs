//! The report of one search, as text.

use super::page::{Lines, Page};
use super::picture::Picture;
use super::sentence::Narrator;
use super::style::{Role, Styled, paint, styled};
use super::table::{Align, table};
use super::words::{self, counted, grouped};
use super::{board, cutoffs};
use crate::base::Fault;
use crate::report::{
    Algorithm, Bound, Deepening, FinishedDepth, NodeShape, Property, Record, Report, RootMove,
    labels_along,
};
use crate::tree::{GameTree, Position};
use itertools::Itertools;
use std::time::Duration;

/// The cutoffs that are explained under a picture.
const EXPLAINED_CUTOFFS: usize = 6;

/// The moves of a line that are printed.
const SHOWN_MOVES: usize = 24;

/// `record` with as many of the nodes that its search never entered as a page can use.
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
    if picture.nodes().any(|node| matches!(record.nodes[node].shape, NodeShape::Static(_))) {
        lines.extend(page.aside("≈ marks a static value, at the depth limit"));
    }
    if picture.is_cut_short {
        lines.extend(page.more("this is the top; (at it PATH) picks a part"));
    } else {
        let mut sentences = cutoffs::explained(Narrator { record, as_mover: false });
        lines.extend(
            sentences.by_ref().take(EXPLAINED_CUTOFFS).flat_map(|sentence| page.wrap(sentence)),
        );
        if sentences.next().is_some() {
            lines.extend(page.aside("… `:trace` tells the other cutoffs"));
        }
    }
    lines
}

/// What a search that is too large to draw learnt of each move.
fn moves(report: &Report, page: Page) -> Result<Lines, Fault> {
    let mut columns = vec![("move", Align::Left), ("value", Align::Left)];
    if report.moves.iter().any(|tried| tried.nodes.is_some()) {
        columns.push(("nodes", Align::Right));
    }
    let rows = report.moves.iter().take(page.lines).map(|tried| move_row(report, tried));
    let rows = rows.collect_vec();
    let mut lines = if rows.is_empty() { Lines::new() } else { table(&columns, &rows) };
    if report.moves.len() > rows.len() {
        lines.extend(page.more("there are more moves"));
    }
    if report.deepening.is_none() && report.line.0.len() > 1 {
        lines.push(best_line(report)?.into());
    }
    Ok(lines)
}

fn move_row(report: &Report, tried: &RootMove) -> Vec<Styled> {
    let name = move_name(report, tried.index, tried.label.as_deref());
    let role = if report.choice() == Some(tried.index) { Role::Best } else { Role::Plain };
    let value = tried.result.as_ref().map_or("no better".to_owned(), words::result);
    let mut row = vec![paint(role, name), value.into()];
    row.extend(tried.nodes.map(|nodes| grouped(nodes).into()));
    row
}

/// `best line: cells 5 1 9`, or `best line [5 1 7]` if no move has a label. Only a path has brackets.
fn best_line(report: &Report) -> Result<String, Fault> {
    let labels: Vec<_> =
        labels_along(&report.tree, &report.line).take(SHOWN_MOVES).try_collect()?;
    let names = report.line.0.iter().enumerate().map(|(ply, index)| match labels.get(ply) {
        Some(Some(label)) => words::label(label),
        _ => (index + 1).to_string(),
    });
    let line = cut_short(names, SHOWN_MOVES);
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

/// The table of the depths that the engine has finished. If they do not all fit, it has the
/// deepest.
fn depths(deepening: &Deepening, page: Page) -> Lines {
    const COLUMNS: [(&str, Align); 6] = [
        ("depth", Align::Right),
        ("value", Align::Right),
        ("nodes", Align::Right),
        ("seconds", Align::Right),
        ("nodes/s", Align::Right),
        ("best line", Align::Left),
    ];
    let hidden = deepening.iterations.len().saturating_sub(page.lines);
    let rows = deepening.iterations[hidden..].iter().map(|depth| depth_row(depth, page));
    let rows = rows.collect_vec();
    if rows.is_empty() {
        return Lines::new();
    }
    let mut lines = table(&COLUMNS, &rows);
    if hidden > 0 {
        lines.extend(page.more("these are the last depths"));
    }
    lines
}

fn depth_row(finished: &FinishedDepth, page: Page) -> Vec<String> {
    // The numbers take about 56 columns, and a move about 2.
    let moves = (page.columns.saturating_sub(56) / 2).clamp(4, SHOWN_MOVES);
    vec![
        finished.depth.to_string(),
        words::worth(&finished.value),
        grouped(finished.nodes),
        words::seconds(finished.time),
        rate(finished.nodes, finished.time),
        cut_short(finished.names.iter().map(|name| words::label(name)), moves),
    ]
}

/// Nodes a second, or nothing if no time has passed.
fn rate(nodes: u64, time: Duration) -> String {
    let rate = (u128::from(nodes) * 1_000_000_000).checked_div(time.as_nanos());
    rate.and_then(|rate| rate.try_into().ok()).map_or(String::new(), grouped)
}

/// `2`, `2 (B)`, `1 (column 4)`.
pub fn move_name(report: &Report, index: usize, label: Option<&str>) -> String {
    root_move_name(&report.tree, index, label)
}

/// The same for a move of `tree`.
pub(super) fn root_move_name(tree: &GameTree, index: usize, label: Option<&str>) -> String {
    let number = index + 1;
    let Some(label) = label else { return number.to_string() };
    match tree.source().ok().as_ref().and_then(Position::of) {
        Some(position) => format!("{number} ({})", board::move_name(&position, label)),
        None => format!("{number} ({})", words::label(label)),
    }
}

/// The name of the move that the search chooses.
pub(super) fn chosen_move(report: &Report) -> Option<String> {
    Some(move_name(report, report.choice()?, report.label.as_deref()))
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
    let chosen = chosen_move(report).map(|name| format!(", move {name}")).unwrap_or_default();
    let found = paint(Role::Strong, format!("value {}{chosen}", value(report)));
    let line = styled![words::label(&report.name), ": ", found, ", ", work(report)];
    let notes = report.notes.iter().cloned().chain(caveat(report));
    let notes = notes.flat_map(|note| page.aside(&note));
    [line].into_iter().chain(notes).chain(doubts(report, page)).collect()
}

/// `7 of 9 nodes, 4 of 6 leaves, 1 cutoff`, and the time if it was long.
fn work(report: &Report) -> String {
    let Report { counts, total, time, .. } = report;
    let mut parts = vec![
        share(counts.nodes, total.map(|size| size.nodes), "node", "nodes"),
        share(counts.leaves, total.map(|size| size.leaves), "leaf", "leaves"),
        counted(counts.cutoffs, "cutoff", "cutoffs"),
    ];
    if *time > Duration::from_millis(500) {
        parts.push(format!("{:.2} s", time.as_secs_f64()));
    }
    parts.join(", ")
}

/// `7 of 9 nodes`. A search that enters nodes again may pass the total, which is then left out.
fn share(count: u64, total: Option<u64>, one: &str, many: &str) -> String {
    match total {
        Some(total) if count <= total => {
            format!("{} of {}", grouped(count), counted(total, one, many))
        }
        _ => counted(count, one, many),
    }
}

/// Which notation `tree` was read in, if not in ours.
pub fn provenance(tree: &GameTree, page: Page) -> Lines {
    tree.provenance().map(|from| page.aside(words::harmless(&from.text))).unwrap_or_default()
}

/// A note for each other reading that the tree's text has.
pub fn doubts(report: &Report, page: Page) -> Lines {
    let texts = report.doubts().into_iter().map(|doubt| words::harmless(&doubt.text));
    texts.flat_map(|text| page.wrap(styled![paint(Role::Strong, "note"), ": ", text])).collect()
}

/// How far the value can be trusted, where that is not plain.
fn caveat(report: &Report) -> Option<String> {
    if report.is(Property::Flawed) {
        return Some(
            "this search is flawed on purpose: `:compare` sets it beside sound ones".into(),
        );
    }
    let Deepening { is_proven, was_stopped, depth, .. } = *report.deepening.as_ref()?;
    let is_solving = report.algorithm? == Algorithm::SOLVE;
    if is_proven && !is_solving {
        Some("the value is proven: no deeper search would change it".to_owned())
    } else if was_stopped {
        Some(format!("stopped early: this is the result of depth {}", depth.unwrap_or(0)))
    } else if is_solving && !is_proven {
        Some(format!("this is the value at depth {}, and rests on static values", depth?))
    } else {
        None
    }
}
