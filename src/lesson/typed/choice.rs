//! A move of the root, as a student types it.

use super::names::Names;
use super::plain;
use crate::base::{Fault, excerpt};
use crate::syntax::number;
use crate::tree::GameTree;
use itertools::Itertools;

/// Words that may stand round a move, as in `the left branch`.
const FILLERS: [&str; 7] = ["the", "go", "to", "move", "branch", "child", "subtree"];

/// A move of the root, counted from 0: its label, its number, or `left`, `middle` or `right`.
pub fn choice(text: &str, tree: &GameTree) -> Result<usize, Fault> {
    let names = Names::of(tree)?;
    let typed = text.trim().trim_end_matches('.');
    if let Some(index) = names.move_labelled(typed)? {
        return Ok(index);
    }
    let moves = names.moves();
    match place(&without_fillers(typed), &names)? {
        Some(place) if (1..=moves).contains(&place) => Ok(place - 1),
        _ => Err(Fault::new(format!("`{}` is not a move of the root", excerpt(typed)))
            .hint(format!("give its label, or its number from 1 to {moves}"))),
    }
}

fn without_fillers(typed: &str) -> String {
    let lower = plain(typed).to_lowercase();
    let lower = lower.trim_start_matches("move").trim_end_matches(" one");
    lower
        .split([' ', '[', ']'])
        .filter(|word| !word.is_empty() && !FILLERS.contains(word))
        .join(" ")
}

/// The place among the moves that `word` names, counted from 1.
fn place(word: &str, names: &Names) -> Result<Option<usize>, Fault> {
    Ok(match word {
        "left" | "leftmost" | "first" => Some(1),
        "middle" | "centre" | "center" if names.moves() == 3 => Some(2),
        "second" => Some(2),
        "third" => Some(3),
        "right" | "rightmost" | "last" => Some(names.moves()),
        "l" if names.labelled("l")?.is_none() => Some(1),
        "r" if names.labelled("r")?.is_none() => Some(names.moves()),
        _ => {
            let digits = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end));
            let place = number(digits.unwrap_or(word)).filter(|_| !word.contains('/'));
            place.and_then(Result::ok).and_then(|place| place.whole())
        }
    })
}
