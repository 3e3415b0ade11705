//! `assert`, which shows both sides of a comparison that fails.

use super::expr::{Expr, Kind};
use super::machine::{Frame, evaluate};
use super::print::{Capacity, brief, print};
use super::value::Value;
use crate::base::Fault;

pub fn assert(parts: &[Expr], frame: &mut Frame) -> Result<Value, Fault> {
    let Some((test, message)) = parts.split_first() else { return Ok(Value::Nil) };
    if evaluate(test, frame)?.is_true()? {
        return Ok(Value::Passed);
    }
    let fault = match message.first() {
        Some(message) => {
            Fault::new(format!("assertion failed: {}", brief(evaluate(message, frame)?)?))
        }
        None => Fault::new("assertion failed"),
    };
    Err(fault.hint(sides(test, frame)?.unwrap_or_else(|| "this is false".to_owned())).at(test.span))
}

/// What the two sides of a comparison that failed come to.
fn sides(test: &Expr, frame: &mut Frame) -> Result<Option<String>, Fault> {
    let Kind::Call(call) = &test.kind else { return Ok(None) };
    let (Kind::Global(head), [left, right]) = (&call.head.kind, call.arguments.as_slice()) else {
        return Ok(None);
    };
    if !["=", "<", "<=", ">", ">="].contains(&&*head.name) {
        return Ok(None);
    }
    let (left, right) = (evaluate(left, frame)?, evaluate(right, frame)?);
    let by_value = &*head.name != "=" || [&left, &right].iter().any(|v| matches!(v, Value::Num(_)));
    let show = |value: Value| {
        let number = Some(&value).filter(|_| by_value).and_then(|value| value.number().ok());
        print(number.map_or(value, Value::Num), Capacity::BRIEF).map(|(printed, _)| printed.text)
    };
    Ok(Some(format!("the left side is {}, and the right side is {}", show(left)?, show(right)?)))
}
