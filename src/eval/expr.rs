//! Compiled forms.

use super::builtin::Builtin;
use super::scope::Global;
use super::shortcut::{Formula, Shortcut};
use super::value::Value;
use crate::base::Span;
use crate::search::Side;
use crate::syntax::Dialect;
use crate::tree::{Spelling, Tag};
use itertools::Itertools;
use std::ops::Range;
use std::rc::Rc;

pub struct Expr {
    pub kind: Kind,
    pub span: Span,
    /// The slots that it reads, in rising order. Delayed work keeps these and no others alive.
    pub free: Box<[usize]>,
    /// Whether it is computed where it is bound or passed, as in Clojure, and not when it is needed.
    pub is_strict: bool,
}

pub enum Kind {
    Constant(Value),
    Slot(usize),
    Global(Global),
    If(Box<[Expr; 3]>),
    /// `and` ends at the first value that is false, `or` at the first that is true.
    Until(bool, Vec<Expr>),
    /// Each binding takes the next slot after the first `usize`.
    Let(usize, Vec<Rc<Expr>>, Box<Expr>),
    /// Each in turn, and the value of the last.
    Do(Vec<Expr>),
    /// The body, again and again while it ends in a [`Kind::Recur`], which fills these slots anew.
    Loop(Range<usize>, Box<Expr>),
    Recur(Vec<Expr>),
    /// A sequence that computes this when it is first read.
    Delayed(Rc<Expr>),
    /// One level of a `for`: a function of each item of a sequence, and whether it gives sequences.
    For(Rc<Lambda>, Rc<Expr>, bool),
    /// A short map whose keys are different keywords.
    Map(Rc<[Value]>, Vec<Rc<Expr>>),
    Function(Rc<Lambda>),
    Call(Box<Call>),
    Vector(Vec<Rc<Expr>>),
    /// A list without a head, and the side that moves there.
    List(Side, Spelling, Vec<Rc<Expr>>),
    Tagged(Tag, Side, Rc<Expr>),
    /// A test, and perhaps a message.
    Assert(Vec<Expr>),
}

pub struct Call {
    pub head: Expr,
    pub arguments: Vec<Rc<Expr>>,
    /// Where the call was written, and then each argument.
    pub spans: Rc<[Span]>,
    /// In a function's body, arithmetic on numbers that are there is cheaper done than delayed.
    /// Elsewhere it waits, so that `peek` shows laziness as it is taught.
    pub is_eager: bool,
    /// How deep calls nest among the arguments.
    pub height: usize,
    pub shortcut: Option<Shortcut>,
}

pub struct Lambda {
    pub name: Rc<str>,
    /// The slots around the function. Its own come after them.
    pub outer: usize,
    /// Whether the first slot of its own holds the function itself.
    pub sees_itself: bool,
    /// One at least.
    pub arities: Vec<Arity>,
    pub formula: Option<Formula>,
}

pub struct Arity {
    /// The parameters before any `&`.
    pub count: usize,
    /// Whose rule an empty rest follows, if there is a rest.
    pub rest: Option<Dialect>,
    pub body: Expr,
}

impl Expr {
    pub fn new(kind: Kind, span: Span) -> Expr {
        let (parts, bound): (Vec<&Expr>, usize) = match &kind {
            Kind::Slot(slot) => {
                return Expr { free: Box::new([*slot]), kind, span, is_strict: false };
            }
            Kind::Constant(_) | Kind::Global(_) => (Vec::new(), 0),
            Kind::If(parts) => (parts.iter().collect(), usize::MAX),
            Kind::Until(_, parts) | Kind::Assert(parts) | Kind::Do(parts) | Kind::Recur(parts) => {
                (parts.iter().collect(), usize::MAX)
            }
            Kind::Let(outer, bindings, body) => {
                (shared(bindings).chain([&**body]).collect(), *outer)
            }
            Kind::Function(lambda) => {
                (lambda.arities.iter().map(|arity| &arity.body).collect(), lambda.outer)
            }
            Kind::For(step, source, _) => (vec![&step.arities[0].body, source], step.outer),
            Kind::Loop(_, body) => (vec![body], usize::MAX),
            Kind::Call(call) => (shared(&call.arguments).chain([&call.head]).collect(), usize::MAX),
            Kind::Vector(items) | Kind::List(_, _, items) | Kind::Map(_, items) => {
                (shared(items).collect(), usize::MAX)
            }
            Kind::Tagged(_, _, inner) | Kind::Delayed(inner) => (vec![inner], usize::MAX),
        };
        let slots = parts.into_iter().flat_map(|part| part.free.iter().copied());
        let free = slots.filter(|slot| *slot < bound).sorted_unstable().dedup().collect();
        Expr { kind, span, free, is_strict: false }
    }

    pub fn constant(value: impl Into<Value>, span: Span) -> Expr {
        Expr::new(Kind::Constant(value.into()), span)
    }

    /// `builtin` is what `head` means unless its name is defined.
    pub fn call(
        head: Expr,
        builtin: Option<&Builtin>,
        arguments: Vec<Expr>,
        span: Span,
        is_eager: bool,
    ) -> Expr {
        let spans =
            [span].into_iter().chain(arguments.iter().map(|argument| argument.span)).collect();
        let height = |argument: &Expr| match &argument.kind {
            Kind::Call(call) => call.height + 1,
            _ => 0,
        };
        let height = arguments.iter().map(height).max().unwrap_or(0);
        let arguments = arguments.into_iter().map(Rc::new).collect();
        let call = Call { head, arguments, spans, is_eager, height, shortcut: None };
        Expr::new(
            Kind::Call(Box::new(Call { shortcut: Shortcut::of(&call, builtin), ..call })),
            span,
        )
    }
}

fn shared(exprs: &[Rc<Expr>]) -> impl Iterator<Item = &Expr> {
    exprs.iter().map(AsRef::as_ref)
}
