//! What a title in words states, as `Exercise 2: MIN moves first` and `A tree of depth 2` do.

use super::stated::{Fact, Stated, unknown_root};
use super::words::side_word;
use crate::base::Span;
use crate::search::Side;
use crate::tree::Branching;
use itertools::Itertools;

/// The words that may surround a side in a title such as `MIN moves first`.
const AROUND: [&str; 16] = [
    "a", "at", "first", "goes", "is", "move", "moves", "node", "player", "plays", "root", "starts",
    "the", "to", "turn", "with",
];

/// The words that show a longer title to be about the root.
const ABOUT_ROOT: [&str; 10] =
    ["first", "root", "starts", "begins", "top", "turn", "then", "levels", "layers", "order"];

pub fn in_title(title: &str, span: Span) -> Option<Stated> {
    if title.contains(['[', '{', '=', '>', '→']) {
        return None;
    }
    let words =
        title.split([' ', '\t', ':']).map(|word| word.trim_matches(['(', ')', '.', ',', '*']));
    let words = words.map(|word| word.trim_end_matches("'s").trim_end_matches("’s"));
    let words = words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect_vec();
    let words = words.iter().map(String::as_str).collect_vec();
    let branching = number_after(&words, "branching").or_else(|| number_before(&words, "children"));
    let stated = Stated {
        root: first_side(&words, title.contains("MIN"), span),
        branching: branching
            .filter(|children| *children > 1)
            .map(|children| Fact::known(Branching::Even(children), span)),
        depth: number_after(&words, "depth").map(|plies| Fact::known(plies, span)),
    };
    (stated.root.is_some() || stated.branching.is_some() || stated.depth.is_some())
        .then_some(stated)
}

/// The side that `words` put at the root. A title that `has_capital_min` in a sentence that is not
/// understood is likely to be about the root too.
fn first_side(words: &[&str], has_capital_min: bool, span: Span) -> Option<Fact<Side>> {
    if let Ok(only) = words.iter().filter(|word| !AROUND.contains(word)).exactly_one() {
        return side_word(only).map(|side| Fact::known(side, span));
    }
    let sides = words.iter().filter_map(|word| side_word(word)).dedup().collect_vec();
    let is_about_root = words.len() > 2 && has_any(words, &ABOUT_ROOT);
    let is_denied = has_any(words, &["second", "not", "last"])
        && has_any(words, &["moves", "plays", "goes", "root"]);
    let is_in_order = has_any(words, &["then", "levels", "layers", "order"]);
    match sides[..] {
        [_] if is_denied => Some(unknown_root(span)),
        [side] if is_about_root => Some(Fact::known(side, span)),
        [side, _, ..] if is_in_order => Some(Fact::known(side, span)),
        [Side::Min] if has_capital_min && !words.iter().any(|word| word.parse::<f64>().is_ok()) => {
            Some(unknown_root(span))
        }
        [Side::Min, ..] if is_about_root => Some(unknown_root(span)),
        _ => None,
    }
}

/// The 4 in `branching factor of 4`.
fn number_after(words: &[&str], subject: &str) -> Option<usize> {
    let mut after = words.iter().skip_while(|word| **word != subject).skip(1);
    after
        .find(|word| !["factor", "of", "is"].contains(word))?
        .parse()
        .ok()
        .filter(|count| *count > 0)
}

/// The 4 in `each node has 4 children`.
fn number_before(words: &[&str], subject: &str) -> Option<usize> {
    let (number, _) = words.iter().tuple_windows().find(|(_, word)| **word == subject)?;
    number.parse().ok().filter(|_| words.iter().any(|word| ["each", "every"].contains(word)))
}

fn has_any(words: &[&str], wanted: &[&str]) -> bool {
    words.iter().any(|word| wanted.contains(word))
}
