//! `->` and `->>`, which pass a value through steps: `(-> x (f 1) g)` is `(g (f x 1))`.

use crate::base::guard::{self, max_depth};
use crate::base::{Fault, Span};
use crate::syntax::{Form, Shape};
use crate::tree::{GameTree, Open, Turn};

/// Where among the arguments of a step the value goes.
#[derive(Clone, Copy)]
pub enum ArgumentPosition {
    First,
    Last,
}

/// The nested calls that pass `first` through `steps`.
pub fn threaded(first: &Form, steps: &[Form], position: ArgumentPosition) -> Result<Form, Fault> {
    if let Some(step) = steps.get(max_depth()) {
        return Err(guard::too_deep("this thread is longer than", " steps")
            .hint("repeat a step with `iterate` or `reduce`")
            .at(step.span));
    }
    let mut value = first.clone();
    for step in steps {
        guard::poll()?;
        value = OpenCall::of(step).with_argument(value, position, step.span);
    }
    Ok(value)
}

/// A step, taken apart so that an argument can be put in.
#[derive(Default)]
struct OpenCall {
    head: Vec<Form>,
    arguments: Vec<Form>,
    options: Vec<Form>,
}

impl OpenCall {
    fn of(step: &Form) -> OpenCall {
        match &step.shape {
            Shape::Call(items) => OpenCall {
                head: items[..1].to_vec(),
                arguments: items[1..].to_vec(),
                ..OpenCall::default()
            },
            Shape::Tree(tree) if let Some(call) = OpenCall::of_node(tree, step.span) => call,
            _ => OpenCall { head: vec![step.clone()], ..OpenCall::default() },
        }
    }

    /// A step such as `(max 0)`, which the parser has already made a tree of.
    fn of_node(tree: &GameTree, span: Span) -> Option<OpenCall> {
        let Open::Inner(turn, children) = tree.peek()? else { return None };
        let head = match turn {
            Turn::Player(index) => {
                vec![
                    Form::named("player", span),
                    Form { shape: Shape::Number((index + 1).into()), span },
                ]
            }
            _ => vec![Form::named(turn.to_string(), span)],
        };
        let arguments =
            children.flatten().map(|child| Form { shape: Shape::Tree(child), span }).collect();
        let options = match tree.written_estimate() {
            Some(estimate) => {
                vec![
                    Form { shape: Shape::Keyword("static".into()), span },
                    Form { shape: Shape::Tree(estimate), span },
                ]
            }
            None => Vec::new(),
        };
        Some(OpenCall { head, arguments, options })
    }

    fn with_argument(mut self, value: Form, position: ArgumentPosition, span: Span) -> Form {
        match position {
            ArgumentPosition::First => self.arguments.insert(0, value),
            ArgumentPosition::Last => self.arguments.push(value),
        }
        let items = self.head.into_iter().chain(self.arguments).chain(self.options);
        Form { shape: Shape::Call(items.collect()), span }
    }
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::run;

    #[test]
    fn the_value_goes_first_or_last() {
        assert_eq!(run("[(-> 1 inc (< 3)) (->> 1 inc (< 3))]"), "[true false]");
    }

    #[test]
    fn a_literal_node_can_be_a_step() {
        assert_eq!(run("(-> 1 (max 2))"), "(max 1 2)");
        assert_eq!(run("(->> 1 (min :static 7 2))"), "(min :static 7 2 1)");
    }
}
