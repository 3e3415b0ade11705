//! Top-level forms: definitions, and values that stand alone.

use super::builtin::Run;
use super::compile::Compiler;
use super::expr::{Expr, Kind};
use super::machine::{self, Frame};
use super::nodes::to_tree;
use super::scope::{Definition, Scope};
use super::thunk::Lazy;
use super::value::Value;
use crate::base::{Cause, Fault};
use crate::search::Side;
use crate::syntax::{Dialect, Form, Shape, head_turn};
use std::rc::Rc;

impl Scope {
    /// Runs `work`, which may force a chain of definitions longer than values can nest. Where it
    /// gets stuck, that definition is computed first, and `work` is run again.
    pub fn patiently<R>(&self, work: impl Fn() -> Result<R, Fault>) -> Result<R, Fault> {
        self.as_latest(|| {
            let mut waiting: Vec<Lazy> = Vec::new();
            loop {
                let fault = match waiting
                    .last()
                    .map_or_else(|| work().map(Some), |next| next.force().map(|_| None))
                {
                    Ok(Some(result)) => return Ok(result),
                    Ok(None) if waiting.pop().is_some_and(|done| done.computed().is_some()) => {
                        continue;
                    }
                    Ok(None) => return work(),
                    Err(fault) => fault,
                };
                let is_new = |stuck: &Lazy| !waiting.iter().any(|other| other.is_same(stuck));
                match self.stuck().take().filter(is_new) {
                    Some(stuck) if fault.is(Cause::Runaway) => waiting.push(stuck),
                    _ => return Err(fault),
                }
            }
        })
    }

    /// The value of `form`. Lists that are written wholly of leaves and lists are a tree.
    pub fn evaluate(&self, form: &Form) -> Result<Value, Fault> {
        let is_vector = !matches!(form.shape, Shape::Tree(_) | Shape::Headless(..))
            && self.dialect() == Dialect::Lazymax;
        let is_tree = is_vector && self.list_height(form).is_some_and(|height| height > 1);
        if let (Shape::LiteralVector(tree), true) = (&form.shape, is_tree) {
            return Ok(tree.clone().into());
        }
        let expr = Compiler::new(self).compile(form)?;
        let value = machine::evaluate(&expr, &mut Frame::top(self))?;
        if is_tree { to_tree(value, Side::Max, form.span).map(Value::Tree) } else { Ok(value) }
    }

    /// How deep `form` nests, if it is written wholly of numbers, unknowns, labels and lists.
    fn list_height(&self, form: &Form) -> Option<u32> {
        match &form.shape {
            Shape::Number(_) => Some(0),
            Shape::Name(name) if ["true", "false", "nil"].contains(&&**name) => None,
            Shape::Name(name) => (!self.knows(name)).then_some(0),
            Shape::Tree(tree) if tree.items().is_some() => Some(tree.summary().height),
            Shape::Tree(tree) => (tree.summary().height == 0).then_some(0),
            Shape::LiteralVector(tree) => Some(tree.summary().height),
            Shape::Tagged(tagged) => self.list_height(&tagged.1),
            // `[max 3 5]` is as much a tree as a nested list is.
            Shape::Vector(items)
                if let [head, children @ ..] = items.as_slice()
                    && head.name().and_then(head_turn).is_some() =>
            {
                self.height_above(children).map(|height| height + 1)
            }
            Shape::Vector(items) | Shape::Headless(_, _, items) => self.height_above(items),
            _ => None,
        }
    }

    fn height_above(&self, items: &[Form]) -> Option<u32> {
        let mut heights = items.iter().map(|item| self.list_height(item));
        heights.try_fold(None, |most, height| Some(most.max(Some(height? + 1))))?
    }

    /// This scope after `form`, if that is a definition or a declaration.
    pub fn after(&self, form: &Form) -> Option<Result<Scope, Fault>> {
        let (Shape::Call(_), [head, forms @ ..]) = (&form.shape, form.parts()) else { return None };
        let is_defined =
            || forms.first().and_then(Form::name).is_some_and(|name| self.defines(name));
        Some(match head.name().filter(|word| !self.is_taken(word))? {
            "ns" => Ok(self.with_dialect(Dialect::Clojure)),
            "comment" => Ok(self.clone()),
            "require" | "use" if self.dialect() == Dialect::Clojure => Ok(self.clone()),
            "defonce" if is_defined() => Ok(self.clone()),
            "declare" => Ok(forms
                .iter()
                .filter_map(Form::name)
                .fold(self.clone(), |scope, name| scope.promising(name))),
            "def" | "defonce" => self.as_latest(|| self.define("def", forms)),
            "defn" | "defn-" => self.as_latest(|| self.define("defn", forms)),
            _ => return None,
        })
    }

    fn define(&self, word: &str, forms: &[Form]) -> Result<Scope, Fault> {
        let mut compiler = Compiler::new(self);
        let [Form { shape: Shape::Name(name), span }, rest @ ..] = forms else {
            return Err(compiler.malformed(word));
        };
        let is_fixed = self.library().own(name).is_some_and(|builtin| match builtin.run {
            Run::Node(_) => self.dialect() == Dialect::Lazymax,
            ref run => matches!(run, Run::Form),
        });
        if is_fixed || ["true", "false", "nil"].contains(&&**name) {
            let fault =
                Fault::new(format!("`{name}` is part of the notation, and cannot be defined"));
            return Err(fault.hint("choose another name").at(*span));
        }
        let rest = match rest {
            [Form { shape: Shape::Text(_), .. }, rest @ ..] if !rest.is_empty() => rest,
            undocumented => undocumented,
        };
        // A name that is also a form's means this definition within it too.
        let own = self.builtin(name).is_some().then(|| self.promising(name));
        compiler.scope = own.as_ref().unwrap_or(self);
        let definition = match (word, rest) {
            ("defn", [Form { shape: Shape::Map(_), .. }, rest @ ..] | rest) if !rest.is_empty() => {
                Definition::Function(compiler.lambda(name.clone(), false, rest)?)
            }
            ("def", [form]) => self.definition(name, compiler.compile(form)?)?,
            _ => return Err(compiler.malformed(word)),
        };
        Ok(self.with(name, definition))
    }

    fn definition(&self, name: &Rc<str>, expr: Expr) -> Result<Definition, Fault> {
        if let Kind::Function(lambda) = &expr.kind {
            return Ok(Definition::Function(lambda.clone()));
        }
        if expr.is_strict {
            return Ok(Definition::Value(machine::evaluate(&expr, &mut Frame::top(self))?.into()));
        }
        Ok(Definition::Value(Lazy::recursive(|itself| {
            // A name that has no older meaning may stand for the value that is being defined.
            let scope = match self.knows(name) {
                true => self.clone(),
                false => self.with(name, Definition::Value(itself)),
            };
            (Rc::new(expr), Frame::top(&scope))
        })))
    }
}
