//! What a Monte Carlo tree search has found, as text.

use super::board;
use super::page::{Lines, Page};
use super::search::{provenance, root_move_name};
use super::style::{Role, Styled, paint, styled};
use super::table::{Align, table};
use super::words::{self, counted, grouped};
use crate::base::Num;
use crate::report::{Goal, Survey, Surveyed};
use crate::tree::Worth;
use itertools::Itertools;
use std::cmp::Ordering;

pub fn survey(survey: &Survey, page: Page) -> Lines {
    let tree = &survey.tree;
    [board::of(tree), provenance(tree, page), moves(survey, page), summary(survey, page)].concat()
}

fn moves(survey: &Survey, page: Page) -> Lines {
    let has_proof = survey.moves.iter().any(|each| each.proven.is_some());
    let columns = [
        ("move", Align::Left),
        ("visits", Align::Right),
        ("mean", Align::Right),
        (if has_proof { "proven" } else { "" }, Align::Left),
    ];
    let shown = survey.moves.iter().enumerate().take(page.lines);
    let rows = shown.map(|(index, each)| row(survey, index, each)).collect_vec();
    let mut lines = if rows.is_empty() { Lines::new() } else { table(&columns, &rows) };
    if survey.moves.len() > rows.len() {
        lines.extend(page.more("there are more moves"));
    }
    lines
}

fn row(survey: &Survey, index: usize, each: &Surveyed) -> Vec<Styled> {
    let role = if survey.choice == Some(index) { Role::Best } else { Role::Plain };
    vec![
        paint(role, name(survey, index)),
        grouped(each.visits).into(),
        each.mean.as_ref().map_or("-".to_owned(), mean).into(),
        each.proven.as_ref().map(|worth| proven(survey, worth)).unwrap_or_default().into(),
    ]
}

fn summary(survey: &Survey, page: Page) -> Lines {
    let chosen = survey.choice.map(|index| format!("move {}", name(survey, index)));
    let found = value(survey).into_iter().chain(chosen).map(|part| part + ", ").join("");
    let after = if survey.proven.is_some() { "proven after " } else { "" };
    let playouts = counted(survey.playouts, "playout", "playouts");
    let work = format!("{after}{playouts}, seed {}", survey.seed);
    let mut lines = vec![styled!["mcts: ", paint(Role::Strong, found), work]];
    if survey.unfinished > 0 {
        lines.extend(page.aside(format!(
            "{} had not ended after {}, and counted as 0: allow more :plies, or stop at static \
             values with :depth N",
            counted(survey.unfinished, "playout", "playouts"),
            counted(survey.plies.into(), "ply", "plies"),
        )));
    }
    if survey.was_interrupted {
        lines.extend(page.aside("stopped early"));
    }
    lines
}

/// The value if it is proven, or else the mean of the chosen move.
fn value(survey: &Survey) -> Option<String> {
    let chosen = survey.choice.and_then(|index| survey.moves.get(index));
    match (&survey.proven, chosen) {
        (Some(worth), _) if survey.goal == Goal::Win => Some(proven(survey, worth)),
        (Some(worth), _) => Some(format!("value {}", words::worth(worth))),
        (_, Some(Surveyed { proven: None, mean: Some(worth), .. })) => {
            Some(format!("mean {}", mean(worth)))
        }
        _ => None,
    }
}

/// `3`, `3 (column 5)`.
fn name(survey: &Survey, index: usize) -> String {
    let label = survey.moves.get(index).and_then(|each| each.label.as_deref());
    root_move_name(&survey.tree, index, label)
}

/// A mean to three decimals.
pub fn mean(worth: &Worth) -> String {
    match worth {
        Worth::Score(score) => to_three_decimals(score),
        Worth::Payoff(entries) => {
            let entries = entries.0.iter().map(to_three_decimals).join(" ");
            words::clipped(&format!("[{entries}]"), 120)
        }
    }
}

fn to_three_decimals(number: &Num) -> String {
    let float = number.to_f64();
    if float.abs() >= 1e15 { format!("{float:.3e}") } else { format!("{float:.3}") }
}

fn proven(survey: &Survey, worth: &Worth) -> String {
    match worth.score().filter(|_| survey.goal == Goal::Win).map(|score| score.cmp(&Num::ZERO)) {
        Some(Ordering::Greater) => "MAX wins".to_owned(),
        Some(Ordering::Equal) => "a draw".to_owned(),
        Some(Ordering::Less) => "MIN wins".to_owned(),
        None => words::worth(worth),
    }
}
