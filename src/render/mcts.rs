//! What a Monte Carlo tree search has found, as text.

use super::board;
use super::page::{Lines, Page};
use super::search::provenance;
use super::style::{Role, paint, styled};
use super::table::{Align, table};
use super::words::{self, counted, grouped};
use crate::base::Num;
use crate::report::{Goal, Survey, Surveyed};
use crate::tree::{Position, Worth};
use itertools::Itertools;
use std::cmp::Ordering;

pub fn survey(survey: &Survey, page: Page) -> Lines {
    let tree = &survey.tree;
    [board::of(tree), provenance(tree, page), moves(survey, page), summary(survey, page)].concat()
}

fn moves(survey: &Survey, page: Page) -> Lines {
    let row = |(index, each): (usize, &Surveyed)| {
        let role = if survey.choice == Some(index) { Role::Best } else { Role::Plain };
        vec![
            paint(role, name(survey, index)),
            grouped(each.visits).into(),
            each.mean.as_ref().map_or("-".to_owned(), mean).into(),
            each.proven.as_ref().map(|worth| proven(survey, worth)).unwrap_or_default().into(),
        ]
    };
    let has_proof = survey.moves.iter().any(|each| each.proven.is_some());
    let columns = [
        ("move", Align::Left),
        ("visits", Align::Right),
        ("mean", Align::Right),
        (if has_proof { "proven" } else { "" }, Align::Left),
    ];
    let rows: Vec<Lines> = survey.moves.iter().enumerate().take(page.lines).map(row).collect();
    let more = (survey.moves.len() > rows.len()).then(|| page.more("there are more moves"));
    (!rows.is_empty()).then(|| table(&columns, &rows)).into_iter().chain(more).concat()
}

fn summary(survey: &Survey, page: Page) -> Lines {
    let chosen = survey.choice.and_then(|index| survey.moves.get(index));
    let worth = match (&survey.proven, chosen) {
        (Some(worth), _) if survey.goal == Goal::Win => Some(proven(survey, worth)),
        (Some(worth), _) => Some(format!("value {}", words::worth(worth))),
        (_, Some(Surveyed { proven: None, mean: Some(worth), .. })) => {
            Some(format!("mean {}", mean(worth)))
        }
        _ => None,
    };
    let found =
        worth.into_iter().chain(survey.choice.map(|at| format!("move {}", name(survey, at))));
    let found = found.map(|part| part + ", ").join("");
    let after = if survey.proven.is_some() { "proven after " } else { "" };
    let playouts = counted(survey.playouts, "playout", "playouts");
    let work = format!("{after}{playouts}, seed {}", survey.seed);
    let unfinished = (survey.unfinished > 0).then(|| {
        format!(
            "{} had not ended after {}, and counted as 0: allow more :plies, or stop at static values with :depth N",
            counted(survey.unfinished, "playout", "playouts"),
            counted(survey.plies.into(), "ply", "plies"),
        )
    });
    let notes =
        unfinished.into_iter().chain(survey.was_interrupted.then(|| "stopped early".into()));
    let line = styled!["mcts: ", paint(Role::Strong, found), work];
    [line].into_iter().chain(notes.flat_map(|note| page.aside(note))).collect()
}

/// `3`, `3 (column 5)`.
fn name(survey: &Survey, index: usize) -> String {
    let label = survey.moves.get(index).and_then(|each| each.label.as_deref());
    let name = label.map(|label| match survey.tree.source().ok().as_ref().and_then(Position::of) {
        Some(position) => board::move_name(&position, label),
        None => words::label(label),
    });
    name.map_or((index + 1).to_string(), |name| format!("{} ({name})", index + 1))
}

/// A mean to three decimals.
pub fn mean(worth: &Worth) -> String {
    let number = |number: &Num| match number.to_f64() {
        large if large.abs() >= 1e15 => format!("{large:.3e}"),
        small => format!("{small:.3}"),
    };
    match worth {
        Worth::Score(score) => number(score),
        Worth::Payoff(entries) => {
            words::clipped(&format!("[{}]", entries.0.iter().map(number).format(" ")), 120)
        }
    }
}

fn proven(survey: &Survey, worth: &Worth) -> String {
    match worth.score().filter(|_| survey.goal == Goal::Win).map(|score| score.cmp(&Num::ZERO)) {
        Some(Ordering::Greater) => "MAX wins".to_owned(),
        Some(Ordering::Equal) => "a draw".to_owned(),
        Some(Ordering::Less) => "MIN wins".to_owned(),
        None => words::worth(worth),
    }
}
