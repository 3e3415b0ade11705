//! A move of the root, as a student types it.

use super::names::Names;
use super::plain;
use crate::base::{Fault, excerpt};
use crate::syntax::number;
use crate::tree::GameTree;
use itertools::Itertools;

/// Words that may stand round a move, as in `the left branch`.
const FILLERS: [&str; 7] = ["the", "go", "to", "move", "branch", "child", "subtree"];

/// Words for the first move and for the last. A move's own label wins over these.
const LEFT: [&str; 9] =
    ["left", "l", "leftmost", "first", "links", "gauche", "izquierda", "sinistra", "esquerda"];
const RIGHT: [&str; 9] =
    ["right", "r", "rightmost", "last", "rechts", "droite", "derecha", "destra", "direita"];

/// A move of the root, counted from 0: its label, its number, or `left`, `middle` or `right`.
pub fn choice(text: &str, tree: &GameTree) -> Result<usize, Fault> {
    let names = Names::of(tree)?;
    let typed = text.trim().trim_end_matches('.');
    if let Some(index) = names.move_labelled(typed)? {
        return Ok(index);
    }
    let moves = names.moves();
    match place(&without_fillers(typed), &names) {
        Some(place) if (1..=moves).contains(&place) => Ok(place - 1),
        _ => Err(Fault::new(format!("`{}` is not a move of the root", excerpt(typed)))
            .hint(format!("give its label, its number from 1 to {moves}, or left or right"))),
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
fn place(word: &str, names: &Names) -> Option<usize> {
    match word {
        _ if LEFT.contains(&word) => Some(1),
        _ if RIGHT.contains(&word) => Some(names.moves()),
        "middle" | "centre" | "center" if names.moves() == 3 => Some(2),
        "second" => Some(2),
        "third" => Some(3),
        _ => {
            let digits = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end));
            let place = number(digits.unwrap_or(word)).filter(|_| !word.contains('/'));
            place.and_then(Result::ok).and_then(|place| place.whole())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::testing::{TEXTBOOK, tree};

    #[test]
    fn a_move_goes_by_its_number_or_its_side() {
        let tree = tree(TEXTBOOK);
        for (text, index) in
            [("L", 0), ("the middle one", 1), ("move 2", 1), ("3rd", 2), ("rechts", 2)]
        {
            assert_eq!(choice(text, &tree).unwrap(), index, "{text}");
        }
        assert!(choice("4", &tree).is_err());
    }

    #[test]
    fn a_label_wins_over_a_side() {
        assert_eq!(choice("L", &tree("(max R: 1 L: 2)")).unwrap(), 1);
    }
}
