//! Functions and loops, which are what `recur` goes back to.

use super::compile::Compiler;
use super::expr::{Arity, Expr, Kind, Lambda};
use super::patterns::{Bindings, as_rest, hidden, split_rest};
use super::shortcut::Formula;
use crate::base::{Fault, Span, guard};
use crate::syntax::{Form, Shape};
use itertools::Itertools;
use std::rc::Rc;

impl Compiler<'_> {
    /// `forms` are parameters and a body, or a list of those for each arity.
    pub(super) fn lambda(
        &mut self,
        name: Rc<str>,
        sees_itself: bool,
        forms: &[Form],
    ) -> Result<Rc<Lambda>, Fault> {
        let is_arity = |form: &Form| matches!(form.shape, Shape::Call(_) | Shape::Headless(..));
        let each = match forms {
            [_, ..] if forms.iter().all(is_arity) => forms.iter().map(Form::parts).collect(),
            _ => vec![forms],
        };
        let outer = self.slots.len();
        self.slots.extend(sees_itself.then(|| name.clone()));
        self.functions += 1;
        let arities: Vec<Arity> = each.into_iter().map(|forms| self.arity(forms)).try_collect()?;
        self.functions -= 1;
        self.slots.truncate(outer);
        let formula = match arities.as_slice() {
            [Arity { count: 1, rest: None, body }] if outer == 0 && !sees_itself => {
                Formula::of(body)
            }
            _ => None,
        };
        Ok(Rc::new(Lambda { name, outer, sees_itself, arities, formula }))
    }

    fn arity(&mut self, forms: &[Form]) -> Result<Arity, Fault> {
        let [Form { shape: Shape::Vector(parameters), span }, body @ ..] = forms else {
            return Err(Fault::new("a vector of parameters is needed here")
                .hint("name them in square brackets, as in (fn [a b] (+ a b))")
                .at(forms.first().map(|form| form.span).unwrap_or_default()));
        };
        let body = match body {
            [] if self.dialect == crate::syntax::Dialect::Lazymax => {
                return Err(self.malformed("fn"));
            }
            // Conditions such as {:pre […]} are not checked.
            [Form { shape: Shape::Map(_), .. }, body @ ..] if !body.is_empty() => body,
            body => body,
        };
        let (named, rest) = split_rest(parameters);
        let patterns = named.iter().chain(rest).collect_vec();
        let body = self.target(&patterns, rest.is_some(), body, *span)?;
        Ok(Arity { count: named.len(), rest: rest.map(|_| self.dialect), body })
    }

    /// `body`, with the next slots holding a value for each of `patterns`.
    fn target(
        &mut self,
        patterns: &[&Form],
        has_rest: bool,
        body: &[Form],
        span: Span,
    ) -> Result<Expr, Fault> {
        let first = self.slots.len();
        let slots: Vec<usize> = patterns.iter().map(|form| self.declare(form)).try_collect()?;
        let (own, mut parts) = (self.slots.len(), Bindings::new());
        for (pattern, slot) in patterns.iter().zip(slots) {
            if has_rest && slot + 1 == own && matches!(pattern.shape, Shape::Map(_)) {
                let items = Form { shape: Shape::Name(hidden(slot)), span };
                self.bind_one(pattern, &as_rest(pattern, items), &mut parts)?;
            } else {
                self.destructure(pattern, slot, &mut parts)?;
            }
        }
        let outer = self.target.replace((patterns.len(), false));
        let mut body = self.body(body, span)?;
        let recurs = std::mem::replace(&mut self.target, outer).is_some_and(|(_, recurs)| recurs);
        self.slots.truncate(first);
        let span = body.span;
        if !parts.is_empty() {
            body = self.timed(Expr::new(Kind::Let(own, parts, Box::new(body)), span));
        }
        Ok(if recurs {
            self.timed(Expr::new(Kind::Loop(first..own, Box::new(body)), span))
        } else {
            body
        })
    }

    /// The first values see one another as in `let`, and are then copied to slots side by side.
    pub(super) fn looping(
        &mut self,
        bindings: &[Form],
        body: &[Form],
        span: Span,
    ) -> Result<Expr, Fault> {
        let (outer, mut values) = (self.slots.len(), Bindings::new());
        let pairs = bindings.iter().tuples();
        let slots: Vec<usize> = pairs
            .map(|(pattern, value)| self.bind_one(pattern, value, &mut values))
            .try_collect()?;
        let patterns = bindings.iter().step_by(2).collect_vec();
        if slots.len() == values.len() {
            // Without patterns they stand side by side already, and no copy holds a sequence's head.
            self.slots.truncate(outer);
        } else {
            values.extend(slots.into_iter().map(|slot| Rc::new(Expr::new(Kind::Slot(slot), span))));
        }
        self.functions += 1;
        let body = self.target(&patterns, false, body, span)?;
        self.functions -= 1;
        self.slots.truncate(outer);
        Ok(Expr::new(Kind::Let(outer, values, Box::new(body)), span))
    }

    pub(super) fn recur(&mut self, forms: &[Form], span: Span) -> Result<Expr, Fault> {
        let Some((count, recurs)) = &mut self.target else {
            return Err(Fault::new("this `recur` is in no `loop` and no function"));
        };
        if *count != forms.len() {
            return Err(Fault::new(format!(
                "this `recur` is given {} values, and needs {count}",
                forms.len()
            ))
            .hint("give one for each name of its `loop` or function"));
        }
        *recurs = true;
        Ok(Expr::new(Kind::Recur(self.all(forms)?), span))
    }

    /// `#(…)`, whose parameters are `%` or `%1`, `%2` and so on, and `%&`.
    pub(super) fn short_function(&mut self, items: &[Form], span: Span) -> Result<Expr, Fault> {
        let (count, has_rest) = parameters(items)?;
        let names = (1..=count).map(|index| format!("%{index}"));
        let names =
            names.chain(has_rest.then(|| ["&", "%&"].map(str::to_owned)).into_iter().flatten());
        let names = names.map(|name| Form { shape: Shape::Name(name.into()), span });
        let forms = [Shape::Vector(names.collect()), Shape::Call(items.into())]
            .map(|shape| Form { shape, span });
        Ok(Expr::new(Kind::Function(self.lambda("#(…)".into(), false, &forms)?), span))
    }
}

/// The highest `%N` among `forms`, and whether `%&` is there.
fn parameters(forms: &[Form]) -> Result<(u8, bool), Fault> {
    guard::check_stack()?;
    forms.iter().try_fold((0, false), |(count, has_rest), form| {
        let own = match (form.name(), &form.shape) {
            (Some("%"), _) => (1, false),
            (Some("%&"), _) => (0, true),
            (Some(name), _) => {
                (name.strip_prefix('%').and_then(|n| n.parse().ok()).unwrap_or(0), false)
            }
            (None, Shape::Function(_)) => (0, false),
            (None, _) => parameters(form.parts())?,
        };
        Ok((count.max(own.0), has_rest || own.1))
    })
}
