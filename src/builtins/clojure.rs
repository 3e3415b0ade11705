//! The names that mean something else to Clojure. A script that starts with `(ns …)` gets these.

use super::effects::random_bits;
use super::sorting::compare;
use super::vectors::collect;
use crate::base::{Fault, Num};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::Call;
use crate::eval::comprehension::ForStream;
use crate::eval::seq::{Seq, SeqCursor};
use crate::eval::value::Value;
use crate::search::random::pick;

pub const ALL: &[Builtin] = &[
    Builtin::new(
        "clojure.core/max",
        "(clojure.core/max X…)",
        "The greatest, as a number and not as a tree.",
        "(clojure.core/max 1 2)",
    )
    .strict(1, MANY, |call| extreme(call, Num::max))
    .integer_binary(|a, b| Some(a.max(b))),
    Builtin::new(
        "clojure.core/min",
        "(clojure.core/min X…)",
        "The least, as a number.",
        "(clojure.core/min 1 2)",
    )
    .strict(1, MANY, |call| extreme(call, Num::min))
    .integer_binary(|a, b| Some(a.min(b))),
    Builtin::new(
        "clojure.core/map",
        "(clojure.core/map F SEQ…)",
        "`map` that computes each item as the sequence reaches it.",
        "(clojure.core/map inc [1 2])",
    )
    .lazy(2, MANY, strict_map),
    Builtin::new(
        "clojure.core/peek",
        "(clojure.core/peek COLL)",
        "The last item of a vector, or the first of a sequence.",
        "(clojure.core/peek [1 2])",
    )
    .strict(1, 1, peek),
    Builtin::new(
        "clojure.core/compare",
        "(clojure.core/compare X Y)",
        "-1, 0 or 1, as X goes before, with or after Y.",
        "(clojure.core/compare [1 2] [1 3])",
    )
    .strict(2, 2, three_way_compare),
    Builtin::new(
        "clojure.core/shuffle",
        "(clojure.core/shuffle SEQ)",
        "The items in a random order, as a vector.",
        "(count (clojure.core/shuffle [1 2 3]))",
    )
    .strict(1, 1, shuffle),
];

fn strict_map(call: &mut Call) -> Result<Value, Fault> {
    Ok(Seq::from_stream(ForStream::computing(SeqCursor::new(super::sequences::map(call)?)?)))
}

fn peek(call: &mut Call) -> Result<Value, Fault> {
    let item = match call.value(0)? {
        Value::Vector(items) => {
            items.len().checked_sub(1).and_then(|last| items.get(last).cloned())
        }
        _ => call.cursor(0).next()?,
    };
    item.unwrap_or_default().into_value()
}

fn three_way_compare(call: &mut Call) -> Result<Value, Fault> {
    Ok(Num::Int(compare(&call.value(0)?, &call.value(1)?)? as i64).into())
}

fn shuffle(call: &mut Call) -> Result<Value, Fault> {
    let mut items = collect(call, 0)?;
    for last in (1..items.len()).rev() {
        items.swap(last, pick(random_bits(call), last + 1));
    }
    Ok(Value::Vector(items.into_iter().collect()))
}

fn extreme(call: &Call, pick: fn(Num, Num) -> Num) -> Result<Value, Fault> {
    (1..call.len())
        .try_fold(call.number(0)?, |best, at| Ok(pick(best, call.number(at)?)))
        .map(Value::Num)
}
