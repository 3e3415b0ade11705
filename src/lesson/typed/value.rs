//! A value as a student types it.

use super::plain;
use crate::base::{Fault, Num, excerpt};
use crate::report::Bound;
use crate::syntax::number;
use crate::tree::Worth;
use itertools::Itertools;

const SIGN_CHARACTERS: [char; 5] = ['=', '<', '>', '≤', '≥'];
const BRACKETS: [char; 4] = ['(', ')', '[', ']'];

/// The sign before a value, as in `≤ 2`. A bare number has [`TypedSign::Equal`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TypedSign {
    #[default]
    Equal,
    AtMost,
    AtLeast,
    Below,
    Above,
}

impl TypedSign {
    /// Whether this sign may stand before a number of this kind. A bare number is right for a bound too.
    pub fn is_true_of(self, bound: Bound) -> bool {
        match self {
            TypedSign::Equal => true,
            TypedSign::AtMost => matches!(bound, Bound::Exact | Bound::Upper),
            TypedSign::AtLeast => matches!(bound, Bound::Exact | Bound::Lower),
            TypedSign::Below | TypedSign::Above => false,
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            TypedSign::Equal => "=",
            TypedSign::AtMost => "≤",
            TypedSign::AtLeast => "≥",
            TypedSign::Below => "<",
            TypedSign::Above => ">",
        }
    }

    /// The sign that a run of sign characters spells, such as `<=`.
    fn spelled(characters: &str) -> TypedSign {
        let allows_equal = characters.contains('=');
        match characters.chars().find(|c| "<>≤≥".contains(*c)) {
            None => TypedSign::Equal,
            Some('<') if !allows_equal => TypedSign::Below,
            Some('>') if !allows_equal => TypedSign::Above,
            Some('<' | '≤') => TypedSign::AtMost,
            Some(_) => TypedSign::AtLeast,
        }
    }
}

/// `7`, `v = 7`, `≤ 7`, `2/3`, `2,5` with a decimal comma, or a payoff such as `(6, 2, 2)` or `6 2 2`.
///
/// `< 7` is refused, since it says that the value is not 7.
pub fn value(text: &str) -> Result<Worth, Fault> {
    match signed_value(text)? {
        (TypedSign::Below | TypedSign::Above, _) => Err(not_a_value(text)),
        (_, value) => Ok(value),
    }
}

/// The same as [`value`], where a payoff would make no sense.
pub fn score(text: &str) -> Result<Num, Fault> {
    value(text)?.score().cloned().ok_or_else(|| not_a_value(text))
}

/// All that [`value`] reads, and strict bounds such as `< 7` too, with the sign.
pub fn signed_value(text: &str) -> Result<(TypedSign, Worth), Fault> {
    let typed = plain(text);
    let signed = without_name(typed.trim_end_matches(['.', ',']));
    let bare = signed.trim_start_matches(|c| SIGN_CHARACTERS.contains(&c) || c == ' ');
    let sign = TypedSign::spelled(&signed[..signed.len() - bare.len()]);
    let is_list = bare.contains(' ') || bare.contains(BRACKETS);
    let value = if is_list { listed_value(bare, text)? } else { decimal(bare, text)?.into() };
    Ok((sign, value))
}

/// The `≤ 7` of `v ≤ 7`, or the `7` of `value: 7`.
fn without_name(typed: &str) -> &str {
    let rest = typed.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ');
    match rest.strip_prefix(':') {
        Some(value) => value,
        None if rest.starts_with(SIGN_CHARACTERS) => rest,
        None => typed,
    }
}

/// A payoff, or one number in brackets. An error quotes the whole `answer`, here and below.
fn listed_value(list: &str, answer: &str) -> Result<Worth, Fault> {
    let words = list.split(|c| c == ',' || c == ' ' || BRACKETS.contains(&c));
    let words = words.filter(|word| !word.is_empty());
    let entries: Vec<Num> = words.map(|word| number_in(word, answer)).try_collect()?;
    match &entries[..] {
        [] => Err(not_a_value(answer)),
        [one] => Ok(one.clone().into()),
        _ => Ok(Worth::payoff(entries)),
    }
}

/// A number with a decimal point or a decimal comma.
fn decimal(word: &str, answer: &str) -> Result<Num, Fault> {
    if let Some((whole, decimals)) = word.split_once(',')
        && decimals.len() == 3
        && number_in(whole, answer)? != Num::ZERO
    {
        let message = format!("the comma in `{}` may mark thousands or decimals", excerpt(word));
        return Err(Fault::new(message).hint("leave it out, or write a point"));
    }
    number_in(&word.replace(',', "."), answer)
}

fn number_in(word: &str, answer: &str) -> Result<Num, Fault> {
    let has_zero_below = word.split_once('/').is_some_and(|(_, below)| below.parse() == Ok(0));
    match number(word) {
        Some(Err(_)) if has_zero_below => {
            Err(not_a_value(answer).hint("a fraction cannot have 0 below the line"))
        }
        Some(read) => read,
        None => Err(not_a_value(answer)),
    }
}

fn not_a_value(answer: &str) -> Fault {
    Fault::new(format!("`{}` is not a value", excerpt(answer.trim())))
        .hint("write one number, as in 7, -2.5 or 2/3")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_however_it_is_written() {
        for text in
            ["2.5", "2,5", "5/2", "v = 2.5.", "value: 2,5", "≤ 2,5", "v>=2.5", "(2.5)", "２.５"]
        {
            assert_eq!(score(text).unwrap(), Num::ratio(5, 2), "{text}");
        }
        assert_eq!(score("α = -inf").unwrap(), Num::NegInfinity);
    }

    #[test]
    fn a_payoff_needs_brackets_or_spaces() {
        for text in ["(6, 2, 2)", "[6 2 2]", "6 2 2", "6, 2, 2", "[6,2,2"] {
            assert_eq!(value(text).unwrap(), Worth::payoff([6, 2, 2].map(Num::Int)), "{text}");
            assert!(score(text).is_err(), "{text}");
        }
    }

    #[test]
    fn the_sign_is_handed_back() {
        for (text, sign) in [
            ("2", TypedSign::Equal),
            ("= 2", TypedSign::Equal),
            ("≤2", TypedSign::AtMost),
            ("v <= 2", TypedSign::AtMost),
            ("=> 2", TypedSign::AtLeast),
            ("< 2", TypedSign::Below),
            (">2", TypedSign::Above),
        ] {
            assert_eq!(signed_value(text).unwrap(), (sign, Num::Int(2).into()), "{text}");
        }
    }

    #[test]
    fn what_is_unclear_is_refused() {
        for text in ["", "()", "four", "< 2", "x != 2", "1,000", "6,2,2", "5/0", "5 or 4"] {
            assert!(value(text).is_err(), "{text}");
        }
    }
}
