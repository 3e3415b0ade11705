//! Naming the mistake behind a wrong answer, by finding a flawed search that gives the same answer.

use super::Mark;
use crate::base::Fault;
use crate::lesson::cover::Cover;
use crate::lesson::entry::{Entry, NodeField};
use crate::lesson::mistake::{Mistake, SearchVariant, VariantResult};
use crate::tree::Path;
use std::collections::HashSet;

impl Mark {
    /// The mistake of the first flawed search that gives the student's answer.
    pub(super) fn diagnose(&self, their_cuts: Option<&Cover>) -> Result<Option<Mistake>, Fault> {
        let wrong_nodes: HashSet<&Path> = self.wrong().map(|checked| &checked.entry.path).collect();
        let only_move_is_wrong =
            self.has_right_cuts() && wrong_nodes.is_empty() && self.agrees_with(&self.report.value);
        if only_move_is_wrong {
            return Ok(self.takes_bound_as_tie().then_some(Mistake::BoundTakenAsTie));
        }
        // A wrong value alone fits too many mistakes.
        if their_cuts.is_none() && wrong_nodes.is_empty() {
            return Ok(None);
        }
        let rule = self.report.options.cut;
        for variant in SearchVariant::by_hand(rule) {
            let Some(flawed) = variant.in_place_of(&self.report, &wrong_nodes)? else { continue };
            let flawed_cuts = Cover::new(&self.report.tree, &flawed.pruned)?;
            if self.agrees_with(&flawed.value)
                && their_cuts.is_none_or(|theirs| flawed_cuts == *theirs)
                && self.wrong().all(|checked| self.is_explained_by(&flawed, &checked.entry))
            {
                return Ok(variant.mistake(rule));
            }
        }
        let are_bounds_right = self.wrong().all(|checked| checked.entry.field == NodeField::Value);
        Ok((self.has_right_cuts() && are_bounds_right).then_some(Mistake::ValueChanged))
    }

    fn is_explained_by(&self, flawed: &VariantResult, entry: &Entry) -> bool {
        match flawed.nodes.get(&entry.path) {
            Some((value, window)) => {
                entry.field.of(Some(value), Some(window)).as_ref() == Some(&entry.given)
            }
            // Where the cuts are wrong, so is much of what is written after them.
            None => flawed.nodes.is_empty() && !self.has_right_cuts(),
        }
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
