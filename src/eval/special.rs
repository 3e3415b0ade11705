//! The forms that are no calls: they bind names, or choose what to evaluate.

use super::builtin::Builtin;
use super::compile::Compiler;
use super::expand::expand;
use super::expr::{Expr, Kind};
use super::map::Map;
use super::seq::Cursor;
use super::value::Value;
use crate::base::guard::{self, max_depth};
use crate::base::{Fault, Span};
use crate::syntax::{Form, Shape};
use itertools::Itertools;
use std::rc::Rc;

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
            ("or", []) | ("comment", _) => Kind::Constant(Value::Nil),
            ("and" | "or", _) => Kind::Until(name == "or", self.all(forms)?),
            ("assert", [_] | [_, _]) => Kind::Assert(self.all(forms)?),
            ("do", _) => return self.body(forms, span),
            ("quote", [form]) => Kind::Constant(quoted(form)?),
            ("lazy-seq", _) => Kind::Delayed(Rc::new(self.body(forms, span)?)),
            ("let" | "loop", [Form { shape: Shape::Vector(bindings), .. }, body @ ..])
                if bindings.len().is_multiple_of(2) =>
            {
                return if name == "let" {
                    self.bind(bindings, body, span)
                } else {
                    self.looping(bindings, body, span)
                };
            }
            ("for each" | "for all", [source, step @ ..]) => {
                let source = Rc::new(self.compile(source)?);
                Kind::For(self.lambda("for".into(), false, step)?, source, name == "for all")
            }
            ("recur", _) => return self.recur(forms, span),
            ("fn", [Form { shape: Shape::Name(own), .. }, rest @ ..]) if !rest.is_empty() => {
                Kind::Function(self.lambda(own.clone(), true, rest)?)
            }
            ("fn", [_, ..]) => Kind::Function(self.lambda("fn".into(), false, forms)?),
            ("->" | "->>", [first, steps @ ..]) => return self.thread(name == "->", first, steps),
            ("def" | "defn" | "defn-" | "defonce" | "declare" | "ns", _) => {
                return Err(Fault::new(format!("`{name}` works at the top level only"))
                    .hint("name a value inside a form with (let [NAME VALUE] …)"));
            }
            _ => {
                return self
                    .compile(&expand(name, forms, span)?.ok_or_else(|| self.malformed(name))?);
            }
        };
        Ok(Expr::new(kind, span))
    }

    /// Forms that are computed in turn, for the value of the last.
    pub(super) fn body(&mut self, forms: &[Form], span: Span) -> Result<Expr, Fault> {
        match forms {
            [only] => self.compile(only),
            _ => self.all(forms).map(|parts| self.timed(Expr::new(Kind::Do(parts), span))),
        }
    }

    pub(super) fn all(&mut self, forms: &[Form]) -> Result<Vec<Expr>, Fault> {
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
}

/// A form as data.
fn quoted(form: &Form) -> Result<Value, Fault> {
    guard::check_stack()?;
    let all = |forms: &[Form]| forms.iter().map(quoted).collect::<Result<Vec<Value>, Fault>>();
    let list = |forms: &[Form]| Cursor::new(Value::vector(all(forms)?)).map(Cursor::into_value);
    let with = |map: Map, (key, value): (Value, Value)| map.with(key, value.into());
    Ok(match &form.shape {
        Shape::Number(number) => number.clone().into(),
        Shape::Text(text) => Value::text(text),
        Shape::Keyword(name) => Value::keyword(name),
        Shape::Name(name) if &**name == "nil" => Value::Nil,
        Shape::Name(name) => {
            name.parse().map_or_else(|_| Value::Symbol(name.to_string().into()), Value::Bool)
        }
        Shape::Vector(items) => Value::vector(all(items)?),
        Shape::Map(items) => {
            Value::Map(all(items)?.into_iter().tuples().try_fold(Map::default(), with)?)
        }
        Shape::Call(items) if items[0].name() == Some(":hash-set") => {
            let mut members = all(&items[1..])?.into_iter().map(|member| (member, Value::Nil));
            Value::Set(members.try_fold(Map::default(), with)?)
        }
        Shape::Call(items) if items[0].name() == Some(":list") => list(&[])?,
        Shape::Call(_) | Shape::Headless(..) => list(form.parts())?,
        Shape::Tree(tree) | Shape::LiteralVector(tree) => super::vector::Vector::unpack(tree),
        Shape::Function(_) | Shape::Tagged(_) => {
            return Err(Fault::new("this cannot be quoted").at(form.span));
        }
    })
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
