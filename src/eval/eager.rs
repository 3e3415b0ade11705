//! Calls that are a few machine instructions, on arguments that are there: cheaper done than delayed.
//!
//! Nothing here forces a value or fails. In any doubt the answer is `None`.

use super::builtin::{Builtin, Quick};
use super::expr::{Call, Expr, Kind};
use super::machine::Frame;
use super::thunk::Lazy;
use super::value::Value;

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

/// The value of `call`, if it is there for the taking.
#[inline]
pub fn ready(call: &Call, frame: &Frame) -> Option<Value> {
    if let Some(shortcut) = &call.shortcut {
        return match shortcut.take(frame)? {
            Lazy::Now(value) => Some(value),
            later @ Lazy::Later(_) => later.computed().cloned(),
        };
    }
    if call.height > HEIGHT {
        return None;
    }
    match (call.arguments.as_slice(), &head(call, frame)?.quick) {
        ([a], Quick { one: Some(quick), .. }) => with(a, frame, quick),
        ([a, b], Quick { two: Some(quick), .. }) => {
            with(a, frame, |a| with(b, frame, |b| quick(a, b)))
        }
        _ => None,
    }
}

/// Runs `work` on the value of `expr`, without a copy where it has a home.
#[inline]
fn with(expr: &Expr, frame: &Frame, work: impl FnOnce(&Value) -> Option<Value>) -> Option<Value> {
    match &expr.kind {
        Kind::Constant(value) => work(value),
        Kind::Slot(slot) => work(frame.slots[*slot].computed()?),
        Kind::Global(global) => work(global.get(&frame.scope).ok()??.computed()?),
        Kind::Call(call) => work(&ready(call, frame)?),
        _ => None,
    }
}
