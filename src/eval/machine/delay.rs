//! Making an expression lazy. It gets a thunk only if computing it could take long or fail.

use super::{Closure, Environment, eager};
use crate::base::{Fault, Num};
use crate::eval::call::CallSite;
use crate::eval::expr::{CallExpr, Expr, ExprKind};
use crate::eval::map::Map;
use crate::eval::nodes;
use crate::eval::seq::SeqCursor;
use crate::eval::thunk::{Lazy, LazyVec};
use crate::eval::value::Value;
use crate::tree::{GameTree, Turn};
use std::rc::Rc;

#[inline]
pub fn delay(expr: &Rc<Expr>, env: &Environment) -> Lazy {
    let without_thunk = match &expr.kind {
        ExprKind::Slot(slot) => Some(env.slots[*slot].clone()),
        ExprKind::Constant(value) => Some(value.clone().into()),
        ExprKind::BuiltinName(function) => Some(function.clone()),
        ExprKind::Global(global) => global.get(&env.scope).ok().flatten(),
        ExprKind::Call(call)
            if call.may_be_eager
                && let Some(shortcut) = &call.shortcut =>
        {
            shortcut.value(env)
        }
        _ => value_if_free(expr, env).map(Lazy::Now),
    };
    without_thunk.unwrap_or_else(|| Lazy::expression(expr, env))
}

/// [`delay`] of each. Integers, which most states of games are made of, take a shorter way.
#[inline]
pub fn delay_all(items: &[Rc<Expr>], env: &Environment) -> LazyVec {
    let mut values = LazyVec::with_capacity(items.len());
    for item in items {
        match &item.kind {
            ExprKind::Slot(slot)
                if let Lazy::Now(Value::Num(Num::Int(integer))) = env.slots[*slot] =>
            {
                values.push(Num::Int(integer).into());
            }
            ExprKind::Call(call)
                if call.may_be_eager
                    && let Some(shortcut) = &call.shortcut
                    && let Some(integer) = shortcut.integer(env) =>
            {
                values.push(Num::Int(integer).into());
            }
            _ => values.push(delay(item, env)),
        }
    }
    values
}

/// The value of `expr`, if making it forces nothing and cannot fail.
pub fn value_if_free(expr: &Expr, env: &Environment) -> Option<Value> {
    match &expr.kind {
        ExprKind::Constant(value) => Some(value.clone()),
        _ if expr.is_strict => None,
        ExprKind::BuiltinName(function) => function.computed().cloned(),
        ExprKind::Call(call) => call_if_free(call, env),
        ExprKind::Function(_)
        | ExprKind::Vector(_)
        | ExprKind::BareList { .. }
        | ExprKind::Tagged { .. }
        | ExprKind::Map { .. }
        | ExprKind::LazySeq(_) => construct(expr, env).ok(),
        _ => None,
    }
}

/// Making a node is free, since its children stay lazy. Only the number of a player is needed at
/// once.
fn call_if_free(call: &CallExpr, env: &Environment) -> Option<Value> {
    let builtin = call.builtin();
    let Some((builtin, turn)) = builtin.and_then(|builtin| Some((builtin, builtin.node_turn()?)))
    else {
        return if call.may_be_eager { eager::try_call(call, env) } else { None };
    };
    let arguments: LazyVec = call.arguments.iter().map(|argument| delay(argument, env)).collect();
    if matches!(turn, Turn::Player(_)) && arguments.first()?.computed().is_none() {
        return None;
    }
    builtin.call(arguments, &CallSite::new(call, env)).ok()
}

/// The value of `expr`, if it is a top-level name whose value has been computed, or an unknown.
pub fn peek_name(expr: &Expr, env: &Environment) -> Option<Value> {
    let ExprKind::Global(global) = &expr.kind else { return None };
    match global.get(&env.scope).ok()? {
        Some(value) => value.computed().cloned(),
        None => Some(GameTree::unknown(Some(global.name.clone()), expr.span).into()),
    }
}

/// Makes the function, collection or node that `expr` is, with all of its parts delayed.
#[inline]
pub fn construct(expr: &Expr, env: &Environment) -> Result<Value, Fault> {
    Ok(match &expr.kind {
        ExprKind::Function(lambda) => Closure::capturing(lambda, env.captured_by(expr)),
        ExprKind::Vector(items) => Value::Vector(delay_all(items, env).into()),
        ExprKind::Map { keys, values } => {
            Value::Map(Map::short(keys.clone(), delay_all(values, env)))
        }
        ExprKind::LazySeq(body) => {
            SeqCursor::Unforced(Lazy::expression(body, env), body.span).into_value()
        }
        ExprKind::BareList { side, spelling, items } => {
            let children =
                items.iter().map(|item| nodes::child(delay(item, env), !*side, item.span));
            GameTree::list(*side, *spelling, children.collect(), None, expr.span)?.loosened().into()
        }
        ExprKind::Tagged { tag, side, inner } => {
            nodes::loose_child(delay(inner, env), *side, inner.span).tagged(tag.clone()).into()
        }
        _ => Value::Nil,
    })
}

#[cfg(test)]
mod tests {
    use crate::eval::print::peek;
    use crate::eval::testing::value;

    fn peeked(script: &str) -> String {
        peek(value(script).into()).unwrap().text
    }

    #[test]
    fn nodes_and_vectors_are_made_at_once_and_calls_wait() {
        assert_eq!(peeked("(max (min 1 (inc 1)) x)"), "(max (min 1 _) x)");
        assert_eq!(peeked("[:a [(inc 1)]]"), "[:a [_]]");
    }

    #[test]
    fn within_a_function_cheap_arithmetic_is_done_at_once() {
        assert_eq!(peeked("((fn [n] [(inc n) (inc (error))]) 1)"), "[2 _]");
    }
}
