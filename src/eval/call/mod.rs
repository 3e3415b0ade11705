//! A call of a built-in: its arguments by type, with errors that point at the one to blame.

mod callback;
mod read;
mod site;

pub use callback::Callback;
pub use read::{choice, items, label, path, whole};
pub use site::CallSite;

use super::builtin::Builtin;
use super::machine;
use super::nodes;
use super::seq::SeqCursor;
use super::thunk::{Lazy, LazyVec};
use super::value::Value;
use crate::base::{Fault, Num, Span};
use crate::tree::{GameTree, Path};
use std::fmt::Display;
use std::rc::Rc;

/// What the Rust function of a built-in is given. The number of its arguments has been checked.
pub struct Call<'a> {
    pub builtin: &'static Builtin,
    pub arguments: LazyVec,
    pub place: &'a CallSite,
}

impl Call<'_> {
    pub fn len(&self) -> usize {
        self.arguments.len()
    }

    pub fn span(&self) -> Span {
        self.place.span()
    }

    /// `fault`, pointing at argument `index`.
    #[cold]
    pub fn blame(&self, index: usize, fault: Fault) -> Fault {
        fault.at(self.place.argument(index))
    }

    /// Computes argument `index` and reads it with `read`. A fault then points at that argument.
    #[inline]
    pub fn read<R>(
        &self,
        index: usize,
        read: impl FnOnce(Value) -> Result<R, Fault>,
    ) -> Result<R, Fault> {
        self.arguments[index].force().and_then(read).map_err(|fault| self.blame(index, fault))
    }

    pub fn value(&self, index: usize) -> Result<Value, Fault> {
        self.read(index, Ok)
    }

    /// Takes the argument out uncomputed, so that the call does not hold the head of a sequence.
    #[inline]
    pub fn take(&mut self, index: usize) -> Lazy {
        std::mem::take(&mut self.arguments[index])
    }

    /// Takes the argument out as a sequence. It is computed when its first item is asked for.
    #[inline]
    pub fn cursor(&mut self, index: usize) -> SeqCursor {
        SeqCursor::of_lazy(self.take(index), self.place.argument(index))
    }

    pub fn number(&self, index: usize) -> Result<Num, Fault> {
        if let Lazy::Now(Value::Num(number)) = &self.arguments[index] {
            return Ok(number.clone());
        }
        let value = self.arguments[index].force_as_data();
        value.and_then(|value| value.number()).map_err(|fault| self.blame(index, fault))
    }

    /// A whole number in `range`. `what` names it in the error.
    pub fn whole<T>(&self, index: usize, what: &str, range: (T, T)) -> Result<T, Fault>
    where
        T: TryFrom<i128> + PartialOrd + Display,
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
        let span = self.place.argument(index);
        let value = self.arguments[index].force_as_data();
        value
            .and_then(|value| nodes::to_root(value, self.place.pruning(), span))
            .map_err(|fault| fault.at(span))
    }

    /// Argument `index` as a function for the built-in to call.
    #[inline]
    pub fn callback(&self, index: usize) -> Result<Callback, Fault> {
        let function = self.read(index, |value| machine::callable(value, self.place.scope()))?;
        Ok(Callback::new(function, self.place.within(index)))
    }

    /// The path of the node of `tree` that argument `index` names.
    pub fn path(&self, index: usize, tree: &GameTree) -> Result<Path, Fault> {
        self.read(index, |value| path(value, tree))
    }
}
