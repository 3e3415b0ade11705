//! What a student writes at a node: its value, or the α or β that it ends with.

use super::{Attempt, nearest, why};
use crate::base::{Fields, Num};
use crate::report::{Event, Record, Step};
use crate::search::Window;
use crate::tree::{Path, Worth};
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Value,
    Alpha,
    Beta,
}

#[derive(Clone)]
pub struct Entry {
    pub path: Path,
    pub field: Field,
    pub given: Worth,
}

pub struct Checked {
    pub entry: Entry,
    /// `None` where the search has nothing of the kind, as at a node that it never enters.
    pub expected: Option<Worth>,
    /// The step that shows the entry to be wrong, if it is.
    pub refuted: Option<usize>,
}

impl Field {
    pub fn name(self) -> &'static str {
        match self {
            Field::Value => "value",
            Field::Alpha => "alpha",
            Field::Beta => "beta",
        }
    }

    /// This part of a node's value and window.
    pub fn of(self, value: Option<&Worth>, window: Option<&Window<Num>>) -> Option<Worth> {
        match self {
            Field::Value => value.cloned(),
            Field::Alpha => window.map(|window| window.alpha.clone().into()),
            Field::Beta => window.map(|window| window.beta.clone().into()),
        }
    }
}

/// Checks the entries of `attempt` against a record that has not been filled.
pub(super) fn check(record: &Record, attempt: &Attempt) -> Vec<Checked> {
    let by_node = record.steps.iter().enumerate().into_group_map_by(|(_, step)| step.node);
    let check = |entry: &Entry| {
        let id = nearest(record, &entry.path);
        let (node, steps) = (&record.nodes[id], by_node.get(&id).map_or(&[][..], Vec::as_slice));
        if let Some(&place) = entry.path.0.get(node.ply) {
            let refuted = Some(why::skipping(record, id, place));
            return Checked { entry: entry.clone(), expected: None, refuted };
        }
        let value = node.result.as_ref().map(|(_, value)| value);
        let after = |step: &Step| entry.field.of(value, step.window.as_ref());
        let expected = steps.last().and_then(|(_, step)| after(step));
        // Some courses test for the cutoff first, and so leave the bound as it was.
        let before_cut = match steps {
            [.., (_, Step { event: Event::Weigh { before, .. }, .. }), (_, cut), _]
                if matches!(cut.event, Event::Cutoff { .. }) =>
            {
                entry.field.of(value, before.as_ref())
            }
            _ => None,
        };
        let is_right = [&expected, &before_cut]
            .into_iter()
            .flatten()
            .any(|real| attempt.is_close(&entry.given, real));
        let settling = steps.iter().rev().take_while(|(_, step)| after(step) == expected);
        let settled = if entry.field == Field::Value { steps.last() } else { settling.last() };
        let refuted = (!is_right).then(|| settled.map_or(0, |(at, _)| *at));
        Checked { entry: entry.clone(), expected, refuted }
    };
    attempt.entries.iter().map(check).collect()
}

impl Checked {
    pub fn fields(&self) -> Fields {
        vec![
            ("path", (&self.entry.path).into()),
            ("field", self.entry.field.name().into()),
            ("correct", self.refuted.is_none().into()),
            ("expected", self.expected.as_ref().into()),
        ]
    }
}
