//! Exact arithmetic and tests. A tree that is given to any of these is searched for its value.

use crate::base::{Fault, Num};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::Call;
use crate::eval::equal::equal;
use crate::eval::seq::{ENDLESS, SeqCursor};
use crate::eval::value::Value;
use crate::search::Score;
use std::cmp::Ordering;

pub const ALL: &[Builtin] = &[
    Builtin::new("+", "(+ X…)", "The sum.", "(+ 1 (max 2 3))")
        .strict(0, MANY, |call| fold(call, Num::ZERO, Num::add))
        .integer_binary(i64::checked_add),
    Builtin::new(
        "-",
        "(- X…)",
        "The first minus the others. (- X) is the negation of X.",
        "(- 10 3)",
    )
    .strict(1, MANY, |call| fold(call, Num::ZERO, Num::sub))
    .fast_unary(|a| plain(a).map(|a| a.clone().negate().into()))
    .integer_unary(i64::checked_neg)
    .integer_binary(i64::checked_sub),
    Builtin::new("*", "(* X…)", "The product.", "(* 1/3 6)")
        .strict(0, MANY, |call| fold(call, Num::ONE, Num::mul))
        .integer_binary(i64::checked_mul),
    Builtin::new("/", "(/ X…)", "The first divided by the others, exactly.", "(/ 7 2)").strict(
        1,
        MANY,
        |call| fold(call, Num::ONE, Num::div),
    ),
    Builtin::new("mean", "(mean SEQ)", "The average of the items, exactly.", "(mean [1 2 6])")
        .strict(1, 1, mean),
    Builtin::new("quot", "(quot X Y)", "X divided by Y, rounded towards zero.", "(quot 7 2)")
        .strict(2, 2, |call| fold(call, Num::ONE, Num::quot))
        .integer_binary(i64::checked_div),
    Builtin::new("mod", "(mod X Y)", "The remainder, with the sign of Y.", "(mod -1 3)")
        .strict(2, 2, |call| fold(call, Num::ONE, Num::modulo))
        .integer_binary(|a, b| (b > 0).then(|| a.rem_euclid(b))),
    Builtin::new("abs", "(abs X)", "X without its sign.", "(abs -4)")
        .strict(1, 1, |call| call.number(0).map(|x| x.clone().negate().max(x).into()))
        .integer_unary(i64::checked_abs),
    Builtin::new("inc", "(inc X)", "X plus one.", "(inc 41)")
        .strict(1, 1, |call| call.number(0)?.add(&Num::ONE).map(Value::Num))
        .integer_unary(|a| a.checked_add(1)),
    Builtin::new("dec", "(dec X)", "X minus one.", "(dec 43)")
        .strict(1, 1, |call| call.number(0)?.sub(&Num::ONE).map(Value::Num))
        .integer_unary(|a| a.checked_sub(1)),
    Builtin::new(
        "=",
        "(= X…)",
        "Whether all are equal: two trees by structure, whatever their labels; a tree and a \
         number by value.",
        "(= (max 1 2) [1 2] 2)",
    )
    .strict(1, MANY, all_equal)
    .fast_binary(plainly_equal),
    Builtin::new("<", "(< X…)", "Whether each is below the next.", "(< 1 2 3)")
        .strict(1, MANY, |call| ordered(call, Ordering::is_lt))
        .fast_binary(|a, b| Some((plain(a)? < plain(b)?).into())),
    Builtin::new("<=", "(<= X…)", "Whether none is above the next.", "(<= 2 2)")
        .strict(1, MANY, |call| ordered(call, Ordering::is_le))
        .fast_binary(|a, b| Some((plain(a)? <= plain(b)?).into())),
    Builtin::new(">", "(> X…)", "Whether each is above the next.", "(> inf 1e100)")
        .strict(1, MANY, |call| ordered(call, Ordering::is_gt))
        .fast_binary(|a, b| Some((plain(a)? > plain(b)?).into())),
    Builtin::new(">=", "(>= X…)", "Whether none is below the next.", "(>= (+ 0.1 0.2) 0.3)")
        .strict(1, MANY, |call| ordered(call, Ordering::is_ge))
        .fast_binary(|a, b| Some((plain(a)? >= plain(b)?).into())),
    Builtin::new("not", "(not X)", "Whether X is false or nil.", "(not nil)")
        .strict(1, 1, |call| call.read(0, |x| Ok((!x.is_true()?).into())))
        .fast_unary(|a| if let Value::Bool(truth) = a { Some((!truth).into()) } else { None }),
    Builtin::new("zero?", "(zero? X)", "Whether X is 0.", "(zero? (min 0 4))")
        .strict(1, 1, |call| call.number(0).map(|x| (x == Num::ZERO).into()))
        .fast_unary(|a| Some((a.int()? == 0).into())),
    Builtin::new("even?", "(even? X)", "Whether the whole number X is even.", "(even? 4)")
        .strict(1, 1, |call| parity(call, &Num::ZERO))
        .fast_unary(|a| Some((a.int()? % 2 == 0).into())),
    Builtin::new("odd?", "(odd? X)", "Whether the whole number X is odd.", "(odd? 4)")
        .strict(1, 1, |call| parity(call, &Num::ONE))
        .fast_unary(|a| Some((a.int()? % 2 != 0).into())),
];

fn plainly_equal(a: &Value, b: &Value) -> Option<Value> {
    match (a, b) {
        (Value::Keyword(a), Value::Keyword(b)) => Some((a == b).into()),
        _ => Some((plain(a)? == plain(b)?).into()),
    }
}

/// `value` if it is a plain number. A tree gives `None`, and is not searched.
#[inline]
fn plain(value: &Value) -> Option<&Num> {
    if let Value::Num(number) = value { Some(number) } else { None }
}

/// Folds the arguments with `step`. A lone one is folded into `unit`, which gives `(- X)` and
/// `(/ X)`.
fn fold(
    call: &Call,
    unit: Num,
    step: fn(&Num, &Num) -> Result<Num, Fault>,
) -> Result<Value, Fault> {
    let (first, rest) = if call.len() > 1 { (call.number(0)?, 1) } else { (unit, 0) };
    (rest..call.len())
        .try_fold(first, |total, index| step(&total, &call.number(index)?))
        .map(Value::Num)
}

fn mean(call: &mut Call) -> Result<Value, Fault> {
    let items = call.take(0).into_value()?;
    mean_of(items).map(Value::Num).map_err(|fault| call.blame(0, fault))
}

fn mean_of(items: Value) -> Result<Num, Fault> {
    let mut cursor = SeqCursor::new(items)?;
    if cursor.size_hint() == ENDLESS {
        let fault = Fault::new("an endless sequence has no mean");
        return Err(fault.hint("keep some of its items with (take N …)"));
    }
    let mut sum = Num::ZERO;
    let mut count = 0_u64;
    while let Some(item) = cursor.next()? {
        sum = sum.add(&item.force_as_data()?.number()?)?;
        count += 1;
    }
    if count == 0 {
        return Err(Fault::new("an empty sequence has no mean").hint("give it one number or more"));
    }
    sum.div(&count.into())
}

fn ordered(call: &Call, holds: fn(Ordering) -> bool) -> Result<Value, Fault> {
    let mut last = call.number(0)?;
    for index in 1..call.len() {
        let next = call.number(index)?;
        if !holds(last.cmp(&next)) {
            return Ok(false.into());
        }
        last = next;
    }
    Ok(true.into())
}

fn all_equal(call: &mut Call) -> Result<Value, Fault> {
    // If an argument is a tree, all the others are compared with that one, because a vector counts
    // as a tree only when it is compared with a tree.
    let pivot = (0..call.len())
        .find(|index: &usize| matches!(call.value(*index), Ok(Value::Tree(_))))
        .unwrap_or(0);
    if call.len() == 2 {
        return equal(call.take(0).into_value()?, call.take(1).into_value()?).map(Value::Bool);
    }
    for index in (0..call.len()).filter(|index| *index != pivot) {
        if !equal(call.value(pivot)?, call.value(index)?)? {
            return Ok(false.into());
        }
    }
    Ok(true.into())
}

fn parity(call: &Call, remainder: &Num) -> Result<Value, Fault> {
    call.read(0, |value| match value.number()? {
        number if number.is_integer() => Ok((number.modulo(&Num::Int(2))? == *remainder).into()),
        number => Err(Value::Num(number).is_not("a whole number")),
    })
}
