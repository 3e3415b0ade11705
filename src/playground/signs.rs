//! Marking the sign that a student writes before a value, as in `≤ 2`.

use crate::lesson::{Entry, Field, Mark, nearest};
use crate::render::style::Styled;
use crate::render::words::{name, worth};
use crate::report::{Bound, Record};

/// How a student says that the true value relates to their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClaimedSign {
    /// This is also the sign of a plain number, which is right for a bound too.
    Equal,
    AtMost,
    AtLeast,
    Less,
    Greater,
}

impl ClaimedSign {
    /// The sign at the start of `text`, and the rest of the text.
    pub fn split_off(text: &str) -> (ClaimedSign, &str) {
        let rest = text.trim_start_matches(['≤', '≥', '<', '>', '=', ' ']);
        let marks = &text[..text.len() - rest.len()];
        let or_equal = marks.contains('=');
        let sign = match (marks.contains('<'), marks.contains('>')) {
            (true, false) if or_equal => ClaimedSign::AtMost,
            (false, true) if or_equal => ClaimedSign::AtLeast,
            (true, _) => ClaimedSign::Less,
            (_, true) => ClaimedSign::Greater,
            _ if marks.contains('≤') => ClaimedSign::AtMost,
            _ if marks.contains('≥') => ClaimedSign::AtLeast,
            _ => ClaimedSign::Equal,
        };
        (sign, rest)
    }

    fn symbol(self) -> &'static str {
        match self {
            ClaimedSign::Equal => "=",
            ClaimedSign::AtMost => "≤",
            ClaimedSign::AtLeast => "≥",
            ClaimedSign::Less => "<",
            ClaimedSign::Greater => ">",
        }
    }
}

/// Marks as wrong each entry whose number is right but whose sign is not, and gives a sentence for
/// each. `signs` has one sign for each entry of `mark`.
pub fn refute(mark: &mut Mark, signs: &[ClaimedSign]) -> Vec<Styled> {
    let Some(record) = &mark.report.record else { return Vec::new() };
    let mut sentences = Vec::new();
    for (checked, &sign) in mark.entries.iter_mut().zip(signs) {
        let node = nearest(record, &checked.entry.path);
        if checked.refuted.is_none()
            && let Some(sentence) = objection(record, node, &checked.entry, sign)
        {
            checked.refuted = record.steps.iter().rposition(|step| step.node == node);
            sentences.push(sentence.into());
        }
    }
    sentences
}

/// Why `sign` is wrong for `entry` at `node`, if it is.
fn objection(record: &Record, node: usize, entry: &Entry, sign: ClaimedSign) -> Option<String> {
    use ClaimedSign::{AtLeast, AtMost, Equal, Greater, Less};
    let (what, bound) = match entry.field {
        Field::Value => ("the value", record.nodes[node].result.as_ref()?.0),
        Field::Alpha => ("α", Bound::Exact),
        Field::Beta => ("β", Bound::Exact),
    };
    let (truth, why) = match (bound, sign) {
        (_, Equal)
        | (Bound::Exact, AtMost | AtLeast)
        | (Bound::Upper, AtMost)
        | (Bound::Lower, AtLeast) => return None,
        (Bound::Upper, Less) => ("≤", ": it may be just that"),
        (Bound::Lower, Greater) => ("≥", ": it may be just that"),
        (Bound::Upper, _) => ("≤", ": what is left unread could only lower it"),
        (Bound::Lower, _) => ("≥", ": what is left unread could only raise it"),
        (Bound::Exact | Bound::Partial, _) => ("exactly", ""),
    };
    let place = name(record, node);
    let given = worth(&entry.given);
    Some(format!("At {place}, {what} is {truth} {given}, not {} {given}{why}.", sign.symbol()))
}
