//! Commas between digits, which may separate two numbers or belong to one.

use super::{Form, Shape};
use crate::tree::{Doubt, Fault, excerpt};
use itertools::Itertools;

/// The text between two neighbours.
pub fn between<'a>(text: &'a str, left: &Form, right: &Form) -> &'a str {
    text.get(left.span.end as usize..right.span.start as usize).unwrap_or_default()
}

fn is_number(form: &Form) -> bool {
    match &form.shape {
        Shape::Tagged(tagged) => matches!(tagged.1.shape, Shape::Number(_)),
        shape => matches!(shape, Shape::Number(_)),
    }
}

/// Refuses `3,5 2,5`, which may be two numbers or four, and doubts `3,5, 2,5`.
pub fn check(text: &str, items: &[Form]) -> Result<Option<Doubt>, Fault> {
    let pairs =
        || items.array_windows().filter(|[left, right]| is_number(left) && is_number(right));
    let is_tight = |[left, right]: &&[Form; 2]| {
        let around = &text.as_bytes()[left.span.end as usize - 1..=right.span.start as usize];
        matches!(around, [b'0'..=b'9', b',', b'0'..=b'9'])
    };
    let Some([left, right]) = pairs().find(is_tight) else { return Ok(None) };
    let gaps = || pairs().map(|[left, right]| between(text, left, right));
    if gaps().any(|gap| !gap.contains(',')) {
        let span = left.span.to(right.span);
        let text = excerpt(&text[span.start as usize..span.end as usize]);
        return Err(Fault::new(format!("`{text}` is ambiguous: it may be one number or two"))
            .hint("write decimals with a point and thousands without a mark, or put a space after the comma")
            .at(span));
    }
    let is_padded = |[_, right]: &[Form; 2]| {
        matches!(text.as_bytes()[right.span.start as usize..], [b'0', b'0'..=b'9', ..])
    };
    let is_suspect = gaps().any(|gap| gap == ", ") || pairs().any(is_padded);
    let numbers = || items.iter().filter(|item| is_number(item));
    let stretch = numbers().next().zip(numbers().next_back()).filter(|_| is_suspect);
    Ok(stretch
        .and_then(|(first, last)| doubt(&text[first.span.start as usize..last.span.end as usize])))
}

/// The doubt about `numbers`, if most of them could be parts of decimals or of thousands.
fn doubt(numbers: &str) -> Option<Doubt> {
    let is_digits = |part: &&str| part.bytes().all(|byte| byte.is_ascii_digit());
    let joined = |word: &str| match word.split(',').collect_vec().as_slice() {
        [alone] => Some((*alone).to_owned()),
        [head, rest @ ..] if head.contains(['.', '/']) || !rest.iter().all(is_digits) => None,
        [_, rest @ ..] if rest.iter().all(|part| part.len() == 3) => Some(word.replace(',', "")),
        [whole, part] => Some(format!("{whole}.{part}")),
        _ => None,
    };
    let words = || numbers.split_whitespace().map(|word| word.trim_end_matches(','));
    let other: Vec<String> = words().map(joined).collect::<Option<_>>()?;
    let alone = words().filter(|word| !word.contains(',')).count();
    (alone <= 2 * (other.len() - alone)).then(|| Doubt {
        kind: "commas",
        text: format!(
            "every comma in `{}` is read as a gap between two numbers. If some belong to the \
             numbers, write `{}`",
            excerpt(&numbers.split_whitespace().join(" ")),
            excerpt(&other.join(" "))
        ),
    })
}
