//! Commas between digits, which may separate two numbers or belong to one.

use super::{Form, Shape};
use crate::base::{Fault, excerpt};
use itertools::Itertools;

/// The text between two neighbours.
pub(super) fn between<'a>(text: &'a str, left: &Form, right: &Form) -> &'a str {
    text.get(left.span.end as usize..right.span.start as usize).unwrap_or_default()
}

fn is_number(form: &Form) -> bool {
    match &form.shape {
        Shape::Tagged(tagged) => matches!(tagged.1.shape, Shape::Number(_)),
        shape => matches!(shape, Shape::Number(_)),
    }
}

/// Checks the commas between `items`. `3,5 2,5` may be two numbers or four, and is an error at
/// once. `3,5, 2,5` is common as plain data, so its error is returned as a value, to be raised if
/// the list is ever searched.
pub(super) fn check(text: &str, items: &[Form]) -> Result<Option<Fault>, Fault> {
    let pairs = items.array_windows().filter(|[left, right]| is_number(left) && is_number(right));
    let tight = pairs.clone().find(|[left, right]| {
        let around = &text.as_bytes()[left.span.end as usize - 1..=right.span.start as usize];
        matches!(around, [b'0'..=b'9', b',', b'0'..=b'9'])
    });
    let Some([left, right]) = tight else { return Ok(None) };
    if pairs.clone().any(|[left, right]| !between(text, left, right).contains(',')) {
        let span = left.span.to(right.span);
        let text = excerpt(&text[span.start as usize..span.end as usize]);
        let hint = "write decimals with a point and thousands without a mark, \
                    or put a space after the comma";
        return Err(Fault::new(format!("`{text}` is ambiguous: it may be one number or two"))
            .hint(hint)
            .at(span));
    }
    let mut numbers = items.iter().filter(|item| is_number(item));
    let Some((first, last)) = numbers.next().zip(numbers.next_back()) else { return Ok(None) };
    let span = first.span.to(last.span);
    Ok(mixed_commas(&text[span.start as usize..span.end as usize]).map(|fault| fault.at(span)))
}

/// The error for `numbers` such as `3,5, 2,5` or `1,000`, whose commas could mark decimals or
/// thousands. There is none if fewer than a third of the words have such a comma.
pub fn mixed_commas(numbers: &str) -> Option<Fault> {
    // A zero that leads other digits, as in `1,000`, starts no number of its own.
    let has_padding = numbers
        .match_indices(",0")
        .any(|(at, _)| numbers[at + 2..].starts_with(|c: char| c.is_ascii_digit()));
    if !numbers.contains(", ") && !has_padding {
        return None;
    }
    let words = numbers.split_whitespace().map(|word| word.trim_end_matches(','));
    let with_comma = words.clone().filter(|word| word.contains(',')).count();
    if with_comma == 0 || words.clone().count() > 3 * with_comma {
        return None;
    }
    let other: Vec<String> = words.map(joined).collect::<Option<_>>()?;
    Some(ambiguous(&numbers.split_whitespace().join(" "), &other.join(", ")))
}

/// The one number that `word` is if its commas belong to it: `3.5` for `3,5`, and `1000` for
/// `1,000`.
pub fn joined(word: &str) -> Option<String> {
    match word.split(',').collect_vec().as_slice() {
        [alone] => Some((*alone).to_owned()),
        [head, rest @ ..]
            if head.contains(['.', '/'])
                || !head.ends_with(char::is_numeric)
                || !rest.iter().all(|part| is_digits(part)) =>
        {
            None
        }
        [_, rest @ ..] if rest.iter().all(|part| part.len() == 3) => Some(word.replace(',', "")),
        [whole, part] => Some(format!("{whole}.{part}")),
        _ => None,
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The error for `written`, which is `joined` if the commas without a space belong to its numbers.
pub fn ambiguous(written: &str, joined: &str) -> Fault {
    let apart = written.split([',', ' ']).filter(|part| !part.is_empty()).take(40).join(", ");
    Fault::new(format!(
        "`{}` is ambiguous: a comma may lie between two numbers, or within one",
        excerpt(written)
    ))
    .hint(format!("write `{}`, or `{}`", excerpt(joined), excerpt(&apart)))
}
