//! Lazy sequences.

use super::streams::{Concat, Iterate, Map, Range, Repeat, Sieve, Skip, Take, Zip};
use crate::base::{Fault, Num};
use crate::eval::builtin::{Builtin, MANY, Run};
use crate::eval::call::{Call, Slots, whole};
use crate::eval::machine;
use crate::eval::seq::{Cursor, Seq};
use crate::eval::settle::Settler;
use crate::eval::thunk::Lazy;
use crate::eval::value::Value;
use crate::eval::walk::Walk;
use crate::syntax::Dialect;
use smallvec::smallvec;
use std::mem::take;
use std::rc::Rc;

pub const ALL: &[Builtin] = &[
    Builtin::new("map", "(map F SEQ…)", "F of each item; with several sequences, of an item from each.", "(map inc [1 2 3])")
        .lazy(2, MANY, map),
    Builtin::new("filter", "(filter F SEQ)", "The items for which F holds.", "(filter odd? (range 10))")
        .lazy(2, 2, |call| sieve(call, false)),
    Builtin::new("take", "(take N SEQ)", "The first N items.", "(take 3 (iterate inc 1))")
        .lazy(2, 2, |call| Ok(Seq::from_stream(Take(amount(call, 0)?, call.cursor(1))))),
    Builtin::new(
        "take-while",
        "(take-while F SEQ)",
        "The items before the first for which F fails. That one is dropped.",
        "(take-while #(< % 10) [5 20 7])",
    )
    .lazy(2, 2, |call| sieve(call, true)),
    Builtin::new("drop", "(drop N SEQ)", "All but the first N items.", "(drop 2 [1 2 3])")
        .lazy(2, 2, |call| Ok(Seq::from_stream(Skip(amount(call, 0)?, call.cursor(1))))),
    Builtin::new("cons", "(cons X SEQ)", "X, and then the items of SEQ.", "(cons 0 [1 2])")
        .lazy(2, 2, |call| Ok(Seq::cons(call.take(0), call.take(1), call.place.argument(1)))),
    Builtin::new("concat", "(concat SEQ…)", "The items of each sequence in turn.", "(concat [1 2] [3])")
        .lazy(0, MANY, |call| {
            Ok(Seq::from_stream(Concat((0..call.len()).rev().map(|index| call.cursor(index)).collect())))
        }),
    Builtin::new("first", "(first SEQ)", "The first item, or nil.", "(first (range))")
        .strict(1, 1, |call| call.cursor(0).next()?.map_or(Ok(Value::Nil), Lazy::into_value))
        .quick1(|items| super::vectors::item(items, &Num::ZERO.into())),
    Builtin::new("rest", "(rest SEQ)", "All but the first item.", "(rest [1 2 3])").strict(1, 1, rest),
    Builtin::new("nth", "(nth SEQ N DEFAULT)", "Item N, counted from 0; past the end, DEFAULT or an error.", "(nth [5 6 7] 1)")
        .strict(2, 3, nth)
        .quick2(super::vectors::item),
    Builtin::new("count", "(count SEQ)", "The number of items. None of them is computed for it.", "(count (children (uniform 5 2)))")
        .strict(1, 1, count)
        .quick1(|items| length(items).map(|length| Num::from(length).into())),
    Builtin::new("empty?", "(empty? SEQ)", "Whether there is no item.", "(empty? [])")
        .strict(1, 1, |call| Ok(call.cursor(0).next()?.is_none().into()))
        .quick1(|items| length(items).map(|length| (length == 0).into())),
    Builtin::new(
        "range",
        "(range START END STEP)",
        "The numbers from START up to but not including END. (range END) starts at 0, and (range) never ends.",
        "(range 1 4)",
    )
    .strict(0, 3, range),
    Builtin::new("iterate", "(iterate F X)", "X, F of X, F of that, and so on without end.", "(take 5 (iterate #(* 2 %) 1))")
        .lazy(2, 2, iterate),
    Builtin::new("repeat", "(repeat N X)", "X, N times; (repeat X) never ends.", "(repeat 3 0)").lazy(1, 2, repeat),
    Builtin::new(
        "reduce",
        "(reduce F START SEQ)",
        "Folds SEQ with F from START, or from the first item without one. F may stop it with `reduced`.",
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
        "Calls F on the items of SEQ. A node made so pulls only the children that a search needs.",
        "(max 5 (apply min (iterate dec 9)))",
    )
    .lazy(2, MANY, apply),
];

pub const BORROWED: &[Builtin] = &[
    Builtin::new("seq", "(seq SEQ)", "The items as a sequence, or nil if there are none.", "(seq {:a 1})")
        .strict(1, 1, |call| seq(call.cursor(0))),
    Builtin::new("next", "(next SEQ)", "All but the first item, or nil if that leaves none.", "(next [1])")
        .strict(1, 1, |call| seq(Cursor::new(rest(call)?)?)),
    Builtin::new("list", "(list X…)", "A sequence of its arguments.", "(conj (list 2 3) 1)")
        .lazy(0, MANY, |call| Ok(Cursor::Vector(take(&mut call.arguments).into(), 0).into_value())),
    Builtin::new("mapcat", "(mapcat F SEQ…)", "The items of all that `map` gives.", "(mapcat (fn [x] [x x]) [1 2])")
        .lazy(2, MANY, |call| Ok(Seq::from_stream(Walk::new(None, Cursor::new(map(call)?)?, true)))),
    Builtin::new("reduced?", "(reduced? X)", "Whether X comes from `reduced`. @X is then its value.", "(reduced? (reduced 1))")
        .strict(1, 1, |call| Ok(matches!(call.value(0)?, Value::Reduced(_)).into())),
    Builtin::new("sort", "(sort F SEQ)", "The items in order, stably. F compares two, by a number or by whether the first goes first, and may be left out.", "(sort > [1 3 2])")
        .strict(1, 2, super::clojure::sort),
];

/// What forms expand to. No text can spell these names.
pub const HIDDEN: &[Builtin] = &[
    Builtin::new("for each", "", "", ""),
    Builtin::new("for all", "", "", ""),
    Builtin::new("nth or nil", "", "", "")
        .strict(2, 2, |call| {
            call.arguments.push(Lazy::default());
            nth(call)
        })
        .quick2(super::vectors::item),
];

fn seq(items: Cursor) -> Result<Value, Fault> {
    let items = items.into_value();
    Ok(if Cursor::new(items.clone())?.next()?.is_some() { items } else { Value::Nil })
}

#[inline]
fn length(value: &Value) -> Option<usize> {
    match value {
        Value::Vector(items) => Some(items.len()),
        Value::Map(map) | Value::Set(map) => Some(map.len()),
        _ => None,
    }
}

/// A number of items. A negative one counts as none.
fn amount(call: &Call, index: usize) -> Result<usize, Fault> {
    call.read(index, |value| match value.number()? {
        number if number <= Num::ZERO => Ok(0),
        number if number.is_integer() || !number.is_finite() => {
            Ok(number.whole().unwrap_or(usize::MAX))
        }
        number => Err(Value::Num(number).is_not("a whole number")),
    })
}

pub fn map(call: &mut Call) -> Result<Value, Fault> {
    let function = call.callee(0)?;
    if call.len() == 2 {
        return Ok(Seq::from_stream(Map(function, call.cursor(1))));
    }
    let zip = Zip {
        sources: (1..call.len()).map(|index| call.cursor(index)).collect(),
        held: Slots::new(),
    };
    Ok(Seq::from_stream(Map(function.spread(), Cursor::Stream(Box::new(zip)))))
}

fn sieve(call: &mut Call, ends_at_failure: bool) -> Result<Value, Fault> {
    let (test, source) = (call.callee(0)?, call.cursor(1));
    Ok(Seq::from_stream(Sieve { test, source, ends_at_failure, held: None }))
}

fn rest(call: &mut Call) -> Result<Value, Fault> {
    let mut cursor = call.cursor(0);
    cursor.next()?;
    Ok(cursor.into_value())
}

fn nth(call: &mut Call) -> Result<Value, Fault> {
    let is_clojure = call.place.scope().dialect() == Dialect::Clojure;
    let index = call.read(1, |index| {
        let index = if is_clojure { index.number()?.quot(&Num::ONE)?.into() } else { index };
        whole(&index, "an index", (i64::MIN, i64::MAX))
    })?;
    let item = match (call.value(0)?, usize::try_from(index)) {
        (Value::Nil, _) if is_clojure && call.arguments.len() == 2 => return Ok(Value::Nil),
        (Value::Vector(items), Ok(index)) => items.get(index).cloned(),
        (_, Err(_)) => None,
        (sequence, Ok(index)) => {
            drop(sequence);
            Cursor::Stream(Box::new(Skip(index, call.cursor(0)))).next()?
        }
    };
    item.or_else(|| call.arguments.get(2).cloned()).map_or_else(
        || {
            Err(Fault::new(format!("there is no item {index}"))
                .hint("items count from 0, and `count` tells how many there are"))
        },
        Lazy::into_value,
    )
}

fn count(call: &mut Call) -> Result<Value, Fault> {
    if let Some(length) = length(&call.value(0)?) {
        return Ok(Num::from(length).into());
    }
    let (mut cursor, mut count) = (call.cursor(0), 0_u64);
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
    Ok(Seq::from_stream(Range { next, step, left }))
}

fn iterate(call: &mut Call) -> Result<Value, Fault> {
    let (step, first) = (call.callee(0)?, call.take(1));
    let rest = Seq::from_stream(Iterate { step, last: first.clone(), settler: Settler::default() });
    Ok(Seq::cons(first, rest.into(), call.span()))
}

fn repeat(call: &mut Call) -> Result<Value, Fault> {
    let endless = Cursor::Stream(Box::new(Repeat(call.take(call.len() - 1))));
    Ok(if call.len() == 1 {
        endless.into_value()
    } else {
        Seq::from_stream(Take(amount(call, 0)?, endless))
    })
}

fn reduce(call: &mut Call) -> Result<Value, Fault> {
    let (function, mut items) = (call.callee(0)?, call.cursor(call.len() - 1));
    let start = if call.len() == 3 { Some(call.take(1)) } else { items.next()? };
    let Some(mut total) = start else { return function.apply(Slots::new()) };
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
    let (function, last) = (call.callee(0)?.function().clone(), call.len() - 1);
    if let Value::Builtin(Builtin { run: Run::Node(turn), .. }) = function
        && !matches!(call.value(last)?, Value::Vector(_))
    {
        return super::nodes::applied(call, *turn);
    }
    let mut arguments: Slots = (1..last).map(|index| call.take(index)).collect();
    arguments.extend(super::vectors::collect(call, last)?);
    machine::apply(&function, arguments, &call.place.within(0))
}
