//! Making and changing vectors.

use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::Call;
use crate::eval::seq::Seq;
use crate::eval::thunk::Lazy;
use crate::eval::value::Value;
use crate::tree::Fault;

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
        "(conj VECTOR X…)",
        "The vector with X at its end; a sequence, with X at its start.",
        "(conj [1 2] 3)",
    )
    .lazy(1, MANY, conj),
    Builtin::new(
        "assoc",
        "(assoc VECTOR N X …)",
        "The vector with X as item N, counted from 0.",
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
    let (items, span) = (call.value(0)?, call.place.argument(0));
    call.arguments.drain(1..).try_fold(items, |items, item| match items {
        Value::Vector(items) => Ok(Value::Vector(items.with(items.len(), item))),
        Value::Seq(_) | Value::Nil => Ok(Seq::cons(item, items.into(), span)),
        other => Err(other.is_not("a vector").at(span)),
    })
}

fn assoc(call: &mut Call) -> Result<Value, Fault> {
    let items = call.read(0, |value| match value {
        Value::Vector(items) => Ok(items),
        other => Err(other.is_not("a vector").hint("`vec` makes one of a sequence")),
    })?;
    if call.len().is_multiple_of(2) {
        return Err(call.blame(
            call.len() - 1,
            Fault::new("this index has no item").hint("write (assoc VECTOR N X)"),
        ));
    }
    let changed = (1..call.len()).step_by(2).try_fold(items, |items, at| {
        let index = call.whole(at, "an index into this vector", (0, items.len()))?;
        Ok(items.with(index, call.take(at + 1)))
    });
    changed.map(Value::Vector)
}
