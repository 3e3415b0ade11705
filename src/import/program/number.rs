//! Numbers and arithmetic, as each language means them.

use super::Language;
use crate::base::{Fault, Num, excerpt};
use crate::import::lexical::numeral;
use crate::search::Score;

/// The highest exponent that is computed.
const HIGHEST_EXPONENT: u32 = 1000;

/// The number that a token spells.
pub fn written_number(token: &str, language: Language) -> Result<Num, Fault> {
    match token.as_bytes() {
        [b'0', b'x' | b'X', ..] => {
            let number = in_base(token, &token[2..], 16)?;
            if !fits(&number, language) {
                return Err(too_large());
            }
            Ok(number)
        }
        [b'0', b'b' | b'B', ..] => in_base(token, &token[2..], 2),
        [b'0', b'o' | b'O', ..] => in_base(token, &token[2..], 8),
        [b'0', b'0'..=b'9' | b'_', ..] if let Ok(octal) = in_base(token, token, 8) => {
            let decimal = in_base(token, token, 10)?;
            if !language.is_like_c() && octal != decimal {
                let message =
                    format!("`{}` may be {decimal}, or {octal} as in Java and C", excerpt(token));
                return Err(Fault::new(message).hint("write it without the zero in front"));
            }
            Ok(octal)
        }
        _ => numeral(token).unwrap_or_else(|| Err(not_a_number(token))),
    }
}

/// Whether a number is a whole number or has a point, as far as its expression shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NumberType {
    Whole,
    Float,
    Unknown,
}

impl NumberType {
    /// The type of the operand that is written as `text`.
    pub fn of(text: &str) -> NumberType {
        let digits = text.trim_matches(['(', ')', '-', ' ']);
        match digits.parse::<f64>() {
            _ if digits.bytes().all(|byte| byte.is_ascii_digit()) => NumberType::Whole,
            Ok(_) => NumberType::Float,
            _ if text.starts_with("(double)") || text.starts_with("(float)") => NumberType::Float,
            _ => NumberType::Unknown,
        }
    }

    /// The type of the result of arithmetic on this and `other`.
    pub fn with(self, other: NumberType) -> NumberType {
        match (self, other) {
            (NumberType::Float, _) | (_, NumberType::Float) => NumberType::Float,
            (NumberType::Whole, NumberType::Whole) => NumberType::Whole,
            _ => NumberType::Unknown,
        }
    }
}

/// `left operator right`, where the result has this `number_type`. It fails where we cannot be sure
/// of what `language` gives.
pub fn arithmetic(
    operator: &str,
    [left, right]: [&Num; 2],
    number_type: NumberType,
    language: Language,
) -> Result<Num, Fault> {
    let changes_sign = operator == "*" && (is_sign(left) || is_sign(right));
    // `Integer.MAX_VALUE` is read as an infinity, but `Integer.MAX_VALUE - 1` is finite.
    if !(changes_sign || left.is_finite() && right.is_finite()) {
        return Err(Fault::new("arithmetic on an infinity is not computed here"));
    }
    let is_natural = *left >= Num::ZERO && *right > Num::ZERO;
    let result = match operator {
        "+" => left.add(right)?,
        "-" => left.sub(right)?,
        "*" => left.mul(right)?,
        "/" => divide(left, right, number_type, language)?,
        "//" if language == Language::Python => left.sub(&left.modulo(right)?)?.div(right)?,
        "//" => {
            return Err(Fault::new("`//` may start a comment here, or divide as in Python")
                .hint("write the number itself, or start the comment with `#`"));
        }
        "%" if language == Language::Python || is_natural => left.modulo(right)?,
        "%" if language.is_like_c() => left.sub(&left.quot(right)?.mul(right)?)?,
        "**" => power(left, right)?,
        "<<" if left.is_integer() && *right >= Num::ZERO => {
            left.mul(&power(&Num::Int(2), right)?)?
        }
        _ => return Err(Fault::new(format!("`{operator}` is not computed here"))),
    };
    let may_overflow =
        number_type != NumberType::Float && fits(left, language) && fits(right, language);
    if may_overflow && !fits(&result, language) {
        return Err(too_large());
    }
    Ok(result)
}

fn divide(
    left: &Num,
    right: &Num,
    number_type: NumberType,
    language: Language,
) -> Result<Num, Fault> {
    let exact = left.div(right)?;
    let may_be_rounded = matches!(language, Language::C | Language::Java | Language::Other)
        && left.is_integer()
        && right.is_integer()
        && !exact.is_integer();
    match number_type {
        _ if !may_be_rounded => Ok(exact),
        NumberType::Float => Ok(exact),
        NumberType::Whole if language != Language::Other => left.quot(right),
        _ => Err(Fault::new("this division may be rounded to a whole number, or be exact")
            .hint("write the number itself, or give one side a point, as in 1.0 / 2")),
    }
}

fn power(base: &Num, exponent: &Num) -> Result<Num, Fault> {
    let signed = exponent.whole::<i32>().filter(|n| n.unsigned_abs() <= HIGHEST_EXPONENT);
    let signed = signed.ok_or_else(|| Fault::new("this power is not computed here"))?;
    let product = (0..signed.abs()).try_fold(Num::ONE, |product, _| product.mul(base))?;
    if signed < 0 { Num::ONE.div(&product) } else { Ok(product) }
}

/// Whether `number` cannot have overflowed the `int` of `language`.
fn fits(number: &Num, language: Language) -> bool {
    let has_small_ints = matches!(language, Language::C | Language::Java);
    !has_small_ints || !number.is_integer() || number.whole::<i32>().is_some()
}

fn too_large() -> Fault {
    Fault::new("this number may overflow an `int`").hint("write the number that it stands for")
}

/// Whether `number` is 1 or -1.
fn is_sign(number: &Num) -> bool {
    *number == Num::ONE || *number == Num::ONE.negate()
}

/// The number that `token` spells, given its `digits` without their prefix.
fn in_base(token: &str, digits: &str, base: u32) -> Result<Num, Fault> {
    let digits = digits.replace('_', "");
    let number = i64::from_str_radix(digits.trim_end_matches(['l', 'L', 'u', 'U', 'n']), base);
    number.map(Num::from).map_err(|_| not_a_number(token))
}

fn not_a_number(token: &str) -> Fault {
    Fault::new(format!("`{}` is not a number", excerpt(token)))
}
