//! A call of a built-in: its arguments by type, with errors that point at the one to blame.

use super::builtin::Builtin;
use super::machine;
use super::nodes;
use super::scope::Scope;
use super::seq::Cursor;
use super::thunk::Lazy;
use super::value::Value;
use crate::base::{Fault, Num, Span, excerpt};
use crate::search::Side;
use crate::tree::{GameTree, Path};
use itertools::Itertools;
use smallvec::SmallVec;
use std::rc::Rc;

pub type Slots = SmallVec<[Lazy; 4]>;

/// Where a call was written.
#[derive(Clone)]
pub struct Place {
    /// The call, and then each argument.
    spans: Rc<[Span]>,
    /// Set where a built-in calls the function that is this argument of its own.
    focus: Option<u32>,
    scope: Scope,
    /// Whether the call has Clojure's meaning.
    pub(super) is_strict: bool,
}

impl Place {
    #[inline]
    pub(super) fn new(call: &super::expr::Call, scope: &Scope) -> Place {
        let is_strict = call.head.is_strict;
        Place { spans: call.spans.clone(), focus: None, scope: scope.clone(), is_strict }
    }

    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    pub fn span(&self) -> Span {
        self.nth(self.focus.map_or(0, |focus| focus as usize))
    }

    #[inline]
    pub fn argument(&self, index: usize) -> Span {
        self.nth(self.focus.map_or(index + 1, |focus| focus as usize))
    }

    #[inline]
    fn nth(&self, index: usize) -> Span {
        self.spans.get(index).or(self.spans.first()).copied().unwrap_or_default()
    }

    /// The place of the calls that a built-in makes of its argument `index`.
    pub fn within(&self, index: usize) -> Place {
        Place { focus: self.focus.or(u32::try_from(index + 1).ok()), ..self.clone() }
    }
}

/// A function that a built-in was given.
#[derive(Clone)]
pub struct Callee(Rc<(Value, Place, bool)>);

impl Callee {
    #[inline]
    pub(super) fn formula(&self) -> Option<&super::shortcut::Formula> {
        if let Value::Function(closure) = &self.0.0 { closure.formula() } else { None }
    }

    pub fn function(&self) -> &Value {
        &self.0.0
    }

    pub fn span(&self) -> Span {
        self.0.1.span()
    }

    /// The same function, taking its arguments from the one vector that it is called with.
    pub fn spread(&self) -> Callee {
        Callee(Rc::new((self.0.0.clone(), self.0.1.clone(), true)))
    }

    #[inline]
    pub fn call(&self, argument: Lazy) -> Result<Value, Fault> {
        if self.0.2
            && let Some(Value::Vector(items)) = argument.computed()
        {
            return self.apply(items.iter().cloned().collect());
        }
        machine::apply_to_one(&self.0.0, argument, &self.0.1)
    }

    #[inline]
    pub fn apply(&self, arguments: Slots) -> Result<Value, Fault> {
        machine::apply(&self.0.0, arguments, &self.0.1)
    }
}

pub struct Call<'a> {
    pub builtin: &'static Builtin,
    pub arguments: Slots,
    pub place: &'a Place,
}

impl Call<'_> {
    #[inline]
    pub fn len(&self) -> usize {
        self.arguments.len()
    }

    pub fn span(&self) -> Span {
        self.place.span()
    }

    /// Reads argument `index` with `read`, whose fault then points at that argument.
    #[inline]
    pub fn read<R>(
        &self,
        index: usize,
        read: impl FnOnce(Value) -> Result<R, Fault>,
    ) -> Result<R, Fault> {
        self.arguments[index].force().and_then(read).map_err(|fault| self.blame(index, fault))
    }

    #[cold]
    pub fn blame(&self, index: usize, fault: Fault) -> Fault {
        fault.at(self.place.argument(index))
    }

    pub fn value(&self, index: usize) -> Result<Value, Fault> {
        self.read(index, Ok)
    }

    /// Gives up the argument, so that the call does not hold the head of a sequence.
    #[inline]
    pub fn take(&mut self, index: usize) -> Lazy {
        std::mem::take(&mut self.arguments[index])
    }

    #[inline]
    pub fn cursor(&mut self, index: usize) -> Cursor {
        match self.take(index) {
            Lazy::Now(Value::Vector(vector)) => Cursor::Vector(vector, 0),
            lazy => Cursor::Waiting(lazy, self.place.argument(index)),
        }
    }

    pub fn number(&self, index: usize) -> Result<Num, Fault> {
        self.read(index, |value| value.number())
    }

    /// A whole number in `range`; `what` names it in the error.
    pub fn whole<T>(&self, index: usize, what: &str, range: (T, T)) -> Result<T, Fault>
    where
        T: TryFrom<i128> + PartialOrd + std::fmt::Display,
    {
        self.read(index, |value| whole(&value, what, range))
    }

    pub fn text(&self, index: usize) -> Result<Rc<String>, Fault> {
        self.read(index, |value| match value {
            Value::Text(text) => Ok(text),
            other => Err(other.is_not("a string").hint("write it in double quotes")),
        })
    }

    pub fn tree(&self, index: usize) -> Result<GameTree, Fault> {
        self.read(index, |value| nodes::to_tree(value, Side::Max, self.place.argument(index)))
    }

    #[inline]
    pub fn callee(&self, index: usize) -> Result<Callee, Fault> {
        let function = self.read(index, |value| machine::callable(value, self.place.scope()))?;
        Ok(Callee(Rc::new((function, self.place.within(index), false))))
    }

    /// The node of `tree` that argument `index` names.
    pub fn path(&self, index: usize, tree: &GameTree) -> Result<Path, Fault> {
        self.read(index, |value| path(value, tree))
    }
}

pub fn whole<T>(value: &Value, what: &str, (least, most): (T, T)) -> Result<T, Fault>
where
    T: TryFrom<i128> + PartialOrd + std::fmt::Display,
{
    let number = value.number()?;
    number.whole().filter(|whole| least <= *whole && *whole <= most).ok_or_else(|| {
        let found = crate::base::excerpt(&number.to_string());
        Fault::new(format!("{what} cannot be {found}"))
            .hint(format!("give a whole number from {least} to {most}"))
    })
}

/// The items of a finite sequence or a vector, each read with `read`.
pub fn items<R>(
    value: Value,
    mut read: impl FnMut(Value) -> Result<R, Fault>,
) -> Result<Vec<R>, Fault> {
    const MOST: usize = 1_000_000;
    let (mut cursor, mut all) = (Cursor::new(value)?, Vec::new());
    while let Some(item) = cursor.next()? {
        if all.len() == MOST {
            return Err(Fault::new("this has more items than the limit of 1,000,000")
                .hint("if it is endless, keep some with (take N …)"));
        }
        all.push(read(item.into_value()?)?);
    }
    Ok(all)
}

/// A label: as a string, or as a name that has no value.
pub fn label(value: &Value) -> Option<&str> {
    match value {
        Value::Text(label) => Some(label),
        Value::Tree(name) => name.unknown_name(),
        _ => None,
    }
}

/// A path of child numbers, or a label.
pub fn path(value: Value, tree: &GameTree) -> Result<Path, Fault> {
    match &value {
        _ if let Some(label) = label(&value) => tree.find(label),
        Value::Vector(_) | Value::Seq(_) => {
            let step = |step: Value| {
                whole(&step, "a step of a path", (1, usize::MAX)).map_err(|fault| {
                    fault.hint(
                        "a path is child numbers counted from 1, as in [2 1], or else one label",
                    )
                })
            };
            let path = Path(items(value, step)?.into_iter().map(|step| step - 1).collect());
            tree.at(&path).map(|_| path)
        }
        other => Err(other.is_not("a path").hint("name a node as [2 3], or by its label as \"B\"")),
    }
}

/// What the keyword `value` stands for among `choices`.
pub fn choice<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Result<T, Fault> {
    let found = match value {
        Value::Keyword(name) => {
            choices.iter().find(|(choice, _)| name.eq_ignore_ascii_case(choice))
        }
        _ => None,
    };
    found.map(|(_, meaning)| *meaning).ok_or_else(|| {
        let names = choices.iter().map(|(name, _)| format!(":{name}")).join(" or ");
        let found = match value {
            Value::Tree(tree) if let Some(name) = tree.unknown_name() => {
                format!("`{}`", excerpt(name))
            }
            _ => value.description(),
        };
        Fault::new(format!("{found} is no choice here")).hint(format!("write {names}"))
    })
}
