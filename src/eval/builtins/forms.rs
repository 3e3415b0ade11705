//! The forms, whose shapes the compiler knows, and the built-ins that belong with them.

use super::Builtin;
use crate::answer::{Answer, unlocated};
use crate::eval::call::{Call, Slots};
use crate::eval::expr::{Expr, Kind};
use crate::eval::machine::{Frame, evaluate};
use crate::eval::print::{Capacity, peek, print};
use crate::eval::value::Value;
use crate::tree::{Fault, excerpt};
use itertools::Itertools;

pub const ALL: &[Builtin] = &[
    Builtin::new(
        "def",
        "(def NAME X)",
        "Names a value. It is computed when first needed, and once. X sees the old NAME.",
        "(def t (max (min 3 12 8) (min 2 4 6)))",
    ),
    Builtin::new(
        "defn",
        "(defn NAME [PARAMETER…] BODY)",
        "Names a function. Functions may call each other, whichever is defined first.",
        "(defn double [x] (* 2 x))",
    ),
    Builtin::new(
        "fn",
        "(fn [PARAMETER…] BODY)",
        "A function; #(+ % 1) is short for (fn [x] (+ x 1)). A parameter [a b] takes a vector apart.",
        "(map (fn [[a b]] (+ a b)) [[1 2] [3 4]])",
    ),
    Builtin::new(
        "let",
        "(let [NAME X …] BODY)",
        "Names values within BODY. Each is computed only if it is needed.",
        "(let [low (min 3 12)] (max low 2))",
    ),
    Builtin::new(
        "if",
        "(if TEST THEN ELSE)",
        "THEN unless TEST is false or nil, and otherwise ELSE, or nil without one.",
        "(if (< 1 2) :yes :no)",
    ),
    Builtin::new(
        "cond",
        "(cond TEST X … :else X)",
        "The X after the first TEST that holds, or nil.",
        "(cond (< 5 0) -1 (> 5 0) 1 :else 0)",
    ),
    Builtin::new(
        "and",
        "(and X…)",
        "The first X that is false or nil, or else the last.",
        "(and (< 1 2) (< 2 3))",
    ),
    Builtin::new(
        "or",
        "(or X…)",
        "The first X that is neither false nor nil, or else the last.",
        "(or nil 5)",
    ),
    Builtin::new(
        "->",
        "(-> X STEP…)",
        "Passes X through the steps, as the first argument of each.",
        "(-> (uniform 3 4) (order :best) alpha-beta :leaves)",
    ),
    Builtin::new(
        "->>",
        "(->> X STEP…)",
        "Passes X through the steps, as the last argument of each.",
        "(->> (range 10) (filter odd?) (reduce +))",
    ),
    Builtin::new(
        "assert",
        "(assert TEST MESSAGE)",
        "Fails the script unless TEST holds. MESSAGE may be left out.",
        "(assert (= (max (min 3 12) (min 2 ?)) 3))",
    ),
    Builtin::new(
        "error",
        "(error MESSAGE…)",
        "Fails, if it is ever computed.",
        "(max 3 (min 2 (error \"never read\")))",
    )
    .lazy(1, super::MANY, error),
    Builtin::new(
        "peek",
        "(peek X)",
        "Prints X without computing anything, with _ for what is not computed yet.",
        "(peek (max 1 (+ 1 1)))",
    )
    .lazy(1, 1, |call| Ok(Answer::Value(peek(call.take(0))?).into())),
];

fn brief(value: Value) -> Result<String, Fault> {
    match value {
        Value::Text(text) => Ok(text.to_string()),
        other => print(other, Capacity::BRIEF).map(|(printed, _)| printed.text),
    }
}

fn error(call: &mut Call) -> Result<Value, Fault> {
    let parts: Vec<String> = (0..call.len()).map(|index| call.read(index, brief)).try_collect()?;
    Err(Fault::new(parts.join(" ")))
}

pub fn assert(parts: &[Expr], frame: &mut Frame) -> Result<Value, Fault> {
    let Some((test, message)) = parts.split_first() else { return Ok(Value::Nil) };
    if evaluate(test, frame)?.is_true()? {
        return Ok(Answer::Nothing.into());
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

/// `(:name report)`.
pub fn field(name: &str, arguments: Slots) -> Result<Value, Fault> {
    let Ok(report) = arguments.into_iter().exactly_one() else {
        return Err(Fault::new(format!(":{} takes one report", excerpt(name)))
            .hint("write it as in (:value (alpha-beta T))"));
    };
    let fields = match report.into_value()? {
        Value::Answer(answer) => answer.fields(&unlocated),
        Value::Object(fields) => fields.to_vec(),
        other => {
            return Err(other
                .is_not("a report")
                .hint("a search gives one: (:value (alpha-beta T))"));
        }
    };
    let names = || fields.iter().map(|(name, _)| *name);
    match fields.iter().find(|(field, _)| *field == name.replace('-', "_")) {
        Some((_, datum)) => Ok(datum.clone().into()),
        None => Err(Fault::new(format!("this report has no field :{}", excerpt(name)))
            .hint(format!("it has :{}", names().join(" :")))
            .suggest(name, names())),
    }
}
