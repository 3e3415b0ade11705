//! The order of values, and sorting by it.

use super::vectors::collect;
use crate::base::guard::{self, Nested};
use crate::base::{Fault, Num};
use crate::eval::call::{Call, Callback};
use crate::eval::seq::SeqCursor;
use crate::eval::thunk::Lazy;
use crate::eval::value::Value;
use smallvec::smallvec;
use std::cmp::Ordering;

/// Clojure's order: `nil` goes first, and a shorter vector before a longer one.
pub fn compare(left: &Value, right: &Value) -> Result<Ordering, Fault> {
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
    let comparator = (call.len() == 2).then(|| call.callback(0)).transpose()?;
    let sorted = merge_sort(collect(call, call.len() - 1)?, comparator.as_ref())?;
    Ok(SeqCursor::Vector(sorted.into_iter().collect(), 0).into_value())
}

/// Rust's own sort will not do: a comparison here may fail, and a user's order may contradict
/// itself.
fn merge_sort(mut items: Vec<Lazy>, comparator: Option<&Callback>) -> Result<Vec<Lazy>, Fault> {
    if items.len() < 2 {
        return Ok(items);
    }
    let mut merged = Vec::with_capacity(items.len());
    let later = items.split_off(items.len() / 2);
    let earlier = merge_sort(items, comparator)?;
    let mut later = merge_sort(later, comparator)?.into_iter().peekable();
    for item in earlier {
        guard::poll()?;
        while let Some(next) = later.peek()
            && goes_before(next, &item, comparator)?
        {
            merged.extend(later.next());
        }
        merged.push(item);
    }
    merged.extend(later);
    Ok(merged)
}

/// A `comparator` may return a number, as `compare` does, or a boolean, as `<` does.
fn goes_before(a: &Lazy, b: &Lazy, comparator: Option<&Callback>) -> Result<bool, Fault> {
    let Some(comparator) = comparator else {
        return compare(&a.force()?, &b.force()?).map(Ordering::is_lt);
    };
    match comparator.apply(smallvec![a.clone(), b.clone()])? {
        Value::Num(sign) => Ok(sign < Num::ZERO),
        other => other.is_true(),
    }
}
