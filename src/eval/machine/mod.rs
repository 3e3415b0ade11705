//! Evaluating expressions by need.
//!
//! [`step`] is the interpreter proper. It does not make a call that is in tail position, but
//! returns it as a [`Tail`], so such a call takes no stack and lets go of its caller's values.
//! [`apply`] makes it.
//!
//! | module | its job |
//! |---|---|
//! | [`environment`], [`closure`] | the values of the names in sight, and the functions that capture them |
//! | [`delay`] | making an argument or an item lazy |
//! | [`apply`](mod@apply) | calling a function, a keyword or a collection |
//! | [`eager`], [`shortcut`] | speed alone: doing at once what is cheaper done than delayed |

mod apply;
mod assert;
mod closure;
mod delay;
mod eager;
mod environment;
mod shortcut;

pub use apply::{apply, apply_to_one, callable};
pub use closure::Closure;
pub use delay::{peek_name, value_if_free};
pub use environment::Environment;
pub use shortcut::{Formula, Shortcut};

use super::builtin::Implementation;
use super::call::CallSite;
use super::comprehension::ForStream;
use super::expr::{CallExpr, Expr, ExprKind};
use super::map::Map;
use super::seq::{Seq, SeqCursor};
use super::settle::Settler;
use super::thunk::{Lazy, LazyVec};
use super::value::Value;
use crate::base::Fault;
use crate::base::guard::{self, Nested};
use crate::tree::GameTree;
use delay::{construct, delay, delay_all};
use std::ops::Range;
use std::rc::Rc;

/// What is left to do when an expression has been evaluated up to its tail position.
enum Tail {
    Done(Value),
    /// Call this function with these arguments.
    Call(Value, LazyVec, CallSite),
    /// Run the innermost loop again with these values.
    Recur(LazyVec),
}

/// The value of `expr`. The last case is the general one. The others are fast paths, which evaluate
/// the commonest expressions without a call of [`step`].
#[inline]
pub fn evaluate(expr: &Expr, env: &mut Environment) -> Result<Value, Fault> {
    match &expr.kind {
        ExprKind::Constant(value) => Ok(value.clone()),
        ExprKind::Slot(slot) => env.slots[*slot].force().map_err(|fault| fault.at(expr.span)),
        ExprKind::Call(call)
            if call.shortcut.is_some()
                && let Some(value) = eager::try_call(call, env) =>
        {
            Ok(value)
        }
        ExprKind::Map { keys, values } if !expr.is_strict => {
            Ok(Value::Map(Map::short(keys.clone(), delay_all(values, env))))
        }
        _ => match step(expr, env)? {
            Tail::Done(value) => Ok(value),
            Tail::Call(function, arguments, site) => apply(&function, arguments, &site),
            Tail::Recur(_) => Err(misplaced_recur().at(expr.span)),
        },
    }
}

/// Evaluates `expr` up to its tail position.
fn step(mut expr: &Expr, env: &mut Environment) -> Result<Tail, Fault> {
    loop {
        let value = match &expr.kind {
            ExprKind::Constant(_) | ExprKind::Slot(_) => evaluate(expr, env),
            ExprKind::BuiltinName(function) => function.force(),
            ExprKind::Global(global) => match global.get(&env.scope)? {
                Some(value) => value.into_value(),
                None => Ok(GameTree::unknown(Some(global.name.clone()), expr.span).into()),
            },
            ExprKind::If(parts) => {
                let [test, then, otherwise] = &**parts;
                expr = if evaluate(test, env)?.is_true()? { then } else { otherwise };
                continue;
            }
            ExprKind::ShortCircuit { stops_at, parts } => {
                let [tests @ .., last] = parts.as_slice() else {
                    return Ok(Tail::Done(Value::Nil));
                };
                for test in tests {
                    let value = evaluate(test, env)?;
                    if value.is_true()? == *stops_at {
                        return Ok(Tail::Done(value));
                    }
                }
                expr = last;
                continue;
            }
            ExprKind::Do(parts) => {
                let [effects @ .., last] = parts.as_slice() else {
                    return Ok(Tail::Done(Value::Nil));
                };
                for effect in effects {
                    evaluate(effect, env)?;
                }
                expr = last;
                continue;
            }
            ExprKind::Let { first_slot, bindings, body } => {
                return step_let(*first_slot, bindings, body, env);
            }
            ExprKind::Loop { slots, body } => return step_loop(slots, body, env),
            ExprKind::Recur(values) => {
                let values = values.iter().map(|value| evaluate(value, env).map(Lazy::Now));
                return values.collect::<Result<_, _>>().map(Tail::Recur);
            }
            ExprKind::Call(call) => {
                return step_call(call, env).map_err(|fault| fault.at(expr.span));
            }
            ExprKind::For { step, source, flattens } => {
                let source = SeqCursor::of_lazy(pass(source, env)?, source.span);
                Ok(Seq::from_stream(ForStream::level(step, env, source, *flattens)))
            }
            ExprKind::Assert { test, message } => assert::assert(test, message.as_deref(), env),
            ExprKind::Vector(items) if expr.is_strict => {
                pass_all(items, env).map(|items| Value::Vector(items.into()))
            }
            ExprKind::Map { keys, values } if expr.is_strict => {
                pass_all(values, env).map(|values| Value::Map(Map::short(keys.clone(), values)))
            }
            ExprKind::Function(_)
            | ExprKind::Vector(_)
            | ExprKind::BareList { .. }
            | ExprKind::Tagged { .. }
            | ExprKind::Map { .. }
            | ExprKind::LazySeq(_) => construct(expr, env),
        };
        return value.map(Tail::Done).map_err(|fault| fault.at(expr.span));
    }
}

#[inline]
fn step_let(
    first_slot: usize,
    bindings: &[Rc<Expr>],
    body: &Expr,
    env: &mut Environment,
) -> Result<Tail, Fault> {
    env.resize(first_slot);
    for binding in bindings {
        let value = pass(binding, env)?;
        env.slots.push(value);
    }
    let tail = step(body, env);
    env.slots.truncate(first_slot);
    tail
}

fn step_loop(slots: &Range<usize>, body: &Expr, env: &mut Environment) -> Result<Tail, Fault> {
    let mut settler = Settler::default();
    loop {
        let mut values = match step(body, env)? {
            Tail::Recur(values) => values,
            tail => return Ok(tail),
        };
        guard::poll()?;
        if !body.is_strict {
            settler.settle_all(&mut values)?;
        }
        env.slots.truncate(slots.start);
        env.slots.extend(values);
    }
}

/// Finds the function and the arguments of `call`.
fn step_call(call: &CallExpr, env: &mut Environment) -> Result<Tail, Fault> {
    if let Some(value) = eager::try_call(call, env) {
        return Ok(Tail::Done(value));
    }
    if let Some(builtin) = call.builtin()
        && let Implementation::Strict(_) = builtin.implementation
    {
        let arguments = evaluate_arguments(call, env)?;
        return Ok(match builtin.fast_paths.try_on(&arguments) {
            Some(value) => Tail::Done(value),
            None => Tail::Call(Value::Builtin(builtin), arguments, CallSite::new(call, env)),
        });
    }
    let function = match call.builtin() {
        Some(builtin) => Value::Builtin(builtin),
        None => callable(evaluate(&call.head, env)?, &env.scope)?,
    };
    // Strict arguments are computed here, and so count as a level of nesting.
    let _nested = call.head.is_strict.then(Nested::enter).transpose()?;
    let arguments = pass_all(&call.arguments, env)?;
    Ok(Tail::Call(function, arguments, CallSite::new(call, env)))
}

/// The arguments of a built-in that needs them all.
#[inline]
fn evaluate_arguments(call: &CallExpr, env: &mut Environment) -> Result<LazyVec, Fault> {
    let _nested = Nested::enter()?;
    let mut arguments = LazyVec::new();
    for argument in &call.arguments {
        arguments.push(match &argument.kind {
            ExprKind::BuiltinName(function) => function.clone(),
            _ => evaluate(argument, env)?.into(),
        });
    }
    Ok(arguments)
}

/// `expr` as an argument, a binding or an item: computed if it is strict, and otherwise delayed.
#[inline]
fn pass(expr: &Rc<Expr>, env: &mut Environment) -> Result<Lazy, Fault> {
    if expr.is_strict { evaluate(expr, env).map(Lazy::Now) } else { Ok(delay(expr, env)) }
}

fn pass_all(exprs: &[Rc<Expr>], env: &mut Environment) -> Result<LazyVec, Fault> {
    let mut values = LazyVec::with_capacity(exprs.len());
    for expr in exprs {
        values.push(pass(expr, env)?);
    }
    Ok(values)
}

#[cold]
fn misplaced_recur() -> Fault {
    Fault::new("`recur` must be the last thing that its `loop` or function does")
        .hint("where its value is still needed, call the function by name")
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::{error, run};

    #[test]
    fn only_clojures_dialect_computes_what_is_not_needed() {
        for script in ["(let [a (error)] 1)", "((fn [a] 1) (error))", "(first [1 (error)])"] {
            assert_eq!(run(script), "1");
            assert_eq!(error(&format!("(ns test) {script}")), "computed");
        }
    }

    #[test]
    fn a_binding_is_computed_once() {
        let twice = "(defn twice [n] (if (< n 40) (let [x (twice (inc n))] (+ x x)) 1))";
        assert_eq!(run(&format!("{twice} (twice 0)")), (1_u64 << 40).to_string());
    }

    #[test]
    fn recur_works_in_tail_position_only() {
        assert_eq!(run("(loop [n 0] (if (< n 5000) (recur (inc n)) n))"), "5000");
        assert!(error("(loop [n 0] (inc (recur n)))").contains("must be the last thing"));
    }
}
