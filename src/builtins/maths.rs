//! What Clojure adds to exact arithmetic: bits, and Java's functions of floating point.

use crate::base::{Fault, Num};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::Call;
use crate::eval::value::Value;
use crate::syntax::number;

/// A function of two or more words of 64 bits.
macro_rules! bits {
    ($name:literal, $about:literal, $step:expr) => {
        Builtin::new($name, concat!("(", $name, " X Y…)"), $about, concat!("(", $name, " 6 1)"))
            .strict(2, MANY, |call| fold_bits(call, $step))
            .integer_binary(|a, b| Some($step(a, b)))
    };
}

pub const ALL: &[Builtin] = &[
    Builtin::new("pos?", "(pos? X)", "Whether X is above 0.", "(pos? 1)")
        .strict(1, 1, |call| Ok((call.number(0)? > Num::ZERO).into()))
        .fast_unary(|x| Some((x.int()? > 0).into())),
    Builtin::new("neg?", "(neg? X)", "Whether X is below 0.", "(neg? 1)")
        .strict(1, 1, |call| Ok((call.number(0)? < Num::ZERO).into()))
        .fast_unary(|x| Some((x.int()? < 0).into())),
    Builtin::new("integer?", "(integer? X)", "Whether X is a whole number.", "(integer? 4/2)")
        .strict(1, 1, |call| Ok(matches!(call.value(0)?, Value::Num(x) if x.is_integer()).into())),
    Builtin::new("int", "(int X)", "X rounded towards zero, or the code of a letter.", "(int 7/2)")
        .strict(1, 1, to_integer)
        .integer_unary(Some),
    bits!("bit-and", "The bits that all have.", |a: i64, b: i64| a & b),
    bits!("bit-or", "The bits that any has.", |a: i64, b: i64| a | b),
    bits!("bit-xor", "The bits that an odd number have.", |a: i64, b: i64| a ^ b),
    bits!("bit-shift-left", "X with its bits moved up by Y.", |a: i64, b: i64| a << (b & 63)),
    bits!("bit-shift-right", "X with its bits moved down by Y.", |a: i64, b: i64| a >> (b & 63)),
    Builtin::new(
        "Math/pow",
        "(Math/pow X Y)",
        "X to the power Y: exact if both are whole, and else as near as floating point gets.",
        "(Math/pow 2 10)",
    )
    .strict(2, 2, power),
    Builtin::new(
        "Math/sqrt",
        "(Math/sqrt X)",
        "The square root, as near as floating point gets.",
        "(Math/sqrt 2)",
    )
    .strict(1, 1, |call| exact(call.number(0)?.to_f64().sqrt())),
    Builtin::new(
        "Math/log",
        "(Math/log X)",
        "The natural logarithm, as near as floating point gets.",
        "(Math/log 1)",
    )
    .strict(1, 1, |call| exact(call.number(0)?.to_f64().ln())),
    Builtin::new(
        "Math/exp",
        "(Math/exp X)",
        "e to the power X, as near as floating point gets.",
        "(Math/exp 0)",
    )
    .strict(1, 1, |call| exact(call.number(0)?.to_f64().exp())),
];

fn power(call: &mut Call) -> Result<Value, Fault> {
    let base = call.number(0)?;
    let exponent = call.number(1)?;
    match exponent.whole() {
        Some(whole) if base.is_integer() && base != Num::ZERO => base.pow(whole).map(Value::Num),
        _ => exact(base.to_f64().powf(exponent.to_f64())),
    }
}

fn to_integer(call: &mut Call) -> Result<Value, Fault> {
    match call.value(0)? {
        Value::Text(text) if let Ok(letter) = text.parse::<char>() => {
            Ok(Num::Int(u32::from(letter).into()).into())
        }
        _ => call.number(0)?.quot(&Num::ONE).map(Value::Num),
    }
}

fn fold_bits(call: &Call, step: fn(i64, i64) -> i64) -> Result<Value, Fault> {
    (1..call.len())
        .try_fold(machine_word(call, 0)?, |all, at| Ok(step(all, machine_word(call, at)?)))
        .map(|all| Num::from(all).into())
}

/// The number that the shortest digits of `float` spell.
fn exact(float: f64) -> Result<Value, Fault> {
    number(&format!("{float:e}"))
        .unwrap_or_else(|| Err(Fault::new("this has no value")))
        .map(Value::Num)
}

fn machine_word(call: &Call, at: usize) -> Result<i64, Fault> {
    call.whole(at, "a word of 64 bits", (i64::MIN, i64::MAX))
}
