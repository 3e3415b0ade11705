//! Functions and loops, which are what `recur` goes back to.

use super::Compiler;
use super::patterns::{SlotValues, as_rest, hidden_name, split_rest};
use crate::base::{Fault, Span, guard};
use crate::eval::expr::{Arity, Expr, ExprKind, Lambda, RestParameter};
use crate::eval::machine::Formula;
use crate::syntax::{Form, Shape};
use itertools::Itertools;
use std::rc::Rc;

/// A function or a loop whose body is being compiled.
pub struct RecurTarget {
    /// How many values a `recur` must give.
    parameters: usize,
    /// Whether the body has a `recur` so far.
    is_used: bool,
}

impl Compiler<'_> {
    /// A function. `forms` are parameters and a body, or a list of those for each arity.
    pub fn lambda(&mut self, name: &str, forms: &[Form]) -> Result<Rc<Lambda>, Fault> {
        let outer_slots = self.slots.len();
        let arities = self.arities(forms)?;
        let formula = match arities.as_slice() {
            [Arity { required: 1, rest: None, body }] if outer_slots == 0 => Formula::of(body),
            _ => None,
        };
        Ok(Rc::new(Lambda { name: name.into(), outer_slots, sees_itself: false, arities, formula }))
    }

    /// `(fn NAME …)`, in whose body `name` is the function itself.
    pub(super) fn recursive_lambda(
        &mut self,
        name: &Rc<str>,
        forms: &[Form],
    ) -> Result<Rc<Lambda>, Fault> {
        let outer_slots = self.slots.len();
        self.slots.push(name.clone());
        let arities = self.arities(forms)?;
        self.slots.truncate(outer_slots);
        let name = name.clone();
        Ok(Rc::new(Lambda { name, outer_slots, sees_itself: true, arities, formula: None }))
    }

    /// `#(…)`, whose parameters are `%` or `%1`, `%2` and so on, and `%&`.
    pub(super) fn short_function(
        &mut self,
        items: &[Form],
        span: Span,
    ) -> Result<Rc<Lambda>, Fault> {
        let mut used = PercentParameters::default();
        used.note(items)?;
        let parameters = Form { shape: Shape::Vector(used.forms(span)), span };
        let body = Form { shape: Shape::Call(items.into()), span };
        self.lambda("#(…)", &[parameters, body])
    }

    fn arities(&mut self, forms: &[Form]) -> Result<Vec<Arity>, Fault> {
        let has_several = !forms.is_empty()
            && forms.iter().all(|form| matches!(form.shape, Shape::Call(_) | Shape::Headless(..)));
        let each = if has_several { forms.iter().map(Form::parts).collect() } else { vec![forms] };
        self.in_function(|compiler| each.into_iter().map(|forms| compiler.arity(forms)).collect())
    }

    fn arity(&mut self, forms: &[Form]) -> Result<Arity, Fault> {
        let [Form { shape: Shape::Vector(parameters), span }, body @ ..] = forms else {
            return Err(Fault::new("a vector of parameters is needed here")
                .hint("name them in square brackets, as in (fn [a b] (+ a b))")
                .at(forms.first().map(|form| form.span).unwrap_or_default()));
        };
        let body = match body {
            [] if !self.dialect.allows_empty_body() => return Err(self.malformed("fn")),
            // Conditions such as {:pre […]} are not checked.
            [Form { shape: Shape::Map(_), .. }, body @ ..] if !body.is_empty() => body,
            body => body,
        };
        let (required, rest) = split_rest(parameters);
        let body = self.body_with_parameters(required, rest, body, *span)?;
        let is_nil_when_empty = self.dialect.empty_rest_is_nil();
        let rest = rest.map(|_| RestParameter { is_nil_when_empty });
        Ok(Arity { required: required.len(), rest, body })
    }

    /// Compiles `body` for a caller that puts a value for each parameter in the next slots.
    fn body_with_parameters(
        &mut self,
        required: &[Form],
        rest: Option<&Form>,
        body: &[Form],
        span: Span,
    ) -> Result<Expr, Fault> {
        let first_slot = self.slots.len();
        for pattern in required.iter().chain(rest) {
            self.add_slot(pattern)?;
        }
        let slots = first_slot..self.slots.len();
        let parts = self.destructure_parameters(required, rest, first_slot)?;

        let target = RecurTarget { parameters: slots.len(), is_used: false };
        let outer_target = self.recur_target.replace(target);
        let mut body = self.body(body, span)?;
        let target = std::mem::replace(&mut self.recur_target, outer_target);
        self.slots.truncate(first_slot);

        let span = body.span;
        if !parts.is_empty() {
            let kind =
                ExprKind::Let { first_slot: slots.end, bindings: parts, body: Box::new(body) };
            body = self.with_strictness(Expr::new(kind, span));
        }
        if target.is_some_and(|target| target.is_used) {
            let kind = ExprKind::Loop { slots, body: Box::new(body) };
            body = self.with_strictness(Expr::new(kind, span));
        }
        Ok(body)
    }

    /// Binds the names within the parameters that are patterns. The first parameter is in
    /// `first_slot`.
    fn destructure_parameters(
        &mut self,
        required: &[Form],
        rest: Option<&Form>,
        first_slot: usize,
    ) -> Result<SlotValues, Fault> {
        let mut parts = SlotValues::new();
        for (index, pattern) in required.iter().enumerate() {
            self.destructure(pattern, first_slot + index, &mut parts)?;
        }
        let rest_slot = first_slot + required.len();
        match rest {
            Some(pattern @ Form { shape: Shape::Map(_), span }) => {
                let items = Form::named(hidden_name(rest_slot), *span);
                self.bind(pattern, &as_rest(pattern, items), &mut parts)?;
            }
            Some(pattern) => self.destructure(pattern, rest_slot, &mut parts)?,
            None => {}
        }
        Ok(parts)
    }

    /// `loop`. The first values see one another as in `let`, and are then the parameters of the
    /// body.
    pub(super) fn loop_form(
        &mut self,
        bindings: &[Form],
        body: &[Form],
        span: Span,
    ) -> Result<ExprKind, Fault> {
        let first_slot = self.slots.len();
        let mut values = SlotValues::new();
        let mut slots = Vec::new();
        for (pattern, value) in bindings.iter().tuples() {
            slots.push(self.bind(pattern, value, &mut values)?);
        }
        // The parameters must lie side by side. If the parts of a pattern lie between the values,
        // those are copied. Otherwise they are used in place, since a copy would hold a sequence's
        // head.
        if slots.len() == values.len() {
            self.slots.truncate(first_slot);
        } else {
            values.extend(
                slots.into_iter().map(|slot| Rc::new(Expr::new(ExprKind::Slot(slot), span))),
            );
        }
        let patterns = bindings.iter().step_by(2).cloned().collect_vec();
        let body = self
            .in_function(|compiler| compiler.body_with_parameters(&patterns, None, body, span))?;
        self.slots.truncate(first_slot);
        Ok(ExprKind::Let { first_slot, bindings: values, body: Box::new(body) })
    }

    pub(super) fn recur(&mut self, forms: &[Form]) -> Result<ExprKind, Fault> {
        let Some(target) = &mut self.recur_target else {
            return Err(Fault::new("this `recur` is in no `loop` and no function"));
        };
        if target.parameters != forms.len() {
            let message = format!(
                "this `recur` is given {} values, and needs {}",
                forms.len(),
                target.parameters
            );
            return Err(
                Fault::new(message).hint("give one for each name of its `loop` or function")
            );
        }
        target.is_used = true;
        Ok(ExprKind::Recur(self.compile_each(forms)?))
    }
}

/// The parameters that the body of a `#(…)` mentions.
#[derive(Default)]
struct PercentParameters {
    /// The highest N of any `%N`.
    count: u8,
    has_rest: bool,
}

impl PercentParameters {
    fn note(&mut self, forms: &[Form]) -> Result<(), Fault> {
        guard::check_stack()?;
        for form in forms {
            match form.name().and_then(|name| name.strip_prefix('%')) {
                Some("") => self.count = self.count.max(1),
                Some("&") => self.has_rest = true,
                Some(digits) => self.count = self.count.max(digits.parse().unwrap_or(0)),
                // An inner `#(…)` has parameters of its own.
                None if matches!(form.shape, Shape::Function(_)) => {}
                None => self.note(form.parts())?,
            }
        }
        Ok(())
    }

    fn forms(&self, span: Span) -> Vec<Form> {
        let mut forms = (1..=self.count).map(|n| Form::named(format!("%{n}"), span)).collect_vec();
        if self.has_rest {
            forms.extend([Form::named("&", span), Form::named("%&", span)]);
        }
        forms
    }
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::{error, run};

    #[test]
    fn a_short_function_has_the_parameters_that_it_mentions() {
        assert_eq!(run("(#(+ % %3) 1 20 300)"), "301");
        assert_eq!(run("(#(cons %1 %&) 1 2 3)"), "[1 2 3]");
    }

    #[test]
    fn a_named_function_sees_itself_and_the_names_around_it() {
        assert_eq!(run("(let [end 3] ((fn up [n] (if (< n end) (up (inc n)) n)) 0))"), "3");
    }

    #[test]
    fn a_loop_takes_its_values_apart_in_each_round() {
        let script = "(loop [[a b] [0 1] n 0] (if (< n 10) (recur [b (+ a b)] (inc n)) a))";
        assert_eq!(run(script), "55");
    }

    #[test]
    fn a_recur_must_fit_its_target() {
        assert_eq!(error("(fn [a] (recur 1 2))"), "this `recur` is given 2 values, and needs 1");
        assert_eq!(error("(recur)"), "this `recur` is in no `loop` and no function");
    }
}
