//! What a form evaluates to.

use super::builtins::{Builtin, Run};
use super::machine::Closure;
use super::seq::Seq;
use super::thunk::Lazy;
use super::vector::Vector;
use crate::answer::Answer;
use crate::report::{Datum, Fields};
use crate::tree::notation::quote;
use crate::tree::{Fault, GameTree, Num, Worth, excerpt, unknown_leaf};
use std::rc::Rc;

/// Two words wide. What it holds may still be waiting to be computed.
#[derive(Clone, Default)]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    Num(Num),
    Text(Rc<String>),
    Keyword(Rc<String>),
    Vector(Vector),
    Seq(Seq),
    Tree(GameTree),
    Function(Rc<Closure>),
    Builtin(&'static Builtin),
    /// Tells `reduce` to stop.
    Reduced(Rc<Lazy>),
    Answer(Rc<Answer>),
    /// A part of an answer that has fields of its own.
    Object(Rc<Fields>),
}

impl Value {
    pub fn text(text: &str) -> Value {
        Value::Text(Rc::new(text.to_owned()))
    }

    pub fn keyword(name: &str) -> Value {
        Value::Keyword(Rc::new(name.to_owned()))
    }

    pub fn vector(items: impl IntoIterator<Item = Value>) -> Value {
        Value::Vector(items.into_iter().map(Lazy::Now).collect())
    }

    /// All but `false` and `nil` is true.
    #[inline]
    pub fn is_true(&self) -> Result<bool, Fault> {
        match self {
            Value::Bool(truth) => Ok(*truth),
            Value::Nil => Ok(false),
            Value::Tree(tree) if tree.unknown_name().is_some() => Err(self.is_not("a test")),
            _ => Ok(true),
        }
    }

    /// The value if it is a whole number that fits a register.
    #[inline]
    pub fn int(&self) -> Option<i64> {
        if let Value::Num(Num::Int(n)) = self { Some(*n) } else { None }
    }

    /// The value as a number: a tree is searched for it.
    #[inline]
    pub fn number(&self) -> Result<Num, Fault> {
        match self {
            Value::Num(number) => Ok(number.clone()),
            Value::Tree(tree) => tree.value(),
            Value::Answer(answer) => match &**answer {
                Answer::Search(report) => Value::from(&report.value).number(),
                _ => Err(self.is_not("a number")),
            },
            _ => Err(self.is_not("a number")),
        }
    }

    /// The error for this value standing where `wanted` is needed.
    #[cold]
    pub fn is_not(&self, wanted: &str) -> Fault {
        let hint = match self {
            Value::Tree(tree) if tree.unknown_name().is_some() => {
                let fault = unknown_leaf(tree.unknown_name()).at(tree.span());
                return fault.hint("give it one with (def NAME VALUE)");
            }
            Value::Tree(_) => "(children T) gives a node's children, and (state T) its position",
            Value::Builtin(Builtin { run: Run::Node(_), .. }) => {
                "a node looks like (max 3 5), or like max(3, 5) with no space before the bracket"
            }
            Value::Builtin(_) | Value::Function(_) => "to call a function, put it first in a list",
            Value::Nil => {
                "`nil` comes from an `if` or `cond` that no case fits, or an empty sequence"
            }
            Value::Answer(_) => "take a field of it, as in (:value r)",
            _ => ":help NAME shows how each built-in is used",
        };
        Fault::new(format!("{wanted} is needed here, and this is {}", self.description()))
            .hint(hint)
    }

    pub fn description(&self) -> String {
        match self {
            Value::Nil => "nil".to_owned(),
            Value::Bool(truth) => truth.to_string(),
            Value::Num(number) => format!("the number {}", excerpt(&number.to_string())),
            Value::Text(text) => format!("the string {}", quote(&excerpt(text))),
            Value::Keyword(name) => format!("the keyword :{}", excerpt(name)),
            Value::Vector(items) => format!("a vector of {}", items.len()),
            Value::Seq(_) => "a sequence".to_owned(),
            Value::Tree(_) => "a tree".to_owned(),
            Value::Function(closure) => format!("the function `{}`", excerpt(closure.name())),
            Value::Builtin(builtin) => format!("the built-in `{}`", builtin.name),
            Value::Reduced(_) => "the result of `reduced`, outside `reduce`".to_owned(),
            Value::Answer(_) | Value::Object(_) => "a report".to_owned(),
        }
    }
}

impl From<Num> for Value {
    #[inline]
    fn from(number: Num) -> Value {
        Value::Num(number)
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Value {
        Value::Bool(truth)
    }
}

impl From<GameTree> for Value {
    #[inline]
    fn from(tree: GameTree) -> Value {
        Value::Tree(tree)
    }
}

impl From<Answer> for Value {
    fn from(answer: Answer) -> Value {
        Value::Answer(Rc::new(answer))
    }
}

impl From<&Worth> for Value {
    fn from(worth: &Worth) -> Value {
        Datum::from(worth).into()
    }
}

impl From<Datum> for Value {
    fn from(datum: Datum) -> Value {
        match datum {
            Datum::Nil => Value::Nil,
            Datum::Bool(truth) => Value::Bool(truth),
            Datum::Number(number) => Value::Num(number),
            Datum::Text(text) => Value::Text(Rc::new(text)),
            Datum::List(items) => Value::vector(items.into_iter().map(Value::from)),
            Datum::Object(fields) => Value::Object(Rc::new(fields)),
        }
    }
}
