//! Making vectors, and changing any collection.

use crate::base::Fault;
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::Call;
use crate::eval::map::Map;
use crate::eval::seq::Seq;
use crate::eval::thunk::Lazy;
use crate::eval::value::Value;
use itertools::Itertools;

/// The most items of a sequence that are held at once.
const MAX_ITEMS: usize = 5_000_000;

pub const ALL: &[Builtin] = &[
    Builtin::new("vec", "(vec SEQ)", "The items as a vector.", "(vec (range 3))").strict(
        1,
        1,
        |call| Ok(Value::Vector(collect(call, 0)?.into_iter().collect())),
    ),
    Builtin::new(
        "conj",
        "(conj COLL X…)",
        "The vector with X at its end; a sequence, with X at its start; a set or a map, with the member or the entry X.",
        "(conj [1 2] 3)",
    )
    .lazy(0, MANY, conj),
    Builtin::new(
        "assoc",
        "(assoc COLL KEY X …)",
        "The map with X under KEY, or the vector with X as that item, counted from 0.",
        "(assoc [3 4 5] 0 1)",
    )
    .lazy(3, MANY, assoc),
];

/// An item of a vector, if it is computed.
#[inline]
pub fn item(items: &Value, index: &Value) -> Option<Value> {
    let (Value::Vector(items), Value::Num(index)) = (items, index) else { return None };
    items.at(index)?.computed().cloned()
}

/// All the items of argument `index`.
pub fn collect(call: &mut Call, index: usize) -> Result<Vec<Lazy>, Fault> {
    let (mut cursor, mut items) = (call.cursor(index), Vec::new());
    while let Some(item) = cursor.next()? {
        if items.len() == MAX_ITEMS || (items.len() == 1000 && cursor.hint().0 > MAX_ITEMS) {
            let fault = Fault::new(
                "all these items are needed at once, and they pass the limit of 5,000,000",
            )
            .hint("keep some with (take N …), or fold them with `reduce`");
            return Err(call.blame(index, fault));
        }
        items.push(item);
    }
    Ok(items)
}

fn conj(call: &mut Call) -> Result<Value, Fault> {
    if call.len() == 0 {
        return Ok(Value::vector([]));
    }
    let (items, span) = (call.take(0).into_value()?, call.place.argument(0));
    call.arguments.drain(1..).try_fold(items, |items, item| match items {
        Value::Vector(items) => Ok(Value::Vector(items.with(items.len(), item))),
        Value::Seq(_) | Value::Nil => Ok(Seq::cons(item, items.into(), span)),
        Value::Set(set) => set.with(item.into_value()?, Lazy::default()).map(Value::Set),
        Value::Map(map) => match item.into_value()? {
            Value::Nil => Ok(map),
            Value::Map(more) => {
                more.entries().try_fold(map, |map, (key, value)| map.with(key, value))
            }
            Value::Vector(ref entry) if let Some((key, value)) = entry.iter().collect_tuple() => {
                map.with(key.force()?, value.clone())
            }
            other => Err(other.is_not("an entry").hint("give a key and its value, as in [:a 1]")),
        }
        .map(Value::Map),
        other => Err(other.is_not("a vector").at(span)),
    })
}

fn assoc(call: &mut Call) -> Result<Value, Fault> {
    if call.len().is_multiple_of(2) {
        let fault = Fault::new("this index has no item").hint("write (assoc COLL KEY X)");
        return Err(call.blame(call.len() - 1, fault));
    }
    let mut places = (1..call.len()).step_by(2);
    let map = match call.take(0).into_value().map_err(|fault| call.blame(0, fault))? {
        Value::Vector(items) => {
            let changed = places.try_fold(items, |items, at| {
                let index = call.whole(at, "an index into this vector", (0, items.len()))?;
                Ok(items.with(index, call.take(at + 1)))
            });
            return changed.map(Value::Vector);
        }
        Value::Map(map) => map,
        Value::Nil => Map::default(),
        other => {
            return Err(call.blame(
                0,
                other
                    .is_not("a vector")
                    .hint("`assoc` takes a vector or a map; `vec` makes one of a sequence"),
            ));
        }
    };
    places.try_fold(map, |map, at| map.with(call.value(at)?, call.take(at + 1))).map(Value::Map)
}
