//! What a form means when it stands alone.

use super::Session;
use super::journal::FormKind;
use crate::answer::Answer;
use crate::base::{Cause, Fault, Span, guard};
use crate::builtins;
use crate::eval::library::lacking;
use crate::eval::nodes::to_tree;
use crate::eval::print::{Capacity, print};
use crate::eval::scope::Definition;
use crate::eval::value::Value;
use crate::import::Meaning;
use crate::report::{self, Budget};
use crate::search::Side;
use crate::syntax::{Form, Shape};
use crate::tree::{Branching, GameTree, Position};
use std::rc::Rc;

/// The most nodes that are searched of a tree that stands alone, with no search named. A generated
/// tree may be endless.
const BARE_NODES: u64 = 1_000_000;

/// A form with more bytes than this adds its length to [`BARE_NODES`].
const LONG_FORM: u32 = 100_000;

/// What a top-level form has given.
pub struct Evaluated {
    pub kind: FormKind,
    pub answers: Vec<Rc<Answer>>,
}

impl Evaluated {
    fn other(answers: Vec<Rc<Answer>>) -> Evaluated {
        Evaluated { kind: FormKind::Other, answers }
    }
}

impl Session {
    /// Makes the definition that `form` is, or else gives its answers. The tree of the last answer
    /// becomes `it`.
    pub(super) fn evaluate_top_level(
        &mut self,
        form: &Form,
        capacity: Capacity,
    ) -> Result<Evaluated, Fault> {
        self.longest_form = self.longest_form.max(form.span.end - form.span.start);
        let evaluated = self.define_or_answer(form, capacity);
        let evaluated = evaluated.map_err(|fault| self.with_name_hint(fault.at(form.span)))?;

        if let Some(tree) = evaluated.answers.last().and_then(|answer| answer.tree()) {
            self.scope = self.scope.with(&"it".into(), Definition::Value(tree.clone().into()));
        }
        Ok(evaluated)
    }

    pub(super) fn meaning(&self, name: &str) -> Meaning {
        if self.scope.defines(name) { Meaning::Defined } else { builtins::meaning(name) }
    }

    fn define_or_answer(&mut self, form: &Form, capacity: Capacity) -> Result<Evaluated, Fault> {
        if let Some(defined) = self.scope.after(form) {
            self.scope = defined?;
            return Ok(Evaluated { kind: FormKind::Definition, answers: Vec::new() });
        }
        self.scope.retry_if_too_deep(|| self.answer(form, capacity))
    }

    /// A tree is searched, and any other value is printed. A value that holds figures, such as a
    /// list of them, stands for those figures.
    fn answer(&self, form: &Form, capacity: Capacity) -> Result<Evaluated, Fault> {
        let answer = match self.scope.evaluate(form)? {
            Value::Nil if guard::has_printed() => return Ok(Evaluated::other(Vec::new())),
            Value::Passed => return Ok(Evaluated::other(Vec::new())),
            Value::Answer(answer) => return Ok(Evaluated::other(vec![answer])),
            Value::Tree(tree) if should_search(&tree)? => {
                let answer = self.search_bare(&to_tree(tree.into(), Side::Max, Span::NOWHERE)?)?;
                return Ok(Evaluated { kind: FormKind::Tree, answers: vec![answer.into()] });
            }
            value => {
                let (mut printed, mut figures) = print(value, capacity)?;
                figures.retain(|answer| matches!(**answer, Answer::Figure(_)));
                if !figures.is_empty() {
                    return Ok(Evaluated::other(figures));
                }
                printed.hint = printed.hint.or_else(|| row_hint(form, &printed.text));
                Answer::Value(printed)
            }
        };
        Ok(Evaluated::other(vec![answer.into()]))
    }

    /// Searches a tree that stands alone, with the default search and a limit on its nodes.
    fn search_bare(&self, tree: &GameTree) -> Result<Answer, Fault> {
        let options = self.scope.defaults().options(Some(tree))?;
        let algorithm = self.scope.defaults().algorithm(tree, &options)?;
        let nodes = self.node_limit(tree);
        let budget = Budget { nodes: Some(nodes), ..Budget::default() };
        match report::run(tree, algorithm, &options, budget) {
            Err(fault) if fault.is(Cause::Spent) => {
                Ok(Answer::Unfinished { tree: tree.clone(), algorithm, nodes })
            }
            report => report.map(Answer::Search),
        }
    }

    /// A written or loaded tree is always searched to its end. It has fewer nodes than its text has
    /// bytes, so those are added to the limit.
    fn node_limit(&self, tree: &GameTree) -> u64 {
        let is_long = tree.summary().height > 0 && self.longest_form > LONG_FORM;
        let written_bytes = if is_long { self.longest_form } else { 0 };
        let loaded_bytes = tree.provenance().map_or(0, |from| from.bytes);
        BARE_NODES + u64::from(written_bytes.max(loaded_bytes))
    }

    /// If `fault` is about a name with no value, adds a hint at what may have been meant.
    fn with_name_hint(&self, fault: Fault) -> Fault {
        let Some(name) = fault.details().unknown.clone() else { return fault };
        match name.as_str() {
            "it" => fault.hint("`it` is the last tree, and there has been none yet"),
            "help" | "quit" | "exit" => fault.hint("commands start with a colon: :help, :quit"),
            _ if self.scope.library().knows(&name) => fault.hint(format!(
                "`{name}` is a built-in, but here its name is an unknown leaf: call it, or give it a value"
            )),
            _ if !self.scope.dialect().has_tree_notation()
                && let Some(lacked) = lacking(&name) =>
            {
                lacked.at(fault.details().span)
            }
            _ if has_extension(&name) => {
                fault.hint(format!("if this is a file, search its trees with :load {name}"))
            }
            _ if name.chars().count() > 2 => fault.suggest(&name, self.scope.names()),
            _ => fault,
        }
    }
}

/// Whether `name` looks like that of a file, as `tree.json` does.
fn has_extension(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic))
}

/// A hint for a flat vector. It is printed as a value, but may have been meant as a row of leaves.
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
fn should_search(tree: &GameTree) -> Result<bool, Fault> {
    Ok(tree.turn()?.is_some() || Position::of(tree).is_some_and(|position| position.has_board()))
}
