//! The probabilities of outcomes, as people write them in an outline.

use super::content::{Phrase, Word};
use crate::base::{Fault, Num};
use crate::import::Text;
use crate::syntax::{number, weight};
use crate::tree::Turn;
use itertools::Itertools;
use std::ops::Range;

/// The words that say that the number after them is a probability.
const NAMES: [&str; 7] = ["p", "pr", "prob", "prob.", "probability", "w", "weight"];

/// A weight, and the words of its line that spell it.
struct Spelled {
    weight: Num,
    words: Range<usize>,
}

/// Takes the weights out of the lines of one node's children, and gives them. The node has this `turn`.
///
/// A weight may be marked as one, as `80%` and `p=0.8` are. Or else each line has an extra number
/// in the same place, as `D (0.8): 10` and `0.8: 10` have, and these add up to 1.
pub fn take_weights(
    text: Text,
    phrases: &mut [Phrase],
    turn: Option<Turn>,
) -> Result<Vec<Option<Num>>, Fault> {
    let is_chance = turn == Some(Turn::Chance);
    let mut found = phrases.iter().map(|phrase| marked(phrase, is_chance)).collect_vec();
    if found.iter().all(Option::is_none) {
        found = unmarked(text, phrases, is_chance)?;
    }
    let first = phrases.iter().zip(&found).find(|(_, found)| found.is_some());
    if let (Some((phrase, _)), Some(turn @ Turn::Side(_))) = (first, turn) {
        return Err(Fault::new(format!("this has a probability, but it lies under {turn}"))
            .hint("only the outcomes of a chance node have one")
            .at(text.span(phrase.content)));
    }
    let mut weights = Vec::new();
    for (phrase, spelled) in phrases.iter_mut().zip(found) {
        if let Some(spelled) = &spelled {
            phrase.words.drain(spelled.words.clone());
        }
        weights.push(spelled.map(|spelled| spelled.weight));
    }
    Ok(weights)
}

/// The weight on a line, if it is marked as one, as in `80%` or `p=0.8`. Under a chance node, a
/// number before a colon counts as marked too.
fn marked(phrase: &Phrase, is_chance: bool) -> Option<Spelled> {
    let words = &phrase.words;
    let (at, spelled) =
        (0..words.len()).find_map(|at| Some((at, marked_at(words, at, is_chance)?)))?;
    // A line such as `P: 3` has only its name and its value.
    let has_more = words.len() > spelled.words.len();
    (has_more || (phrase.is_inner && at == 0)).then_some(spelled)
}

fn marked_at(words: &[Word], at: usize, is_chance: bool) -> Option<Spelled> {
    let word = words[at];
    let has_spaced_percent = words.get(at + 1).is_some_and(|next| next.text == "%");
    let value = weight(word.text)?.ok()?;
    let value = if has_spaced_percent { value.over(&Num::Int(100)) } else { value };
    let name = at.checked_sub(1).map(|before| words[before]);
    let is_named = name.is_some_and(|name| NAMES.contains(&name.text.to_lowercase().as_str()))
        && (Num::ZERO..=Num::ONE).contains(&value)
        && (is_chance || word.is_bracketed);
    let is_prefix = is_chance && at == 0 && word.after.starts_with(':');
    let is_marked = has_spaced_percent || word.text.ends_with('%') || is_named || is_prefix;
    is_marked.then(|| Spelled {
        weight: value,
        words: at - usize::from(is_named)..at + 1 + usize::from(has_spaced_percent),
    })
}

/// The weights of lines that have a number to spare. Outside a chance node it must be set apart.
fn unmarked(
    text: Text,
    phrases: &[Phrase],
    is_chance: bool,
) -> Result<Vec<Option<Spelled>>, Fault> {
    let spares = phrases.iter().map(spare_numbers).collect_vec();
    let apart = column(phrases, &spares, |phrase, places| {
        places.iter().copied().filter(|at| is_set_apart(&phrase.words[*at])).exactly_one().ok()
    });
    if let Some(apart) = apart {
        let are_probabilities = add_up_to_one(&apart) && phrases.len() > 1;
        // Under chance, fractions that do not add up to 1 are weights too, and an error later.
        if are_probabilities || (is_chance && are_fractions(&apart)) {
            return Ok(apart.into_iter().map(Some).collect());
        }
    }
    let first = column(phrases, &spares, |_, places| places.first().copied());
    let last = column(phrases, &spares, |_, places| places.last().copied());
    let candidates = if is_chance { vec![first, last] } else { Vec::new() };
    let mut fitting = candidates.into_iter().flatten().filter(|column| add_up_to_one(column));
    let Some(chosen) = fitting.next() else { return Ok(phrases.iter().map(|_| None).collect()) };
    if fitting.next().is_some_and(|other| other[0].words != chosen[0].words) {
        return Err(Fault::new("either of these numbers may be the probability")
            .hint("mark it, as in p=0.8")
            .at(text.span(phrases[0].content)));
    }
    Ok(chosen.into_iter().map(Some).collect())
}

/// The places of the numbers of a line, if it has more of them than its value needs.
fn spare_numbers(phrase: &Phrase) -> Vec<usize> {
    let places = phrase.words.iter().positions(|word| number(word.text).is_some()).collect_vec();
    let needed = usize::from(!phrase.is_inner && !phrase.content.contains('?'));
    if places.len() > needed { places } else { Vec::new() }
}

/// The number that `pick` chooses in each line, if it chooses one in every line.
fn column(
    phrases: &[Phrase],
    spares: &[Vec<usize>],
    pick: impl Fn(&Phrase, &[usize]) -> Option<usize>,
) -> Option<Vec<Spelled>> {
    let picked = phrases.iter().zip(spares).map(|(phrase, places)| {
        let at = pick(phrase, places)?;
        Some(Spelled { weight: number(phrase.words[at].text)?.ok()?, words: at..at + 1 })
    });
    picked.collect()
}

fn are_fractions(column: &[Spelled]) -> bool {
    column.iter().all(|spelled| Num::ZERO < spelled.weight && spelled.weight < Num::ONE)
}

fn add_up_to_one(column: &[Spelled]) -> bool {
    column.iter().all(|spelled| Num::ZERO <= spelled.weight)
        && column.iter().fold(Num::ZERO, |sum, spelled| sum.plus(&spelled.weight)) == Num::ONE
}

/// Whether `word` stands in brackets, or starts its line before a colon or an arrow.
fn is_set_apart(word: &Word) -> bool {
    word.is_bracketed || (word.before.is_empty() && word.after.starts_with([':', '-', '→']))
}
