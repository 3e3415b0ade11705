//! Several searches in one table.

use super::page::{Lines, Page};
use super::search::{chosen_move, doubts, value};
use super::style::{Role, Styled, paint, styled};
use super::table::{Align, folded_table};
use super::words::{self, grouped, listed};
use crate::report::{Comparison, Property, Report};
use itertools::Itertools;

const COLUMNS: [(&str, Align); 8] = [
    ("search", Align::Left),
    ("value", Align::Right),
    ("move", Align::Right),
    ("nodes", Align::Right),
    ("leaves", Align::Right),
    ("cutoffs", Align::Right),
    ("saved", Align::Right),
    ("seconds", Align::Right),
];

pub fn compare(comparison: &Comparison, page: Page) -> Lines {
    let mut lines = results(comparison, page);
    let flawed = comparison.reports().filter(|report| report.is(Property::Flawed));
    lines.extend(flawed.flat_map(|report| flaw_note(&report.name, page)));
    let sentences = failures(comparison).into_iter().chain(agreement(comparison));
    let same_nodes = comparison.same_nodes().map(same_nodes);
    lines.extend(sentences.chain(same_nodes).flat_map(|text| page.wrap(text)));
    let notes = comparison.reports().flat_map(|report| &report.notes).unique();
    lines.extend(notes.flat_map(|note| page.aside(note)));
    // All the searches had the same tree, so the notes on its other readings are shown only once.
    lines.extend(comparison.reports().take(1).flat_map(|report| doubts(report, page)));
    lines
}

/// The table alone, with a row for each search.
pub(super) fn results(comparison: &Comparison, page: Page) -> Lines {
    let all_nodes = comparison.all_nodes();
    let rows = comparison.results.iter().map(|(name, result)| match result {
        Ok(report) => row(report, all_nodes).into_iter().map_into().collect(),
        Err(_) => failed_row(name),
    });
    timed_table(&COLUMNS, &rows.collect_vec(), comparison.is_timed_fairly(), page)
}

/// A table whose last column is the seconds. That is left out unless the timing `is_fair`.
pub(super) fn timed_table(
    columns: &[(&str, Align)],
    rows: &[Lines],
    is_fair: bool,
    page: Page,
) -> Lines {
    let shown = if is_fair { columns.len() } else { columns.len() - 1 };
    let mut rows = rows.to_vec();
    for row in &mut rows {
        row.resize(shown, Styled::default());
    }
    folded_table(&columns[..shown], &rows, page)
}

pub(super) fn failed_row(name: &str) -> Lines {
    vec![words::label(name).into(), paint(Role::Cut, "failed")]
}

/// The name of a search, with a star that leads to its [`flaw_note`].
pub(super) fn marked_name(name: &str, is_flawed: bool) -> String {
    words::label(name) + if is_flawed { "*" } else { "" }
}

pub(super) fn flaw_note(name: &str, page: Page) -> Lines {
    page.aside(format!("* flawed on purpose: `:help {name}` says how"))
}

fn row(report: &Report, all_nodes: Option<u64>) -> Vec<String> {
    vec![
        marked_name(&report.name, report.is(Property::Flawed)),
        value(report),
        chosen_move(report).unwrap_or("-".to_owned()),
        grouped(report.counts.nodes),
        grouped(report.counts.leaves),
        grouped(report.counts.cutoffs),
        all_nodes.map_or("-".to_owned(), |all| words::saved(report.counts.nodes, all)),
        words::seconds(report.time),
    ]
}

/// One sentence for each run of searches that failed with the same message.
fn failures(comparison: &Comparison) -> Vec<Styled> {
    let failed = comparison.results.iter().filter_map(|(name, result)| {
        let message = words::harmless(&result.as_ref().err()?.details().message);
        Some((message, words::label(name)))
    });
    let runs = failed.chunk_by(|(message, _)| message.clone());
    let sentences = runs.into_iter().map(|(message, alike)| {
        let names = alike.map(|(_, name)| name).collect_vec();
        format!("{} failed: {message}", listed(&names))
    });
    sentences.map_into().collect()
}

fn agreement(comparison: &Comparison) -> Option<Styled> {
    if comparison.reports().count() < 2 {
        return None;
    }
    if comparison.differ() {
        return Some(styled!["The values ", paint(Role::Cut, "differ"), "."]);
    }
    let are_equal = comparison.reports().map(|report| &report.value).all_equal();
    let end = if are_equal { "." } else { " within the window." };
    Some(styled!["The values ", paint(Role::Best, "agree"), end])
}

pub(super) fn same_nodes(are_same: bool) -> Styled {
    if are_same {
        "The fold and the loop entered the same nodes in the same order.".into()
    } else {
        "The fold and the loop entered different nodes.".into()
    }
}
