//! What a form evaluates to.

use super::builtin::Builtin;
use super::library::short_name;
use super::machine::Closure;
use super::map::Map;
use super::seq::Seq;
use super::thunk::Lazy;
use super::vector::Vector;
use super::written_table::written_field;
use crate::answer::{Answer, unlocated};
use crate::base::{Datum, Fault, Fields, Num, excerpt, guard};
use crate::tree::{GameTree, Worth};
use itertools::Itertools;
use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

/// A value whose kind is known. Its items or children may still be lazy. It is two words wide.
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
    /// What a search, a lesson or a figure gives.
    Answer(Rc<Answer>),
    /// A part of an answer that has fields of its own.
    Object(Rc<Fields>),
}

impl From<Answer> for Value {
    fn from(answer: Answer) -> Value {
        Value::Answer(Rc::new(answer))
    }
}

/// The one value that can change.
pub struct Atom(pub RefCell<Value>);

impl Drop for Atom {
    fn drop(&mut self) {
        guard::dispose(self.0.take());
    }
}

thread_local! {
    /// All uses of a keyword share one string, so that a map can find it by its address. The table
    /// belongs to the thread because the prelude's compiled functions do, and their keywords must
    /// match too.
    static KEYWORDS: RefCell<HashSet<Rc<String>>> = RefCell::default();
}

/// The table of keywords is never emptied, so these two limit its size and the length of a keyword
/// in it. Other keywords are compared by their text.
const MAX_SHARED_KEYWORDS: usize = 10_000;
const MAX_SHARED_KEYWORD_BYTES: usize = 100;

impl Value {
    pub fn text(text: &str) -> Value {
        Value::Text(Rc::new(text.to_owned()))
    }

    pub fn keyword(name: &str) -> Value {
        let name = Rc::new(name.to_owned());
        Value::Keyword(KEYWORDS.with_borrow_mut(|known| {
            if known.len() < MAX_SHARED_KEYWORDS && name.len() < MAX_SHARED_KEYWORD_BYTES {
                known.insert(name.clone());
            }
            known.get(&name).cloned().unwrap_or(name)
        }))
    }

    pub fn vector(items: impl IntoIterator<Item = Value>) -> Value {
        Value::Vector(items.into_iter().map(Lazy::Now).collect())
    }

    /// Everything but `false` and `nil` is true. An unknown is an error, since it may be a misspelt
    /// name.
    #[inline]
    pub fn is_true(&self) -> Result<bool, Fault> {
        match self {
            Value::Bool(truth) => Ok(*truth),
            Value::Nil => Ok(false),
            Value::Tree(tree) if tree.unknown_name().is_some() => Err(self.is_not("a test")),
            _ => Ok(true),
        }
    }

    /// Whether it holds no other value, so that dropping it cannot recurse.
    #[inline]
    pub fn is_flat(&self) -> bool {
        matches!(
            self,
            Value::Nil | Value::Bool(_) | Value::Num(_) | Value::Text(_) | Value::Keyword(_)
        )
    }

    /// The value if it is a whole number that fits 64 bits.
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

    /// The name of the unknown that this is where a node, a leaf or a label is needed. A function
    /// cannot be one of those, so there the name of a built-in counts as a name with no value.
    pub fn unknown_name(&self) -> Option<&str> {
        match self {
            Value::Tree(tree) => tree.unknown_name(),
            // `max` and the other heads of nodes are reserved.
            Value::Builtin(builtin) if builtin.node_turn().is_none() => Some(builtin.name),
            Value::Function(closure) if closure.is_of_prelude() => Some(short_name(closure.name())),
            _ => None,
        }
    }
}

impl From<Num> for Value {
    fn from(number: Num) -> Value {
        Value::Num(number)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Value {
        Value::Bool(truth)
    }
}

impl From<GameTree> for Value {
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
                let entries =
                    entries.into_iter().map(|(key, datum)| (Value::text(&key), datum.into()));
                // Comparing strings cannot fail.
                Map::default().with_all(entries).map_or(Value::Nil, Value::Map)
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
        let json_name = name.replace('-', "_");
        let fields = match self {
            Value::Answer(answer) if let Some(value) = written_field(answer, name) => {
                return Ok(value);
            }
            Value::Answer(answer) => match answer.field(&json_name) {
                Some(datum) => return Ok(datum.into()),
                None => answer.fields(&unlocated),
            },
            Value::Object(fields) => fields.to_vec(),
            other => {
                return Err(other
                    .is_not("a report")
                    .hint("a keyword looks into a map or a report: (:value (alpha-beta T))"));
            }
        };
        let names = fields.iter().map(|(name, _)| *name).collect_vec();
        match fields.iter().find(|(field, _)| *field == json_name) {
            Some((_, datum)) => Ok(datum.clone().into()),
            None => Err(Fault::new(format!("this report has no field :{}", excerpt(name)))
                .hint(format!("it has :{}", names.join(" :")))
                .suggest(name, names)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::testing::{error, value};

    #[test]
    fn a_value_and_a_lazy_value_are_two_words_wide() {
        assert_eq!([size_of::<Value>(), size_of::<Lazy>()], [16, 16]);
    }

    #[test]
    fn only_false_and_nil_are_false() {
        let truths = ["false", "nil", "0", "[]", "\"\""].map(|text| value(text).is_true().unwrap());
        assert_eq!(truths, [false, false, true, true, true]);
        assert_eq!(error("(if misspelt 1 2)"), "`misspelt` has no value, and its value is needed");
    }

    #[test]
    fn a_tree_is_searched_for_its_number() {
        assert_eq!(value("(max 1 (min 4 3))").number().unwrap(), Num::Int(3));
    }

    #[test]
    fn a_field_may_be_written_with_hyphens() {
        let report = Value::Object(Rc::new(vec![("best_move", Datum::Number(Num::Int(2)))]));
        assert_eq!(report.field("best-move").unwrap().int(), Some(2));
        let fault = report.field("value").err().unwrap();
        assert_eq!(fault.details().message, "this report has no field :value");
    }
}
