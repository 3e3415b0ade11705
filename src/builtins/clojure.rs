//! The names that mean something else to Clojure. A script that starts with `(ns …)` gets these.

use super::effects::random_bits;
use super::vectors::collect;
use crate::base::guard::{self, Nested};
use crate::base::{Fault, Num};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::{Call, Callee};
use crate::eval::seq::{Cursor, Seq};
use crate::eval::thunk::Lazy;
use crate::eval::value::Value;
use crate::eval::walk::Walk;
use crate::search::random::pick;
use smallvec::smallvec;
use std::cmp::Ordering;

pub const ALL: &[Builtin] =
    &[
        Builtin::new(
            "clojure.core/max",
            "(clojure.core/max X…)",
            "The greatest, as a number and not as a tree.",
            "(clojure.core/max 1 2)",
        )
        .strict(1, MANY, |call| extreme(call, Num::max))
        .whole2(|a, b| Some(a.max(b))),
        Builtin::new(
            "clojure.core/min",
            "(clojure.core/min X…)",
            "The least, as a number.",
            "(clojure.core/min 1 2)",
        )
        .strict(1, MANY, |call| extreme(call, Num::min))
        .whole2(|a, b| Some(a.min(b))),
        Builtin::new(
            "clojure.core/map",
            "(clojure.core/map F SEQ…)",
            "`map` that computes each item as the sequence reaches it.",
            "(clojure.core/map inc [1 2])",
        )
        .lazy(2, MANY, |call| {
            Ok(Seq::from_stream(Walk::new(None, Cursor::new(super::sequences::map(call)?)?, false)))
        }),
        Builtin::new(
            "clojure.core/peek",
            "(clojure.core/peek COLL)",
            "The last item of a vector, or the first of a sequence.",
            "(clojure.core/peek [1 2])",
        )
        .strict(1, 1, |call| {
            let item = match call.value(0)? {
                Value::Vector(items) => {
                    items.len().checked_sub(1).and_then(|last| items.get(last).cloned())
                }
                _ => call.cursor(0).next()?,
            };
            item.unwrap_or_default().into_value()
        }),
        Builtin::new(
            "clojure.core/compare",
            "(clojure.core/compare X Y)",
            "-1, 0 or 1, as X goes before, with or after Y.",
            "(clojure.core/compare [1 2] [1 3])",
        )
        .strict(2, 2, |call| {
            Ok(Num::Int(compare(&call.value(0)?, &call.value(1)?)? as i64).into())
        }),
        Builtin::new(
            "clojure.core/shuffle",
            "(clojure.core/shuffle SEQ)",
            "The items in a random order, as a vector.",
            "(count (clojure.core/shuffle [1 2 3]))",
        )
        .strict(1, 1, |call| {
            let mut items = collect(call, 0)?;
            for last in (1..items.len()).rev() {
                items.swap(last, pick(random_bits(call), last + 1));
            }
            Ok(Value::Vector(items.into_iter().collect()))
        }),
    ];

fn extreme(call: &Call, pick: fn(Num, Num) -> Num) -> Result<Value, Fault> {
    (1..call.len())
        .try_fold(call.number(0)?, |best, at| Ok(pick(best, call.number(at)?)))
        .map(Value::Num)
}

fn compare(left: &Value, right: &Value) -> Result<Ordering, Fault> {
    let _nested = Nested::enter()?;
    Ok(match (left, right) {
        (Value::Nil, _) | (_, Value::Nil) => {
            matches!(right, Value::Nil).cmp(&matches!(left, Value::Nil))
        }
        (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
        (Value::Text(a), Value::Text(b))
        | (Value::Keyword(a), Value::Keyword(b))
        | (Value::Symbol(a), Value::Symbol(b)) => a.cmp(b),
        (Value::Vector(a), Value::Vector(b)) if a.len() == b.len() => {
            let mut orders = a.iter().zip(b.iter()).map(|(a, b)| compare(&a.force()?, &b.force()?));
            orders
                .find(|order| !matches!(order, Ok(Ordering::Equal)))
                .unwrap_or(Ok(Ordering::Equal))?
        }
        (Value::Vector(a), Value::Vector(b)) => a.len().cmp(&b.len()),
        (Value::Num(_) | Value::Tree(_), Value::Num(_) | Value::Tree(_)) => {
            left.number()?.cmp(&right.number()?)
        }
        _ => {
            return Err(Fault::new(format!(
                "{} and {} have no order",
                left.description(),
                right.description()
            ))
            .hint("sort by a number, as in (sort-by :score moves)"));
        }
    })
}

pub fn sort(call: &mut Call) -> Result<Value, Fault> {
    let order = (call.len() == 2).then(|| call.callee(0)).transpose()?;
    let sorted = merge_sort(collect(call, call.len() - 1)?, order.as_ref())?;
    Ok(Cursor::Vector(sorted.into_iter().collect(), 0).into_value())
}

/// The library's sort cannot fail, and may panic on an order that contradicts itself.
fn merge_sort(mut items: Vec<Lazy>, order: Option<&Callee>) -> Result<Vec<Lazy>, Fault> {
    if items.len() < 2 {
        return Ok(items);
    }
    let is_before = |a: &Lazy, b: &Lazy| match order
        .map(|order| order.apply(smallvec![a.clone(), b.clone()]))
        .transpose()?
    {
        None => compare(&a.force()?, &b.force()?).map(Ordering::is_lt),
        Some(Value::Num(sign)) => Ok(sign < Num::ZERO),
        Some(other) => other.is_true(),
    };
    let later = items.split_off(items.len() / 2);
    let mut merged = Vec::with_capacity(items.len() + later.len());
    let (earlier, mut later) =
        (merge_sort(items, order)?, merge_sort(later, order)?.into_iter().peekable());
    for item in earlier {
        guard::poll()?;
        while later.peek().map(|next| is_before(next, &item)).transpose()? == Some(true) {
            merged.extend(later.next());
        }
        merged.push(item);
    }
    merged.extend(later);
    Ok(merged)
}
