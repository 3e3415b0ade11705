//! The variables of a program, with a journal by which the assignments of a branch can be undone.

use super::value::ProgramValue;
use crate::base::Span;
use itertools::Itertools;
use std::collections::HashMap;

/// A place among the scopes. Those of later calls have higher numbers.
pub type ScopeId = usize;

pub const GLOBALS: ScopeId = 0;

/// The fields that the classes of the file declare, all together.
pub const FIELDS: ScopeId = 1;

/// One variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot<'a> {
    pub scope: ScopeId,
    pub name: &'a str,
}

/// A value of a variable, and the assignment that gave it or replaced it.
pub struct Change<'a> {
    pub slot: Slot<'a>,
    pub value: Option<ProgramValue<'a>>,
    pub span: Span,
}

#[derive(Default)]
struct VariableScope<'a> {
    values: HashMap<&'a str, ProgramValue<'a>>,
    parent: Option<ScopeId>,
}

pub struct Variables<'a> {
    scopes: Vec<VariableScope<'a>>,
    /// What each assignment replaced.
    journal: Vec<Change<'a>>,
}

impl<'a> Variables<'a> {
    pub fn new() -> Variables<'a> {
        let fields = VariableScope { parent: Some(GLOBALS), ..VariableScope::default() };
        Variables { scopes: vec![VariableScope::default(), fields], journal: Vec::new() }
    }

    /// The number that the next scope will get.
    pub fn next_scope(&self) -> ScopeId {
        self.scopes.len()
    }

    pub fn new_scope(&mut self, parent: ScopeId) -> ScopeId {
        self.scopes.push(VariableScope { parent: Some(parent), ..VariableScope::default() });
        self.scopes.len() - 1
    }

    /// `scope`, and the scopes around it.
    pub fn chain(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |scope| self.scopes[*scope].parent)
    }

    /// The variable that `name` means in `scope`.
    pub fn find(&self, scope: ScopeId, name: &'a str) -> Option<Slot<'a>> {
        let mut slots = self.chain(scope).chain([FIELDS]).map(|scope| Slot { scope, name });
        slots.find(|slot| self.get(*slot).is_some())
    }

    pub fn get(&self, slot: Slot<'a>) -> Option<&ProgramValue<'a>> {
        self.scopes[slot.scope].values.get(slot.name)
    }

    pub fn set(&mut self, slot: Slot<'a>, value: ProgramValue<'a>, span: Span) {
        let old = self.scopes[slot.scope].values.insert(slot.name, value);
        self.journal.push(Change { slot, value: old, span });
    }

    /// A moment that [`Variables::undo`] can go back to.
    pub fn mark(&self) -> usize {
        self.journal.len()
    }

    /// Undoes the assignments since `mark`, and gives the last value that each variable was given.
    pub fn undo(&mut self, mark: usize) -> Vec<Change<'a>> {
        let mut undone = Vec::new();
        for Change { slot, value, span } in self.journal.split_off(mark).into_iter().rev() {
            let values = &mut self.scopes[slot.scope].values;
            let newer = match value {
                Some(old) => values.insert(slot.name, old),
                None => values.remove(slot.name),
            };
            undone.push(Change { slot, value: newer, span });
        }
        undone.into_iter().unique_by(|change| change.slot).collect()
    }

    /// Gives each variable a value that covers both of two branches, whose changes are undone.
    pub fn merge(&mut self, one: Vec<Change<'a>>, other: Vec<Change<'a>>) {
        let mut in_other: HashMap<Slot, Change> =
            other.into_iter().map(|change| (change.slot, change)).collect();
        for change in one {
            let alternative = match in_other.remove(&change.slot) {
                Some(other) => other.value,
                None => self.get(change.slot).cloned(),
            };
            self.set_either(change, alternative);
        }
        for change in in_other.into_values() {
            let alternative = self.get(change.slot).cloned();
            self.set_either(change, alternative);
        }
    }

    fn set_either(&mut self, change: Change<'a>, alternative: Option<ProgramValue<'a>>) {
        let values = change.value.into_iter().chain(alternative);
        if let Some(value) = values.reduce(|one, other| one.or(other, change.span)) {
            self.set(change.slot, value, change.span);
        }
    }
}
