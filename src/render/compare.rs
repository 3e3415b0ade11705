//! Several searches in one table.

use super::page::{Lines, Page};
use super::search::{doubts, move_name, value};
use super::style::{Role, Styled, paint, styled};
use super::table::{Align, table};
use super::words::{self, grouped, listed};
use crate::base::Fault;
use crate::report::{Comparison, Report};
use itertools::Itertools;
use std::rc::Rc;

pub fn compare(comparison: &Comparison, page: Page) -> Lines {
    let all = comparison.all_nodes();
    let row = |(name, result): &(Rc<str>, Result<Report, Fault>)| match result {
        Ok(report) => row(report, all).into_iter().map_into().collect(),
        Err(_) => vec![words::label(name).into(), paint(Role::Cut, "failed")],
    };
    let numbers = ["value", "move", "nodes", "leaves", "cutoffs", "saved", "seconds"];
    let columns = [&[("search", Align::Left)], &numbers.map(|name| (name, Align::Right))[..]];
    let rows: Vec<Lines> = comparison.results.iter().map(row).collect();
    let failures = comparison.results.iter().filter_map(|(name, result)| {
        let message = words::harmless(&result.as_ref().err()?.details().message);
        Some((message, words::label(name)))
    });
    let failures = failures.chunk_by(|(message, _)| message.clone());
    let failures = failures.into_iter().map(|(message, alike)| {
        format!("{} failed: {message}", listed(&alike.map(|(_, name)| name).collect_vec()))
    });
    let notes = comparison.reports().flat_map(|report| &report.notes).unique();
    let sentences =
        failures.map_into().chain(verdicts(comparison)).flat_map(|text: Styled| page.wrap(text));
    let below = sentences.chain(notes.flat_map(|note| page.aside(note)));
    let doubted = comparison.reports().take(1).flat_map(|report| doubts(report, page));
    table(&columns.concat(), &rows).into_iter().chain(below).chain(doubted).collect()
}

fn row(report: &Report, all: Option<u64>) -> Vec<String> {
    let chosen = report.choice().map(|index| move_name(report, index, report.label.as_deref()));
    let none = || "-".to_owned();
    vec![
        words::label(&report.name),
        value(report),
        chosen.unwrap_or_else(none),
        grouped(report.counts.nodes),
        grouped(report.counts.leaves),
        grouped(report.counts.cutoffs),
        all.map_or_else(none, |all| words::saved(report.counts.nodes, all)),
        words::seconds(report.time),
    ]
}

fn verdicts(comparison: &Comparison) -> impl Iterator<Item = Styled> {
    let is_clamped = !comparison.reports().map(|report| &report.value).all_equal();
    let agreement = match comparison.agree() {
        true if is_clamped => {
            styled!["The values ", paint(Role::Best, "agree"), " within the window."]
        }
        true => styled!["The values ", paint(Role::Best, "agree"), "."],
        false => styled!["The values ", paint(Role::Cut, "differ"), "."],
    };
    let route = comparison.same_nodes().map(|is_same| match is_same {
        true => "The fold and the loop entered the same nodes in the same order.".into(),
        false => "The fold and the loop entered different nodes.".into(),
    });
    (comparison.reports().count() > 1).then_some(agreement).into_iter().chain(route)
}
