//! Numbers, read exactly.

use crate::base::{Fault, Num};
use crate::search::Score;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{anychar, char, digit0, digit1, one_of};
use nom::combinator::{all_consuming, map_opt, opt, value, verify};
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};
use num_bigint::BigInt;
use num_rational::BigRational;

/// The most digits in a number, as written or by its exponent.
const MAX_DIGITS: usize = 1000;

/// The hyphen, and what word processors put in its place.
pub const MINUS: [char; 6] = ['-', '−', '–', '\u{2010}', '\u{2011}', '\u{2012}'];

/// A number without its sign, as the digits that are written.
#[derive(Clone, Copy)]
enum Magnitude<'a> {
    Infinite,
    Fraction { numerator: &'a str, denominator: &'a str },
    Decimal { whole: &'a str, part: &'a str, exponent: Option<Exponent<'a>> },
}

#[derive(Clone, Copy)]
struct Exponent<'a> {
    is_negative: bool,
    digits: &'a str,
}

/// Whether the sign, if there is one, is a minus.
fn sign(input: &str) -> IResult<&str, bool, ()> {
    let sign = alt((value(true, one_of(&MINUS[..])), value(false, char('+'))));
    opt(sign).map(Option::unwrap_or_default).parse(input)
}

fn magnitude(input: &str) -> IResult<&str, Magnitude<'_>, ()> {
    let digits = (digit0, opt(preceded(char('.'), digit0)).map(Option::unwrap_or_default));
    let digits = verify(digits, |(whole, part): &(&str, &str)| whole.len() + part.len() > 0);
    let exponent = (sign, digit1).map(|(is_negative, digits)| Exponent { is_negative, digits });
    let decimal = (digits, opt(preceded(one_of("eE"), exponent)))
        .map(|((whole, part), exponent)| Magnitude::Decimal { whole, part, exponent });
    let fraction =
        separated_pair(digit1, one_of("/⁄∕"), digit1).or(map_opt(anychar, fraction_sign));
    let fraction =
        fraction.map(|(numerator, denominator)| Magnitude::Fraction { numerator, denominator });
    let infinite = alt((tag_no_case("infinity"), tag_no_case("inf"), tag("math.inf"), tag("∞")));
    alt((fraction, decimal, value(Magnitude::Infinite, infinite))).parse(input)
}

/// The numerator and the denominator of a sign such as `¼`.
fn fraction_sign<'a>(sign: char) -> Option<(&'a str, &'a str)> {
    const SIGNS: &str = "½1/2 ⅓1/3 ⅔2/3 ¼1/4 ¾3/4 ⅕1/5 ⅖2/5 ⅗3/5 ⅘4/5 ⅙1/6 ⅚5/6 \
                         ⅐1/7 ⅛1/8 ⅜3/8 ⅝5/8 ⅞7/8 ⅑1/9 ⅒1/10";
    if sign.is_ascii() {
        return None;
    }
    SIGNS.split(' ').find_map(|spelled| spelled.strip_prefix(sign))?.split_once('/')
}

/// The probability that a whole word spells: `0.9`, `90%` or `p=0.9`.
pub fn weight(word: &str) -> Option<Result<Num, Fault>> {
    let word = match word.split_once('=') {
        Some((name, weight)) => {
            let names = ["p", "pr", "prob", "probability", "w", "weight"];
            names.iter().any(|known| name.eq_ignore_ascii_case(known)).then_some(weight)?
        }
        None => word,
    };
    match word.strip_suffix('%') {
        Some(percent) => Some(number(percent.trim_end())?.map(|n| n.over(&Num::Int(100)))),
        None => number(word),
    }
}

/// The number that a whole word spells, if it spells one.
pub fn number(word: &str) -> Option<Result<Num, Fault>> {
    if let Ok(small) = word.parse::<i64>() {
        return Some(Ok(small.into()));
    }
    let (_, (negative, magnitude)) = all_consuming((sign, magnitude)).parse(word).ok()?;
    Some(exact(magnitude).map(|number| if negative { number.negate() } else { number }))
}

fn exact(magnitude: Magnitude) -> Result<Num, Fault> {
    match magnitude {
        Magnitude::Infinite => Ok(Num::Infinity),
        Magnitude::Fraction { numerator, denominator } => {
            integer(numerator, "")?.div(&integer(denominator, "")?)
        }
        Magnitude::Decimal { whole, part, exponent } => decimal(whole, part, exponent),
    }
}

/// The number `WHOLE.PARTeEXPONENT`.
fn decimal(whole: &str, part: &str, exponent: Option<Exponent>) -> Result<Num, Fault> {
    let exponent = exponent.unwrap_or(Exponent { is_negative: false, digits: "0" });
    let shift = exponent.digits.parse::<usize>().ok().filter(|shift| *shift <= MAX_DIGITS);
    let shift = shift.ok_or_else(too_long)?;
    let digits = integer(whole, part)?;
    let places_up = if exponent.is_negative { 0 } else { shift };
    let places_down = part.len() + if exponent.is_negative { shift } else { 0 };
    if whole.len() + places_up > MAX_DIGITS + 1 || places_down > MAX_DIGITS {
        return Err(too_long());
    }
    Ok(digits.times(&power_of_ten(places_up)).over(&power_of_ten(places_down)))
}

/// The integer whose digits are those of `high` and then those of `low`.
fn integer(high: &str, low: &str) -> Result<Num, Fault> {
    let digits = high.bytes().chain(low.bytes()).map(|digit| digit - b'0');
    match high.len() + low.len() {
        ..=18 => Ok(digits.fold(0, |n, digit| n * 10 + i64::from(digit)).into()),
        19..=MAX_DIGITS => {
            let n = digits.fold(BigInt::ZERO, |n, digit| n * 10u32 + digit);
            Ok(BigRational::from(n).into())
        }
        _ => Err(too_long()),
    }
}

fn power_of_ten(exponent: usize) -> Num {
    let exponent = u32::try_from(exponent).unwrap_or(0);
    match 10i64.checked_pow(exponent) {
        Some(small) => small.into(),
        None => BigRational::from(BigInt::from(10).pow(exponent)).into(),
    }
}

fn too_long() -> Fault {
    Fault::new("this number passes the limit of 1,000 digits")
        .hint("numbers are exact; write inf for a value above all others")
}
