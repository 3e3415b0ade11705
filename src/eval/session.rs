//! Top-level forms: definitions, and what a value means when it stands alone.

use super::builtins::{self, Run};
use super::compile::Compiler;
use super::expr::Kind;
use super::machine::{self, Frame};
use super::nodes::to_tree;
use super::print::{Capacity, print};
use super::scope::{Definition, Scope, Texts};
use super::settings::Defaults;
use super::special::malformed;
use super::thunk::Lazy;
use super::value::Value;
use crate::answer::Answer;
use crate::import::Meaning;
use crate::report::{self, Budget};
use crate::search::Side;
use crate::syntax::{Form, Shape, head_turn};
use crate::tree::{Branching, Cause, Fault, GameTree, Span, excerpt};
use std::rc::Rc;

/// The nodes that a generated tree gets when no search is asked for by name.
const BARE_NODES: u64 = 1_000_000;

/// The definitions and defaults so far. A copy is a snapshot to go back to.
#[derive(Clone)]
pub struct Session {
    scope: Scope,
    /// The bytes of the longest form so far, which no written tree has more nodes than.
    longest: u32,
}

impl Session {
    pub fn new(texts: Rc<dyn Texts>) -> Session {
        Session { scope: Scope::empty(texts), longest: 0 }
    }

    /// The names that are defined.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.scope.names()
    }

    /// Runs one form. If it fails, the session stays as it was.
    pub fn run(&mut self, form: &Form, capacity: Capacity) -> Result<Vec<Rc<Answer>>, Fault> {
        self.scope.publish();
        self.longest = self.longest.max(form.span.end - form.span.start);
        let answers = match &form.shape {
            Shape::Call(items) if let Some(word @ ("def" | "defn")) = items[0].name() => {
                self.define(word, &items[1..]).map(|()| Vec::new())
            }
            Shape::LiteralVector(row) if row.summary().height == 1 => self.row(form, row, capacity),
            _ => self.evaluate(form).and_then(|value| self.answer(value, capacity)),
        };
        answers.map_err(|fault| self.explain(fault.at(form.span)))
    }

    /// A flat vector is a value, though it may have been meant for a row of leaves.
    fn row(
        &self,
        form: &Form,
        row: &GameTree,
        capacity: Capacity,
    ) -> Result<Vec<Rc<Answer>>, Fault> {
        let (mut printed, _) = print(self.evaluate(form)?, capacity)?;
        let leaves = row.items().map_or(0, |leaves| leaves.len());
        let row = if printed.text.len() > 40 { "[…]" } else { &printed.text };
        printed.hint = Some(match Branching::example(leaves) {
            Branching::ByLevel(levels) if levels.len() == 1 => {
                format!("(tree {row}) searches this")
            }
            branching => format!("(tree {row} :branching {branching}) searches this"),
        });
        Ok(vec![Rc::new(Answer::Value(printed))])
    }

    pub fn meaning(&self, name: &str) -> Meaning {
        match self.scope.defined(name) {
            Some(_) => Meaning::Defined,
            None => meaning(name),
        }
    }

    /// Whether `form` stands for a function.
    pub fn is_function(&self, form: &Form) -> bool {
        self.scope.publish();
        matches!(self.evaluate(form), Ok(Value::Function(_) | Value::Builtin(_)))
    }

    fn evaluate(&self, form: &Form) -> Result<Value, Fault> {
        let is_vector = !matches!(form.shape, Shape::Tree(_) | Shape::Headless(..));
        let is_tree = is_vector && self.list_height(form).is_some_and(|height| height > 1);
        if let (Shape::LiteralVector(tree), true) = (&form.shape, is_tree) {
            return Ok(tree.clone().into());
        }
        let expr = Compiler::new(&self.scope).compile(form)?;
        let value = machine::evaluate(&expr, &mut Frame::top(&self.scope))?;
        if is_tree { to_tree(value, Side::Max, form.span).map(Value::Tree) } else { Ok(value) }
    }

    /// How deep `form` nests, if it is written wholly of numbers, unknowns, labels and lists.
    fn list_height(&self, form: &Form) -> Option<u32> {
        match &form.shape {
            Shape::Number(_) => Some(0),
            Shape::Name(name) if ["true", "false", "nil"].contains(&&**name) => None,
            Shape::Name(name) => (!self.scope.knows(name)).then_some(0),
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

    fn define(&mut self, word: &str, forms: &[Form]) -> Result<(), Fault> {
        let [Form { shape: Shape::Name(name), span }, rest @ ..] = forms else {
            return Err(malformed(word));
        };
        let is_fixed =
            builtins::find(name).is_some_and(|b| matches!(b.run, Run::Form | Run::Node(_)));
        if is_fixed || ["true", "false", "nil"].contains(&&**name) {
            let fault =
                Fault::new(format!("`{name}` is part of the notation, and cannot be defined"));
            return Err(fault.hint("choose another name").at(*span));
        }
        let rest = match rest {
            [Form { shape: Shape::Text(_), .. }, rest @ ..] if !rest.is_empty() => rest,
            undocumented => undocumented,
        };
        let mut compiler = Compiler::new(&self.scope);
        let definition = match (word, rest) {
            ("defn", [parameters, body]) => {
                Definition::Function(compiler.lambda(name.clone(), false, parameters, body)?)
            }
            ("def", [form]) => self.definition(name, compiler.compile(form)?),
            _ => return Err(malformed(word)),
        };
        self.scope = self.scope.with(name, definition);
        Ok(())
    }

    fn definition(&self, name: &Rc<str>, expr: super::expr::Expr) -> Definition {
        if let Kind::Function(lambda) = &expr.kind {
            return Definition::Function(lambda.clone());
        }
        Definition::Value(Lazy::recursive(|itself| {
            // A name that has no older meaning may stand for the value that is being defined.
            let scope = match self.scope.knows(name) {
                true => self.scope.clone(),
                false => self.scope.with(name, Definition::Value(itself)),
            };
            (Rc::new(expr), Frame::top(&scope))
        }))
    }

    fn answer(&mut self, value: Value, capacity: Capacity) -> Result<Vec<Rc<Answer>>, Fault> {
        let answers = match value {
            Value::Answer(answer) => vec![answer],
            Value::Tree(tree) if is_to_search(&tree)? => {
                vec![Rc::new(self.search(&to_tree(tree.into(), Side::Max, Span::NOWHERE)?)?)]
            }
            value => match print(value, capacity)? {
                (printed, figures) if figures.is_empty() => vec![Rc::new(Answer::Value(printed))],
                (_, figures) => figures,
            },
        };
        if let Some(tree) = answers.last().and_then(|answer| answer.tree()) {
            self.scope = self.scope.with(&"it".into(), Definition::Value(tree.clone().into()));
        }
        Ok(answers)
    }

    fn search(&self, tree: &GameTree) -> Result<Answer, Fault> {
        let options = self.scope.defaults().options(Some(tree))?;
        let algorithm = self.scope.defaults().algorithm(tree, &options)?;
        let written = tree.summary().height > 0 && self.longest > 100_000;
        let loaded = tree.provenance().map_or(0, |from| from.bytes);
        let budget = BARE_NODES + u64::from(if written { self.longest } else { 0 }.max(loaded));
        match report::run(
            tree,
            algorithm,
            &options,
            Budget { nodes: Some(budget), ..Budget::default() },
        ) {
            Err(fault) if fault.is(Cause::Spent) => {
                Ok(Answer::Unfinished { tree: tree.clone(), algorithm, nodes: budget })
            }
            report => report.map(Answer::Search),
        }
    }

    /// Suggests a name that has a value, where one that has none looks like a slip for it.
    fn explain(&self, fault: Fault) -> Fault {
        let Some(name) = fault.details().unknown.clone() else { return fault };
        let mut known: Vec<&str> = builtins::names().collect();
        known.extend(self.names());
        match name.as_str() {
            "it" => fault.hint("`it` is the last tree, and there has been none yet"),
            "help" | "quit" | "exit" => fault.hint("commands start with a colon: :help, :quit"),
            _ if name.chars().count() > 2 => fault.suggest(&name, known),
            _ => fault,
        }
    }

    /// The options that `set` takes.
    #[cfg(test)]
    pub fn settings() -> impl Iterator<Item = &'static str> {
        Defaults::names()
    }

    /// Makes `form` the default of an option, or else takes the default away.
    pub fn set(&mut self, option: &str, form: Option<&Form>) -> Result<(), Fault> {
        let name = Defaults::names().find(|name| *name == option).ok_or_else(|| {
            let names: Vec<&str> = Defaults::names().collect();
            Fault::new(format!("there is no option `{}`", excerpt(option)))
                .hint(format!("the options are {} and lines", names.join(", ")))
                .suggest(option, names)
        })?;
        let value = |form: &Form| match form.name() {
            Some(word) if ["cut", "fail", "from", "view", "moves"].contains(&name) => {
                Ok(Value::keyword(word))
            }
            _ => self.evaluate(form),
        };
        let defaults =
            form.map(value).transpose().and_then(|new| self.scope.defaults().with(name, new));
        let span = form.map(|form| form.span).unwrap_or_default();
        self.scope = self.scope.with_defaults(defaults.map_err(|fault| fault.at(span))?);
        Ok(())
    }

    /// Each default that is set, as text.
    pub fn defaults(&self) -> Result<Vec<(&'static str, String)>, Fault> {
        let text = |value: &Value| match value {
            Value::Builtin(builtin) => Ok(builtin.name.to_owned()),
            _ => print(value.clone(), Capacity::BRIEF).map(|(printed, _)| printed.text),
        };
        self.scope.defaults().0.iter().map(|(name, value)| Ok((*name, text(value)?))).collect()
    }
}

/// A leaf that stands alone is a mere value, unless it is the end of a game with a board to show.
fn is_to_search(tree: &GameTree) -> Result<bool, Fault> {
    Ok(tree.turn()?.is_some() || crate::native::Position::of(tree).is_some_and(|p| p.has_board()))
}

/// What `name` means where nothing is defined.
pub fn meaning(name: &str) -> Meaning {
    match builtins::find(name) {
        _ if ["true", "false", "nil"].contains(&name) => Meaning::Defined,
        Some(_) => Meaning::BuiltIn,
        None => Meaning::None,
    }
}
