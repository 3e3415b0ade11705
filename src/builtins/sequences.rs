//! Lazy sequences.

use super::streams::{
    Concat, Filter, Iterate, MappedItems, NumberRange, OnFailure, Repeat, Skip, Take, Zip,
};
use super::vectors::{collect, computed_item, index_argument};
use crate::base::{Fault, Num};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::Call;
use crate::eval::comprehension::ForStream;
use crate::eval::machine;
use crate::eval::seq::{Seq, SeqCursor};
use crate::eval::settle::Settler;
use crate::eval::thunk::{Lazy, LazyVec};
use crate::eval::value::Value;
use smallvec::smallvec;
use std::rc::Rc;

pub const ALL: &[Builtin] = &[
    Builtin::new(
        "map",
        "(map F SEQ…)",
        "F of each item; with several sequences, of an item from each.",
        "(map inc [1 2 3])",
    )
    .lazy(2, MANY, map),
    Builtin::new(
        "filter",
        "(filter F SEQ)",
        "The items for which F holds.",
        "(filter odd? (range 10))",
    )
    .lazy(2, 2, |call| filter(call, OnFailure::Skip)),
    Builtin::new("take", "(take N SEQ)", "The first N items.", "(take 3 (iterate inc 1))")
        .lazy(2, 2, take),
    Builtin::new(
        "take-while",
        "(take-while F SEQ)",
        "The items before the first for which F fails. That one is dropped.",
        "(take-while #(< % 10) [5 20 7])",
    )
    .lazy(2, 2, |call| filter(call, OnFailure::End)),
    Builtin::new("drop", "(drop N SEQ)", "All but the first N items.", "(drop 2 [1 2 3])")
        .lazy(2, 2, skip),
    Builtin::new("cons", "(cons X SEQ)", "X, and then the items of SEQ.", "(cons 0 [1 2])").lazy(
        2,
        2,
        |call| Ok(Seq::cons(call.take(0), call.take(1), call.place.argument(1))),
    ),
    Builtin::new(
        "concat",
        "(concat SEQ…)",
        "The items of each sequence in turn.",
        "(concat [1 2] [3])",
    )
    .lazy(0, MANY, concat),
    Builtin::new("first", "(first SEQ)", "The first item, or nil.", "(first (range))")
        .strict(1, 1, |call| call.cursor(0).next()?.map_or(Ok(Value::Nil), Lazy::into_value))
        .fast_unary(|items| computed_item(items, &Num::ZERO.into())),
    Builtin::new("rest", "(rest SEQ)", "All but the first item.", "(rest [1 2 3])")
        .strict(1, 1, rest),
    Builtin::new(
        "nth",
        "(nth SEQ N DEFAULT)",
        "Item N, counted from 0; past the end, DEFAULT or an error.",
        "(nth [5 6 7] 1)",
    )
    .strict(2, 3, nth)
    .fast_binary(computed_item),
    Builtin::new(
        "count",
        "(count SEQ)",
        "The number of items. None of them is computed for it.",
        "(count (children (uniform 5 2)))",
    )
    .strict(1, 1, count)
    .fast_unary(|items| length(items).map(|length| Num::from(length).into())),
    Builtin::new("empty?", "(empty? SEQ)", "Whether there is no item.", "(empty? [])")
        .strict(1, 1, |call| Ok(call.cursor(0).next()?.is_none().into()))
        .fast_unary(|items| length(items).map(|length| (length == 0).into())),
    Builtin::new(
        "range",
        "(range START END STEP)",
        "The numbers from START up to but not including END. (range END) starts at 0, and \
         (range) never ends.",
        "(range 1 4)",
    )
    .strict(0, 3, range),
    Builtin::new(
        "iterate",
        "(iterate F X)",
        "X, F of X, F of that, and so on without end.",
        "(take 5 (iterate #(* 2 %) 1))",
    )
    .lazy(2, 2, iterate),
    Builtin::new("repeat", "(repeat N X)", "X, N times; (repeat X) never ends.", "(repeat 3 0)")
        .lazy(1, 2, repeat),
    Builtin::new(
        "reduce",
        "(reduce F START SEQ)",
        "Folds SEQ with F from START, or from the first item without one. F may stop it with \
         `reduced`.",
        "(reduce + 0 [1 2 3])",
    )
    .lazy(2, 3, reduce),
    Builtin::new(
        "reduced",
        "(reduced X)",
        "Ends a `reduce` with X. The items after it are never made: this is a cutoff.",
        "(reduce (fn [sum x] (if (> sum 10) (reduced sum) (+ sum x))) 0 (range))",
    )
    .lazy(1, 1, |call| Ok(Value::Reduced(Rc::new(call.take(0))))),
    Builtin::new(
        "apply",
        "(apply F X… SEQ)",
        "Calls F on the items of SEQ. A node made so pulls only the children that a search \
         needs.",
        "(max 5 (apply min (iterate dec 9)))",
    )
    .lazy(2, MANY, apply),
    Builtin::new(
        "seq",
        "(seq SEQ)",
        "The items as a sequence, or nil if there are none.",
        "(seq {:a 1})",
    )
    .strict(1, 1, |call| nil_if_empty(call.cursor(0))),
    Builtin::new(
        "next",
        "(next SEQ)",
        "All but the first item, or nil if that leaves none.",
        "(next [1])",
    )
    .strict(1, 1, |call| nil_if_empty(SeqCursor::new(rest(call)?)?)),
    Builtin::new("list", "(list X…)", "A sequence of its arguments.", "(conj (list 2 3) 1)").lazy(
        0,
        MANY,
        |call| Ok(SeqCursor::Vector(std::mem::take(&mut call.arguments).into(), 0).into_value()),
    ),
    Builtin::new(
        "mapcat",
        "(mapcat F SEQ…)",
        "The items of all that `map` gives.",
        "(mapcat (fn [x] [x x]) [1 2])",
    )
    .lazy(2, MANY, |call| Ok(Seq::from_stream(ForStream::flattening(SeqCursor::new(map(call)?)?)))),
    Builtin::new(
        "reduced?",
        "(reduced? X)",
        "Whether X comes from `reduced`. @X is then its value.",
        "(reduced? (reduced 1))",
    )
    .strict(1, 1, |call| Ok(matches!(call.value(0)?, Value::Reduced(_)).into())),
    Builtin::new(
        "sort",
        "(sort F SEQ)",
        "The items in order, stably. F compares two, by a number or by whether the first goes \
         first, and may be left out.",
        "(sort > [1 3 2])",
    )
    .strict(1, 2, super::sorting::sort),
];

fn nil_if_empty(items: SeqCursor) -> Result<Value, Fault> {
    let items = items.into_value();
    Ok(if SeqCursor::new(items.clone())?.next()?.is_some() { items } else { Value::Nil })
}

/// The number of items, if it is known without reading them.
#[inline]
fn length(value: &Value) -> Option<usize> {
    match value {
        Value::Vector(items) => Some(items.len()),
        Value::Map(map) | Value::Set(map) => Some(map.len()),
        _ => None,
    }
}

/// A number of items. A negative one counts as none.
fn item_count(call: &Call, index: usize) -> Result<usize, Fault> {
    call.read(index, |value| match value.number()? {
        number if number <= Num::ZERO => Ok(0),
        number if number.is_integer() || !number.is_finite() => {
            Ok(number.whole().unwrap_or(usize::MAX))
        }
        number => Err(Value::Num(number).is_not("a whole number")),
    })
}

pub fn map(call: &mut Call) -> Result<Value, Fault> {
    let function = call.callback(0)?;
    if call.len() == 2 {
        return Ok(Seq::from_stream(MappedItems { function, source: call.cursor(1) }));
    }
    let sources = (1..call.len()).map(|index| call.cursor(index)).collect();
    let source = SeqCursor::Stream(Box::new(Zip { sources, pulled: LazyVec::new() }));
    Ok(Seq::from_stream(MappedItems { function: function.spreading(), source }))
}

fn filter(call: &mut Call, on_failure: OnFailure) -> Result<Value, Fault> {
    let test = call.callback(0)?;
    Ok(Seq::from_stream(Filter { test, source: call.cursor(1), on_failure, unfinished: None }))
}

fn take(call: &mut Call) -> Result<Value, Fault> {
    Ok(Seq::from_stream(Take { left: item_count(call, 0)?, source: call.cursor(1) }))
}

fn skip(call: &mut Call) -> Result<Value, Fault> {
    Ok(Seq::from_stream(Skip { left: item_count(call, 0)?, source: call.cursor(1) }))
}

#[expect(clippy::unnecessary_wraps, reason = "all built-ins have one signature")]
fn concat(call: &mut Call) -> Result<Value, Fault> {
    let parts_last_first = (0..call.len()).rev().map(|index| call.cursor(index)).collect();
    Ok(Seq::from_stream(Concat { parts_last_first }))
}

fn rest(call: &mut Call) -> Result<Value, Fault> {
    let mut cursor = call.cursor(0);
    cursor.next()?;
    Ok(cursor.into_value())
}

fn nth(call: &mut Call) -> Result<Value, Fault> {
    let index = index_argument(call, 1)?;
    let is_nil = matches!(call.value(0)?, Value::Nil);
    let item = match usize::try_from(index) {
        Ok(index) => call.cursor(0).nth(index)?,
        Err(_) => None,
    };
    match item.or_else(|| call.arguments.get(2).cloned()) {
        Some(item) => item.into_value(),
        None if is_nil && call.place.dialect().missing_part_is_nil() => Ok(Value::Nil),
        None => Err(Fault::new(format!("there is no item {index}"))
            .hint("items count from 0, and `count` tells how many there are")),
    }
}

fn count(call: &mut Call) -> Result<Value, Fault> {
    if let Some(length) = length(&call.value(0)?) {
        return Ok(Num::from(length).into());
    }
    let mut cursor = call.cursor(0);
    let mut count = 0_u64;
    while cursor.next()?.is_some() {
        count += 1;
    }
    Ok(Num::from(count).into())
}

fn range(call: &mut Call) -> Result<Value, Fault> {
    let (next, end, step) = match call.len() {
        0 => (Num::ZERO, Num::Infinity, Num::ONE),
        1 => (Num::ZERO, call.number(0)?, Num::ONE),
        2 => (call.number(0)?, call.number(1)?, Num::ONE),
        _ => (call.number(0)?, call.number(1)?, call.number(2)?),
    };
    if step == Num::ZERO || !step.is_finite() || !next.is_finite() {
        return Err(Fault::new("a range needs a finite start, and a finite step other than 0")
            .hint("for one number again and again, use `repeat`"));
    }
    let steps = if step == Num::ONE { end.sub(&next)? } else { end.sub(&next)?.div(&step)? };
    let left = match steps.max(Num::ZERO) {
        steps if steps.is_integer() => steps.whole(),
        steps => steps.quot(&Num::ONE)?.add(&Num::ONE)?.whole(),
    };
    Ok(Seq::from_stream(NumberRange { next, step, left }))
}

fn iterate(call: &mut Call) -> Result<Value, Fault> {
    let step = call.callback(0)?;
    let first = call.take(1);
    let rest = Seq::from_stream(Iterate { step, last: first.clone(), settler: Settler::default() });
    Ok(Seq::cons(first, rest.into(), call.span()))
}

fn repeat(call: &mut Call) -> Result<Value, Fault> {
    let endless = SeqCursor::Stream(Box::new(Repeat(call.take(call.len() - 1))));
    Ok(if call.len() == 1 {
        endless.into_value()
    } else {
        Seq::from_stream(Take { left: item_count(call, 0)?, source: endless })
    })
}

fn reduce(call: &mut Call) -> Result<Value, Fault> {
    let function = call.callback(0)?;
    let mut items = call.cursor(call.len() - 1);
    let start = if call.len() == 3 { Some(call.take(1)) } else { items.next()? };
    let Some(mut total) = start else { return function.apply(LazyVec::new()) };
    let mut settler = Settler::default();
    while let Some(item) = items.next()? {
        total = match function.apply(smallvec![total, item])? {
            Value::Reduced(result) => return result.force(),
            value => settler.settle(value)?.into(),
        };
    }
    total.into_value()
}

fn apply(call: &mut Call) -> Result<Value, Fault> {
    let function = call.callback(0)?.function().clone();
    let last = call.len() - 1;
    // A node keeps a sequence lazy, so that a search pulls only the children that it needs.
    if let Value::Builtin(builtin) = function
        && let Some(turn) = builtin.node_turn()
        && !matches!(call.value(last)?, Value::Vector(_))
    {
        return super::nodes::apply_node(call, turn);
    }
    let mut arguments: LazyVec = (1..last).map(|index| call.take(index)).collect();
    arguments.extend(collect(call, last)?);
    machine::apply(&function, arguments, &call.place.within(0))
}
