//! What a form evaluates to.

use super::builtin::{Builtin, Run};
use super::call::Slots;
use super::machine::Closure;
use super::print::Printed;
use super::seq::Seq;
use super::thunk::Lazy;
use super::vector::Vector;
use crate::tree::notation::quote;
use crate::tree::{Datum, Fault, Fields, GameTree, Num, Worth, excerpt, unknown_leaf};
use itertools::Itertools;
use std::any::Any;
use std::rc::Rc;

/// What a built-in may give besides data, such as the report of a search.
pub trait Opaque: Any {
    /// Its fields, by which the language reads it.
    fn object(&self) -> Fields;

    /// What it is worth as a leaf or a number, if it can be one.
    fn worth(&self) -> Option<&Worth>;

    /// How it prints, if not as its fields.
    fn printed(&self) -> Option<&Printed>;
}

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
    /// What an `assert` gives. It is true, and prints nothing.
    Passed,
    Answer(Rc<Box<dyn Opaque>>),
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
            Value::Answer(answer) => answer
                .worth()
                .map_or_else(|| Err(self.is_not("a number")), |worth| Value::from(worth).number()),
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
            Value::Passed => "the result of `assert`".to_owned(),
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

/// `(:name report)`.
pub fn field(name: &str, arguments: Slots) -> Result<Value, Fault> {
    let Ok(report) = arguments.into_iter().exactly_one() else {
        return Err(Fault::new(format!(":{} takes one report", excerpt(name)))
            .hint("write it as in (:value (alpha-beta T))"));
    };
    let fields = match report.into_value()? {
        Value::Answer(answer) => answer.object(),
        Value::Object(fields) => fields.to_vec(),
        other => {
            return Err(other
                .is_not("a report")
                .hint("a search gives one: (:value (alpha-beta T))"));
        }
    };
    let names = || fields.iter().map(|(name, _)| *name);
    match fields.iter().find(|(field, _)| *field == name.replace('-', "_")) {
        Some((_, datum)) => Ok(datum.clone().into()),
        None => Err(Fault::new(format!("this report has no field :{}", excerpt(name)))
            .hint(format!("it has :{}", names().join(" :")))
            .suggest(name, names())),
    }
}
