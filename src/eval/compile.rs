//! Forms to expressions: names become slots, and threads become calls.

use super::builtin::Run;
use super::expr::{Expr, Kind};
use super::machine::{self, Frame};
use super::scope::{Global, Scope};
use super::value::Value;
use super::vector::Vector;
use crate::search::Side;
use crate::syntax::{Form, Shape, head_turn};
use crate::tree::{Fault, Span, Turn, excerpt, guard, no_children};
use itertools::Itertools;
use std::rc::Rc;

pub struct Compiler<'a> {
    pub(super) scope: &'a Scope,
    /// The name in each slot.
    pub(super) slots: Vec<Rc<str>>,
    /// How many function bodies lie around the form.
    pub(super) functions: usize,
    /// Who moves at a bare list here.
    side: Side,
    depth: usize,
}

impl<'a> Compiler<'a> {
    pub fn new(scope: &'a Scope) -> Compiler<'a> {
        Compiler { scope, slots: Vec::new(), functions: 0, side: Side::Max, depth: 0 }
    }

    pub fn compile(&mut self, form: &Form) -> Result<Expr, Fault> {
        self.compile_for(Side::Max, form)
    }

    fn compile_for(&mut self, side: Side, form: &Form) -> Result<Expr, Fault> {
        guard::check_stack()?;
        self.deepen(1, form.span)?;
        let outer = std::mem::replace(&mut self.side, side);
        let expr = self.shape(form);
        (self.side, self.depth) = (outer, self.depth - 1);
        expr.map_err(|fault| fault.at(form.span))
    }

    /// Threads and `cond` nest what is written flat, so the parser's limit does not cover them.
    pub(super) fn deepen(&mut self, levels: usize, span: Span) -> Result<(), Fault> {
        self.depth += levels;
        if self.depth > 3 * guard::max_depth() {
            return Err(guard::too_deep("this form nests deeper than", "")
                .hint("each step of a thread and each case of `cond` counts as a level")
                .at(span));
        }
        Ok(())
    }

    pub(super) fn surface(&mut self, levels: usize) {
        self.depth -= levels;
    }

    fn shape(&mut self, form: &Form) -> Result<Expr, Fault> {
        let kind = match &form.shape {
            Shape::Number(number) => Kind::Constant(number.clone().into()),
            Shape::Text(text) => Kind::Constant(Value::text(text)),
            Shape::Keyword(name) => Kind::Constant(Value::keyword(name)),
            Shape::Tree(tree) => Kind::Constant(tree.loosened().into()),
            Shape::LiteralVector(tree) => Kind::Constant(Vector::unpack(tree)),
            Shape::Name(name) => self.name(name)?,
            Shape::Vector(items) => Kind::Vector(self.items(!self.side, items)?),
            Shape::Headless(side, spelling, items) => {
                Kind::List(*side, *spelling, self.items(!*side, items)?)
            }
            Shape::Tagged(tagged) => {
                let inner = self.compile_for(self.side, &tagged.1)?;
                Kind::Tagged(tagged.0.clone(), self.side, Rc::new(inner))
            }
            Shape::Function(items) => return self.short_function(items, form.span),
            Shape::Call(items) => return self.call(items, form.span),
        };
        Ok(Expr::new(kind, form.span))
    }

    fn items(&mut self, side: Side, items: &[Form]) -> Result<Vec<Rc<Expr>>, Fault> {
        items.iter().map(|item| self.compile_for(side, item).map(Rc::new)).collect()
    }

    pub(super) fn slot(&self, name: &str) -> Option<usize> {
        self.slots.iter().rposition(|slot| **slot == *name)
    }

    fn name(&self, name: &Rc<str>) -> Result<Kind, Fault> {
        Ok(match (&**name, self.slot(if &**name == "%" { "%1" } else { name })) {
            (_, Some(slot)) => Kind::Slot(slot),
            ("true", _) => Kind::Constant(true.into()),
            ("false", _) => Kind::Constant(false.into()),
            ("nil", _) => Kind::Constant(Value::Nil),
            _ if self.is_special(name) => {
                return Err(Fault::new(format!("`{name}` is a form, and has no value of its own"))
                    .hint(format!("put it first in a list; :help {name} shows how")));
            }
            _ => Kind::Global(Global::new(name.clone())),
        })
    }

    pub(super) fn is_special(&self, name: &str) -> bool {
        let is_form = self.scope.builtin(name).is_some_and(|found| matches!(found.run, Run::Form));
        is_form && self.slot(name).is_none()
    }

    pub(super) fn call(&mut self, items: &[Form], span: Span) -> Result<Expr, Fault> {
        let Some((head, arguments)) = items.split_first() else {
            return Err(Fault::new("this list is empty").hint("an empty vector is []"));
        };
        let global = head.name().filter(|name| self.slot(name).is_none());
        if let Some(name) = global.filter(|name| self.is_special(name)) {
            return self.special(name, arguments, span);
        }
        if let Some(name) = global.filter(|name| self.functions == 0 && !self.scope.knows(name)) {
            return Err(unknown_function(name, self.scope).at(head.span));
        }
        let side = match global.and_then(head_turn) {
            Some(_) if arguments.is_empty() => return Err(no_children()),
            Some(Turn::Side(mover)) => !mover,
            Some(Turn::Chance) => self.side,
            _ => Side::Max,
        };
        let arguments = arguments.iter().map(|form| self.compile_for(side, form)).try_collect()?;
        Ok(Expr::call(self.compile(head)?, arguments, span, self.functions > 0))
    }
}

pub fn unknown_function(name: &str, scope: &Scope) -> Fault {
    const CLOJURE: &str = "case comp do doseq drop-while every? for get identity into last letfn loop \
        mapcat mapv neg? nil? not= partial pos? print println recur remove reverse second some sort \
        sort-by str when";
    if CLOJURE.split(' ').any(|absent| absent == name) {
        return Fault::new(format!("there is no function `{name}`")).hint(
            "the language has only a part of Clojure: :help lists it, and `defn` adds to it",
        );
    }
    let hint = match name.starts_with(char::is_uppercase) {
        true => {
            format!("to name a node, write {}: (max …), or {0}: [3 12] for a list", excerpt(name))
        }
        false => {
            "define it with `defn`; :help lists the built-ins. A list of leaves goes in [ ]".into()
        }
    };
    Fault::new(format!("there is no function `{}`", excerpt(name)))
        .hint(hint)
        .suggest(name, scope.names())
}

/// The value of `form` where nothing is defined. Only the files of `scope` are in reach.
pub fn evaluate_alone(form: &Form, scope: &Scope) -> Result<Value, Fault> {
    let scope = scope.emptied();
    machine::evaluate(&Compiler::new(&scope).compile(form)?, &mut Frame::top(&scope))
}
