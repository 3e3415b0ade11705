//! Calls that are a few machine instructions, on arguments that are there: cheaper done than delayed.
//!
//! Nothing here forces a value or fails. In any doubt the answer is `None`.

use super::builtin::{Builtin, Quick};
use super::expr::{Call, Expr, Kind};
use super::machine::Frame;
use super::value::Value;
use crate::tree::Num;

/// How deep calls may nest in one that is made eagerly.
const HEIGHT: usize = 4;

/// The built-in that `call` calls, if it calls one by name.
#[inline]
pub fn head(call: &Call, frame: &Frame) -> Option<&'static Builtin> {
    match &call.head.kind {
        Kind::Global(global) => global.builtin(&frame.scope),
        Kind::Constant(Value::Builtin(builtin)) => Some(builtin),
        _ => None,
    }
}

#[inline]
pub fn eagerly(builtin: &Builtin, call: &Call, frame: &Frame) -> Option<Value> {
    match (call.arguments.as_slice(), &builtin.quick) {
        ([a], Quick { one: Some(quick), .. }) => with(a, frame, quick),
        ([a, b], Quick { two: Some(quick), .. }) => {
            with(a, frame, |a| with(b, frame, |b| quick(a, b)))
        }
        (_, Quick { whole1: None, whole2: None, .. }) => None,
        _ => arithmetic(builtin, call, frame).map(|n| Num::Int(n).into()),
    }
}

/// Runs `work` on the value of `expr`, without a copy where it has a home.
#[inline]
fn with(expr: &Expr, frame: &Frame, work: impl FnOnce(&Value) -> Option<Value>) -> Option<Value> {
    match &expr.kind {
        Kind::Constant(value) => work(value),
        Kind::Slot(slot) => work(frame.slots[*slot].computed()?),
        Kind::Global(global) => work(global.get(&frame.scope)?.computed()?),
        Kind::Call(call) if call.height < HEIGHT => {
            work(&eagerly(head(call, frame)?, call, frame)?)
        }
        _ => None,
    }
}

/// The value of `expr`, if it is what [`Num::Int`] holds.
#[inline]
pub fn whole(expr: &Expr, frame: &Frame) -> Option<i64> {
    if let Kind::Constant(value) = &expr.kind {
        return value.int();
    }
    if let Kind::Slot(slot) = &expr.kind {
        return frame.slots[*slot].computed()?.int();
    }
    computed_whole(expr, frame)
}

fn computed_whole(expr: &Expr, frame: &Frame) -> Option<i64> {
    match &expr.kind {
        Kind::Call(call) if call.height <= HEIGHT => arithmetic(head(call, frame)?, call, frame),
        Kind::Global(global) => global.get(&frame.scope)?.computed()?.int(),
        _ => None,
    }
}

#[inline]
fn arithmetic(builtin: &Builtin, call: &Call, frame: &Frame) -> Option<i64> {
    let result = match (call.arguments.as_slice(), &builtin.quick) {
        ([a, b], Quick { whole2: Some(quick), .. }) => quick(whole(a, frame)?, whole(b, frame)?),
        ([a], Quick { whole1: Some(quick), .. }) => quick(whole(a, frame)?),
        ([_], Quick { one: Some(_), .. }) | ([_, _], Quick { two: Some(_), .. }) => {
            eagerly(builtin, call, frame)?.int()
        }
        _ => None,
    };
    result.filter(|n| *n != i64::MIN)
}
