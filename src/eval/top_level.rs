//! Evaluating a form that stands alone and is no definition.

use super::compile::Compiler;
use super::compile::names::is_reserved;
use super::machine::{self, Environment};
use super::nodes::to_tree;
use super::scope::Scope;
use super::thunk::Lazy;
use super::value::Value;
use crate::base::{Cause, Fault};
use crate::search::Side;
use crate::syntax::{Form, Shape};

impl Scope {
    /// The value of `form`. Nested vectors that are written wholly of leaves, as `[[3 x] [2 4]]`
    /// is, are a tree.
    pub fn evaluate(&self, form: &Form) -> Result<Value, Fault> {
        let is_tree = self.is_vector_for_tree(form);
        if is_tree && let Shape::LiteralVector(tree) = &form.shape {
            return Ok(tree.clone().into());
        }
        let expr = Compiler::new(self).compile(form)?;
        let value = machine::evaluate(&expr, &mut Environment::top(self))?;
        if is_tree { to_tree(value, Side::Max, form.span).map(Value::Tree) } else { Ok(value) }
    }

    fn is_vector_for_tree(&self, form: &Form) -> bool {
        let is_tree_already = matches!(form.shape, Shape::Tree(_) | Shape::Headless(..));
        self.dialect().has_tree_notation()
            && !is_tree_already
            && self.written_height(form).is_some_and(|height| height > 1)
    }

    /// How deep `form` nests, if it is written wholly of numbers, unknowns, labels and lists.
    fn written_height(&self, form: &Form) -> Option<u32> {
        match &form.shape {
            Shape::Name(name) if self.defines(name) || is_reserved(name, self.dialect()) => None,
            Shape::Number(_) | Shape::Name(_) => Some(0),
            Shape::Tree(tree) if tree.items().is_some() => Some(tree.summary().height),
            Shape::Tree(tree) => (tree.summary().height == 0).then_some(0),
            Shape::LiteralVector(tree) => Some(tree.summary().height),
            Shape::Tagged(tagged) => self.written_height(&tagged.1),
            // `[max 3 5]` is as much a tree as a nested list is, so its head counts as a level.
            Shape::Vector(items)
                if let [head, children @ ..] = items.as_slice()
                    && head.turn().is_some() =>
            {
                Some(self.height_of_list(children)? + 1)
            }
            Shape::Vector(items) | Shape::Headless(_, _, items) => self.height_of_list(items),
            _ => None,
        }
    }

    /// One more than the height of the tallest of `items`, if there are any and each has a height.
    fn height_of_list(&self, items: &[Form]) -> Option<u32> {
        let mut tallest = None;
        for item in items {
            tallest = tallest.max(Some(self.written_height(item)?));
        }
        Some(tallest? + 1)
    }

    /// Runs `work` in this scope, however long a chain of definitions it needs.
    ///
    /// After 200,000 lines of `(def n (inc n))`, computing the last `n` nests deeper than the
    /// limit. So the definition at which the limit was met is computed on its own, and then `work`
    /// is tried again.
    pub fn retry_if_too_deep<R>(&self, work: impl Fn() -> Result<R, Fault>) -> Result<R, Fault> {
        self.as_latest(|| {
            // The definitions to compute before `work`. Each is needed by the one before it.
            let mut waiting: Vec<Lazy> = Vec::new();
            loop {
                let fault = match waiting.last().map(Lazy::force) {
                    None => match work() {
                        Ok(result) => return Ok(result),
                        Err(fault) => fault,
                    },
                    Some(Ok(_)) => match waiting.pop() {
                        Some(done) if done.computed().is_some() => continue,
                        // The value is an unknown, which is never kept, so retrying would gain
                        // nothing.
                        _ => return work(),
                    },
                    Some(Err(fault)) => fault,
                };
                let too_deep = self.session().take_too_deep();
                match too_deep.filter(|next| !waiting.iter().any(|other| other.is_same(next))) {
                    Some(next) if fault.is(Cause::Runaway) => waiting.push(next),
                    _ => return Err(fault),
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::{CALL_LIMIT, error, run};

    #[test]
    fn nested_vectors_of_leaves_are_a_tree_and_others_are_data() {
        assert_eq!(run("[[3 x] [2 first]]"), "(max (min 3 x) (min 2 first))");
        assert_eq!(run("[3 5]"), "[3 5]");
        assert_eq!(run("(def x 1) [[3 x] [2 4]]"), "[[3 1] [2 4]]");
        assert_eq!(run("(ns test) [[3 1] [2 4]]"), "[[3 1] [2 4]]");
    }

    #[test]
    fn a_chain_of_definitions_may_be_longer_than_calls_can_nest() {
        let links = 3 * CALL_LIMIT as usize;
        let script = format!("(def n 0) {} n", "(def n (inc n)) ".repeat(links));
        assert_eq!(run(&script), links.to_string());
    }

    #[test]
    fn runaway_recursion_in_a_definition_is_not_retried_for_ever() {
        assert!(error("(defn f [] (inc (f))) (def n (f)) n").contains("runaway recursion"));
    }
}
