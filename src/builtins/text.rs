//! Strings and names.

use crate::base::Fault;
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::Call;
use crate::eval::print::{MAX_TEXT, readable_text, too_long};
use crate::eval::value::Value;
use crate::syntax::number;

pub const ALL: &[Builtin] = &[
    Builtin::new(
        "str",
        "(str X…)",
        "Its arguments as one string, in which nil is nothing.",
        "(str \"move \" 3)",
    )
    .strict(0, MANY, concatenated),
    Builtin::new("pr-str", "(pr-str X…)", "What `prn` writes, as a string.", "(pr-str [1 \"a\"])")
        .strict(0, MANY, pr_str),
    Builtin::new("name", "(name X)", "A keyword or a symbol as a string.", "(name :x)")
        .strict(1, 1, short_name),
    Builtin::new("keyword", "(keyword X)", "The keyword of this name.", "(keyword \"x\")").strict(
        1,
        1,
        |call| name(call).map(|name| Value::keyword(&name)),
    ),
    Builtin::new("symbol", "(symbol X)", "The symbol of this name.", "(symbol \"x\")").strict(
        1,
        1,
        |call| name(call).map(|name| Value::Symbol(name.into())),
    ),
    Builtin::new(
        "parse-long",
        "(parse-long TEXT)",
        "The whole number that TEXT spells, or nil.",
        "(parse-long \"12\")",
    )
    .strict(1, 1, parse_long),
];

fn concatenated(call: &mut Call) -> Result<Value, Fault> {
    let text = joined(call, "", |value| match value {
        Value::Nil => Ok(String::new()),
        Value::Text(text) => Ok(text.to_string()),
        other => readable_text(other),
    });
    text.map(|text| Value::Text(text.into()))
}

fn pr_str(call: &mut Call) -> Result<Value, Fault> {
    Ok(Value::Text(joined(call, " ", readable_text)?.into()))
}

fn short_name(call: &mut Call) -> Result<Value, Fault> {
    let name = name(call)?;
    let is_string = matches!(call.value(0)?, Value::Text(_));
    Ok(match name.split_once('/') {
        Some((namespace, short)) if !is_string && !namespace.is_empty() => Value::text(short),
        _ => Value::text(&name),
    })
}

fn parse_long(call: &mut Call) -> Result<Value, Fault> {
    let whole = number(&call.text(0)?).and_then(Result::ok).filter(crate::base::Num::is_integer);
    Ok(whole.map_or(Value::Nil, Value::Num))
}

/// Each argument as `to_text` writes it, with `gap` between them.
pub fn joined(
    call: &Call,
    gap: &str,
    to_text: impl Fn(Value) -> Result<String, Fault>,
) -> Result<String, Fault> {
    (0..call.len()).try_fold(String::new(), |text, at| {
        let text = text + if at > 0 { gap } else { "" } + &call.read(at, &to_text)?;
        if text.len() > MAX_TEXT { Err(too_long()) } else { Ok(text) }
    })
}

fn name(call: &Call) -> Result<String, Fault> {
    call.read(0, |value| match value {
        Value::Text(name) | Value::Keyword(name) | Value::Symbol(name) => Ok(name.to_string()),
        other => Err(other.is_not("a keyword or a string")),
    })
}
