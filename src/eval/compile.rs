//! Forms to expressions: names become slots, and threads become calls.

use super::builtin::Run;
use super::expr::{Expr, Kind};
use super::library::lacking;
use super::machine::{self, Frame};
use super::map::SHORT;
use super::scope::{Global, Lookup, Scope};
use super::value::Value;
use super::vector::Vector;
use crate::base::{Fault, Num, Span, excerpt, guard};
use crate::search::Side;
use crate::syntax::{Dialect, Form, Shape, head_turn};
use crate::tree::{Turn, no_children};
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
    pub(super) dialect: Dialect,
    /// No definition of the user's changes the prelude.
    is_prelude: bool,
    /// The innermost `loop` or function: how many values its `recur` takes, and whether it has one.
    pub(super) target: Option<(usize, bool)>,
}

impl<'a> Compiler<'a> {
    pub fn new(scope: &'a Scope) -> Compiler<'a> {
        let (slots, functions, depth, is_prelude, target) = Default::default();
        let (side, dialect) = (Side::Max, scope.dialect());
        Compiler { scope, slots, functions, side, depth, dialect, is_prelude, target }
    }

    pub(super) fn of_prelude(scope: &'a Scope) -> Compiler<'a> {
        Compiler { dialect: Dialect::Clojure, is_prelude: true, ..Compiler::new(scope) }
    }

    /// `expr`, to be computed when this dialect would.
    pub(super) fn timed(&self, expr: Expr) -> Expr {
        Expr { is_strict: self.dialect == Dialect::Clojure, ..expr }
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
        expr.map(|expr| self.timed(expr)).map_err(|fault| fault.at(form.span))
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
            Shape::Name(name) => self.name(name, Lookup::Value)?,
            Shape::Map(items) => return self.map(items, form.span),
            Shape::Vector(items) => {
                let items = self.items(!self.side, items)?;
                let constant = |item: &Rc<Expr>| match &item.kind {
                    Kind::Constant(value) if item.is_strict => Some(value.clone()),
                    _ => None,
                };
                let values: Option<Vec<Value>> = items.iter().map(constant).collect();
                values.map_or(Kind::Vector(items), |values| Kind::Constant(Value::vector(values)))
            }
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

    fn map(&mut self, items: &[Form], span: Span) -> Result<Expr, Fault> {
        let keyword = |key: &Form| {
            if let Shape::Keyword(name) = &key.shape { Some(name.clone()) } else { None }
        };
        let names: Option<Vec<Rc<str>>> = items.iter().step_by(2).map(keyword).collect();
        if let Some(name) = names.iter().flatten().duplicates().next() {
            return Err(Fault::new(format!("this map has the key :{} twice", excerpt(name)))
                .hint("remove one of them"));
        }
        let Some(names) = names.filter(|names| names.len() <= SHORT) else {
            return self.compile(&Form::calling("hash-map", items.iter().cloned(), span));
        };
        let values = items.iter().skip(1).step_by(2).map(|value| self.compile(value).map(Rc::new));
        let keys = names.iter().map(|name| Value::keyword(name)).collect();
        Ok(Expr::new(Kind::Map(keys, values.try_collect()?), span))
    }

    pub(super) fn name(&self, name: &Rc<str>, lookup: Lookup) -> Result<Kind, Fault> {
        let lookup = match self.dialect {
            _ if self.is_prelude || name.starts_with(':') => Lookup::Library(self.dialect),
            Dialect::Clojure => Lookup::Var,
            Dialect::Lazymax => lookup,
        };
        Ok(match (&**name, self.slot(if &**name == "%" { "%1" } else { name })) {
            (_, Some(slot)) => Kind::Slot(slot),
            ("true", _) => Kind::Constant(true.into()),
            ("false", _) => Kind::Constant(false.into()),
            ("nil", _) => Kind::Constant(Value::Nil),
            _ if self.is_special(name) && (lookup != Lookup::Value || self.scope.knows(name)) => {
                return Err(Fault::new(format!("`{name}` is a form, and has no value of its own"))
                    .hint(format!("put it first in a list; :help {name} shows how")));
            }
            _ if let Some(number) = constant(name).filter(|_| !self.scope.is_taken(name)) => {
                Kind::Constant(number.into())
            }
            _ => Kind::Global(Global::new(name.clone(), lookup)),
        })
    }

    pub(super) fn is_special(&self, name: &str) -> bool {
        let is_form = self.scope.builtin(name).is_some_and(|found| matches!(found.run, Run::Form));
        is_form && self.slot(name).is_none() && (self.is_prelude || !self.scope.is_taken(name))
    }

    pub(super) fn call(&mut self, items: &[Form], span: Span) -> Result<Expr, Fault> {
        let Some((head, arguments)) = items.split_first() else {
            return Err(Fault::new("this list is empty").hint("an empty vector is []"));
        };
        let global = head.name().filter(|name| self.slot(name).is_none());
        if let Some(name) = global.filter(|name| self.is_special(name)) {
            return self.special(name.trim_start_matches(':'), arguments, span);
        }
        let is_known = |name: &str| self.scope.is_taken(name) || self.scope.library().knows(name);
        if let Some(name) = global.filter(|name| self.functions == 0 && !is_known(name)) {
            return Err(unknown_function(name, self.scope).at(head.span));
        }
        let side = match global.and_then(head_turn).filter(|_| self.dialect == Dialect::Lazymax) {
            Some(_) if arguments.is_empty() => return Err(no_children()),
            Some(Turn::Side(mover)) => !mover,
            Some(Turn::Chance) => self.side,
            _ => Side::Max,
        };
        let arguments = arguments.iter().map(|form| self.compile_for(side, form)).try_collect()?;
        let head = match &head.shape {
            Shape::Name(name) => {
                self.timed(Expr::new(self.name(name, Lookup::Function)?, head.span))
            }
            _ => self.compile(head)?,
        };
        let builtin = global.and_then(|name| self.scope.library().find(name, self.dialect));
        Ok(Expr::call(head, builtin, arguments, span, self.functions > 0))
    }
}

/// The constants of Java that searches use.
fn constant(name: &str) -> Option<Num> {
    let digits = match name.split_once('/')? {
        ("Double" | "Float", "POSITIVE_INFINITY") => "inf",
        ("Double" | "Float", "NEGATIVE_INFINITY") => "-inf",
        ("Double", "MAX_VALUE") => "1.7976931348623157e308",
        ("Double", "MIN_VALUE") => "4.9e-324",
        ("Float", "MAX_VALUE") => "3.4028235e38",
        ("Float", "MIN_VALUE") => "1.4e-45",
        ("Long", "MAX_VALUE") => "9223372036854775807",
        ("Long", "MIN_VALUE") => "-9223372036854775808",
        ("Integer", "MAX_VALUE") => "2147483647",
        ("Integer", "MIN_VALUE") => "-2147483648",
        ("Math", "PI") => "3.141592653589793",
        ("Math", "E") => "2.718281828459045",
        _ => return None,
    };
    crate::syntax::number(digits)?.ok()
}

pub fn unknown_function(name: &str, scope: &Scope) -> Fault {
    if let Some(fault) = lacking(name) {
        return fault;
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
