//! What a session has run, as far as its definitions and settings depend on it.
//!
//! A value cannot be written out without computing it, and a function or an endless tree cannot be
//! written out at all. So a session is saved as the forms that made it. [`record`] notes them,
//! [`select`] leaves out those that no longer matter, and [`script`] writes the rest.

mod record;
mod script;
mod select;

pub(super) use record::{FormKind, Origin};
pub(super) use script::ScriptText;

use super::signature::Signature;
use crate::base::Span;
use crate::eval::effects::Effects;
use crate::syntax::Dialect;
use crate::tree::GameTree;
use std::collections::HashSet;
use std::rc::Rc;

/// The records of a session, the oldest first.
#[derive(Clone, Default)]
pub struct Journal(Vec<Rc<FormRecord>>);

/// One form or setting that has run.
#[derive(Clone)]
struct FormRecord {
    kind: RecordKind,
    span: Span,
    dialect: Dialect,
    /// The names that are written in it, besides the one that it defines.
    mentions: Vec<Rc<str>>,
    /// Its calls of `load-tree`.
    files: Vec<LoadedFile>,
    effects: Effects,
}

#[derive(Clone)]
enum RecordKind {
    Value(Rc<str>, Signature),
    Function(Rc<str>, Signature),
    Declaration,
    /// The span is that of an option and its value, without the `:set`.
    Setting,
    /// A form that gave an answer. `it` says how to get its tree, if that has become `it`.
    Answered {
        can_repeat: bool,
        it: Option<TreeSource>,
    },
    /// A form that has failed, or whose entry has failed further on.
    Failed {
        /// Whether it has looked up a name whose definition was taken back with its entry.
        used_undone_name: bool,
    },
}

/// How a script can give `it` the tree that a form gave it.
#[derive(Clone)]
enum TreeSource {
    /// By running the whole form again.
    Form,
    /// By the part of the form that is the tree, with no search.
    Expression(Span),
    /// By reading the text of another notation. Where that has several trees, this is the number.
    Passage(Option<usize>),
    /// By writing the tree out.
    Tree(GameTree),
}

#[derive(Clone)]
enum LoadedFile {
    Named(Rc<str>, Span),
    Computed,
}

impl FormRecord {
    fn defined_name(&self) -> Option<&str> {
        match &self.kind {
            RecordKind::Value(name, _) | RecordKind::Function(name, _) => Some(name),
            RecordKind::Answered { it: Some(_), .. } => Some("it"),
            _ => None,
        }
    }
}

impl Journal {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Takes back the records from number `start` on, whose entry has failed. Their effects cannot
    /// be taken back, so those stay on record.
    pub fn roll_back(&mut self, start: usize) {
        let undone = self.0.split_off(start);
        let undone_names: HashSet<&str> =
            undone.iter().filter_map(|record| record.defined_name()).collect();
        for record in undone.iter().filter(|record| !record.effects.is_empty()) {
            let mut late_names = record.effects.late_names.iter();
            let used_undone_name = late_names.any(|name| undone_names.contains(&**name));
            let kind = RecordKind::Failed { used_undone_name };
            self.0.push(Rc::new(FormRecord { kind, ..FormRecord::clone(record) }));
        }
    }

    /// The parameters and the docstring of each definition, the oldest first.
    pub fn signatures(&self) -> impl Iterator<Item = (&str, &Signature)> {
        self.0.iter().filter_map(|record| match &record.kind {
            RecordKind::Value(name, signature) | RecordKind::Function(name, signature) => {
                Some((&**name, signature))
            }
            _ => None,
        })
    }

    /// Whether a form has changed or read an atom, or drawn a random number.
    pub fn uses_state(&self) -> bool {
        self.0.iter().any(|record| record.effects.uses_state())
    }
}
