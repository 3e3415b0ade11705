//! Binding names: `let`, and the patterns that take vectors and maps apart.
//!
//! A pattern becomes plain bindings. `[a b] v` is compiled as
//! `whole v, a (nth whole 0), b (nth whole 1)`.

use super::Compiler;
use crate::base::{Fault, Span, guard};
use crate::eval::builtin::Builtin;
use crate::eval::call::Call;
use crate::eval::expr::{Expr, ExprKind};
use crate::eval::value::Value;
use crate::syntax::{Form, Shape};
use itertools::Itertools;
use std::rc::Rc;

/// The most parameters and `let` names in sight at once.
const MAX_SLOTS: usize = 1000;

/// `nth` for the dialect in which a pattern binds `nil` to an item that is missing.
pub static NTH_OR_NIL: Builtin = Builtin::new("nth or nil", "", "", "").strict(2, 2, nth_or_nil);

fn nth_or_nil(call: &mut Call) -> Result<Value, Fault> {
    let index = call.whole(1, "an index", (0, usize::MAX))?;
    call.cursor(0).nth(index)?.unwrap_or_default().into_value()
}

/// The values of the slots that have been added, in their order.
pub type SlotValues = Vec<Rc<Expr>>;

/// A pattern within a larger one, and the form that gives its value.
struct PatternPart {
    pattern: Form,
    value: Form,
}

impl Compiler<'_> {
    pub(super) fn let_form(
        &mut self,
        bindings: &[Form],
        body: &[Form],
        span: Span,
    ) -> Result<ExprKind, Fault> {
        let first_slot = self.slots.len();
        let mut values = SlotValues::new();
        for (pattern, value) in bindings.iter().tuples() {
            self.bind(pattern, value, &mut values)?;
        }
        let body = Box::new(self.body(body, span)?);
        self.slots.truncate(first_slot);
        Ok(ExprKind::Let { first_slot, bindings: values, body })
    }

    /// Binds the names in `pattern` to `value` or its parts, and gives the slot of the whole value.
    pub(super) fn bind(
        &mut self,
        pattern: &Form,
        value: &Form,
        values: &mut SlotValues,
    ) -> Result<usize, Fault> {
        // A call that the compiler has written takes a value apart. That is too little work to
        // delay, even outside a function.
        let head = value.parts().first().and_then(Form::name);
        let value = match head {
            Some(name) if name.starts_with(':') => {
                self.in_function(|compiler| compiler.compile(value))
            }
            _ => self.compile(value),
        };
        values.push(Rc::new(value?));
        let slot = self.add_slot(pattern)?;
        self.destructure(pattern, slot, values)?;
        Ok(slot)
    }

    /// Gives the next slot to a name, or to the whole value of a pattern.
    pub(super) fn add_slot(&mut self, pattern: &Form) -> Result<usize, Fault> {
        let slot = self.slots.len();
        if slot >= MAX_SLOTS {
            return Err(Fault::new("more names are bound here than the limit of 1,000")
                .hint("keep the values in a vector")
                .at(pattern.span));
        }
        self.slots.push(match &pattern.shape {
            Shape::Name(name) if !["&", "true", "false", "nil"].contains(&&**name) => name.clone(),
            Shape::Vector(_) | Shape::Map(_) => hidden_name(slot),
            _ => {
                let hint = "bind a name such as x, or take a value apart \
                            with [a b & more] or {:keys [a b]}";
                return Err(Fault::new("a name is needed here").hint(hint).at(pattern.span));
            }
        });
        Ok(slot)
    }

    /// Binds each name within `pattern` to its part of the value in `slot`.
    pub(super) fn destructure(
        &mut self,
        pattern: &Form,
        slot: usize,
        values: &mut SlotValues,
    ) -> Result<(), Fault> {
        guard::check_stack()?;
        let whole = Form::named(hidden_name(slot), pattern.span);
        let parts = match &pattern.shape {
            Shape::Vector(items) => self.vector_parts(items, &whole),
            Shape::Map(entries) => map_parts(entries, &whole)?,
            _ => Vec::new(),
        };
        for part in parts {
            self.bind(&part.pattern, &part.value, values)?;
        }
        Ok(())
    }

    /// The parts of `[a b & more :as all]`.
    fn vector_parts(&self, items: &[Form], whole: &Form) -> Vec<PatternPart> {
        let (items, alias) = match items {
            [items @ .., key, name] if key.is_keyword("as") => (items, Some(name)),
            items => (items, None),
        };
        let (items, rest) = split_rest(items);
        let nth = if self.dialect.missing_part_is_nil() { NTH_OR_NIL.name } else { "nth" };
        let mut parts = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let value = Form::calling(nth, [whole.clone(), number(index, item.span)], item.span);
            parts.push(PatternPart { pattern: item.clone(), value });
        }
        if let Some(rest) = rest {
            let skipped = number(items.len(), rest.span);
            let mut value = Form::calling("drop", [skipped, whole.clone()], rest.span);
            if self.dialect.empty_rest_is_nil() {
                value = Form::calling("seq", [value], rest.span);
            }
            parts.push(PatternPart { pattern: rest.clone(), value: as_rest(rest, value) });
        }
        parts.extend(alias.map(|name| PatternPart { pattern: name.clone(), value: whole.clone() }));
        parts
    }
}

fn number(number: usize, span: Span) -> Form {
    Form { shape: Shape::Number(number.into()), span }
}

/// A name for `slot` that no script can spell.
pub fn hidden_name(slot: usize) -> Rc<str> {
    format!(" {slot}").into()
}

/// The patterns before `&`, and the one after it.
pub fn split_rest(items: &[Form]) -> (&[Form], Option<&Form>) {
    match items {
        [items @ .., ampersand, rest] if ampersand.name() == Some("&") => (items, Some(rest)),
        items => (items, None),
    }
}

/// The value for the `pattern` after `&`. For the pattern of a map, `items` are keys and values in
/// turn.
pub fn as_rest(pattern: &Form, items: Form) -> Form {
    match pattern.shape {
        Shape::Map(_) => {
            Form::calling("apply", [Form::named(":hash-map", pattern.span), items], pattern.span)
        }
        _ => items,
    }
}

/// The parts of `{a :a, :keys [b], :or {b 1}, :as all}`.
fn map_parts(entries: &[Form], whole: &Form) -> Result<Vec<PatternPart>, Fault> {
    let defaults = entries.iter().tuples().find(|(key, _)| key.is_keyword("or"));
    let defaults = defaults.map(|(_, defaults)| defaults.parts()).unwrap_or_default();
    let mut parts = Vec::new();
    for (left, right) in entries.iter().tuples() {
        if left.is_keyword("keys") || left.is_keyword("strs") {
            let key_shape = if left.is_keyword("keys") { Shape::Keyword } else { Shape::Text };
            for form in right.parts() {
                let (Shape::Name(name) | Shape::Keyword(name)) = &form.shape else {
                    return Err(Fault::new("a name is needed here").at(form.span));
                };
                let key = Form { shape: key_shape(name.clone()), span: form.span };
                parts.push(entry_part(Form::named(name.clone(), form.span), key, whole, defaults));
            }
        } else if left.is_keyword("as") {
            parts.push(PatternPart { pattern: right.clone(), value: whole.clone() });
        } else if !left.is_keyword("or") {
            parts.push(entry_part(left.clone(), right.clone(), whole, defaults));
        }
    }
    Ok(parts)
}

/// Binds `pattern` to what `whole` holds under `key`. `defaults` are names and values in turn.
fn entry_part(pattern: Form, key: Form, whole: &Form, defaults: &[Form]) -> PatternPart {
    let default = pattern.name().and_then(|name| {
        let (_, value) = defaults.iter().tuples().find(|(other, _)| other.name() == Some(name))?;
        Some(value.clone())
    });
    let arguments = [whole.clone(), key].into_iter().chain(default);
    PatternPart { value: Form::calling("get", arguments, pattern.span), pattern }
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::{error, run};

    #[test]
    fn patterns_nest() {
        let script = "(let [[a {:keys [b] [c] :k} :as all] [1 {:b 2 :k [3]}]] [a b c (first all)])";
        assert_eq!(run(script), "[1 2 3 1]");
    }

    #[test]
    fn a_default_fills_only_a_missing_key() {
        assert_eq!(run("(let [{:keys [a b] :or {a 8 b 9}} {:a 1}] [a b])"), "[1 9]");
    }

    #[test]
    fn a_missing_item_is_nil_in_clojures_dialect() {
        assert_eq!(
            run("(ns test) (let [[a b] [1] [c d] (cons 2 nil) [e] nil] [a b c d e])"),
            "[1 nil 2 nil nil]"
        );
    }

    #[test]
    fn only_a_name_or_a_pattern_can_be_bound() {
        assert_eq!(error("(let [nil x] 1)"), "a name is needed here");
    }
}
