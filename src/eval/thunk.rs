//! Values that are computed when first needed, and once.

use super::call::Callback;
use super::expr::Expr;
use super::machine::{self, Environment};
use super::scope::{Scope, SessionWide};
use super::value::Value;
use crate::base::guard::{self, Nested};
use crate::base::{Cause, Fault, Span};
use smallvec::SmallVec;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

/// A value that may not have been computed yet.
#[derive(Clone)]
pub enum Lazy {
    Now(Value),
    Later(Rc<Thunk>),
}

/// The arguments of a call, or the items of a short collection.
pub type LazyVec = SmallVec<[Lazy; 4]>;

/// A delayed computation. It starts with `work` to do, and ends with a `value`. While it has
/// neither, it is being computed.
#[derive(Default)]
pub struct Thunk {
    value: OnceCell<Value>,
    work: Cell<Option<Work>>,
}

enum Work {
    Evaluate(Rc<Expr>, Environment),
    /// Like `Evaluate`, for the value of a `def`.
    Define(Rc<Expr>, Environment),
    Call(Callback, Lazy),
    /// Looks for the user's definition of a built-in's name. See [`Lazy::builtin_name`].
    LookUp(Rc<str>, Rc<SessionWide>),
}

impl Default for Lazy {
    fn default() -> Lazy {
        Lazy::Now(Value::Nil)
    }
}

impl<T: Into<Value>> From<T> for Lazy {
    #[inline]
    fn from(value: T) -> Lazy {
        Lazy::Now(value.into())
    }
}

/// Making lazy values.
impl Lazy {
    #[inline]
    fn later(work: Work) -> Lazy {
        Lazy::Later(Rc::new(Thunk { value: OnceCell::new(), work: Cell::new(Some(work)) }))
    }

    /// The value of `expr`, which keeps alive only the part of `env` that it reads.
    #[inline]
    pub(super) fn expression(expr: &Rc<Expr>, env: &Environment) -> Lazy {
        Lazy::later(Work::Evaluate(expr.clone(), env.captured_by(expr)))
    }

    #[inline]
    pub fn call(function: Callback, argument: Lazy) -> Lazy {
        Lazy::later(Work::Call(function, argument))
    }

    /// The value of a `def`. `scope_for` is given that very value, so that `expr` can refer to it.
    pub(super) fn definition(expr: Rc<Expr>, scope_for: impl FnOnce(Lazy) -> Scope) -> Lazy {
        let thunk = Rc::new(Thunk::default());
        let env = Environment::top(&scope_for(Lazy::Later(thunk.clone())));
        match machine::value_if_free(&expr, &env) {
            Some(value) => thunk.value.set(value).unwrap_or(()),
            None => thunk.work.set(Some(Work::Define(expr, env))),
        }
        Lazy::Later(thunk)
    }

    /// The built-in `function`, remembering that it was written as `name`. It may end up as a leaf,
    /// as `last` does in `(max 3 last)`. It is then an unknown, which a later `(def last 5)` gives
    /// a value.
    pub(super) fn builtin_name(name: &Rc<str>, function: Value, scope: &Scope) -> Lazy {
        let work = Work::LookUp(name.clone(), scope.session().clone());
        Lazy::Later(Rc::new(Thunk { value: function.into(), work: Cell::new(Some(work)) }))
    }

    /// Stands for an item that has not been generated. It is only there to be printed as `_`.
    pub(super) fn placeholder() -> Lazy {
        Lazy::Later(Rc::default())
    }
}

/// Reading lazy values.
impl Lazy {
    /// The value, if it has been computed.
    #[inline]
    pub fn computed(&self) -> Option<&Value> {
        match self {
            Lazy::Now(value) => Some(value),
            Lazy::Later(thunk) => thunk.value.get(),
        }
    }

    #[inline]
    pub fn force(&self) -> Result<Value, Fault> {
        match self {
            Lazy::Now(value) => Ok(value.clone()),
            Lazy::Later(thunk) => thunk.value.get().cloned().map_or_else(|| thunk.run(), Ok),
        }
    }

    /// Forces the value and lets go of it, so that a sequence's head is not held here.
    #[inline]
    pub fn into_value(self) -> Result<Value, Fault> {
        match self {
            Lazy::Now(value) => Ok(value),
            later @ Lazy::Later(_) => later.force(),
        }
    }

    /// Forces the value for a place that needs a tree, a number or a sequence. No function will do
    /// there, so a built-in's name gives way to any definition that the user has made since.
    #[inline]
    pub fn force_as_data(&self) -> Result<Value, Fault> {
        match self.force()? {
            function @ (Value::Builtin(_) | Value::Function(_)) => {
                self.later_definition().map_or(Ok(function), Lazy::into_value)
            }
            data => Ok(data),
        }
    }

    /// The value if it has been computed, or if finding it takes no more than looking up a name.
    pub fn peek(&self) -> Option<Value> {
        if let Some(value) = self.computed() {
            return Some(value.clone());
        }
        self.inspect_work(|work| match work {
            Work::Evaluate(expr, env) | Work::Define(expr, env) => machine::peek_name(expr, env),
            Work::Call(..) | Work::LookUp(..) => None,
        })
    }

    /// What [`Lazy::force_as_data`] would give, if [`Lazy::peek`] can see it.
    pub(super) fn peek_as_data(&self) -> Option<Value> {
        match self.later_definition() {
            Some(definition) => definition.peek(),
            None => self.peek(),
        }
    }

    #[cold]
    fn later_definition(&self) -> Option<Lazy> {
        self.inspect_work(|work| match work {
            Work::LookUp(name, session) => session.latest_definition(name),
            _ => None,
        })
    }

    fn inspect_work<R>(&self, inspect: impl FnOnce(&Work) -> Option<R>) -> Option<R> {
        let Lazy::Later(thunk) = self else { return None };
        let work = thunk.work.take();
        let found = work.as_ref().and_then(inspect);
        thunk.work.set(work);
        found
    }

    /// See [`Value::is_flat`].
    pub fn is_flat(&self) -> bool {
        matches!(self, Lazy::Now(value) if value.is_flat())
    }

    /// Whether the two are the very same thunk.
    pub fn is_same(&self, other: &Lazy) -> bool {
        matches!((self, other), (Lazy::Later(a), Lazy::Later(b)) if Rc::ptr_eq(a, b))
    }
}

impl Thunk {
    fn run(self: &Rc<Self>) -> Result<Value, Fault> {
        let Some(mut work) = self.work.take() else { return Err(needs_itself()) };
        let result = Nested::enter().and_then(|_nested| work.run());
        let result = result.map_err(|fault| fault.at(work.span()));
        match &result {
            // An unknown is not kept, because its name may be given a value yet.
            Ok(Value::Tree(tree)) if tree.unknown_name().is_some() => self.work.set(Some(work)),
            Ok(value) => self.value.set(value.clone()).unwrap_or(()),
            // Work that fails or is interrupted is put back, so that the value can be asked for
            // again.
            Err(fault) => {
                if let Work::Define(_, env) = &work
                    && fault.is(Cause::Runaway)
                {
                    env.scope.session().note_too_deep(Lazy::Later(self.clone()));
                }
                self.work.set(Some(work));
            }
        }
        result
    }
}

impl Work {
    #[inline]
    fn run(&mut self) -> Result<Value, Fault> {
        match self {
            Work::Evaluate(expr, env) | Work::Define(expr, env) => machine::evaluate(expr, env),
            Work::Call(function, argument) => function.call(argument.clone()),
            Work::LookUp(name, session) => {
                session.latest_definition(name).unwrap_or_default().into_value()
            }
        }
    }

    fn span(&self) -> Span {
        match self {
            Work::Evaluate(expr, _) | Work::Define(expr, _) => expr.span,
            Work::Call(function, _) => function.span(),
            Work::LookUp(..) => Span::NOWHERE,
        }
    }
}

#[cold]
pub fn needs_itself() -> Fault {
    Fault::new("this value needs itself to be computed")
        .hint("a definition may refer to itself only in a part that can wait, as in (cons 1 ones)")
}

impl Drop for Thunk {
    /// A thunk may start a chain too long to drop by recursion. A vector drops its own items
    /// safely.
    #[inline]
    fn drop(&mut self) {
        match self.value.take() {
            Some(Value::Num(_) | Value::Bool(_) | Value::Vector(_)) => {}
            Some(value) => guard::dispose(value),
            None => guard::dispose(self.work.take()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::testing::{error, run, scope_after};

    #[test]
    fn forcing_a_value_keeps_it() {
        let lazy = scope_after("(def a (inc 1))").defined("a").unwrap();
        assert!(lazy.computed().is_none());
        assert_eq!(lazy.force().unwrap().int(), Some(2));
        assert_eq!(lazy.computed().and_then(Value::int), Some(2));
    }

    #[test]
    fn work_that_fails_can_be_tried_again() {
        let lazy = scope_after("(def a (error))").defined("a").unwrap();
        for _ in 0..2 {
            assert_eq!(lazy.force().err().unwrap().details().message, "computed");
        }
    }

    #[test]
    fn a_value_may_refer_to_itself_only_in_a_part_that_waits() {
        assert_eq!(run("(def ones (cons 1 ones)) (first ones)"), "1");
        assert_eq!(error("(def a (inc a)) a"), "this value needs itself to be computed");
    }

    #[test]
    fn a_sequence_may_refer_to_itself_by_the_name_of_a_builtin() {
        assert!(run("(def second (cons 1 second)) second").starts_with("[1 1 1"));
    }
}
