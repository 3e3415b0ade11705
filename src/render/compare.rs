//! Several searches in one table.

use super::page::{Lines, Page};
use super::search::{chosen_move, doubts, value};
use super::style::{Role, Styled, paint, styled};
use super::table::{Align, table};
use super::words::{self, grouped, listed};
use crate::report::{Comparison, Report};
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
    let all_nodes = comparison.all_nodes();
    let rows = comparison.results.iter().map(|(name, result)| match result {
        Ok(report) => row(report, all_nodes).into_iter().map_into().collect(),
        Err(_) => vec![words::label(name).into(), paint(Role::Cut, "failed")],
    });
    let mut lines = table(&COLUMNS, &rows.collect_vec());
    let sentences = failures(comparison).into_iter().chain(agreement(comparison));
    lines.extend(sentences.chain(same_nodes(comparison)).flat_map(|text| page.wrap(text)));
    let notes = comparison.reports().flat_map(|report| &report.notes).unique();
    lines.extend(notes.flat_map(|note| page.aside(note)));
    // All the searches had the same tree, so the notes on its other readings are shown only once.
    lines.extend(comparison.reports().take(1).flat_map(|report| doubts(report, page)));
    lines
}

fn row(report: &Report, all_nodes: Option<u64>) -> Vec<String> {
    vec![
        words::label(&report.name),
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
    if !comparison.agree() {
        return Some(styled!["The values ", paint(Role::Cut, "differ"), "."]);
    }
    let are_equal = comparison.reports().map(|report| &report.value).all_equal();
    let end = if are_equal { "." } else { " within the window." };
    Some(styled!["The values ", paint(Role::Best, "agree"), end])
}

fn same_nodes(comparison: &Comparison) -> Option<Styled> {
    Some(if comparison.same_nodes()? {
        "The fold and the loop entered the same nodes in the same order.".into()
    } else {
        "The fold and the loop entered different nodes.".into()
    })
}
