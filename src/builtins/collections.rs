//! Maps and sets, and what kind of value one has.

use super::vectors::{computed_item, with_arguments};
use crate::base::{Fault, Num};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::Call;
use crate::eval::equal::hash;
use crate::eval::map::Map;
use crate::eval::seq::SeqCursor;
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
        .fast_unary(|value| {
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
    .lazy(2, 3, get)
    .fast_binary(computed_part),
    Builtin::new(
        "contains?",
        "(contains? COLL KEY)",
        "Whether COLL holds anything under KEY. A vector's keys are its indices.",
        "(contains? #{1 2} 2)",
    )
    .strict(2, 2, contains),
    Builtin::new("vector", "(vector X…)", "A vector of its arguments.", "(map vector [1 2] [3 4])")
        .lazy(0, MANY, |call| Ok(Value::Vector(take(&mut call.arguments).into()))),
    Builtin::new(
        "hash-map",
        "(hash-map KEY X …)",
        "A map, as {KEY X …} is. Any value can be a key.",
        "(hash-map [0 1] :x)",
    )
    .lazy(0, MANY, hash_map),
    Builtin::new("hash-set", "(hash-set X…)", "A set, as #{X…} is.", "(hash-set 1 2 2)")
        .strict(0, MANY, hash_set),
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

fn get(call: &mut Call) -> Result<Value, Fault> {
    let found = call.read(0, |collection| collection.get(&call.value(1)?))?;
    found.or_else(|| call.arguments.get(2).cloned()).unwrap_or_default().into_value()
}

fn contains(call: &mut Call) -> Result<Value, Fault> {
    match call.value(0)? {
        items @ Value::Seq(_) => {
            Err(items.is_not("a map or a set").hint("look through a sequence with `some`"))
        }
        collection => Ok(collection.get(&call.value(1)?)?.is_some().into()),
    }
}

fn hash_map(call: &mut Call) -> Result<Value, Fault> {
    if call.len() % 2 == 1 {
        return Err(call.blame(call.len() - 1, Fault::new("this key has no value")));
    }
    with_arguments(Map::default(), call, 0)
}

fn hash_set(call: &mut Call) -> Result<Value, Fault> {
    (0..call.len())
        .try_fold(Map::default(), |set, at| set.with(call.value(at)?, Lazy::default()))
        .map(Value::Set)
}

/// The one argument. An unknown is an error, since its kind is not known either.
fn known(call: &Call) -> Result<Value, Fault> {
    match call.value(0)? {
        Value::Tree(tree) if tree.unknown_name().is_some() => {
            Err(Value::Tree(tree).is_not("a value"))
        }
        value => Ok(value),
    }
}

#[inline]
fn computed_part(collection: &Value, key: &Value) -> Option<Value> {
    match (collection, key) {
        (Value::Map(map), Value::Keyword(name)) => map.get_by_address(name)?.computed().cloned(),
        _ => computed_item(collection, key),
    }
}

/// `dissoc` and `disj`.
fn without(call: &mut Call) -> Result<Value, Fault> {
    let (to_value, map): (fn(Map) -> Value, Map) = match call.take(0).into_value()? {
        Value::Nil => return Ok(Value::Nil),
        Value::Map(map) => (Value::Map, map),
        Value::Set(set) => (Value::Set, set),
        other => return Err(call.blame(0, other.is_not("a map or a set"))),
    };
    (1..call.len()).try_fold(map, |map, at| map.without(&call.value(at)?)).map(to_value)
}

fn pop(collection: Value) -> Result<Value, Fault> {
    match collection {
        Value::Nil => Ok(Value::Nil),
        Value::Vector(ref items) if let Some(shorter) = items.without_last() => {
            Ok(Value::Vector(shorter))
        }
        other => {
            let mut items = SeqCursor::new(other)?;
            items.next()?.ok_or_else(|| Fault::new("this is empty, so nothing can be popped"))?;
            Ok(items.into_value())
        }
    }
}
