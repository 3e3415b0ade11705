//! Calling a function, a keyword or a collection.

use super::{Tail, misplaced_recur, step};
use crate::base::guard::{self, Nested};
use crate::base::{Fault, Num};
use crate::eval::call::CallSite;
use crate::eval::compile::names::unknown_function;
use crate::eval::scope::Scope;
use crate::eval::settle::Settler;
use crate::eval::thunk::{Lazy, LazyVec};
use crate::eval::value::Value;
use smallvec::smallvec;

/// The most tail calls in a row. They take no stack, so nothing else would end a runaway recursion.
const MAX_TAIL_CALLS: u32 = 3_000_000;

/// The first 10,000 tail calls in a row leave their arguments lazy. After that a [`Settler`]
/// computes them now and then, because an accumulator would otherwise grow into a chain of thunks
/// too deep to force.
const LAZY_TAIL_CALLS: u32 = 10_000;

/// `value`, if it can be called.
#[inline]
pub fn callable(value: Value, scope: &Scope) -> Result<Value, Fault> {
    match &value {
        Value::Function(_)
        | Value::Builtin(_)
        | Value::Keyword(_)
        | Value::Map(_)
        | Value::Set(_)
        | Value::Vector(_) => Ok(value),
        Value::Tree(tree) if let Some(name) = tree.unknown_name() => {
            Err(unknown_function(name, scope).at(tree.span()))
        }
        _ => Err(value.is_not("a function").hint("a list calls its first item; data goes in [ ]")),
    }
}

/// Calls `function`, which has passed [`callable`].
pub fn apply(function: &Value, arguments: LazyVec, site: &CallSite) -> Result<Value, Fault> {
    let _nested = Nested::enter().map_err(|fault| fault.at(site.span()))?;
    match enter(function, arguments, site)? {
        Tail::Done(value) => Ok(value),
        tail => run_tail_calls(tail).map_err(|fault| fault.at(site.span())),
    }
}

/// A faster [`apply`] for one argument, which is how the functions of a game are called.
#[inline]
pub fn apply_to_one(function: &Value, argument: Lazy, site: &CallSite) -> Result<Value, Fault> {
    let Value::Function(closure) = function else {
        return apply(function, smallvec![argument], site);
    };
    let Some(body) = closure.unary_body() else {
        return apply(function, smallvec![argument], site);
    };
    if let Some(integer) = closure.formula().and_then(|formula| formula.integer(&argument)) {
        return Ok(Num::Int(integer).into());
    }
    let mut env = closure.environment_at(site);
    env.slots.push(argument);
    let result = Nested::enter().and_then(|_nested| match step(body, &mut env)? {
        Tail::Done(value) => Ok(value),
        tail => {
            drop(env);
            run_tail_calls(tail)
        }
    });
    result.map_err(|fault| fault.at(site.span()))
}

/// Makes one tail call after another, until there is a value.
fn run_tail_calls(mut tail: Tail) -> Result<Value, Fault> {
    let mut calls = 0;
    let mut settler = Settler::default();
    loop {
        let (function, mut arguments, site) = match tail {
            Tail::Done(value) => return Ok(value),
            Tail::Call(function, arguments, site) => (function, arguments, site),
            Tail::Recur(_) => return Err(misplaced_recur()),
        };
        calls += 1;
        if calls > MAX_TAIL_CALLS {
            return Err(too_many_tail_calls().at(site.span()));
        }
        guard::poll()?;
        if calls > LAZY_TAIL_CALLS {
            settler.settle_all(&mut arguments)?;
        }
        tail = enter(&function, arguments, &site)?;
    }
}

#[cold]
fn too_many_tail_calls() -> Fault {
    Fault::new("runaway recursion: calls in a row pass the limit of 3,000,000")
        .hint("check that the recursion has a case that ends it; `reduce` has no limit")
}

/// Runs `function` up to its tail position.
#[inline]
fn enter(function: &Value, arguments: LazyVec, site: &CallSite) -> Result<Tail, Fault> {
    let tail = match function {
        Value::Function(closure) => closure.enter(arguments, site),
        Value::Builtin(builtin) => builtin.call(arguments, site).map(Tail::Done),
        other => look_up(other, &arguments, site).map(Tail::Done),
    };
    tail.map_err(|fault| fault.at(site.span()))
}

/// A call of a keyword or a collection: `(:key MAP)`, `(MAP KEY)` or `(VECTOR INDEX)`.
fn look_up(function: &Value, arguments: &[Lazy], site: &CallSite) -> Result<Value, Fault> {
    let (argument, default) = match (function, arguments) {
        (_, [argument]) => (argument.force()?, None),
        (Value::Keyword(_) | Value::Map(_), [argument, default]) => {
            (argument.force()?, Some(default))
        }
        _ => {
            let message =
                format!("{} is given {} arguments", function.description(), arguments.len());
            let hint =
                "it looks one thing up, as in (:value REPORT), (:key MAP DEFAULT) or (MAP KEY)";
            return Err(Fault::new(message).hint(hint));
        }
    };
    let found = match function {
        Value::Keyword(name) if default.is_none() && needs_field(&argument, site) => {
            return argument.field(name);
        }
        Value::Keyword(_) => argument.get(function)?,
        Value::Vector(_) => {
            Some(function.get(&argument)?.ok_or_else(|| no_item(function, &argument))?)
        }
        _ => function.get(&argument)?,
    };
    found.or_else(|| default.cloned()).unwrap_or_default().into_value()
}

/// Whether it is an error if `(:key value)` finds nothing.
fn needs_field(value: &Value, site: &CallSite) -> bool {
    match value {
        Value::Map(_) | Value::Set(_) | Value::Nil => false,
        Value::Answer(_) | Value::Object(_) | Value::Tree(_) => true,
        _ => !site.dialect().missing_part_is_nil(),
    }
}

fn no_item(vector: &Value, index: &Value) -> Fault {
    Fault::new(format!("{} has no item at {}", vector.description(), index.description()))
        .hint("items count from 0")
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::{CALL_LIMIT, error, run};

    #[test]
    fn only_a_call_in_tail_position_takes_no_stack() {
        let end = 10 * CALL_LIMIT;
        let tail = format!("(defn up [n] (if (< n {end}) (up (inc n)) n)) (up 0)");
        assert_eq!(run(&tail), end.to_string());
        let nested = format!("(defn up [n] (if (< n {end}) (inc (up (inc n))) 0)) (up 0)");
        assert!(error(&nested).contains("runaway recursion"));
    }

    #[test]
    fn keywords_and_collections_look_things_up() {
        assert_eq!(run("[(:a {:a 1}) (:b {:a 1}) (:b {:a 1} 2) ({:a 3} :a)]"), "[1 nil 2 3]");
        assert_eq!(error("(let [v [5 6]] (v 2))"), "a vector of 2 has no item at the number 2");
    }

    #[test]
    fn a_key_of_a_number_is_nil_in_clojures_dialect_only() {
        assert_eq!(run("(ns test) (:a 5)"), "nil");
        assert_eq!(error("(:a 5)"), "a report is needed here, and this is the number 5");
    }
}
