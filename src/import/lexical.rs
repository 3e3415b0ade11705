//! Spaces, comments, strings and numbers, as the other notations write them.

use crate::base::{Fault, Num};
use crate::search::Score;
use crate::syntax::{MINUS, number};
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_until, take_while1};
use nom::character::complete::{anychar, char, one_of};
use nom::combinator::recognize;
use nom::multi::many0_count;
use nom::sequence::delimited;
use nom::{IResult, Parser};
use std::borrow::Cow;

pub type Lexed<'a, T> = IResult<&'a str, T, ()>;

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{1a}')
}

fn comment(input: &str) -> Lexed<'_, &str> {
    let line = (alt((tag("#"), tag("//"))), take_till(|c| c == '\n'));
    alt((recognize(line), recognize((tag("/*"), take_until("*/"), tag("*/"))))).parse(input)
}

/// Skips white space and comments.
pub fn gap(input: &str) -> &str {
    let skipped = many0_count(alt((take_while1(is_space), comment))).parse(input);
    skipped.map_or(input, |(rest, _)| rest)
}

/// What stands between two quotes, as it is written. Only triple quotes hold several lines.
pub fn quoted(input: &str) -> Lexed<'_, &str> {
    match input.chars().next() {
        Some('"') => triple_quoted("\"\"\"").or(single_quoted("\"", "\"", "\"\\\n")).parse(input),
        Some('\'') => triple_quoted("'''").or(single_quoted("'", "'", "'\\\n")).parse(input),
        Some('`') => single_quoted("`", "`", "`\\").parse(input),
        Some('‘' | '’') => single_quoted("‘’", "’'", "’'\\\n").parse(input),
        _ => single_quoted("“”„", "”“\"", "”“\"\\\n").parse(input),
    }
}

/// The text that a string with backslashes stands for.
pub fn unescaped(written: &str) -> Cow<'_, str> {
    if !written.contains('\\') {
        return written.into();
    }
    let json = format!("\"{}\"", written.replace("\\'", "'"));
    serde_json::from_str::<String>(&json).unwrap_or_else(|_| written.to_owned()).into()
}

/// The number that a word spells in any of the languages, infinities included.
pub fn numeral(word: &str) -> Option<Result<Num, Fault>> {
    if let Some(plain) = number(word) {
        return Some(plain);
    }
    let body = word.trim_start_matches(|c| c == '+' || c == ' ' || MINUS.contains(&c));
    let last = body.rsplit('.').next()?.to_ascii_lowercase();
    let magnitude = match last.as_str() {
        _ if body.starts_with(|c: char| c.is_ascii_digit() || c == '.') => number(
            body.replace('_', "").trim_end_matches(['f', 'F', 'd', 'D', 'l', 'L', 'n', 'u', 'U']),
        )?,
        "inf" | "infty" | "infinity" | "∞" | "positive_infinity" | "max_value" | "int_max"
        | "maxsize" | "maxint" | "max_safe_integer" => Ok(Num::Infinity),
        "ninf" | "negative_infinity" | "int_min" | "min_safe_integer" => Ok(Num::NegInfinity),
        // The least double, in Java and in JavaScript, is a positive number.
        "min_value" if !body.starts_with(['D', 'F', 'N']) => Ok(Num::NegInfinity),
        _ => return None,
    };
    Some(magnitude.map(|number| if word.starts_with(MINUS) { number.negate() } else { number }))
}

fn triple_quoted<'a>(quotes: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    delimited(tag(quotes), take_until(quotes), tag(quotes))
}

/// Text from one of `open` to one of `close`. It has none of `stops`, unless after a backslash.
fn single_quoted<'a>(
    open: &'static str,
    close: &'static str,
    stops: &'static str,
) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    let part = alt((is_not(stops), recognize((char('\\'), anychar))));
    delimited(one_of(open), recognize(many0_count(part)), one_of(close))
}
