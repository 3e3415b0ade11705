//! Commas between digits, which may belong to a decimal such as `3,5` or to thousands such as `1,000`.

use super::Text;
use super::literal::Literal;
use crate::base::Fault;
use crate::syntax::commas::{ambiguous, joined, mixed_commas};

/// Refuses a list such as `[3,5, 2,5]` anywhere within `literal`.
pub fn check_lists(text: Text, literal: &Literal) -> Result<(), Fault> {
    for items in literal.descendants().filter_map(Literal::items) {
        if let [first, .., last] = items
            && first.span.end < last.span.start
            && items.iter().all(|item| item.number().is_some())
            && let Some(fault) = mixed_commas(text.slice(first.span.to(last.span)))
        {
            return Err(fault.at(first.span.to(last.span)));
        }
    }
    Ok(())
}

/// Refuses lines such as `D: 3,5`, unless some line, such as `B: 3,12,8`, shows that commas between
/// digits separate leaves in this text. In square brackets, commas separate leaves unless only some
/// of them have a space after them, as in `[3,5, 2,5]`.
pub fn check_lines<'a>(text: Text<'a>, lines: impl Iterator<Item = &'a str>) -> Result<(), Fault> {
    let mut first_doubt = None;
    let mut are_separators = false;
    for line in lines {
        let value = line.split_once([':', '=', '>', '→']).map_or(line, |(_, value)| value).trim();
        let numbers = value.trim_matches(['[', ']', '(', ')']);
        if let Some(fault) = mixed_commas(numbers) {
            return Err(fault.at(text.span(numbers)));
        }
        if value.contains('[') {
            continue;
        }
        let words = line.split(|c: char| c.is_whitespace() || ";:=()%".contains(c));
        for word in
            words.map(|word| word.trim_matches(',')).filter(|word| has_comma_after_digit(word))
        {
            match joined(word) {
                Some(number) if first_doubt.is_none() => {
                    first_doubt = Some(ambiguous(word, &number).at(text.span(word)));
                }
                Some(_) => {}
                None => are_separators = true,
            }
        }
    }
    first_doubt.filter(|_| !are_separators).map_or(Ok(()), Err)
}

fn has_comma_after_digit(word: &str) -> bool {
    word.split_once(',').is_some_and(|(head, _)| {
        head.ends_with(|c: char| c.is_ascii_digit()) && !head.starts_with(char::is_alphabetic)
    })
}
