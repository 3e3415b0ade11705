//! Marking the sign that a student writes before a value, as in `≤ 2`.

use crate::lesson::typed::TypedSign;
use crate::lesson::{Entry, Field, Mark, nearest};
use crate::render::style::Styled;
use crate::render::words::{name, worth};
use crate::report::{Bound, Record};

/// Marks as wrong each entry whose number is right but whose sign is not, and gives a sentence for
/// each. `signs` has one sign for each entry of `mark`.
pub fn refute(mark: &mut Mark, signs: &[TypedSign]) -> Vec<Styled> {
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
fn objection(record: &Record, node: usize, entry: &Entry, sign: TypedSign) -> Option<String> {
    use TypedSign::{Above, AtLeast, AtMost, Below, Equal};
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
        (Bound::Upper, Below) => ("≤", ": it may be just that"),
        (Bound::Lower, Above) => ("≥", ": it may be just that"),
        (Bound::Upper, _) => ("≤", ": what is left unread could only lower it"),
        (Bound::Lower, _) => ("≥", ": what is left unread could only raise it"),
        (Bound::Exact | Bound::Partial, _) => ("exactly", ""),
    };
    let place = name(record, node);
    let given = worth(&entry.given);
    Some(format!("At {place}, {what} is {truth} {given}, not {} {given}{why}.", symbol(sign)))
}

fn symbol(sign: TypedSign) -> &'static str {
    match sign {
        TypedSign::Equal => "=",
        TypedSign::AtMost => "≤",
        TypedSign::AtLeast => "≥",
        TypedSign::Below => "<",
        TypedSign::Above => ">",
    }
}
