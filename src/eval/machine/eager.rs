//! Calls of built-ins that take a few machine instructions, on arguments that are computed already.
//! Making such a call at once is cheaper than making a thunk for it.
//!
//! Nothing here forces a value or fails, so no program can tell, except by `peek`. Whenever the
//! call needs more than that, the answer is `None` and the ordinary way is taken.

use super::Environment;
use crate::eval::builtin::FastPaths;
use crate::eval::expr::{CallExpr, Expr, ExprKind};
use crate::eval::thunk::Lazy;
use crate::eval::value::Value;

/// How deep calls may nest in an eager one. It bounds the work that is wasted if the answer is
/// `None`.
const MAX_HEIGHT: usize = 4;

#[inline]
pub fn try_call(call: &CallExpr, env: &Environment) -> Option<Value> {
    if let Some(shortcut) = &call.shortcut {
        return match shortcut.value(env)? {
            Lazy::Now(value) => Some(value),
            later @ Lazy::Later(_) => later.computed().cloned(),
        };
    }
    if call.height > MAX_HEIGHT {
        return None;
    }
    match (call.arguments.as_slice(), &call.builtin()?.fast_paths) {
        ([a], FastPaths { unary: Some(fast), .. }) => with_value(a, env, fast),
        ([a, b], FastPaths { binary: Some(fast), .. }) => {
            with_value(a, env, |a| with_value(b, env, |b| fast(a, b)))
        }
        _ => None,
    }
}

/// Runs `work` on the value of `expr`, if that is at hand. The value is lent, to spare a copy.
#[inline]
fn with_value(
    expr: &Expr,
    env: &Environment,
    work: impl FnOnce(&Value) -> Option<Value>,
) -> Option<Value> {
    match &expr.kind {
        ExprKind::Constant(value) => work(value),
        ExprKind::Slot(slot) => work(env.slots[*slot].computed()?),
        ExprKind::Global(global) => work(global.get(&env.scope).ok()??.computed()?),
        ExprKind::Call(call) => work(&try_call(call, env)?),
        _ => None,
    }
}
