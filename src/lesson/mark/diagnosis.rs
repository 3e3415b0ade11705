//! Naming the mistakes behind a wrong answer, by finding flawed searches that give the same answer.

use super::Mark;
use crate::base::Fault;
use crate::lesson::cover::Cover;
use crate::lesson::entry::{Checked, Entry, NodeField};
use crate::lesson::mistake::{Mistake, SearchVariant, VariantResult};
use crate::lesson::slip::Slip;
use crate::tree::{Path, Worth};
use itertools::Itertools;
use std::collections::HashSet;
use std::mem::discriminant;

impl Mark {
    /// The mistakes that give the student's answer, the plainest first.
    pub(super) fn diagnose(&self, their_cuts: Option<&Cover>) -> Result<Vec<Mistake>, Fault> {
        let has_wrong_entry = self.wrong().next().is_some();
        let only_move_is_wrong =
            self.has_right_cuts() && !has_wrong_entry && self.agrees_with(&self.report.value);
        if only_move_is_wrong {
            return Ok(Vec::from_iter(
                self.takes_bound_as_tie().then_some(Mistake::BoundTakenAsTie),
            ));
        }
        // A wrong value alone fits too many mistakes.
        if their_cuts.is_none() && !has_wrong_entry {
            return Ok(Vec::new());
        }
        let mut mistakes = self.mistakes_of_flawed_searches(their_cuts)?;
        if mistakes.is_empty() && self.has_changed_a_value() {
            mistakes.push(Mistake::ValueChanged);
        }
        Ok(mistakes)
    }

    /// The first slip of each kind in the student's numbers.
    pub fn slips(&self) -> Vec<Slip> {
        let at_nodes = self.wrong().filter_map(|checked| checked.slip.clone());
        self.slip_in_value().into_iter().chain(at_nodes).unique_by(discriminant).collect()
    }

    fn slip_in_value(&self) -> Option<Slip> {
        let exact = &self.report.value;
        let given = self.attempt.value.as_ref().filter(|_| !self.agrees_with(exact))?;
        Slip::between(given, exact)
    }

    fn mistakes_of_flawed_searches(
        &self,
        their_cuts: Option<&Cover>,
    ) -> Result<Vec<Mistake>, Fault> {
        let rule = self.report.options.cut;
        let filled: HashSet<&Path> = self.entries.iter().map(|it| &it.entry.path).collect();
        let mut mistakes = Vec::new();
        for variant in SearchVariant::by_hand(rule) {
            let Some(mistake) = variant.mistake(rule).filter(|it| !mistakes.contains(it)) else {
                continue;
            };
            let Some(flawed) = variant.in_place_of(&self.report, &filled)? else { continue };
            let flawed_cuts = Cover::new(&self.report.tree, &flawed.pruned)?;
            let explains_what_is_wrong = self.agrees_with(&flawed.value)
                && their_cuts.is_none_or(|theirs| flawed_cuts == *theirs)
                && self.has_wrong_entries_of(&flawed);
            // A further mistake is worth naming only if nothing in the answer speaks against it.
            let is_doubtful = self.entries.iter().any(|checked| speaks_against(checked, &flawed));
            if explains_what_is_wrong && (mistakes.is_empty() || !is_doubtful) {
                mistakes.push(mistake);
            }
        }
        Ok(mistakes)
    }

    /// Whether the `flawed` search accounts for each wrong entry at a node.
    fn has_wrong_entries_of(&self, flawed: &VariantResult) -> bool {
        let knows_none = self.wrong().all(|checked| number_in(flawed, &checked.entry).is_none());
        // Where the cuts are wrong, so is much of what is written after them.
        if knows_none && !self.has_right_cuts() {
            return true;
        }
        self.wrong()
            .all(|Checked { entry, .. }| number_in(flawed, entry).as_ref() == Some(&entry.given))
    }

    /// Whether the cuts and the bounds are right, and some value is wrong by more than a slip.
    fn has_changed_a_value(&self) -> bool {
        let are_bounds_right = self.wrong().all(|checked| checked.entry.field == NodeField::Value);
        let at_root = !self.agrees_with(&self.report.value) && self.slip_in_value().is_none();
        let at_node = self.wrong().any(|it| it.slip.is_none() && it.mistaken_bound.is_none());
        self.has_right_cuts() && are_bounds_right && (at_root || at_node)
    }

    /// Whether the search leaves the student's move with a bound that equals the value.
    fn takes_bound_as_tie(&self) -> bool {
        let Some((record, index)) = self.report.record().zip(self.attempt.choice) else {
            return false;
        };
        let result = record.child(0, index).and_then(|node| record.nodes[node].result.as_ref());
        result.is_some_and(|(_, value)| *value == self.report.value && value.score().is_some())
    }
}

/// Whether the `flawed` search has a number here that is neither the student's nor the right one.
fn speaks_against(checked: &Checked, flawed: &VariantResult) -> bool {
    let Checked { entry, expected, .. } = checked;
    let Some(number) = number_in(flawed, entry) else { return false };
    number != entry.given && Some(&number) != expected.as_ref()
}

/// What the `flawed` search has in the place of `entry`, if that is known.
fn number_in(flawed: &VariantResult, entry: &Entry) -> Option<Worth> {
    let (value, window) = flawed.nodes.get(&entry.path)?;
    entry.field.of(Some(value), Some(window))
}
