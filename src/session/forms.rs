//! What a form means when it stands alone.

use super::Session;
use crate::base::{Cause, Fault, Span, guard};
use crate::builtins;
use crate::eval::library::lacking;
use crate::eval::nodes::to_tree;
use crate::eval::print::{Capacity, Kept, print};
use crate::eval::scope::Definition;
use crate::eval::value::Value;
use crate::import::Meaning;
use crate::render::Answer;
use crate::report::{self, Budget};
use crate::search::Side;
use crate::syntax::{Dialect, Form, Shape};
use crate::tree::{Branching, GameTree, Position};

/// The nodes that a generated tree gets when no search is asked for by name.
const BARE_NODES: u64 = 1_000_000;

impl Session {
    /// Runs one form.
    pub(super) fn answers(&mut self, form: &Form, capacity: Capacity) -> Result<Vec<Kept>, Fault> {
        self.longest = self.longest.max(form.span.end - form.span.start);
        let answers = match self.scope.after(form) {
            Some(scope) => scope.map(|scope| self.scope = scope).map(|()| Vec::new()),
            None => self.scope.patiently(|| self.answer(form, capacity)),
        };
        let answers = answers.map_err(|fault| self.explain(fault.at(form.span)))?;
        if let Some(tree) = answers.last().and_then(Answer::of).and_then(Answer::tree) {
            self.scope = self.scope.with(&"it".into(), Definition::Value(tree.clone().into()));
        }
        Ok(answers)
    }

    pub(super) fn meaning(&self, name: &str) -> Meaning {
        if self.scope.defines(name) { Meaning::Defined } else { builtins::meaning(name) }
    }

    fn answer(&self, form: &Form, capacity: Capacity) -> Result<Vec<Kept>, Fault> {
        let answer = match self.scope.evaluate(form)? {
            Value::Nil if guard::has_printed() => return Ok(Vec::new()),
            Value::Passed => return Ok(Vec::new()),
            Value::Answer(answer) => return Ok(vec![answer]),
            Value::Tree(tree) if is_to_search(&tree)? => {
                self.search(&to_tree(tree.into(), Side::Max, Span::NOWHERE)?)?
            }
            value => {
                let (mut printed, mut figures) = print(value, capacity)?;
                figures.retain(|kept| matches!(Answer::of(kept), Some(Answer::Figure(_))));
                if !figures.is_empty() {
                    return Ok(figures);
                }
                printed.hint = printed.hint.or_else(|| row_hint(form, &printed.text));
                Answer::Value(printed)
            }
        };
        Ok(vec![answer.into()])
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
        match name.as_str() {
            "it" => fault.hint("`it` is the last tree, and there has been none yet"),
            "help" | "quit" | "exit" => fault.hint("commands start with a colon: :help, :quit"),
            _ if self.scope.library().knows(&name) => fault.hint(format!(
                "`{name}` is a function only where one is needed: call it, or give it a value"
            )),
            _ if self.scope.dialect() == Dialect::Clojure
                && let Some(lacked) = lacking(&name) =>
            {
                lacked.at(fault.details().span)
            }
            _ if name
                .rsplit_once('.')
                .is_some_and(|(_, end)| end.starts_with(char::is_alphabetic)) =>
            {
                fault.hint(format!("if this is a file, search its trees with :load {name}"))
            }
            _ if name.chars().count() > 2 => fault.suggest(&name, self.scope.names()),
            _ => fault,
        }
    }
}

/// A flat vector is a value, though it may have been meant for a row of leaves.
fn row_hint(form: &Form, text: &str) -> Option<String> {
    let Shape::LiteralVector(row) = &form.shape else { return None };
    let leaves = row.items().filter(|_| row.summary().height == 1)?.len();
    let row = if text.len() > 40 { "[…]" } else { text };
    Some(match Branching::example(leaves) {
        Branching::ByLevel(levels) if levels.len() == 1 => format!("(tree {row}) searches this"),
        branching => format!("(tree {row} :branching {branching}) searches this"),
    })
}

/// A leaf that stands alone is a mere value, unless it is the end of a game with a board to show.
fn is_to_search(tree: &GameTree) -> Result<bool, Fault> {
    Ok(tree.turn()?.is_some() || Position::of(tree).is_some_and(|p| p.has_board()))
}
