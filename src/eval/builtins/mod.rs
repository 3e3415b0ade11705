//! The one table of built-ins. Evaluation, help, completion and the manual's list all read it.

mod figure;
mod forms;
mod games;
mod import;
mod lessons;
mod nodes;
mod numbers;
mod reshape;
mod searches;
mod sequences;
mod trees;
mod vectors;
mod verify;
mod watch;

pub use forms::{assert, field};

use super::call::{Call, Place, Slots};
use super::value::Value;
use crate::report::Algorithm;
use crate::syntax::head_turn;
use crate::tree::{Fault, Num, Turn};
use std::collections::HashMap;
use std::sync::LazyLock;

/// Every built-in, under the heading that help gives it.
pub static GROUPS: &[(&str, &[&[Builtin]])] = &[
    ("nodes", &[nodes::ALL, import::ALL]),
    ("searches", &[searches::ALL]),
    ("watching", &[watch::ALL, verify::ALL]),
    ("teaching", &[lessons::ALL, figure::ALL]),
    ("games", &[games::ALL]),
    ("reading trees", &[trees::ALL]),
    ("reshaping", &[reshape::ALL]),
    ("forms", &[forms::ALL]),
    ("numbers", &[numbers::ALL]),
    ("sequences", &[sequences::ALL, vectors::ALL]),
];

pub struct Builtin {
    pub name: &'static str,
    pub usage: &'static str,
    pub about: &'static str,
    /// A test runs every example.
    pub example: &'static str,
    pub(super) run: Run,
    pub(super) quick: Quick,
    /// The least and the most arguments.
    arity: (usize, usize),
}

type Body = fn(&mut Call) -> Result<Value, Fault>;

pub(super) enum Run {
    /// Gets its arguments uncomputed.
    Lazy(Body),
    /// Needs all its arguments, so a direct call computes them without delaying them first.
    Strict(Body),
    /// Makes a node, and computes none of its children.
    Node(Turn),
    Search(Algorithm),
    /// The compiler's.
    Form,
}

/// Short cuts for the plainest arguments. They compute nothing else, and give `None` in any doubt.
pub(super) struct Quick {
    pub one: Option<fn(&Value) -> Option<Value>>,
    pub two: Option<fn(&Value, &Value) -> Option<Value>>,
    /// Arithmetic on whole numbers, which nests without leaving the registers.
    pub whole1: Option<fn(i64) -> Option<i64>>,
    pub whole2: Option<fn(i64, i64) -> Option<i64>>,
}

/// No limit on the number of arguments.
const MANY: usize = usize::MAX;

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
    const fn new(
        name: &'static str,
        usage: &'static str,
        about: &'static str,
        example: &'static str,
    ) -> Builtin {
        let quick = Quick { one: None, two: None, whole1: None, whole2: None };
        Builtin { name, usage, about, example, run: Run::Form, quick, arity: (0, MANY) }
    }

    const fn lazy(self, least: usize, most: usize, body: Body) -> Builtin {
        Builtin { run: Run::Lazy(body), arity: (least, most), ..self }
    }

    const fn strict(self, least: usize, most: usize, body: Body) -> Builtin {
        Builtin { run: Run::Strict(body), arity: (least, most), ..self }
    }

    const fn node(self, turn: Turn) -> Builtin {
        Builtin { run: Run::Node(turn), ..self }
    }

    const fn search(self, algorithm: Algorithm) -> Builtin {
        Builtin { run: Run::Search(algorithm), arity: (1, MANY), ..self }
    }

    const fn quick1(self, quick: fn(&Value) -> Option<Value>) -> Builtin {
        Builtin { quick: Quick { one: Some(quick), ..self.quick }, ..self }
    }

    const fn quick2(self, quick: fn(&Value, &Value) -> Option<Value>) -> Builtin {
        Builtin { quick: Quick { two: Some(quick), ..self.quick }, ..self }
    }

    const fn whole1(self, quick: fn(i64) -> Option<i64>) -> Builtin {
        Builtin { quick: Quick { whole1: Some(quick), ..self.quick }, ..self }
    }

    const fn whole2(self, quick: fn(i64, i64) -> Option<i64>) -> Builtin {
        Builtin { quick: Quick { whole2: Some(quick), ..self.quick }, ..self }
    }

    /// The search that this is, if it is one.
    pub fn algorithm(&self) -> Option<Algorithm> {
        match self.run {
            Run::Search(algorithm) => Some(algorithm),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn call(&'static self, arguments: Slots, place: &Place) -> Result<Value, Fault> {
        if !(self.arity.0..=self.arity.1).contains(&arguments.len()) {
            return Err(self.miscounted(arguments.len()));
        }
        let mut call = Call { builtin: self, arguments, place };
        match self.run {
            Run::Lazy(body) | Run::Strict(body) => body(&mut call),
            Run::Node(turn) => nodes::node(&mut call, turn),
            Run::Search(algorithm) => searches::search(&call, algorithm),
            Run::Form => Err(super::special::malformed(self.name)),
        }
    }

    #[cold]
    fn miscounted(&self, given: usize) -> Fault {
        let amiss = if given < self.arity.0 { "too few" } else { "too many" };
        Fault::new(format!("`{}` is given {amiss} arguments", self.name))
            .hint(format!("write {}, as in {}", self.usage, self.example))
    }
}

fn all() -> impl Iterator<Item = &'static Builtin> {
    GROUPS.iter().flat_map(|(_, parts)| parts.iter().copied().flatten())
}

pub fn names() -> impl Iterator<Item = &'static str> {
    all().map(|builtin| builtin.name)
}

/// The built-in of this name. The heads of nodes may be written in any case. A command keeps its
/// colon, which no definition can have, and so finds its built-in whatever has been defined.
pub fn find(name: &str) -> Option<&'static Builtin> {
    static BY_NAME: LazyLock<HashMap<&str, &Builtin>> =
        LazyLock::new(|| all().map(|builtin| (builtin.name, builtin)).collect());
    let lower = || head_turn(name).and_then(|_| BY_NAME.get(name.to_lowercase().as_str()));
    BY_NAME.get(name.strip_prefix(':').unwrap_or(name)).or_else(lower).copied()
}
