//! A function that is written in the language, with the values that it has captured.

use super::environment::Slots;
use super::{Environment, Formula, Tail, step};
use crate::base::{Fault, excerpt, guard};
use crate::eval::call::CallSite;
use crate::eval::expr::{Arity, Expr, Lambda};
use crate::eval::scope::Scope;
use crate::eval::seq::SeqCursor;
use crate::eval::thunk::{Lazy, LazyVec};
use crate::eval::value::Value;
use itertools::Itertools;
use std::rc::Rc;

pub struct Closure {
    lambda: Rc<Lambda>,
    captured: Slots,
    /// The scope in which the body runs. A function of the prelude has none: it serves all
    /// sessions, and runs in the scope of its caller.
    scope: Option<Scope>,
}

impl Closure {
    #[inline]
    pub(super) fn capturing(lambda: &Rc<Lambda>, env: Environment) -> Value {
        let closure =
            Closure { lambda: lambda.clone(), captured: env.slots, scope: Some(env.scope) };
        Value::Function(Rc::new(closure))
    }

    pub fn top_level(lambda: &Rc<Lambda>, scope: &Scope) -> Value {
        Closure::capturing(lambda, Environment::top(scope))
    }

    pub fn of_prelude(lambda: Rc<Lambda>) -> Value {
        Value::Function(Rc::new(Closure { lambda, captured: Slots::new(), scope: None }))
    }

    pub fn name(&self) -> &str {
        &self.lambda.name
    }

    pub fn is_of_prelude(&self) -> bool {
        self.scope.is_none()
    }

    pub fn takes(&self, count: usize) -> bool {
        self.arity(count).is_some()
    }

    pub fn formula(&self) -> Option<&Formula> {
        self.lambda.formula.as_ref()
    }

    /// The body, if the function has exactly one parameter.
    #[inline]
    pub(super) fn unary_body(&self) -> Option<&Expr> {
        match self.lambda.arities.as_slice() {
            [Arity { required: 1, rest: None, body }] => Some(body),
            _ => None,
        }
    }

    /// The arity for `given` arguments. One that names them all wins over one with a `&`.
    #[inline]
    fn arity(&self, given: usize) -> Option<&Arity> {
        let mut arities = self.lambda.arities.iter();
        let exact = arities.clone().find(|arity| arity.required == given && arity.rest.is_none());
        exact.or_else(|| arities.find(|arity| arity.required <= given && arity.rest.is_some()))
    }

    /// Runs the body on `arguments`, up to its tail position.
    #[inline]
    pub(super) fn enter(
        self: &Rc<Self>,
        mut arguments: LazyVec,
        site: &CallSite,
    ) -> Result<Tail, Fault> {
        let arity = self.arity(arguments.len()).ok_or_else(|| self.wrong_count(arguments.len()))?;
        if let Some(rest) = arity.rest {
            let value = if rest.is_nil_when_empty && arguments.len() == arity.required {
                Value::Nil
            } else {
                SeqCursor::Vector(arguments.drain(arity.required..).collect(), 0).into_value()
            };
            arguments.push(value.into());
        }
        let mut env = self.environment_at(site);
        for argument in &mut arguments {
            env.slots.push(std::mem::take(argument));
        }
        step(&arity.body, &mut env)
    }

    /// The environment of the body when it is called from `site`, up to its parameters.
    #[inline]
    pub(super) fn environment_at(self: &Rc<Self>, site: &CallSite) -> Environment {
        let scope = self.scope.as_ref().unwrap_or(site.scope());
        let mut env =
            Environment { slots: Slots::new(), scope: scope.clone(), pruning: site.pruning() };
        self.push_captured(&mut env.slots);
        env
    }

    /// Fills the slots that come before the parameters.
    #[inline]
    fn push_captured(self: &Rc<Self>, slots: &mut Slots) {
        if self.lambda.outer_slots > 0 {
            self.captured.iter().for_each(|slot| slots.push(slot.clone()));
            slots.resize_with(self.lambda.outer_slots, Lazy::default);
        }
        if self.lambda.sees_itself {
            slots.push(Value::Function(self.clone()).into());
        }
    }

    #[cold]
    fn wrong_count(&self, given: usize) -> Fault {
        let arities = &self.lambda.arities;
        let open_from =
            arities.iter().find(|arity| arity.rest.is_some()).map(|arity| arity.required);
        // "3 or more" already covers an arity of just 3.
        let distinct = arities
            .iter()
            .filter(|arity| arity.rest.is_some() || Some(arity.required) != open_from);
        let mut counts = distinct.map(|arity| match arity.rest {
            Some(_) => format!("{} or more", arity.required),
            None => arity.required.to_string(),
        });
        let counts = counts.join(" or ");
        let plural = if counts == "1" { "" } else { "s" };
        let name = excerpt(self.name());
        Fault::new(format!("`{name}` takes {counts} argument{plural}, and is given {given}"))
            .hint("a function gets exactly the parameters that it names")
    }
}

impl Drop for Closure {
    /// Closures may capture one another in a chain too long to drop by recursion.
    #[inline]
    fn drop(&mut self) {
        if !self.captured.is_empty() {
            guard::dispose(std::mem::take(&mut self.captured));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::{error, run};

    #[test]
    fn an_exact_arity_wins_over_one_with_a_rest() {
        let script = "(defn f ([a & more] more) ([a] :one)) [(f 1) (f 1 2 3)]";
        assert_eq!(run(script), "[:one [2 3]]");
    }

    #[test]
    fn an_empty_rest_follows_the_dialect_of_the_function() {
        let script =
            "(defn ours [& more] more) (ns test) (defn theirs [& more] more) [(ours) (theirs)]";
        assert_eq!(run(script), "[[] nil]");
    }

    #[test]
    fn a_wrong_count_lists_the_arities() {
        let message = error("(defn f ([a] 1) ([a b c & d] 2)) (f 1 2)");
        assert_eq!(message, "`f` takes 1 or 3 or more arguments, and is given 2");
        let message = error("(defn f ([a] 1) ([a & b] 2)) (f)");
        assert_eq!(message, "`f` takes 1 or more arguments, and is given 0");
    }
}
