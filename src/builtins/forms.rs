//! The forms, whose shapes the compiler knows, and the built-ins that belong with them.

use crate::eval::builtin::Builtin;
use crate::eval::call::Call;
use crate::eval::print::{brief, peek};
use crate::eval::value::Value;
use crate::render::Answer;
use crate::tree::Fault;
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
    .lazy(1, crate::eval::builtin::MANY, error),
    Builtin::new(
        "peek",
        "(peek X)",
        "Prints X without computing anything, with _ for what is not computed yet.",
        "(peek (max 1 (+ 1 1)))",
    )
    .lazy(1, 1, |call| Ok(Answer::Value(peek(call.take(0))?).into())),
];

fn error(call: &mut Call) -> Result<Value, Fault> {
    let parts: Vec<String> = (0..call.len()).map(|index| call.read(index, brief)).try_collect()?;
    Err(Fault::new(parts.join(" ")))
}
