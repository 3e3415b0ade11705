//! What the evaluator knows of a built-in: how to call it. Which ones there are, it is told.

use super::call::{Call, Place, Slots};
use super::nodes;
use super::value::Value;
use crate::base::{Fault, Num};
use crate::tree::Turn;

pub struct Builtin {
    pub name: &'static str,
    pub usage: &'static str,
    pub about: &'static str,
    /// A test runs every example.
    pub example: &'static str,
    pub run: Run,
    pub quick: Quick,
    /// The least and the most arguments.
    arity: (usize, usize),
}

type Body = fn(&mut Call) -> Result<Value, Fault>;

pub enum Run {
    /// Gets its arguments uncomputed.
    Lazy(Body),
    /// Needs all its arguments, so a direct call computes them without delaying them first.
    Strict(Body),
    /// Makes a node, and computes none of its children.
    Node(Turn),
    /// The compiler's.
    Form,
}

/// Short cuts for the plainest arguments. They compute nothing else, and give `None` in any doubt.
pub struct Quick {
    pub one: Option<fn(&Value) -> Option<Value>>,
    pub two: Option<fn(&Value, &Value) -> Option<Value>>,
    /// Arithmetic on whole numbers, which nests without leaving the registers.
    pub whole1: Option<fn(i64) -> Option<i64>>,
    pub whole2: Option<fn(i64, i64) -> Option<i64>>,
}

/// No limit on the number of arguments.
pub const MANY: usize = usize::MAX;

impl Quick {
    #[inline]
    pub fn on(&self, arguments: &Slots) -> Option<Value> {
        match arguments.as_slice() {
            [a] if let (Some(quick), Some(a)) = (self.whole1, a.computed()?.int()) => {
                quick(a).map(|n| Num::from(n).into())
            }
            [a, b] if let Some(quick) = self.whole2 => {
                quick(a.computed()?.int()?, b.computed()?.int()?).map(|n| Num::from(n).into())
            }
            [a] => self.one?(a.computed()?),
            [a, b] => self.two?(a.computed()?, b.computed()?),
            _ => None,
        }
    }
}

impl Builtin {
    /// A form, unless one of the methods below says how it runs.
    pub const fn new(
        name: &'static str,
        usage: &'static str,
        about: &'static str,
        example: &'static str,
    ) -> Builtin {
        let quick = Quick { one: None, two: None, whole1: None, whole2: None };
        Builtin { name, usage, about, example, run: Run::Form, quick, arity: (0, MANY) }
    }

    pub const fn lazy(self, least: usize, most: usize, body: Body) -> Builtin {
        Builtin { run: Run::Lazy(body), arity: (least, most), ..self }
    }

    pub const fn strict(self, least: usize, most: usize, body: Body) -> Builtin {
        Builtin { run: Run::Strict(body), arity: (least, most), ..self }
    }

    pub const fn node(self, turn: Turn) -> Builtin {
        Builtin { run: Run::Node(turn), ..self }
    }

    pub const fn quick1(self, quick: fn(&Value) -> Option<Value>) -> Builtin {
        Builtin { quick: Quick { one: Some(quick), ..self.quick }, ..self }
    }

    pub const fn quick2(self, quick: fn(&Value, &Value) -> Option<Value>) -> Builtin {
        Builtin { quick: Quick { two: Some(quick), ..self.quick }, ..self }
    }

    pub const fn whole1(self, quick: fn(i64) -> Option<i64>) -> Builtin {
        Builtin { quick: Quick { whole1: Some(quick), ..self.quick }, ..self }
    }

    pub const fn whole2(self, quick: fn(i64, i64) -> Option<i64>) -> Builtin {
        Builtin { quick: Quick { whole2: Some(quick), ..self.quick }, ..self }
    }

    #[inline]
    pub fn takes(&self, count: usize) -> bool {
        (self.arity.0..=self.arity.1).contains(&count)
    }

    #[inline]
    pub fn call(&'static self, arguments: Slots, place: &Place) -> Result<Value, Fault> {
        if !self.takes(arguments.len()) {
            return Err(self.miscounted(arguments.len()));
        }
        let mut call = Call { builtin: self, arguments, place };
        match self.run {
            Run::Lazy(body) | Run::Strict(body) => body(&mut call),
            Run::Node(turn) => nodes::node(&mut call, turn),
            Run::Form => Err(self.malformed()),
        }
    }

    /// The error for a form of the wrong shape.
    pub fn malformed(&self) -> Fault {
        self.with_usage(format!("this `{}` has the wrong shape", self.name))
    }

    fn with_usage(&self, message: String) -> Fault {
        Fault::new(message).hint(format!("write {}, as in {}", self.usage, self.example))
    }

    #[cold]
    fn miscounted(&self, given: usize) -> Fault {
        let amiss = if given < self.arity.0 { "too few" } else { "too many" };
        self.with_usage(format!("`{}` is given {amiss} arguments", self.name))
    }
}
