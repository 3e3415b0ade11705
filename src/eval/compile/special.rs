//! The forms that are no calls: they bind names, or choose what to evaluate.

use super::Compiler;
use super::expand::expand;
use super::names::{FOR_ALL, FOR_EACH};
use super::quote::quoted;
use super::threading::{ArgumentPosition, threaded};
use crate::base::{Fault, Span};
use crate::eval::expr::{Expr, ExprKind};
use crate::eval::value::Value;
use crate::syntax::{Form, Shape};
use itertools::Itertools;
use std::rc::Rc;

impl Compiler<'_> {
    /// Compiles `(name forms…)`, where `name` is that of a form.
    pub(super) fn special(
        &mut self,
        name: &str,
        forms: &[Form],
        span: Span,
    ) -> Result<Expr, Fault> {
        let kind = match (name, forms) {
            ("if", [test, then]) => {
                ExprKind::If(Box::new([self.compile(test)?, self.compile(then)?, Expr::nil(span)]))
            }
            ("if", [test, then, otherwise]) => {
                let parts = [self.compile(test)?, self.compile(then)?, self.compile(otherwise)?];
                ExprKind::If(Box::new(parts))
            }
            ("cond", cases) if cases.len().is_multiple_of(2) => return self.cond(cases, span),
            ("and", []) => ExprKind::Constant(true.into()),
            ("or", []) | ("comment", _) => ExprKind::Constant(Value::Nil),
            ("and", _) => {
                ExprKind::ShortCircuit { stops_at: false, parts: self.compile_each(forms)? }
            }
            ("or", _) => {
                ExprKind::ShortCircuit { stops_at: true, parts: self.compile_each(forms)? }
            }
            ("assert", [test, message @ ..]) if message.len() < 2 => ExprKind::Assert {
                test: Box::new(self.compile(test)?),
                message: self.compile_each(message)?.pop().map(Box::new),
            },
            ("do", _) => return self.body(forms, span),
            ("quote", [form]) => ExprKind::Constant(quoted(form)?),
            ("lazy-seq", _) => ExprKind::LazySeq(Rc::new(self.body(forms, span)?)),
            ("let", [first, body @ ..]) if let Some(bindings) = bindings(first) => {
                self.let_form(bindings, body, span)?
            }
            ("loop", [first, body @ ..]) if let Some(bindings) = bindings(first) => {
                self.loop_form(bindings, body, span)?
            }
            ("recur", _) => self.recur(forms)?,
            (FOR_EACH | FOR_ALL, [source, step @ ..]) => ExprKind::For {
                source: Rc::new(self.compile(source)?),
                step: self.lambda("for", step)?,
                flattens: name == FOR_ALL,
            },
            ("fn", [Form { shape: Shape::Name(name), .. }, arities @ ..])
                if !arities.is_empty() =>
            {
                ExprKind::Function(self.recursive_lambda(name, arities)?)
            }
            ("fn", [_, ..]) => ExprKind::Function(self.lambda("fn", forms)?),
            ("->", [first, steps @ ..]) => {
                return self.compile(&threaded(first, steps, ArgumentPosition::First)?);
            }
            ("->>", [first, steps @ ..]) => {
                return self.compile(&threaded(first, steps, ArgumentPosition::Last)?);
            }
            ("def" | "defn" | "defn-" | "defonce" | "declare" | "ns", _) => {
                return Err(Fault::new(format!("`{name}` works at the top level only"))
                    .hint("name a value inside a form with (let [NAME VALUE] …)"));
            }
            _ => {
                let expanded = expand(name, forms, span)?.ok_or_else(|| self.malformed(name))?;
                return self.compile(&expanded);
            }
        };
        Ok(Expr::new(kind, span))
    }

    /// The error for a use of the form `name` that has the wrong shape.
    pub fn malformed(&self, name: &str) -> Fault {
        match self.scope.library().builtin(name, self.dialect) {
            Some(form) => form.malformed(),
            None => Fault::new("this has the wrong shape"),
        }
    }

    /// Forms that are computed in turn, for the value of the last.
    pub(super) fn body(&mut self, forms: &[Form], span: Span) -> Result<Expr, Fault> {
        if let [only] = forms {
            return self.compile(only);
        }
        let parts = self.compile_each(forms)?;
        Ok(self.with_strictness(Expr::new(ExprKind::Do(parts), span)))
    }

    /// `cond`, as one `if` within another.
    fn cond(&mut self, forms: &[Form], span: Span) -> Result<Expr, Fault> {
        let levels = forms.len() / 2;
        self.deepen(levels, span)?;
        let parts = self.compile_each(forms)?;
        self.depth -= levels;
        let mut expr = Expr::nil(span);
        for (then, test) in parts.into_iter().rev().tuples() {
            expr = Expr::new(ExprKind::If(Box::new([test, then, expr])), span);
        }
        Ok(expr)
    }
}

/// The patterns and values in `form`, if it is a vector of those.
fn bindings(form: &Form) -> Option<&[Form]> {
    match &form.shape {
        Shape::Vector(items) if items.len().is_multiple_of(2) => Some(items),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::{error, run};

    #[test]
    fn a_form_computes_only_the_parts_that_it_chooses() {
        assert_eq!(run("[(if true 1 (error)) (if false 1)]"), "[1 nil]");
        assert_eq!(run("[(and 1 nil (error)) (or nil 2 (error)) (and) (or)]"), "[nil 2 true nil]");
        assert_eq!(run("[(cond false (error) true 2 true 3) (cond false 1)]"), "[2 nil]");
    }

    #[test]
    fn a_form_of_the_wrong_shape_is_named() {
        assert_eq!(error("(if 1)"), "this `if` has the wrong shape");
        assert_eq!(error("(let [a] a)"), "this `let` has the wrong shape");
        assert_eq!(error("(do (def a 1))"), "`def` works at the top level only");
    }
}
