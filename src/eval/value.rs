//! What a form evaluates to.

use super::builtin::{Builtin, Run};
use super::machine::Closure;
use super::map::Map;
use super::print::Printed;
use super::seq::Seq;
use super::thunk::Lazy;
use super::vector::Vector;
use crate::base::{Datum, Fault, Fields, Num, excerpt, guard};
use crate::tree::notation::quote;
use crate::tree::{GameTree, Worth, unknown_leaf};
use itertools::Itertools;
use std::any::Any;
use std::cell::RefCell;
use std::collections::HashSet;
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
    Symbol(Rc<String>),
    Vector(Vector),
    Map(Map),
    /// A map from each member to nothing.
    Set(Map),
    Atom(Rc<Atom>),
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

/// The one value that can change.
pub struct Atom(pub RefCell<Value>);

impl Drop for Atom {
    fn drop(&mut self) {
        guard::dispose(self.0.take());
    }
}

thread_local! {
    static KEYWORDS: RefCell<HashSet<Rc<String>>> = RefCell::default();
}

/// So many keywords are shared by all their uses, and then a map finds them by their address.
const SHARED_KEYWORDS: usize = 10_000;

impl Value {
    pub fn text(text: &str) -> Value {
        Value::Text(Rc::new(text.to_owned()))
    }

    pub fn keyword(name: &str) -> Value {
        let name = Rc::new(name.to_owned());
        Value::Keyword(KEYWORDS.with_borrow_mut(|known| {
            if known.len() < SHARED_KEYWORDS && name.len() < 100 {
                known.insert(name.clone());
            }
            known.get(&name).cloned().unwrap_or(name)
        }))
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

    /// Whether it holds no other value, and so starts no chain that is deep to drop.
    #[inline]
    pub fn is_flat(&self) -> bool {
        matches!(
            self,
            Value::Nil | Value::Bool(_) | Value::Num(_) | Value::Text(_) | Value::Keyword(_)
        )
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
            Value::Atom(_) => "@ before an atom gives its value",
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
            Value::Symbol(name) => format!("the symbol {}", excerpt(name)),
            Value::Map(map) => format!("a map of {}", map.len()),
            Value::Set(set) => format!("a set of {}", set.len()),
            Value::Atom(_) => "an atom".to_owned(),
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
            Datum::Map(entries) => {
                let with = |map: Map, (key, datum): (String, Datum)| {
                    map.with(Value::text(&key), Value::from(datum).into())
                };
                entries.into_iter().try_fold(Map::default(), with).map_or(Value::Nil, Value::Map)
            }
        }
    }
}

impl Value {
    /// What a collection or a report holds under `key`.
    #[inline]
    pub fn get(&self, key: &Value) -> Result<Option<Lazy>, Fault> {
        Ok(match (self, key) {
            (Value::Map(map), _) => map.get(key)?.cloned(),
            (Value::Set(set), _) => set.get(key)?.map(|_| key.clone().into()),
            (Value::Vector(items), Value::Num(index)) => items.at(index).cloned(),
            (Value::Vector(items), Value::Tree(index)) => items.at(&index.value()?).cloned(),
            (Value::Text(text), Value::Num(index)) => {
                let letter = index.whole().and_then(|index| text.chars().nth(index));
                letter.map(|letter| Value::text(&letter.to_string()).into())
            }
            (Value::Answer(_) | Value::Object(_), Value::Keyword(name)) => {
                self.field(name).ok().map(Lazy::Now)
            }
            (Value::Tree(tree), _) if tree.unknown_name().is_some() => {
                return Err(self.is_not("a map"));
            }
            _ => None,
        })
    }

    /// `(:name report)`.
    pub fn field(&self, name: &str) -> Result<Value, Fault> {
        let fields = match self {
            Value::Answer(answer) => answer.object(),
            Value::Object(fields) => fields.to_vec(),
            other => {
                return Err(other
                    .is_not("a report")
                    .hint("a keyword looks into a map or a report: (:value (alpha-beta T))"));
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
}
