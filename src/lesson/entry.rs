//! What a student writes at a node: its value, or the α or β that it ends with.

use super::slip::Slip;
use super::typed::TypedSign;
use super::{Attempt, nearest, why};
use crate::base::{Fields, Num};
use crate::report::{Bound, Event, Record, Step};
use crate::search::{Side, Window};
use crate::tree::{Path, Turn, Worth};
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeField {
    Value,
    Alpha,
    Beta,
}

#[derive(Clone)]
pub struct Entry {
    pub path: Path,
    pub field: NodeField,
    pub sign: TypedSign,
    pub given: Worth,
}

/// An entry, and what the search has in its place.
pub struct Checked {
    pub entry: Entry,
    /// `None` where the search has nothing of the kind, as at a node that it never enters.
    pub expected: Option<Worth>,
    /// The step that shows the entry to be wrong, if it is.
    pub refuted: Option<usize>,
    /// The true kind of bound, if the student's number is right and only its sign (≤, ≥, =) is
    /// wrong.
    pub mistaken_bound: Option<Bound>,
    /// How the student's number comes from the right one, if it is wrong by a mere slip.
    pub slip: Option<Slip>,
}

impl NodeField {
    pub fn name(self) -> &'static str {
        match self {
            NodeField::Value => "value",
            NodeField::Alpha => "alpha",
            NodeField::Beta => "beta",
        }
    }

    /// This part of a node's value and window.
    pub fn of(self, value: Option<&Worth>, window: Option<&Window<Num>>) -> Option<Worth> {
        match self {
            NodeField::Value => value.cloned(),
            NodeField::Alpha => window.map(|window| window.alpha.clone().into()),
            NodeField::Beta => window.map(|window| window.beta.clone().into()),
        }
    }
}

/// Checks the entries of `attempt` against a record that has not been filled.
pub(super) fn check(record: &Record, attempt: &Attempt) -> Vec<Checked> {
    let steps_by_node = record.steps.iter().enumerate().into_group_map_by(|(_, step)| step.node);
    let mut checked = Vec::new();
    for entry in &attempt.entries {
        let id = nearest(record, &entry.path);
        let node = &record.nodes[id];
        if let Some(&skipped_child) = entry.path.0.get(node.ply) {
            let refuted = Some(why::skipping(record, id, skipped_child));
            checked.push(Checked {
                entry: entry.clone(),
                expected: None,
                refuted,
                mistaken_bound: None,
                slip: None,
            });
            continue;
        }
        let history = NodeHistory {
            is_min: node.turn() == Some(Turn::Side(Side::Min)),
            value: node.result.as_ref().map(|(_, value)| value),
            bound: node.result.as_ref().map_or(Bound::Exact, |(bound, _)| *bound),
            steps: steps_by_node.get(&id).map_or(&[], Vec::as_slice),
        };
        checked.push(history.check(entry, attempt));
    }
    checked
}

/// What the search did at one node.
struct NodeHistory<'a> {
    is_min: bool,
    value: Option<&'a Worth>,
    bound: Bound,
    /// The steps at this node, each with its index among all steps.
    steps: &'a [(usize, &'a Step)],
}

impl NodeHistory<'_> {
    fn check(&self, entry: &Entry, attempt: &Attempt) -> Checked {
        let expected = self.at_end(entry.field);
        let has_right_number =
            self.accepted(entry.field).any(|real| attempt.is_close(&entry.given, &real));
        let bound = if entry.field == NodeField::Value { self.bound } else { Bound::Exact };
        let has_right_sign = entry.sign.is_true_of(bound);
        let is_right = has_right_number && has_right_sign;
        let refuted = (!is_right).then(|| self.deciding_step(entry.field, expected.as_ref()));
        let mistaken_bound = (has_right_number && !has_right_sign).then_some(bound);
        let slip = if has_right_number { None } else { self.slip(entry) };
        Checked { entry: entry.clone(), expected, refuted, mistaken_bound, slip }
    }

    /// The numbers that are right for `field`.
    fn accepted(&self, field: NodeField) -> impl Iterator<Item = Worth> {
        self.at_end(field).into_iter().chain(self.before_cutoff(field))
    }

    fn slip(&self, entry: &Entry) -> Option<Slip> {
        let Entry { field, given, .. } = entry;
        let other_bound = match field {
            NodeField::Value => return Slip::between(given, &self.at_end(*field)?),
            NodeField::Alpha => NodeField::Beta,
            NodeField::Beta => NodeField::Alpha,
        };
        let rounding = self.accepted(*field).find_map(|exact| Slip::rounding(given, &exact));
        // Negamax gives a min node the window (-β, -α). An infinite bound has likelier causes.
        if rounding.is_none() && self.is_min && given.score()?.is_finite() {
            return self.accepted(other_bound).find_map(|exact| Slip::negation(given, &exact));
        }
        rounding
    }

    fn at_end(&self, field: NodeField) -> Option<Worth> {
        self.steps.last().and_then(|(_, step)| self.after(step, field))
    }

    fn after(&self, step: &Step, field: NodeField) -> Option<Worth> {
        field.of(self.value, step.window.as_ref())
    }

    /// Some courses test for the cutoff first, and so leave the bound as it was.
    fn before_cutoff(&self, field: NodeField) -> Option<Worth> {
        let [.., (_, weighing), (_, cutoff), _leaving] = self.steps else { return None };
        match (&weighing.event, &cutoff.event) {
            (Event::Weigh { before, .. }, Event::Cutoff { .. }) => {
                field.of(self.value, before.as_ref())
            }
            _ => None,
        }
    }

    /// The index of the step from which on `field` has its final value.
    fn deciding_step(&self, field: NodeField, last: Option<&Worth>) -> usize {
        let deciding = if field == NodeField::Value {
            self.steps.last()
        } else {
            let backwards = self.steps.iter().rev();
            backwards.take_while(|(_, step)| self.after(step, field).as_ref() == last).last()
        };
        deciding.map_or(0, |(index, _)| *index)
    }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::testing::{TEXTBOOK, path, search, tree};

    fn checked(steps: &[usize], field: NodeField, given: Num) -> Checked {
        signed(steps, field, TypedSign::Equal, given)
    }

    fn signed(steps: &[usize], field: NodeField, sign: TypedSign, given: Num) -> Checked {
        let entries = vec![Entry { path: path(steps), field, sign, given: given.into() }];
        let report = search(&tree(TEXTBOOK));
        check(report.record().unwrap(), &Attempt { entries, ..Attempt::default() }).remove(0)
    }

    #[test]
    fn a_sign_must_point_the_right_way() {
        let at_cut_node = |sign| signed(&[2], NodeField::Value, sign, Num::Int(2));
        assert_eq!(at_cut_node(TypedSign::AtMost).refuted, None);
        for sign in [TypedSign::AtLeast, TypedSign::Below, TypedSign::Above] {
            assert!(at_cut_node(sign).refuted.is_some());
            assert_eq!(at_cut_node(sign).mistaken_bound, Some(Bound::Upper));
        }
    }

    #[test]
    fn a_wrong_entry_gets_the_right_number() {
        assert_eq!(checked(&[1], NodeField::Value, Num::Int(3)).refuted, None);
        let wrong = checked(&[2], NodeField::Alpha, Num::Int(2));
        assert!(wrong.refuted.is_some());
        assert_eq!(wrong.expected, Some(Num::Int(3).into()));
    }

    #[test]
    fn the_bound_may_be_left_as_it_was_before_a_cutoff() {
        assert_eq!(checked(&[2], NodeField::Beta, Num::Int(2)).refuted, None);
        assert_eq!(checked(&[2], NodeField::Beta, Num::Infinity).refuted, None);
    }

    #[test]
    fn nothing_is_right_at_a_pruned_node() {
        let pruned = checked(&[2, 2], NodeField::Value, Num::Int(4));
        assert!(pruned.refuted.is_some() && pruned.expected.is_none());
    }
}
