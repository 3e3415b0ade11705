//! Binding names: `let`, and the patterns that take vectors and maps apart.

use super::compile::Compiler;
use super::expr::{Expr, Kind};
use crate::base::{Fault, Span, guard};
use crate::syntax::{Dialect, Form, Shape};
use itertools::Itertools;
use std::rc::Rc;

/// The most parameters and `let` names in sight at once.
const MAX_SLOTS: usize = 1000;

/// The values of the slots that have been declared, in their order.
pub type Bindings = Vec<Rc<Expr>>;

impl Compiler<'_> {
    pub(super) fn bind(
        &mut self,
        bindings: &[Form],
        body: &[Form],
        span: Span,
    ) -> Result<Expr, Fault> {
        let (outer, mut values) = (self.slots.len(), Bindings::new());
        for (pattern, value) in bindings.iter().tuples() {
            self.bind_one(pattern, value, &mut values)?;
        }
        let body = self.body(body, span)?;
        self.slots.truncate(outer);
        Ok(Expr::new(Kind::Let(outer, values, Box::new(body)), span))
    }

    /// Gives the slot that holds the whole value.
    pub(super) fn bind_one(
        &mut self,
        pattern: &Form,
        value: &Form,
        values: &mut Bindings,
    ) -> Result<usize, Fault> {
        // Taking apart what is there already is no work to delay, even outside a function.
        let is_part = matches!(value.parts(), [head, ..] if head.name().is_some_and(|name| name.starts_with(':')));
        self.functions += usize::from(is_part);
        let value = self.compile(value);
        self.functions -= usize::from(is_part);
        values.push(Rc::new(value?));
        let slot = self.declare(pattern)?;
        self.destructure(pattern, slot, values).map(|()| slot)
    }

    /// Gives a name or a pattern the next slot.
    pub(super) fn declare(&mut self, pattern: &Form) -> Result<usize, Fault> {
        let name = match &pattern.shape {
            _ if self.slots.len() >= MAX_SLOTS => {
                let fault = Fault::new("more names are bound here than the limit of 1,000");
                return Err(fault.hint("keep the values in a vector").at(pattern.span));
            }
            Shape::Name(name) if !["&", "true", "false", "nil"].contains(&&**name) => name.clone(),
            Shape::Vector(_) | Shape::Map(_) => hidden(self.slots.len()),
            _ => {
                return Err(Fault::new("a name is needed here")
                    .hint("bind a name such as x, or take a value apart with [a b & more] or {:keys [a b]}")
                    .at(pattern.span));
            }
        };
        self.slots.push(name);
        Ok(self.slots.len() - 1)
    }

    /// Binds each name in `pattern` to its part of the value in `slot`.
    pub(super) fn destructure(
        &mut self,
        pattern: &Form,
        slot: usize,
        values: &mut Bindings,
    ) -> Result<(), Fault> {
        guard::check_stack()?;
        let whole = Form { shape: Shape::Name(hidden(slot)), span: pattern.span };
        let parts = match &pattern.shape {
            Shape::Vector(items) => self.of_vector(items, &whole),
            Shape::Map(entries) => of_map(entries, &whole)?,
            _ => Vec::new(),
        };
        parts.iter().try_for_each(|(part, value)| self.bind_one(part, value, values).map(drop))
    }

    /// Each pattern within `[a b & more :as all]`, with the form that gives its value.
    fn of_vector(&self, items: &[Form], whole: &Form) -> Vec<(Form, Form)> {
        let (items, all) = match items {
            [items @ .., key, name] if key.is_keyword("as") => {
                (items, Some((name.clone(), whole.clone())))
            }
            items => (items, None),
        };
        let (items, rest) = split_rest(items);
        let place = |index: usize, span| Form { shape: Shape::Number(index.into()), span };
        let is_clojure = self.dialect == Dialect::Clojure;
        let item = |(index, item): (usize, &Form)| {
            let name = if is_clojure { "nth or nil" } else { "nth" };
            (item.clone(), Form::calling(name, [whole.clone(), place(index, item.span)], item.span))
        };
        let rest = rest.map(|rest| {
            let value =
                Form::calling("drop", [place(items.len(), rest.span), whole.clone()], rest.span);
            let value = if is_clojure { Form::calling("seq", [value], rest.span) } else { value };
            (rest.clone(), as_rest(rest, value))
        });
        items.iter().enumerate().map(item).chain(rest).chain(all).collect()
    }
}

/// A name for a slot that no text can spell.
pub fn hidden(slot: usize) -> Rc<str> {
    format!(" {slot}").into()
}

/// The patterns before `&`, and the one after it.
pub fn split_rest(items: &[Form]) -> (&[Form], Option<&Form>) {
    match items {
        [items @ .., and, rest] if and.name() == Some("&") => (items, Some(rest)),
        items => (items, None),
    }
}

/// After `&`, the pattern of a map takes keys and values in turn.
pub fn as_rest(pattern: &Form, items: Form) -> Form {
    let span = pattern.span;
    if !matches!(pattern.shape, Shape::Map(_)) {
        return items;
    }
    Form::calling("apply", [Form { shape: Shape::Name(":hash-map".into()), span }, items], span)
}

/// Each pattern within `{a :a, :keys [b], :or {b 1}, :as all}`, with the form that gives its value.
fn of_map(entries: &[Form], whole: &Form) -> Result<Vec<(Form, Form)>, Fault> {
    let defaults = entries.iter().tuples().find(|(key, _)| key.is_keyword("or"));
    let defaults = defaults.map_or(&[][..], |(_, defaults)| defaults.parts());
    let part = |pattern: Form, key: Form| {
        let default = defaults
            .iter()
            .tuples()
            .find(|(name, _)| name.name().is_some() && name.name() == pattern.name());
        let arguments =
            [whole.clone(), key].into_iter().chain(default.map(|(_, value)| value.clone()));
        let value = Form::calling("get", arguments, pattern.span);
        (pattern, value)
    };
    let mut parts = Vec::new();
    for (left, right) in entries.iter().tuples() {
        match &left.shape {
            Shape::Keyword(word) if ["keys", "strs"].contains(&&**word) => {
                for form in right.parts() {
                    let (Shape::Name(name) | Shape::Keyword(name)) = &form.shape else {
                        return Err(Fault::new("a name is needed here").at(form.span));
                    };
                    let key = if &**word == "keys" { Shape::Keyword } else { Shape::Text };
                    let [name, key] = [Shape::Name, key]
                        .map(|shape| Form { shape: shape(name.clone()), span: form.span });
                    parts.push(part(name, key));
                }
            }
            _ if left.is_keyword("as") => parts.push((right.clone(), whole.clone())),
            _ if left.is_keyword("or") => {}
            _ => parts.push(part(left.clone(), right.clone())),
        }
    }
    Ok(parts)
}
