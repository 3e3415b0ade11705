//! Values that are computed when first needed, and once.

use super::call::Callee;
use super::expr::Expr;
use super::machine::{self, Frame};
use super::value::Value;
use crate::base::guard::{self, Nested};
use crate::base::{Cause, Fault, Span};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

#[derive(Clone)]
pub enum Lazy {
    Now(Value),
    Later(Rc<Thunk>),
}

/// Without a value or any work, it is being computed.
#[derive(Default)]
pub struct Thunk {
    value: OnceCell<Value>,
    work: Cell<Option<Work>>,
}

pub enum Work {
    Evaluate(Rc<Expr>, Frame),
    /// The same, for a name at the top level.
    Define(Rc<Expr>, Frame),
    Call(Callee, Lazy),
}

impl Default for Lazy {
    #[inline]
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

impl Lazy {
    #[inline]
    pub fn later(work: Work) -> Lazy {
        Lazy::Later(Rc::new(Thunk { value: OnceCell::new(), work: Cell::new(Some(work)) }))
    }

    /// The value of a definition, whose work may refer to the value itself.
    pub fn recursive(define: impl FnOnce(Lazy) -> (Rc<Expr>, Frame)) -> Lazy {
        let thunk = Rc::new(Thunk::default());
        let (expr, frame) = define(Lazy::Later(thunk.clone()));
        match machine::at_once(&expr, &frame) {
            Some(value) => thunk.value.set(value).unwrap_or(()),
            None => thunk.work.set(Some(Work::Define(expr, frame))),
        }
        Lazy::Later(thunk)
    }

    /// Stands for a value that is not even delayed yet.
    pub fn never() -> Lazy {
        Lazy::Later(Rc::default())
    }

    /// The value if it is there already, or if it is a mere name.
    pub fn peek(&self) -> Option<Value> {
        let (None, Lazy::Later(thunk)) = (self.computed(), self) else {
            return self.computed().cloned();
        };
        let work = thunk.work.take();
        let value = match &work {
            Some(Work::Evaluate(expr, frame) | Work::Define(expr, frame)) => {
                machine::peek(expr, frame)
            }
            _ => None,
        };
        thunk.work.set(work);
        value
    }

    #[inline]
    pub fn is_flat(&self) -> bool {
        matches!(self, Lazy::Now(value) if value.is_flat())
    }

    pub fn is_same(&self, other: &Lazy) -> bool {
        matches!((self, other), (Lazy::Later(a), Lazy::Later(b)) if Rc::ptr_eq(a, b))
    }

    /// The value, if it is there already.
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
}

impl Thunk {
    /// Work that fails or is interrupted is kept, so that the value can be asked for again.
    fn run(self: &Rc<Self>) -> Result<Value, Fault> {
        let Some(mut work) = self.work.take() else { return Err(needs_itself()) };
        let result = Nested::enter().and_then(|_nested| match &mut work {
            Work::Evaluate(expr, frame) | Work::Define(expr, frame) => {
                machine::evaluate(expr, frame)
            }
            Work::Call(callee, argument) => callee.call(argument.clone()),
        });
        let result = result.map_err(|fault| fault.at(work.span()));
        match &result {
            // The name may be given a value yet.
            Ok(Value::Tree(tree)) if tree.unknown_name().is_some() => self.work.set(Some(work)),
            Ok(value) => self.value.set(value.clone()).unwrap_or(()),
            Err(fault) => {
                if let (Work::Define(_, frame), true) = (&work, fault.is(Cause::Runaway)) {
                    let stuck = frame.scope.stuck();
                    stuck.set(stuck.take().or_else(|| Some(Lazy::Later(self.clone()))));
                }
                self.work.set(Some(work));
            }
        }
        result
    }
}

impl Work {
    fn span(&self) -> Span {
        match self {
            Work::Evaluate(expr, _) | Work::Define(expr, _) => expr.span,
            Work::Call(callee, _) => callee.span(),
        }
    }
}

#[cold]
pub fn needs_itself() -> Fault {
    Fault::new("this value needs itself to be computed")
        .hint("a definition may refer to itself only in a part that can wait, as in (cons 1 ones)")
}

impl Drop for Thunk {
    #[inline]
    fn drop(&mut self) {
        match self.value.take() {
            Some(Value::Num(_) | Value::Bool(_) | Value::Vector(_)) => {}
            Some(value) => guard::dispose(value),
            None => guard::dispose(self.work.take()),
        }
    }
}
