//! Marking a student's value and cuts against the real search.

use super::cover::Cover;
use super::entry::{self, Checked, Entry, Field};
use super::mistake::{Mistake, Suspect};
use super::{nearest, why};
use crate::report::{Record, Report, SMALLER};
use crate::tree::{Datum, Fault, Fields, Path, Worth};
use itertools::Itertools;
use std::collections::HashSet;

/// A student's answer. A part that is not given is not marked.
#[derive(Default)]
pub struct Attempt {
    pub value: Option<Worth>,
    pub pruned: Option<Vec<Path>>,
    pub entries: Vec<Entry>,
}

pub struct Mark {
    pub report: Report,
    pub attempt: Attempt,
    /// The highest nodes that the search skips and the student does not, from the left.
    pub missed: Vec<Path>,
    /// The highest nodes that the student skips and the search does not, from the left.
    pub extra: Vec<Path>,
    pub entries: Vec<Checked>,
    /// The first step of the search that the answer contradicts, counted from 0.
    pub step: Option<usize>,
    pub mistake: Option<Mistake>,
}

impl Mark {
    /// Marks `attempt`. The record of `report` has not been filled.
    pub fn new(report: Report, attempt: Attempt) -> Result<Mark, Fault> {
        let (record, pruned) = report.whole_record().zip(report.pruned.as_ref()).ok_or_else(|| {
            Fault::new("this search passes the limit for `mark`: 10,000 nodes, and cuts that can be listed")
                .hint(SMALLER)
        })?;
        let tree = &report.tree;
        let real = Cover::new(tree, pruned)?;
        let theirs = attempt.pruned.as_ref().map(|paths| Cover::new(tree, paths)).transpose()?;
        let (missed, extra) = match &theirs {
            Some(theirs) => (real.without(theirs, tree)?, theirs.without(&real, tree)?),
            None => (Vec::new(), Vec::new()),
        };
        if let Some(path) =
            extra.iter().find(|path| record.nodes[nearest(record, path)].ply < path.0.len())
        {
            return Err(Fault::new(format!("{path} lies beyond the depth limit"))
                .hint("name only nodes that the search could reach"));
        }
        let entries = entry::check(record, &attempt.entries);
        let refuted = entries.iter().filter_map(|checked| checked.refuted);
        let step = refuted.chain(first_wrong_cut(record, &missed, &extra)).min();
        let last = record.steps.len().saturating_sub(1);
        let mut mark = Mark { report, attempt, missed, extra, entries, step, mistake: None };
        if !mark.is_correct() {
            mark.step.get_or_insert(last);
            mark.mistake = mark.diagnose(theirs.as_ref())?;
        }
        Ok(mark)
    }

    pub fn is_correct(&self) -> bool {
        self.has_right_cuts()
            && self.agrees_with(&self.report.value)
            && self.wrong().next().is_none()
    }

    pub fn wrong(&self) -> impl Iterator<Item = &Checked> {
        self.entries.iter().filter(|checked| checked.refuted.is_some())
    }

    pub fn has_right_cuts(&self) -> bool {
        self.missed.is_empty() && self.extra.is_empty()
    }

    pub fn agrees_with(&self, value: &Worth) -> bool {
        self.attempt.value.as_ref().is_none_or(|theirs| theirs == value)
    }

    /// The mistake of the first flawed search that gives the student's answer.
    fn diagnose(&self, theirs: Option<&Cover>) -> Result<Option<Mistake>, Fault> {
        let asked: HashSet<&Path> = self.wrong().map(|checked| &checked.entry.path).collect();
        if theirs.is_none() && asked.is_empty() {
            return Ok(None);
        }
        for suspect in Suspect::by_hand(self.report.options.cut) {
            let Some(flawed) = suspect.in_place_of(&self.report, &asked)? else { continue };
            let cuts = Cover::new(&self.report.tree, &flawed.pruned)?;
            let explains = |Checked { entry, .. }: &Checked| match flawed.ends.get(&entry.path) {
                Some((value, window)) => {
                    entry.field.of(Some(value), Some(window)).as_ref() == Some(&entry.given)
                }
                // Where the cuts are wrong, so is much of what is written after them.
                None => flawed.ends.is_empty() && !self.has_right_cuts(),
            };
            if self.agrees_with(&flawed.value)
                && theirs.is_none_or(|theirs| cuts == *theirs)
                && self.wrong().all(explains)
            {
                return Ok(suspect.mistake(self.report.options.cut));
            }
        }
        let is_of_values = self.wrong().all(|checked| checked.entry.field == Field::Value);
        Ok((self.has_right_cuts() && is_of_values).then_some(Mistake::ValueChanged))
    }

    pub fn fields(&self) -> Fields {
        let listed = |paths: &[Path]| self.attempt.pruned.as_ref().map(|_| Datum::list(paths));
        let is_right = self.attempt.value.as_ref().map(|theirs| *theirs == self.report.value);
        vec![
            ("type", "mark".into()),
            ("correct", self.is_correct().into()),
            ("missed", listed(&self.missed).into()),
            ("extra", listed(&self.extra).into()),
            ("mistake", self.mistake.map(Mistake::name).into()),
            ("value", (&self.report.value).into()),
            ("bound", self.report.bound.name().into()),
            ("value_correct", is_right.into()),
            ("step", self.step.map(|step| step + 1).into()),
            ("entries", Datum::list(self.entries.iter().map(Checked::fields))),
        ]
    }
}

/// The first step that skips a node of `missed` or enters one of `extra`.
fn first_wrong_cut(record: &Record, missed: &[Path], extra: &[Path]) -> Option<usize> {
    let entered: HashSet<usize> = extra.iter().map(|path| nearest(record, path)).collect();
    let entry = record.steps.iter().position(|step| entered.contains(&step.node));
    let cuts = missed.iter().map(|path| {
        let node = nearest(record, path);
        // A chance node can cut before its first outcome, and is then named in place of them all.
        (node, path.0.get(record.nodes[node].ply).copied().unwrap_or(0))
    });
    let skips =
        cuts.unique_by(|(node, _)| *node).map(|(node, place)| why::skipping(record, node, place));
    skips.chain(entry).min()
}
