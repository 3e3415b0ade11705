//! How error messages speak of a value.

use super::value::Value;
use crate::answer::Answer;
use crate::base::{Fault, excerpt};
use crate::tree::notation::quote;
use crate::tree::unknown_leaf;

impl Value {
    /// The error for this value standing where `wanted` is needed.
    #[cold]
    pub fn is_not(&self, wanted: &str) -> Fault {
        let hint = match self {
            Value::Tree(tree) if tree.unknown_name().is_some() => {
                let fault = unknown_leaf(tree.unknown_name()).at(tree.span());
                return fault.hint("give it one with (def NAME VALUE)");
            }
            Value::Tree(_) => "(children T) gives a node's children, and (state T) its position",
            Value::Builtin(builtin) if builtin.node_turn().is_some() => {
                "a node looks like (max 3 5), or like max(3, 5) with no space before the bracket"
            }
            Value::Builtin(_) | Value::Function(_) => "to call a function, put it first in a list",
            Value::Nil => {
                "`nil` comes from an `if` or `cond` that no case fits, or an empty sequence"
            }
            Value::Atom(_) => "@ before an atom gives its value",
            Value::Answer(answer) if matches!(**answer, Answer::Table(_)) => {
                "(:rows TABLE) gives its rows"
            }
            Value::Answer(_) => "take a field of it, as in (:value r)",
            _ => ":help NAME shows how each built-in is used",
        };
        Fault::new(format!("{wanted} is needed here, and this is {}", self.description()))
            .hint(hint)
    }

    /// A few words for the value, such as "a vector of 3". None of its parts is computed for them.
    pub fn description(&self) -> String {
        match self {
            Value::Nil => "nil".to_owned(),
            Value::Passed => "the result of `assert`".to_owned(),
            Value::Bool(truth) => truth.to_string(),
            Value::Num(number) => format!("the number {}", excerpt(&number.to_string())),
            Value::Text(text) => format!("the string {}", quote(&excerpt(text))),
            Value::Keyword(name) => format!("the keyword :{}", excerpt(name)),
            Value::Vector(items) => format!("a vector of {}", items.len()),
            Value::Symbol(name) => format!("the symbol {}", excerpt(name)),
            Value::Map(map) => format!("a map of {}", map.len()),
            Value::Set(set) => format!("a set of {}", set.len()),
            Value::Atom(_) => "an atom".to_owned(),
            Value::Seq(_) => "a sequence".to_owned(),
            Value::Tree(_) => "a tree".to_owned(),
            Value::Function(closure) => format!("the function `{}`", excerpt(closure.name())),
            Value::Builtin(builtin) => format!("the built-in `{}`", builtin.name),
            Value::Reduced(_) => "the result of `reduced`, outside `reduce`".to_owned(),
            Value::Answer(answer) if matches!(**answer, Answer::Table(_)) => "a table".to_owned(),
            Value::Answer(_) | Value::Object(_) => "a report".to_owned(),
        }
    }
}
