//! The forms that are no calls: they bind names, or choose what to evaluate.

use super::builtin::Builtin;
use super::compile::Compiler;
use super::expr::{Expr, Kind, Lambda};
use super::value::Value;
use crate::syntax::{Form, Shape};
use crate::tree::guard::{self, max_depth};
use crate::tree::{Fault, Num, Span};
use itertools::Itertools;
use std::rc::Rc;

/// The most parameters and `let` names in sight at once.
const MAX_SLOTS: usize = 1000;

impl Compiler<'_> {
    pub(super) fn malformed(&self, name: &str) -> Fault {
        self.scope
            .builtin(name)
            .map_or_else(|| Fault::new("this has the wrong shape"), Builtin::malformed)
    }

    pub(super) fn special(
        &mut self,
        name: &str,
        forms: &[Form],
        span: Span,
    ) -> Result<Expr, Fault> {
        let kind = match (name, forms) {
            ("if", [test, then, otherwise @ ..]) if otherwise.len() < 2 => {
                let (test, then) = (self.compile(test)?, self.compile(then)?);
                let otherwise = otherwise.first().map(|form| self.compile(form)).transpose()?;
                let otherwise = otherwise.unwrap_or_else(|| Expr::constant(Value::Nil, span));
                Kind::If(Box::new([test, then, otherwise]))
            }
            ("cond", cases) if cases.len().is_multiple_of(2) => return self.cond(cases, span),
            ("and", []) => Kind::Constant(true.into()),
            ("or", []) => Kind::Constant(Value::Nil),
            ("and" | "or", _) => Kind::Until(name == "or", self.all(forms)?),
            ("assert", [_] | [_, _]) => Kind::Assert(self.all(forms)?),
            ("let", [bindings, body]) => {
                let bindings = names(bindings).filter(|all| all.len().is_multiple_of(2));
                return self.bind(bindings.ok_or_else(|| self.malformed(name))?, body, span);
            }
            ("fn", [parameters, body]) => {
                Kind::Function(self.lambda("fn".into(), false, parameters, body)?)
            }
            ("fn", [Form { shape: Shape::Name(own), .. }, parameters, body]) => {
                Kind::Function(self.lambda(own.clone(), true, parameters, body)?)
            }
            ("->" | "->>", [first, steps @ ..]) => return self.thread(name == "->", first, steps),
            ("def" | "defn", _) => {
                return Err(Fault::new(format!("`{name}` works at the top level only"))
                    .hint("name a value inside a form with (let [NAME VALUE] …)"));
            }
            _ => return Err(self.malformed(name)),
        };
        Ok(Expr::new(kind, span))
    }

    fn all(&mut self, forms: &[Form]) -> Result<Vec<Expr>, Fault> {
        forms.iter().map(|form| self.compile(form)).collect()
    }

    fn cond(&mut self, cases: &[Form], span: Span) -> Result<Expr, Fault> {
        self.deepen(cases.len() / 2, span)?;
        let cases: Vec<(Expr, Expr)> = self.all(cases)?.into_iter().tuples().collect();
        self.surface(cases.len());
        Ok(cases.into_iter().rfold(Expr::constant(Value::Nil, span), |otherwise, (test, then)| {
            Expr::new(Kind::If(Box::new([test, then, otherwise])), span)
        }))
    }

    fn thread(&mut self, goes_first: bool, first: &Form, steps: &[Form]) -> Result<Expr, Fault> {
        if let Some(step) = steps.get(max_depth()) {
            return Err(guard::too_deep("this thread is longer than", " steps")
                .hint("repeat a step with `iterate` or `reduce`")
                .at(step.span));
        }
        let threaded = steps.iter().try_fold(first.clone(), |value, step| {
            let mut items = match &step.shape {
                Shape::Call(items) => items.to_vec(),
                Shape::Tree(tree) => return Ok(into_node(tree, value, goes_first, step.span)),
                _ => vec![step.clone()],
            };
            items.insert(if goes_first { 1 } else { items.len() }, value);
            guard::poll().map(|()| Form { shape: Shape::Call(items.into()), span: step.span })
        })?;
        self.compile(&threaded)
    }

    fn bind(&mut self, bindings: &[Form], body: &Form, span: Span) -> Result<Expr, Fault> {
        let (outer, mut values) = (self.slots.len(), Vec::new());
        for (pattern, value) in bindings.iter().tuples() {
            values.push(Rc::new(self.compile(value)?));
            let slot = self.declare(pattern)?;
            self.destructure(pattern, slot, &mut values)?;
        }
        let body = self.compile(body)?;
        self.slots.truncate(outer);
        Ok(Expr::new(Kind::Let(outer, values, Box::new(body)), span))
    }

    /// Gives a name or a pattern the next slot.
    fn declare(&mut self, pattern: &Form) -> Result<usize, Fault> {
        let name = match &pattern.shape {
            _ if self.slots.len() >= MAX_SLOTS => {
                let fault = Fault::new("more names are bound here than the limit of 1,000");
                return Err(fault.hint("keep the values in a vector").at(pattern.span));
            }
            Shape::Name(name) if !["&", "true", "false", "nil"].contains(&&**name) => name.clone(),
            Shape::Vector(_) => "".into(),
            _ => {
                return Err(Fault::new("a name is needed here")
                    .hint("bind a name such as x, or take a vector apart with [a b] or [a & more]")
                    .at(pattern.span));
            }
        };
        self.slots.push(name);
        Ok(self.slots.len() - 1)
    }

    /// Binds each name in `pattern` to its part of the value in `slot`.
    fn destructure(
        &mut self,
        pattern: &Form,
        slot: usize,
        values: &mut Vec<Rc<Expr>>,
    ) -> Result<(), Fault> {
        let (parts, rest) = match names(pattern).unwrap_or_default() {
            [parts @ .., and, rest] if and.name() == Some("&") => (parts, Some(rest)),
            parts => (parts, None),
        };
        for (index, part) in parts.iter().chain(rest).enumerate() {
            let whole = Expr::new(Kind::Slot(slot), pattern.span);
            let place = Expr::constant(Num::from(index), part.span);
            let (name, arguments) = match index < parts.len() {
                true => ("nth", vec![whole, place]),
                false => ("drop", vec![place, whole]),
            };
            let head = Expr::constant(
                self.scope.builtin(name).map_or(Value::Nil, Value::Builtin),
                part.span,
            );
            values.push(Rc::new(Expr::call(head, arguments, part.span, true)));
            let slot = self.declare(part)?;
            self.destructure(part, slot, values)?;
        }
        Ok(())
    }

    pub(super) fn lambda(
        &mut self,
        name: Rc<str>,
        sees_itself: bool,
        parameters: &Form,
        body: &Form,
    ) -> Result<Rc<Lambda>, Fault> {
        let parameters = names(parameters).ok_or_else(|| {
            let fault = Fault::new("a vector of parameters is needed here").at(parameters.span);
            fault.hint("name them in square brackets, as in (fn [a b] (+ a b))")
        })?;
        let outer = self.slots.len();
        self.slots.extend(sees_itself.then(|| name.clone()));
        let slots: Vec<usize> = parameters.iter().map(|form| self.declare(form)).try_collect()?;
        let (own, mut parts) = (self.slots.len(), Vec::new());
        for (pattern, slot) in parameters.iter().zip(slots) {
            self.destructure(pattern, slot, &mut parts)?;
        }
        self.functions += 1;
        let mut body = self.compile(body)?;
        self.functions -= 1;
        self.slots.truncate(outer);
        if !parts.is_empty() {
            let span = body.span;
            body = Expr::new(Kind::Let(own, parts, Box::new(body)), span);
        }
        Ok(Rc::new(Lambda { name, outer, sees_itself, arity: parameters.len(), body }))
    }

    /// `#(…)`, whose parameters are `%` or `%1`, `%2` and so on.
    pub(super) fn short_function(&mut self, items: &[Form], span: Span) -> Result<Expr, Fault> {
        let name = |index: usize| Form { shape: Shape::Name(format!("%{index}").into()), span };
        let parameters =
            Form { shape: Shape::Vector((1..=arity(items)).map(name).collect()), span };
        let body = Form { shape: Shape::Call(items.into()), span };
        Ok(Expr::new(Kind::Function(self.lambda("#(…)".into(), false, &parameters, &body)?), span))
    }
}

/// The items of a vector of names.
fn names(form: &Form) -> Option<&[Form]> {
    match &form.shape {
        Shape::Vector(items) => Some(items),
        _ => None,
    }
}

/// The highest `%N` among `forms`.
fn arity(forms: &[Form]) -> usize {
    let highest = |form: &Form| match &form.shape {
        Shape::Name(name) if &**name == "%" => 1,
        Shape::Name(name) => {
            name.strip_prefix('%').and_then(|n| n.parse::<u8>().ok()).unwrap_or(0).into()
        }
        Shape::Call(items) => arity(items),
        Shape::Vector(items) | Shape::Headless(_, _, items) => arity(items),
        Shape::Tagged(tagged) => arity(std::slice::from_ref(&tagged.1)),
        _ => 0,
    };
    forms.iter().map(highest).max().unwrap_or(0)
}

/// A step of a thread such as `(max 0)`, which the parser has made a tree of, with `value` in it.
fn into_node(tree: &crate::tree::GameTree, value: Form, goes_first: bool, span: Span) -> Form {
    let form = |shape: Shape| Form { shape, span };
    let Some(crate::tree::Open::Inner(turn, children)) = tree.peek() else {
        return form(Shape::Call([form(Shape::Tree(tree.clone())), value].into()));
    };
    let word = |word: &str| {
        word.parse().map_or_else(|_| Shape::Name(word.into()), |n: i64| Shape::Number(n.into()))
    };
    let mut items: Vec<Form> = turn.to_string().split(' ').map(word).map(form).collect();
    let first = items.len();
    items.extend(children.flatten().map(Shape::Tree).map(form));
    items.insert(if goes_first { first } else { items.len() }, value);
    if let Some(estimate) = tree.written_estimate() {
        items.extend([Shape::Keyword("static".into()), Shape::Tree(estimate)].map(form));
    }
    form(Shape::Call(items.into()))
}
