//! A function that a built-in was given, such as the `f` of `(map f xs)`.

use super::CallSite;
use crate::base::{Fault, Span};
use crate::eval::machine::{self, Formula};
use crate::eval::thunk::{Lazy, LazyVec};
use crate::eval::value::Value;
use crate::tree::Pruning;
use std::rc::Rc;

#[derive(Clone)]
pub struct Callback(Rc<CallbackData>);

#[derive(Clone)]
struct CallbackData {
    function: Value,
    site: CallSite,
    /// See [`Callback::spreading`].
    spreads: bool,
}

impl Callback {
    #[inline]
    pub(super) fn new(function: Value, site: CallSite) -> Callback {
        Callback(Rc::new(CallbackData { function, site, spreads: false }))
    }

    /// The same function, for which [`Callback::call`] takes all the arguments as one vector.
    pub fn spreading(&self) -> Callback {
        Callback(Rc::new(CallbackData { spreads: true, ..CallbackData::clone(&self.0) }))
    }

    /// The same function, whose nodes are searched with `pruning` when they are used as numbers.
    pub fn with_pruning(&self, pruning: Pruning) -> Callback {
        let site = self.0.site.with_pruning(pruning);
        Callback(Rc::new(CallbackData { site, ..CallbackData::clone(&self.0) }))
    }

    pub fn function(&self) -> &Value {
        &self.0.function
    }

    pub fn span(&self) -> Span {
        self.0.site.span()
    }

    #[inline]
    pub(in crate::eval) fn formula(&self) -> Option<&Formula> {
        match &self.0.function {
            Value::Function(closure) => closure.formula(),
            _ => None,
        }
    }

    #[inline]
    pub fn call(&self, argument: Lazy) -> Result<Value, Fault> {
        if self.0.spreads
            && let Some(Value::Vector(items)) = argument.computed()
        {
            return self.apply(items.iter().cloned().collect());
        }
        machine::apply_to_one(&self.0.function, argument, &self.0.site)
    }

    #[inline]
    pub fn apply(&self, arguments: LazyVec) -> Result<Value, Fault> {
        machine::apply(&self.0.function, arguments, &self.0.site)
    }
}
