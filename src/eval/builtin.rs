//! What the evaluator knows of a built-in: how to call it. The tables of them are in `builtins`.

use super::call::{Call, CallSite};
use super::nodes;
use super::thunk::LazyVec;
use super::value::Value;
use crate::base::{Fault, Num};
use crate::tree::Turn;

pub struct Builtin {
    pub name: &'static str,
    pub usage: &'static str,
    pub about: &'static str,
    /// A test runs every example.
    pub example: &'static str,
    pub(super) implementation: Implementation,
    pub(super) fast_paths: FastPaths,
    least_arguments: usize,
    most_arguments: usize,
}

/// No limit on the number of arguments.
pub const MANY: usize = usize::MAX;

type BuiltinFn = fn(&mut Call) -> Result<Value, Fault>;

pub(super) enum Implementation {
    /// Gets its arguments uncomputed.
    Lazy(BuiltinFn),
    /// Needs all its arguments, so a direct call computes them without delaying them first.
    Strict(BuiltinFn),
    /// Makes a node, and computes none of its children.
    Node(Turn),
    /// A form such as `if`, which the compiler implements.
    Form,
}

/// Cheaper ways to the same result for the plainest arguments. They compute no other value and
/// never fail: whenever the full function is needed, they give `None`.
pub(super) struct FastPaths {
    pub unary: Option<fn(&Value) -> Option<Value>>,
    pub binary: Option<fn(&Value, &Value) -> Option<Value>>,
    /// Calls of these two can nest with no [`Value`] made between them.
    pub integer_unary: Option<fn(i64) -> Option<i64>>,
    pub integer_binary: Option<fn(i64, i64) -> Option<i64>>,
}

impl FastPaths {
    const NONE: FastPaths =
        FastPaths { unary: None, binary: None, integer_unary: None, integer_binary: None };

    #[inline]
    pub fn try_on(&self, arguments: &LazyVec) -> Option<Value> {
        match arguments.as_slice() {
            [a] if let (Some(fast), Some(a)) = (self.integer_unary, a.computed()?.int()) => {
                Some(Num::from(fast(a)?).into())
            }
            [a, b] if let Some(fast) = self.integer_binary => {
                Some(Num::from(fast(a.computed()?.int()?, b.computed()?.int()?)?).into())
            }
            [a] => self.unary?(a.computed()?),
            [a, b] => self.binary?(a.computed()?, b.computed()?),
            _ => None,
        }
    }
}

/// Making an entry of a table.
impl Builtin {
    /// A new entry. It is a special form unless [`Builtin::lazy`], [`Builtin::strict`] or
    /// [`Builtin::node`] then makes it a function.
    pub const fn new(
        name: &'static str,
        usage: &'static str,
        about: &'static str,
        example: &'static str,
    ) -> Builtin {
        Builtin {
            name,
            usage,
            about,
            example,
            implementation: Implementation::Form,
            fast_paths: FastPaths::NONE,
            least_arguments: 0,
            most_arguments: MANY,
        }
    }

    /// A function of `least` to `most` arguments, which computes only those that it needs.
    pub const fn lazy(self, least: usize, most: usize, function: BuiltinFn) -> Builtin {
        let implementation = Implementation::Lazy(function);
        Builtin { implementation, least_arguments: least, most_arguments: most, ..self }
    }

    /// A function of `least` to `most` arguments, which needs them all.
    pub const fn strict(self, least: usize, most: usize, function: BuiltinFn) -> Builtin {
        let implementation = Implementation::Strict(function);
        Builtin { implementation, least_arguments: least, most_arguments: most, ..self }
    }

    pub const fn node(mut self, turn: Turn) -> Builtin {
        self.implementation = Implementation::Node(turn);
        self
    }

    pub const fn fast_unary(mut self, fast: fn(&Value) -> Option<Value>) -> Builtin {
        self.fast_paths.unary = Some(fast);
        self
    }

    pub const fn fast_binary(mut self, fast: fn(&Value, &Value) -> Option<Value>) -> Builtin {
        self.fast_paths.binary = Some(fast);
        self
    }

    pub const fn integer_unary(mut self, fast: fn(i64) -> Option<i64>) -> Builtin {
        self.fast_paths.integer_unary = Some(fast);
        self
    }

    /// `fast` is also folded over more than two arguments.
    pub const fn integer_binary(mut self, fast: fn(i64, i64) -> Option<i64>) -> Builtin {
        self.fast_paths.integer_binary = Some(fast);
        self
    }
}

/// Calling a built-in.
impl Builtin {
    pub fn is_form(&self) -> bool {
        matches!(self.implementation, Implementation::Form)
    }

    /// The turn of the node that this makes, if it is `max`, `min`, `chance` or `player`.
    pub fn node_turn(&self) -> Option<Turn> {
        match self.implementation {
            Implementation::Node(turn) => Some(turn),
            _ => None,
        }
    }

    #[inline]
    pub fn takes(&self, count: usize) -> bool {
        (self.least_arguments..=self.most_arguments).contains(&count)
    }

    #[inline]
    pub fn call(&'static self, arguments: LazyVec, site: &CallSite) -> Result<Value, Fault> {
        if !self.takes(arguments.len()) {
            return Err(self.wrong_count(arguments.len()));
        }
        let mut call = Call { builtin: self, arguments, place: site };
        match self.implementation {
            Implementation::Lazy(function) | Implementation::Strict(function) => {
                function(&mut call)
            }
            Implementation::Node(turn) => nodes::node(&mut call, turn),
            Implementation::Form => Err(self.malformed()),
        }
    }

    /// The error for a form of the wrong shape.
    pub fn malformed(&self) -> Fault {
        self.with_usage(format!("this `{}` has the wrong shape", self.name))
    }

    #[cold]
    fn wrong_count(&self, given: usize) -> Fault {
        let how_many = if given < self.least_arguments { "too few" } else { "too many" };
        self.with_usage(format!("`{}` is given {how_many} arguments", self.name))
    }

    fn with_usage(&self, message: String) -> Fault {
        Fault::new(message).hint(format!("write {}, as in {}", self.usage, self.example))
    }
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::{error, run};

    #[test]
    fn the_number_of_arguments_is_checked() {
        assert_eq!(error("(inc)"), "`inc` is given too few arguments");
        assert_eq!(error("(inc 1 2)"), "`inc` is given too many arguments");
    }

    #[test]
    fn the_full_function_takes_over_where_a_fast_path_overflows() {
        assert_eq!(run("(inc 9223372036854775807)"), "9223372036854775808");
    }
}
