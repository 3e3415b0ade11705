//! Marking a student's value and cuts against the real search.

use super::cover::Cover;
use super::entry::{self, Checked, Entry, Field};
use super::mistake::{Mistake, Suspect};
use super::{nearest, why};
use crate::base::{Cause, Datum, Fault, Fields, Num, attempt};
use crate::report::{self, Algorithm, Bound, Budget, Options, Property, Record, Report, SMALLER};
use crate::search::{Depth, Score};
use crate::tree::{GameTree, Path, Turn, Worth};
use itertools::Itertools;
use std::collections::HashSet;

/// A student's answer. A part that is not given is not marked.
#[derive(Default)]
pub struct Attempt {
    pub value: Option<Worth>,
    /// The move, counted from 0.
    pub choice: Option<usize>,
    pub pruned: Option<Vec<Path>>,
    /// The cuts, told by the leaves that are read.
    pub read: Option<Vec<Path>>,
    pub entries: Vec<Entry>,
    /// How far a number may be from the right one.
    pub tolerance: Option<Num>,
}

impl Attempt {
    pub fn has_cuts(&self) -> bool {
        self.pruned.is_some() || self.read.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.value.is_none() && self.choice.is_none() && !self.has_cuts() && self.entries.is_empty()
    }

    pub(super) fn is_close(&self, given: &Worth, real: &Worth) -> bool {
        let is_close = |(a, b): (&Num, &Num)| {
            let gap = a.minus(b);
            a == b
                || self
                    .tolerance
                    .as_ref()
                    .is_some_and(|most| gap.clone().negate().max(gap) <= *most)
        };
        let (given, real) = (given.numbers(), real.numbers());
        given.len() == real.len() && given.iter().zip(real).all(is_close)
    }
}

pub struct Mark {
    pub report: Report,
    pub attempt: Attempt,
    /// The highest nodes that the search skips and the student does not, from the left.
    pub missed: Vec<Path>,
    /// The highest nodes that the student skips and the search does not, from the left.
    pub extra: Vec<Path>,
    pub entries: Vec<Checked>,
    /// Whether the move is a best one, if a move is given.
    pub is_best_move: Option<bool>,
    /// The first step of the search that the answer contradicts, counted from 0.
    pub step: Option<usize>,
    pub mistake: Option<Mistake>,
}

impl Mark {
    /// Marks `attempt`. The record of `report` has not been filled.
    pub fn new(report: Report, attempt: Attempt) -> Result<Mark, Fault> {
        let (record, pruned) = report.whole_record().zip(report.pruned()).ok_or_else(|| {
            Fault::new("this search passes the limit for `mark`: 10,000 nodes, and cuts that can be listed")
                .hint(SMALLER)
        })?;
        let tree = &report.tree;
        let real = Cover::new(tree, pruned)?;
        let struck = attempt.pruned.as_ref().map(|paths| Cover::new(tree, paths));
        let unread = attempt.read.as_ref().map(|paths| Cover::besides(tree, paths));
        let covers: Vec<Cover> = struck.into_iter().chain(unread).try_collect()?;
        let (mut missed, mut extra) = (Vec::new(), Vec::new());
        for theirs in &covers {
            missed.extend(real.without(theirs, tree)?);
            extra.extend(theirs.without(&real, tree)?);
        }
        let (missed, extra) = (highest(missed), highest(extra));
        if let Some(path) =
            extra.iter().find(|path| record.nodes[nearest(record, path)].ply < path.0.len())
        {
            return Err(Fault::new(format!("{path} lies beyond the depth limit"))
                .hint("name only nodes that the search could reach"));
        }
        let entries = entry::check(record, &attempt);
        let is_best_move = attempt.choice.map(|index| is_best(&report, index)).transpose()?;
        let refuted = entries.iter().filter_map(|checked| checked.refuted);
        let step = refuted.chain(first_wrong_cut(record, &missed, &extra)).min();
        let last = record.steps.len().saturating_sub(1);
        let mut mark =
            Mark { report, attempt, missed, extra, entries, is_best_move, step, mistake: None };
        if !mark.is_correct() {
            mark.step.get_or_insert(last);
            mark.mistake =
                if covers.iter().all_equal() { mark.diagnose(covers.first())? } else { None };
        }
        Ok(mark)
    }

    pub fn is_correct(&self) -> bool {
        self.has_right_cuts()
            && self.agrees_with(&self.report.value)
            && self.is_best_move != Some(false)
            && self.wrong().next().is_none()
    }

    /// The mean of the parts that are given, rounded down to hundredths, so that only a correct
    /// answer gets 1.
    pub fn score(&self) -> Num {
        self.score_with_unanswered(0)
    }

    /// The score if so many more parts were asked for, each of which counts 0.
    pub fn score_with_unanswered(&self, unanswered: usize) -> Num {
        let share = |right: usize, all: usize| Num::from(right).over(&all.into());
        let whole = |is_right: bool| share(is_right.into(), 1);
        let entries = self.entries.len();
        let parts = [
            self.attempt.value.as_ref().map(|_| whole(self.agrees_with(&self.report.value))),
            self.is_best_move.map(whole),
            self.attempt.has_cuts().then(|| self.overlap()),
            (entries > 0).then(|| share(entries - self.wrong().count(), entries)),
        ];
        let (sum, count) = parts
            .into_iter()
            .flatten()
            .fold((Num::ZERO, unanswered), |(sum, count), part| (sum.plus(&part), count + 1));
        let hundredths = sum.times(&Num::Int(100)).quot(&count.into()).unwrap_or_default();
        hundredths.over(&Num::Int(100))
    }

    /// Of the leaves that the search or the student skips, the share that both do.
    fn overlap(&self) -> Num {
        let Report { tree, options, .. } = &self.report;
        let pruned = self.report.pruned();
        let under = |path: &Path| {
            let depth = path.0.iter().fold(options.depth, |depth, _| depth.below(|| false));
            Num::from(
                tree.at(path).ok().and_then(|node| node.size(depth)).map_or(1, |size| size.leaves),
            )
        };
        let leaves =
            |paths: &[Path]| paths.iter().map(under).fold(Num::ZERO, |sum, n| sum.plus(&n));
        if self.has_right_cuts() {
            return Num::ONE;
        }
        let real = leaves(pruned.unwrap_or_default());
        real.minus(&leaves(&self.missed)).max(Num::ZERO).over(&real.plus(&leaves(&self.extra)))
    }

    pub fn wrong(&self) -> impl Iterator<Item = &Checked> {
        self.entries.iter().filter(|checked| checked.refuted.is_some())
    }

    pub fn has_right_cuts(&self) -> bool {
        self.missed.is_empty() && self.extra.is_empty()
    }

    pub fn agrees_with(&self, value: &Worth) -> bool {
        self.attempt.value.as_ref().is_none_or(|theirs| self.attempt.is_close(theirs, value))
    }

    /// The mistake of the first flawed search that gives the student's answer.
    fn diagnose(&self, theirs: Option<&Cover>) -> Result<Option<Mistake>, Fault> {
        let asked: HashSet<&Path> = self.wrong().map(|checked| &checked.entry.path).collect();
        let is_move_alone =
            self.has_right_cuts() && asked.is_empty() && self.agrees_with(&self.report.value);
        if is_move_alone && self.takes_bound_as_tie() {
            return Ok(Some(Mistake::BoundTakenAsTie));
        }
        if is_move_alone || (theirs.is_none() && asked.is_empty()) {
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

    /// Whether the search leaves the student's move with a bound that equals the value.
    fn takes_bound_as_tie(&self) -> bool {
        let left = self.report.record().zip(self.attempt.choice);
        let left =
            left.and_then(|(record, index)| record.nodes[record.child(0, index)?].result.as_ref());
        left.is_some_and(|(_, value)| *value == self.report.value && value.score().is_some())
    }

    pub fn fields(&self) -> Fields {
        let listed = |paths: &[Path]| self.attempt.has_cuts().then(|| Datum::list(paths));
        let is_right = self.attempt.value.as_ref().map(|_| self.agrees_with(&self.report.value));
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
            ("move_correct", self.is_best_move.into()),
            ("score", self.score().into()),
        ]
    }
}

/// Those of `paths` that lie under no other, from the left.
fn highest(paths: Vec<Path>) -> Vec<Path> {
    paths.into_iter().sorted().dedup_by(Path::covers).collect()
}

/// Whether no move is better than move `index`. The search may have left that one with a mere bound,
/// so it is valued afresh.
fn is_best(report: &Report, index: usize) -> Result<bool, Fault> {
    let Report { tree, options, .. } = report;
    let entry = match tree.turn()?.filter(|_| options.depth != Some(0)) {
        Some(Turn::Side(_)) => 0,
        Some(Turn::Player(player)) => player,
        _ => {
            return Err(
                Fault::new("nobody moves at the root of this tree").hint("leave the move out")
            );
        }
    };
    let is_sure = report.bound == Bound::Exact && !report.is(Property::Flawed);
    let child = tree.child(index)?;
    if is_sure && report.choice() == Some(index) {
        return Ok(true);
    }
    let value = |tree: &GameTree, depth: Option<u32>| {
        let options = Options { depth, from_right: options.from_right, ..Options::default() };
        let budget = Budget { recorded: 0, ..Budget::default() };
        report::run(tree, Algorithm::fitting(tree, &options)?, &options, budget)
            .map(|found| found.value)
    };
    let best = if is_sure { report.value.clone() } else { value(tree, options.depth)? };
    match attempt(value(&child, options.depth.below(|| tree.is_free())))? {
        // A move whose value is open is not known to be a best one.
        Err(fault) if fault.is(Cause::Unknown) => Ok(false),
        own => Ok(own?.numbers().get(entry) == best.numbers().get(entry)),
    }
}

/// The first step that skips a node of `missed` or enters one of `extra`.
fn first_wrong_cut(record: &Record, missed: &[Path], extra: &[Path]) -> Option<usize> {
    let entered: HashSet<usize> = extra.iter().map(|path| nearest(record, path)).collect();
    let entry = record.first_at(|node| entered.contains(&node));
    let cuts = missed.iter().map(|path| {
        let node = nearest(record, path);
        // A chance node can cut before its first outcome, and is then named in place of them all.
        (node, path.0.get(record.nodes[node].ply).copied().unwrap_or(0))
    });
    let skips =
        cuts.unique_by(|(node, _)| *node).map(|(node, place)| why::skipping(record, node, place));
    skips.chain(entry).min()
}
