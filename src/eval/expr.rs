//! Compiled forms.

use super::scope::Global;
use super::value::Value;
use crate::search::Side;
use crate::tree::{Span, Spelling, Tag};
use itertools::Itertools;
use std::rc::Rc;

pub struct Expr {
    pub kind: Kind,
    pub span: Span,
    /// The slots that it reads, in rising order. Delayed work keeps these and no others alive.
    pub free: Box<[usize]>,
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
}

pub struct Lambda {
    pub name: Rc<str>,
    /// The slots around the function. Its own come after them.
    pub outer: usize,
    /// Whether the first slot of its own holds the function itself.
    pub sees_itself: bool,
    pub arity: usize,
    pub body: Expr,
}

impl Expr {
    pub fn new(kind: Kind, span: Span) -> Expr {
        let (parts, bound): (Vec<&Expr>, usize) = match &kind {
            Kind::Slot(slot) => return Expr { free: Box::new([*slot]), kind, span },
            Kind::Constant(_) | Kind::Global(_) => (Vec::new(), 0),
            Kind::If(parts) => (parts.iter().collect(), usize::MAX),
            Kind::Until(_, parts) | Kind::Assert(parts) => (parts.iter().collect(), usize::MAX),
            Kind::Let(outer, bindings, body) => {
                (shared(bindings).chain([&**body]).collect(), *outer)
            }
            Kind::Function(lambda) => (vec![&lambda.body], lambda.outer),
            Kind::Call(call) => (shared(&call.arguments).chain([&call.head]).collect(), usize::MAX),
            Kind::Vector(items) | Kind::List(_, _, items) => (shared(items).collect(), usize::MAX),
            Kind::Tagged(_, _, inner) => (vec![inner], usize::MAX),
        };
        let slots = parts.into_iter().flat_map(|part| part.free.iter().copied());
        let free = slots.filter(|slot| *slot < bound).sorted_unstable().dedup().collect();
        Expr { kind, span, free }
    }

    /// Whether this is a call that may be made before its value is needed.
    #[inline]
    pub fn is_eager(&self) -> bool {
        matches!(&self.kind, Kind::Call(call) if call.is_eager)
    }

    pub fn constant(value: impl Into<Value>, span: Span) -> Expr {
        Expr::new(Kind::Constant(value.into()), span)
    }

    pub fn call(head: Expr, arguments: Vec<Expr>, span: Span, is_eager: bool) -> Expr {
        let spans =
            [span].into_iter().chain(arguments.iter().map(|argument| argument.span)).collect();
        let height = |argument: &Expr| match &argument.kind {
            Kind::Call(call) => call.height + 1,
            _ => 0,
        };
        let height = arguments.iter().map(height).max().unwrap_or(0);
        let arguments = arguments.into_iter().map(Rc::new).collect();
        Expr::new(Kind::Call(Box::new(Call { head, arguments, spans, is_eager, height })), span)
    }
}

fn shared(exprs: &[Rc<Expr>]) -> impl Iterator<Item = &Expr> {
    exprs.iter().map(AsRef::as_ref)
}
