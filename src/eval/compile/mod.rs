//! Forms to expressions.
//!
//! This file compiles literals and calls. [`names`] says what a name means, and [`special`]
//! compiles the forms that are no calls, such as `if` and `let`.

mod expand;
mod functions;
pub mod names;
mod patterns;
mod quote;
mod special;
mod threading;

pub(super) use patterns::NTH_OR_NIL;

use super::expr::{CallExpr, Expr, ExprKind};
use super::machine::{self, Environment};
use super::map::SHORT_MAP;
use super::scope::Scope;
use super::value::Value;
use super::vector::Vector;
use crate::base::{Fault, Span, excerpt, guard};
use crate::search::Side;
use crate::syntax::{Dialect, Form, Shape};
use crate::tree::{Turn, no_children};
use functions::RecurTarget;
use itertools::Itertools;
use std::collections::HashSet;
use std::rc::Rc;

/// Compiles one top-level form. The fields describe the place within it that has been reached.
pub struct Compiler<'a> {
    scope: &'a Scope,
    dialect: Dialect,
    /// Whether this is a function of the prelude, which sees none of the user's definitions.
    is_prelude: bool,
    /// The name in each slot.
    slots: Vec<Rc<str>>,
    /// Whether this is within a function or a loop.
    is_in_function: bool,
    /// The innermost `loop` or function.
    recur_target: Option<RecurTarget>,
    /// Who moves at a bare list here.
    side: Side,
    /// How deep the expression nests here.
    depth: usize,
    /// The names that have been compiled as built-ins so far.
    builtins_used: HashSet<Rc<str>>,
}

/// The value of `form` where nothing is defined. Only the files of `scope` are in reach.
pub fn evaluate_alone(form: &Form, scope: &Scope) -> Result<Value, Fault> {
    let scope = scope.emptied();
    let expr = Compiler::new(&scope).compile(form)?;
    machine::evaluate(&expr, &mut Environment::top(&scope))
}

impl<'a> Compiler<'a> {
    pub fn new(scope: &'a Scope) -> Compiler<'a> {
        Compiler {
            scope,
            dialect: scope.dialect(),
            is_prelude: false,
            slots: Vec::new(),
            is_in_function: false,
            recur_target: None,
            side: Side::Max,
            depth: 0,
            builtins_used: HashSet::new(),
        }
    }

    pub(super) fn of_prelude(scope: &'a Scope) -> Compiler<'a> {
        Compiler { dialect: Dialect::Clojure, is_prelude: true, ..Compiler::new(scope) }
    }

    pub(super) fn into_builtins_used(self) -> HashSet<Rc<str>> {
        self.builtins_used
    }

    pub fn compile(&mut self, form: &Form) -> Result<Expr, Fault> {
        self.compile_child(Side::Max, form)
    }

    fn compile_each(&mut self, forms: &[Form]) -> Result<Vec<Expr>, Fault> {
        forms.iter().map(|form| self.compile(form)).collect()
    }

    /// Compiles `form` for a place where `side` moves at a bare list.
    fn compile_child(&mut self, side: Side, form: &Form) -> Result<Expr, Fault> {
        guard::check_stack()?;
        self.deepen(1, form.span)?;
        let outer_side = std::mem::replace(&mut self.side, side);
        let expr = self.compile_shape(form);
        self.side = outer_side;
        self.depth -= 1;
        expr.map(|expr| self.with_strictness(expr)).map_err(|fault| fault.at(form.span))
    }

    fn compile_children(&mut self, side: Side, forms: &[Form]) -> Result<Vec<Rc<Expr>>, Fault> {
        forms.iter().map(|form| self.compile_child(side, form).map(Rc::new)).collect()
    }

    /// `expr`, marked as strict if this dialect is.
    fn with_strictness(&self, expr: Expr) -> Expr {
        Expr { is_strict: self.dialect.is_strict(), ..expr }
    }

    /// Goes down by `levels`. `->` and `cond` nest what is written flat, so the parser's limit on
    /// nesting is not enough.
    fn deepen(&mut self, levels: usize, span: Span) -> Result<(), Fault> {
        self.depth += levels;
        if self.depth > 3 * guard::max_depth() {
            return Err(guard::too_deep("this form nests deeper than", "")
                .hint("each step of a thread and each case of `cond` counts as a level")
                .at(span));
        }
        Ok(())
    }

    /// Runs `work` as within a function, where cheap calls are made at once.
    fn in_function<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.is_in_function, true);
        let result = work(self);
        self.is_in_function = outer;
        result
    }

    fn compile_shape(&mut self, form: &Form) -> Result<Expr, Fault> {
        let kind = match &form.shape {
            Shape::Number(number) => ExprKind::Constant(number.clone().into()),
            Shape::Text(text) => ExprKind::Constant(Value::text(text)),
            Shape::Keyword(name) => ExprKind::Constant(Value::keyword(name)),
            Shape::Tree(tree) => ExprKind::Constant(tree.loosened().into()),
            Shape::LiteralVector(tree) => ExprKind::Constant(Vector::unpack(tree)),
            Shape::Name(name) => self.name_as_value(name)?,
            Shape::Vector(items) => self.vector(items)?,
            Shape::Headless(side, spelling, items) => {
                let items = self.compile_children(!*side, items)?;
                ExprKind::BareList { side: *side, spelling: *spelling, items }
            }
            Shape::Tagged(tagged) => {
                let (tag, inner) = &**tagged;
                let inner = Rc::new(self.compile_child(self.side, inner)?);
                ExprKind::Tagged { tag: tag.clone(), side: self.side, inner }
            }
            Shape::Function(items) => ExprKind::Function(self.short_function(items, form.span)?),
            Shape::Map(items) => return self.map(items, form.span),
            Shape::Call(items) => return self.call(items, form.span),
        };
        Ok(Expr::new(kind, form.span))
    }

    fn vector(&mut self, items: &[Form]) -> Result<ExprKind, Fault> {
        let items = self.compile_children(!self.side, items)?;
        let constants = items.iter().map(|item| match &item.kind {
            ExprKind::Constant(value) if item.is_strict => Some(value.clone()),
            _ => None,
        });
        Ok(match constants.collect::<Option<Vec<Value>>>() {
            Some(values) => ExprKind::Constant(Value::vector(values)),
            None => ExprKind::Vector(items),
        })
    }

    /// A short map with keywords for keys has its keys made once. Any other is a call of
    /// `hash-map`.
    fn map(&mut self, items: &[Form], span: Span) -> Result<Expr, Fault> {
        let keywords = items.iter().step_by(2).map(|key| match &key.shape {
            Shape::Keyword(name) => Some(name.clone()),
            _ => None,
        });
        let keywords: Option<Vec<Rc<str>>> = keywords.collect();
        if let Some(name) = keywords.iter().flatten().duplicates().next() {
            return Err(Fault::new(format!("this map has the key :{} twice", excerpt(name)))
                .hint("remove one of them"));
        }
        let Some(keywords) = keywords.filter(|keywords| keywords.len() <= SHORT_MAP) else {
            return self.compile(&Form::calling("hash-map", items.iter().cloned(), span));
        };
        let keys = keywords.iter().map(|name| Value::keyword(name)).collect();
        let values = items.iter().skip(1).step_by(2);
        let values = values.map(|value| self.compile(value).map(Rc::new)).try_collect()?;
        Ok(Expr::new(ExprKind::Map { keys, values }, span))
    }

    fn call(&mut self, items: &[Form], span: Span) -> Result<Expr, Fault> {
        let Some((head, arguments)) = items.split_first() else {
            return Err(Fault::new("this list is empty").hint("an empty vector is []"));
        };
        let function = match &head.shape {
            Shape::Name(name) => match self
                .name_as_head(name)
                .map_err(|fault| fault.at(head.span))?
            {
                names::CallHead::Form(name) => return self.special(name, arguments, span),
                names::CallHead::Function(kind) => self.with_strictness(Expr::new(kind, head.span)),
            },
            _ => self.compile(head)?,
        };
        let side_below = match function.node_turn().filter(|_| self.dialect.has_tree_notation()) {
            Some(_) if arguments.is_empty() => return Err(no_children()),
            Some(Turn::Side(mover)) => !mover,
            Some(Turn::Chance) => self.side,
            Some(Turn::Player(_)) | None => Side::Max,
        };
        let arguments = arguments.iter().map(|form| self.compile_child(side_below, form));
        let arguments = arguments.try_collect()?;
        let call = CallExpr::new(function, arguments, span, self.dialect, self.is_in_function);
        Ok(Expr::new(ExprKind::Call(Box::new(call)), span))
    }
}

impl Expr {
    /// The turn of the node that this makes when it is called, if it is `max` or another such head.
    fn node_turn(&self) -> Option<Turn> {
        match &self.kind {
            ExprKind::Constant(Value::Builtin(builtin)) => builtin.node_turn(),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::{error, run};

    #[test]
    fn a_bare_list_takes_its_turn_from_the_node_above() {
        assert_eq!(run("(min (3 x) 1)"), "(min (max 3 x) 1)");
    }

    #[test]
    fn a_map_cannot_have_a_keyword_twice() {
        assert_eq!(run("{:a 1 :b (inc 1)}"), "{:a 1, :b 2}");
        assert_eq!(error("{:a 1 :a 2}"), "this map has the key :a twice");
    }
}
