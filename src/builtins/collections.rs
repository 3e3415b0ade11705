//! Maps and sets, and what kind of value one has.

use crate::base::{Fault, Num};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::Call;
use crate::eval::equal::hash;
use crate::eval::map::Map;
use crate::eval::seq::Cursor;
use crate::eval::thunk::Lazy;
use crate::eval::value::Value;
use std::mem::take;

/// A test of a value's kind.
macro_rules! is {
    ($name:literal, $what:literal, $example:literal, $pattern:pat) => {
        Builtin::new(
            $name,
            concat!("(", $name, " X)"),
            concat!("Whether X is ", $what, "."),
            concat!("(", $name, " ", $example, ")"),
        )
        .strict(1, 1, |call| Ok(matches!(known(call)?, $pattern).into()))
        .quick1(|value| {
            (!matches!(value, Value::Tree(_))).then(|| matches!(value, $pattern).into())
        })
    };
}

pub const ALL: &[Builtin] = &[
    Builtin::new(
        "get",
        "(get COLL KEY DEFAULT)",
        "What a map, a set, a vector or a report holds under KEY; or else DEFAULT, or nil.",
        "(get {:a 1} :b 0)",
    )
    .lazy(2, 3, |call| {
        let found = call.read(0, |all| all.get(&call.value(1)?))?;
        found.or_else(|| call.arguments.get(2).cloned()).unwrap_or_default().into_value()
    })
    .quick2(|all, key| match (all, key) {
        (Value::Map(map), Value::Keyword(name)) => map.quickly(name)?.computed().cloned(),
        _ => super::vectors::item(all, key),
    }),
    Builtin::new(
        "contains?",
        "(contains? COLL KEY)",
        "Whether COLL holds anything under KEY. A vector's keys are its indices.",
        "(contains? #{1 2} 2)",
    )
    .strict(2, 2, |call| match call.value(0)? {
        items @ Value::Seq(_) => {
            Err(items.is_not("a map or a set").hint("look through a sequence with `some`"))
        }
        all => Ok(all.get(&call.value(1)?)?.is_some().into()),
    }),
    Builtin::new("vector", "(vector X…)", "A vector of its arguments.", "(map vector [1 2] [3 4])")
        .lazy(0, MANY, |call| Ok(Value::Vector(take(&mut call.arguments).into()))),
    Builtin::new(
        "hash-map",
        "(hash-map KEY X …)",
        "A map, as {KEY X …} is. Any value can be a key.",
        "(hash-map [0 1] :x)",
    )
    .lazy(0, MANY, |call| {
        if call.len() % 2 == 1 {
            return Err(call.blame(call.len() - 1, Fault::new("this key has no value")));
        }
        let mut places = (0..call.len()).step_by(2);
        places
            .try_fold(Map::default(), |map, at| map.with(call.value(at)?, call.take(at + 1)))
            .map(Value::Map)
    }),
    Builtin::new("hash-set", "(hash-set X…)", "A set, as #{X…} is.", "(hash-set 1 2 2)").strict(
        0,
        MANY,
        |call| {
            (0..call.len())
                .try_fold(Map::default(), |set, at| set.with(call.value(at)?, Lazy::default()))
                .map(Value::Set)
        },
    ),
    Builtin::new(
        "dissoc",
        "(dissoc MAP KEY…)",
        "The map without these keys.",
        "(dissoc {:a 1 :b 2} :a)",
    )
    .strict(1, MANY, without),
    Builtin::new("disj", "(disj SET X…)", "The set without these members.", "(disj #{1 2} 1)")
        .strict(1, MANY, without),
    Builtin::new(
        "pop",
        "(pop COLL)",
        "A vector without its last item, or a sequence without its first.",
        "(pop [1 2 3])",
    )
    .strict(1, 1, |call| call.read(0, pop)),
    Builtin::new(
        "hash",
        "(hash X)",
        "A whole number that is the same for equal values.",
        "(= (hash [1 2]) (hash (list 1 2)))",
    )
    .strict(1, 1, |call| Ok(Num::from(hash(&call.value(0)?)?.cast_signed() >> 1).into())),
    is!("nil?", "nil", "(first [])", Value::Nil),
    is!("number?", "a number", "3", Value::Num(_)),
    is!("string?", "a string", "\"x\"", Value::Text(_)),
    is!("keyword?", "a keyword", ":x", Value::Keyword(_)),
    is!("symbol?", "a symbol", "'x", Value::Symbol(_)),
    is!("vector?", "a vector", "[1 2]", Value::Vector(_)),
    is!("seq?", "a sequence", "(range 3)", Value::Seq(_)),
    is!("map?", "a map", "{:a 1}", Value::Map(_)),
    is!("set?", "a set", "#{1}", Value::Set(_)),
    is!("fn?", "a function", "inc", Value::Function(_) | Value::Builtin(_)),
];

/// The one argument. A name without a value is an error, unless the library has it.
fn known(call: &Call) -> Result<Value, Fault> {
    match call.value(0)? {
        Value::Tree(ref tree) if let Some(name) = tree.unknown_name() => {
            match call.place.scope().library().knows(name) {
                true => call.callee(0).map(|callee| callee.function().clone()),
                false => Err(Value::Tree(tree.clone()).is_not("a value")),
            }
        }
        value => Ok(value),
    }
}

fn without(call: &mut Call) -> Result<Value, Fault> {
    let (kind, map): (fn(Map) -> Value, Map) = match call.take(0).into_value()? {
        Value::Nil => return Ok(Value::Nil),
        Value::Map(map) => (Value::Map, map),
        Value::Set(set) => (Value::Set, set),
        other => return Err(call.blame(0, other.is_not("a map or a set"))),
    };
    (1..call.len()).try_fold(map, |map, at| map.without(&call.value(at)?)).map(kind)
}

fn pop(all: Value) -> Result<Value, Fault> {
    match all {
        Value::Nil => Ok(Value::Nil),
        Value::Vector(items) if items.len() > 0 => Ok(Value::Vector(items.without_last())),
        other => {
            let mut items = Cursor::new(other)?;
            items.next()?.ok_or_else(|| Fault::new("this is empty, so nothing can be popped"))?;
            Ok(items.into_value())
        }
    }
}
