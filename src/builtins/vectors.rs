//! Making vectors, and changing any collection.

use crate::base::{Fault, Num};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::{Call, whole};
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
        "The vector with X at its end; a sequence, with X at its start; a set or a map, with \
         the member or the entry X.",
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
    Builtin::new(
        "subvec",
        "(subvec VECTOR START END)",
        "The items from START up to but not including END, which may be left out. A long \
         part is shared, and not copied.",
        "(subvec [3 4 5] 1)",
    )
    .strict(2, 3, subvec),
];

/// An item of a vector, if it is computed.
#[inline]
pub fn computed_item(items: &Value, index: &Value) -> Option<Value> {
    match (items, index) {
        (Value::Vector(items), Value::Num(index)) => items.at(index)?.computed().cloned(),
        _ => None,
    }
}

/// Argument `argument` as an index, which may still lie outside its sequence.
pub fn index_argument(call: &Call, argument: usize) -> Result<i64, Fault> {
    call.read(argument, |mut index| {
        if call.place.dialect().truncates_indices() {
            index = index.number()?.quot(&Num::ONE)?.into();
        }
        whole(&index, "an index", (i64::MIN, i64::MAX))
    })
}

/// All the items of argument `index`.
pub fn collect(call: &mut Call, index: usize) -> Result<Vec<Lazy>, Fault> {
    let mut cursor = call.cursor(index);
    let mut items = Vec::new();
    while let Some(item) = cursor.next()? {
        // A sequence that is known to be too long is refused early. Its size is asked for only
        // after 1,000 items, so that short sequences do not pay for the check.
        let is_known_too_long = items.len() == 1000 && cursor.size_hint().0 > MAX_ITEMS;
        if items.len() == MAX_ITEMS || is_known_too_long {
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
    let collection = call.take(0).into_value()?;
    let span = call.place.argument(0);
    call.arguments.drain(1..).try_fold(collection, |collection, item| match collection {
        Value::Vector(items) => Ok(Value::Vector(items.with(items.len(), item))),
        Value::Seq(_) | Value::Nil => Ok(Seq::cons(item, collection.into(), span)),
        Value::Set(set) => set.with(item.into_value()?, Lazy::default()).map(Value::Set),
        Value::Map(map) => with_entries(map, item.into_value()?).map(Value::Map),
        other => Err(other.is_not("a vector").at(span)),
    })
}

/// `map` with `entries`, which are one `[KEY X]`, another map or `nil`.
fn with_entries(map: Map, entries: Value) -> Result<Map, Fault> {
    match entries {
        Value::Nil => Ok(map),
        Value::Map(more) => map.with_all(more.entries()),
        Value::Vector(ref entry) if let Some((key, value)) = entry.iter().collect_tuple() => {
            map.with(key.force()?, value.clone())
        }
        other => Err(other.is_not("an entry").hint("give a key and its value, as in [:a 1]")),
    }
}

fn assoc(call: &mut Call) -> Result<Value, Fault> {
    if call.len().is_multiple_of(2) {
        let fault = Fault::new("this index has no item").hint("write (assoc COLL KEY X)");
        return Err(call.blame(call.len() - 1, fault));
    }
    match call.take(0).into_value().map_err(|fault| call.blame(0, fault))? {
        Value::Vector(mut items) => {
            for key in (1..call.len()).step_by(2) {
                let index = call.whole(key, "an index into this vector", (0, items.len()))?;
                items = items.with(index, call.take(key + 1));
            }
            Ok(Value::Vector(items))
        }
        Value::Map(map) => with_arguments(map, call, 1),
        Value::Nil => with_arguments(Map::default(), call, 1),
        other => {
            let hint = "`assoc` takes a vector or a map; `vec` makes one of a sequence";
            Err(call.blame(0, other.is_not("a vector").hint(hint)))
        }
    }
}

/// `map` with the arguments from `first` on, which are keys and values in turn.
pub fn with_arguments(mut map: Map, call: &mut Call, first: usize) -> Result<Value, Fault> {
    for key in (first..call.len()).step_by(2) {
        map = map.with(call.value(key)?, call.take(key + 1))?;
    }
    Ok(Value::Map(map))
}

fn subvec(call: &mut Call) -> Result<Value, Fault> {
    let items = call.read(0, |value| match value {
        Value::Vector(items) => Ok(items),
        other => Err(other.is_not("a vector").hint("`vec` makes one of a sequence")),
    })?;
    let start = usize::try_from(index_argument(call, 1)?).ok();
    let end = match call.len() {
        2 => Some(items.len()),
        _ => usize::try_from(index_argument(call, 2)?).ok(),
    };
    let slice = start.zip(end).and_then(|(start, end)| items.slice(start..end));
    slice.map(Value::Vector).ok_or_else(|| {
        Fault::new("these indices are out of range")
            .hint(format!("give a start and then an end, both from 0 to {}", items.len()))
    })
}
