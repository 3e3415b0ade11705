//! Compiled forms.
//!
//! Parameters and `let` names are numbered *slots* here: indices into the
//! [`Environment`](super::machine::Environment) in which the expression runs.

use super::builtin::Builtin;
use super::global::Global;
use super::machine::{Formula, Shortcut};
use super::thunk::Lazy;
use super::value::Value;
use crate::base::Span;
use crate::search::Side;
use crate::syntax::Dialect;
use crate::tree::{Spelling, Tag};
use itertools::Itertools;
use std::ops::Range;
use std::rc::Rc;

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// The outer slots that it reads, in rising order. A thunk or a closure keeps only these alive.
    pub free_slots: Box<[usize]>,
    /// Whether it is computed where it is bound or passed, and not when it is first needed.
    pub is_strict: bool,
}

pub enum ExprKind {
    Constant(Value),
    Slot(usize),
    Global(Global),
    /// A built-in that is named but not called, as `inc` is in `(map inc xs)`. See
    /// [`Lazy::builtin_name`].
    BuiltinName(Lazy),
    /// The test, the value if it holds, and the value if it does not.
    If(Box<[Expr; 3]>),
    /// `or` gives the first part that is true, and `and` the first that is false.
    ShortCircuit {
        stops_at: bool,
        parts: Vec<Expr>,
    },
    /// The bindings fill the slots from `first_slot` on.
    Let {
        first_slot: usize,
        bindings: Vec<Rc<Expr>>,
        body: Box<Expr>,
    },
    /// Computes each in turn, and gives the value of the last.
    Do(Vec<Expr>),
    /// Runs the body again whenever it ends in a [`ExprKind::Recur`], which refills `slots`.
    Loop {
        slots: Range<usize>,
        body: Box<Expr>,
    },
    Recur(Vec<Expr>),
    /// `lazy-seq`: a sequence that computes this when it is first read.
    LazySeq(Rc<Expr>),
    /// One level of a `for`: `step` of each item of `source`. An outer level `flattens` the
    /// sequences that the level within it gives.
    For {
        step: Rc<Lambda>,
        source: Rc<Expr>,
        flattens: bool,
    },
    /// A short map whose keys are different keywords.
    Map {
        keys: Rc<[Value]>,
        values: Vec<Rc<Expr>>,
    },
    Function(Rc<Lambda>),
    Call(Box<CallExpr>),
    Vector(Vec<Rc<Expr>>),
    /// A list without a head, such as `(3 x)`, at which `side` moves.
    BareList {
        side: Side,
        spelling: Spelling,
        items: Vec<Rc<Expr>>,
    },
    /// A value under a label or a weight. `side` moves there if it is a bare list.
    Tagged {
        tag: Tag,
        side: Side,
        inner: Rc<Expr>,
    },
    Assert {
        test: Box<Expr>,
        message: Option<Box<Expr>>,
    },
}

pub struct CallExpr {
    pub head: Expr,
    pub arguments: Vec<Rc<Expr>>,
    /// Where the call was written, and then each argument.
    pub spans: Rc<[Span]>,
    pub dialect: Dialect,
    /// Whether the call may be made before its value is needed, if that is cheaper than delaying
    /// it. This is so within functions only, so that `peek` at the prompt shows laziness as it is
    /// taught.
    pub may_be_eager: bool,
    /// How deep calls nest among the arguments.
    pub height: usize,
    pub shortcut: Option<Shortcut>,
}

/// The code of a function.
pub struct Lambda {
    pub name: Rc<str>,
    /// The number of slots in sight where the function is written. Its own come after them.
    pub outer_slots: usize,
    /// Whether the first slot of its own holds the function itself, as for `(fn NAME […] …)`.
    pub sees_itself: bool,
    /// There is one at least.
    pub arities: Vec<Arity>,
    pub formula: Option<Formula>,
}

/// One list of parameters, and its body.
pub struct Arity {
    /// The number of parameters before any `&`.
    pub required: usize,
    pub rest: Option<RestParameter>,
    pub body: Expr,
}

/// The parameter after `&`.
#[derive(Clone, Copy)]
pub struct RestParameter {
    pub is_nil_when_empty: bool,
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Expr {
        Expr { free_slots: kind.free_slots(), kind, span, is_strict: false }
    }

    pub fn nil(span: Span) -> Expr {
        Expr::new(ExprKind::Constant(Value::Nil), span)
    }

    fn call_height(&self) -> usize {
        match &self.kind {
            ExprKind::Call(call) => call.height + 1,
            _ => 0,
        }
    }
}

impl ExprKind {
    fn free_slots(&self) -> Box<[usize]> {
        let first_own_slot = match self {
            ExprKind::Slot(slot) => return Box::new([*slot]),
            ExprKind::Let { first_slot, .. } => *first_slot,
            ExprKind::Function(lambda) | ExprKind::For { step: lambda, .. } => lambda.outer_slots,
            _ => usize::MAX,
        };
        let read = self.parts().into_iter().flat_map(|part| part.free_slots.iter().copied());
        read.filter(|slot| *slot < first_own_slot).sorted_unstable().dedup().collect()
    }

    /// The expressions directly within this one.
    fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Constant(_) | Self::Slot(_) | Self::Global(_) | Self::BuiltinName(_) => {
                Vec::new()
            }
            Self::If(parts) => parts.iter().collect(),
            Self::ShortCircuit { parts, .. } | Self::Do(parts) | Self::Recur(parts) => {
                parts.iter().collect()
            }
            Self::Let { bindings, body, .. } => each(bindings).chain([&**body]).collect(),
            Self::Function(lambda) => lambda.arities.iter().map(|arity| &arity.body).collect(),
            Self::For { step, source, .. } => vec![step.first_body(), source],
            Self::Loop { body, .. } => vec![body],
            Self::Call(call) => each(&call.arguments).chain([&call.head]).collect(),
            Self::Vector(items)
            | Self::BareList { items, .. }
            | Self::Map { values: items, .. } => each(items).collect(),
            Self::Tagged { inner, .. } | Self::LazySeq(inner) => vec![inner],
            Self::Assert { test, message } => {
                [&**test].into_iter().chain(message.as_deref()).collect()
            }
        }
    }
}

fn each(exprs: &[Rc<Expr>]) -> impl Iterator<Item = &Expr> {
    exprs.iter().map(AsRef::as_ref)
}

impl CallExpr {
    pub fn new(
        head: Expr,
        arguments: Vec<Expr>,
        span: Span,
        dialect: Dialect,
        may_be_eager: bool,
    ) -> CallExpr {
        let argument_spans = arguments.iter().map(|argument| argument.span);
        let spans = [span].into_iter().chain(argument_spans).collect();
        let height = arguments.iter().map(Expr::call_height).max().unwrap_or(0);
        let arguments = arguments.into_iter().map(Rc::new).collect();
        let call =
            CallExpr { head, arguments, spans, dialect, may_be_eager, height, shortcut: None };
        CallExpr { shortcut: Shortcut::of(&call), ..call }
    }

    /// The built-in that is called, if the head is its name.
    #[inline]
    pub fn builtin(&self) -> Option<&'static Builtin> {
        match self.head.kind {
            ExprKind::Constant(Value::Builtin(builtin)) => Some(builtin),
            _ => None,
        }
    }
}

impl Lambda {
    /// The body of the first arity, which is the only one in the step of a `for`.
    pub fn first_body(&self) -> &Expr {
        &self.arities[0].body
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::testing::compiled;

    #[test]
    fn a_function_captures_only_the_slots_that_it_reads() {
        let expr = compiled("(let [a 1 b 2 c 3] (fn [x] (+ c x a c)))");
        let ExprKind::Let { body, .. } = &expr.kind else { panic!("this is no let") };
        assert_eq!(*body.free_slots, [0, 2]);
        assert!(expr.free_slots.is_empty());
    }
}
