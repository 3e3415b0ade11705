//! Marking a student's value and cuts against the real search.

mod diagnosis;
mod score;

use super::cover::Cover;
use super::entry::{self, Checked, Entry};
use super::mistake::Mistake;
use super::typed::TypedSign;
use super::{beyond_depth_limit, nearest, why};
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
    /// The sign before the value. It can be wrong where a `:window` leaves only a bound.
    pub value_sign: TypedSign,
    /// The move, counted from 0.
    pub choice: Option<usize>,
    pub pruned: Option<Vec<Path>>,
    /// The leaves that are read, which is another way to give the cuts.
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

    /// Whether each number of `given` is within the tolerance of that of `real`.
    pub(super) fn is_close(&self, given: &Worth, real: &Worth) -> bool {
        given.numbers().len() == real.numbers().len()
            && given.numbers().iter().zip(real.numbers()).all(|(a, b)| self.tolerates(a, b))
    }

    fn tolerates(&self, given: &Num, real: &Num) -> bool {
        let difference = given.minus(real);
        let distance = difference.clone().negate().max(difference);
        given == real || self.tolerance.as_ref().is_some_and(|tolerance| distance <= *tolerance)
    }

    /// What the student skips, once for each way in which the answer tells it.
    fn cuts(&self, tree: &GameTree) -> Result<Vec<Cover>, Fault> {
        let struck_out = self.pruned.as_ref().map(|paths| Cover::new(tree, paths));
        let not_read = self.read.as_ref().map(|paths| Cover::besides(tree, paths));
        struck_out.into_iter().chain(not_read).collect()
    }
}

/// An answer, and how it differs from the real search.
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
    /// The mistakes that would give this answer, the plainest first.
    pub mistakes: Vec<Mistake>,
}

impl Mark {
    /// Marks `attempt`. The record of `report` has not been filled.
    pub fn new(report: Report, attempt: Attempt) -> Result<Mark, Fault> {
        let record = report.whole_record().ok_or_else(too_large)?;
        let pruned = report.pruned().ok_or_else(too_large)?;
        let tree = &report.tree;
        let real_cuts = Cover::new(tree, pruned)?;
        let their_cuts = attempt.cuts(tree)?;
        let mut missed = Vec::new();
        let mut extra = Vec::new();
        for theirs in &their_cuts {
            missed.extend(real_cuts.without(theirs, tree)?);
            extra.extend(theirs.without(&real_cuts, tree)?);
        }
        let missed = highest(missed);
        let extra = highest(extra);
        if let Some(path) = extra.iter().find(|path| !is_recorded(record, path)) {
            return Err(beyond_depth_limit(path));
        }
        let entries = entry::check(record, &attempt);
        let is_best_move = attempt.choice.map(|index| is_best(&report, index)).transpose()?;
        let refuting_steps = entries.iter().filter_map(|checked| checked.refuted);
        let step = refuting_steps.chain(first_wrong_cut(record, &missed, &extra)).min();
        let last_step = record.steps.len().saturating_sub(1);
        let mistakes = Vec::new();
        let mut mark =
            Mark { report, attempt, missed, extra, entries, is_best_move, step, mistakes };
        if !mark.is_correct() {
            mark.step.get_or_insert(last_step);
            // No search explains an answer whose two lists contradict each other.
            if their_cuts.iter().all_equal() && !mark.is_right_apart_from_signs() {
                mark.mistakes = mark.diagnose(their_cuts.first())?;
            }
        }
        Ok(mark)
    }

    /// The plainest mistake that would give this answer.
    pub fn mistake(&self) -> Option<Mistake> {
        self.mistakes.first().copied()
    }

    pub fn is_correct(&self) -> bool {
        self.is_right_apart_from_signs() && self.has_right_value() && self.wrong().next().is_none()
    }

    /// Whether the student has searched correctly, and at worst put a wrong sign before a number.
    fn is_right_apart_from_signs(&self) -> bool {
        self.has_right_cuts()
            && self.agrees_with(&self.report.value)
            && self.is_best_move != Some(false)
            && self.wrong().all(|checked| checked.mistaken_bound.is_some())
    }

    /// The entries at nodes that are wrong.
    pub fn wrong(&self) -> impl Iterator<Item = &Checked> {
        self.entries.iter().filter(|checked| checked.refuted.is_some())
    }

    /// Whether the value is right, with its sign, or is not given.
    pub fn has_right_value(&self) -> bool {
        self.agrees_with(&self.report.value)
            && self.attempt.value_sign.is_true_of(self.report.bound)
    }

    pub fn has_right_cuts(&self) -> bool {
        self.missed.is_empty() && self.extra.is_empty()
    }

    /// Whether the student's value is `value`, or is not given.
    pub fn agrees_with(&self, value: &Worth) -> bool {
        self.attempt.value.as_ref().is_none_or(|theirs| self.attempt.is_close(theirs, value))
    }

    pub fn fields(&self) -> Fields {
        let has_cuts = self.attempt.has_cuts();
        let is_right = self.attempt.value.as_ref().map(|_| self.has_right_value());
        vec![
            ("type", "mark".into()),
            ("correct", self.is_correct().into()),
            ("missed", has_cuts.then(|| Datum::list(&self.missed)).into()),
            ("extra", has_cuts.then(|| Datum::list(&self.extra)).into()),
            ("mistake", self.mistake().map(Mistake::name).into()),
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

fn too_large() -> Fault {
    Fault::new("this search passes the limit for `mark`: 10,000 nodes, and cuts that can be listed")
        .hint(SMALLER)
}

fn is_recorded(record: &Record, path: &Path) -> bool {
    record.nodes[nearest(record, path)].ply >= path.0.len()
}

/// Those of `paths` that lie under no other, from the left.
fn highest(paths: Vec<Path>) -> Vec<Path> {
    paths.into_iter().sorted().dedup_by(Path::covers).collect()
}

/// Whether no move is better than move `index`. The search may have left that one with a mere bound,
/// so it is valued afresh.
fn is_best(report: &Report, index: usize) -> Result<bool, Fault> {
    let Report { tree, options, .. } = report;
    let mover = match tree.turn()?.filter(|_| options.depth != Some(0)) {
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
    let best =
        if is_sure { report.value.clone() } else { exact_value(tree, options.depth, options)? };
    let depth_left = options.depth.below(|| tree.is_free());
    match attempt(exact_value(&child, depth_left, options))? {
        // A move whose value is open is not known to be a best one.
        Err(fault) if fault.is(Cause::Unknown) => Ok(false),
        own => Ok(own?.numbers().get(mover) == best.numbers().get(mover)),
    }
}

/// The value in the full window, by a sound search in the direction that `options` give.
fn exact_value(tree: &GameTree, depth: Option<u32>, options: &Options) -> Result<Worth, Fault> {
    let options = Options { depth, from_right: options.from_right, ..Options::default() };
    let budget = Budget { recorded: 0, ..Budget::default() };
    Ok(report::run(tree, Algorithm::fitting(tree, &options)?, &options, budget)?.value)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::testing::{TEXTBOOK, search, tree};
    use crate::lesson::typed;

    fn mark(text: &str, value: i64, pruned: &str) -> Mark {
        let tree = tree(text);
        let value = Some(Num::Int(value).into());
        let pruned = Some(typed::nodes(pruned, &tree).unwrap());
        Mark::new(search(&tree), Attempt { value, pruned, ..Attempt::default() }).unwrap()
    }

    #[test]
    fn the_cuts_score_by_the_leaves_that_both_skip() {
        assert!(mark(TEXTBOOK, 3, "E F").is_correct());
        assert_eq!(mark(TEXTBOOK, 3, "F").score(), Num::ratio(75, 100));
        assert_eq!(mark(TEXTBOOK, 3, "E F I").score(), Num::ratio(83, 100));
        assert_eq!(mark(TEXTBOOK, 3, "E F").score_with_unanswered(1), Num::ratio(66, 100));
    }

    #[test]
    fn a_mistake_is_named_if_a_flawed_search_gives_the_answer() {
        assert_eq!(mark(TEXTBOOK, 3, "none").mistake(), Some(Mistake::NoPruning));
        assert_eq!(mark(TEXTBOOK, 2, "E F").mistake(), Some(Mistake::ValueChanged));
        let tied = "(max A: 3 (min B: 3 C: 9) (min D: 1 E: 9))";
        assert_eq!(mark(tied, 3, "E").mistake(), Some(Mistake::StrictCutoff));
        assert_eq!(mark(TEXTBOOK, 3, "B").mistake(), None);
    }

    #[test]
    fn a_missed_tie_that_is_the_only_cut_fits_two_mistakes() {
        let mistakes = mark("(max 3 (min 3 9))", 3, "none").mistakes;
        assert_eq!(mistakes[..2], [Mistake::NoPruning, Mistake::StrictCutoff]);
        assert!(!mark(TEXTBOOK, 3, "none").mistakes.contains(&Mistake::StrictCutoff));
    }

    #[test]
    fn a_move_that_only_has_a_bound_equal_to_the_value_is_not_a_best_one() {
        let report = search(&tree("(max 3 (min 3 1))"));
        let mark = Mark::new(report, Attempt { choice: Some(1), ..Attempt::default() }).unwrap();
        assert_eq!(mark.is_best_move, Some(false));
        assert_eq!(mark.mistake(), Some(Mistake::BoundTakenAsTie));
    }

    #[test]
    fn a_value_with_the_wrong_sign_is_wrong_but_names_no_mistake() {
        let marked = |value_sign| {
            let value = Some(Num::Int(3).into());
            let mut report = search(&tree(TEXTBOOK));
            report.bound = crate::report::Bound::Lower;
            Mark::new(report, Attempt { value, value_sign, ..Attempt::default() }).unwrap()
        };
        assert!(marked(TypedSign::AtLeast).is_correct());
        let wrong = marked(TypedSign::AtMost);
        assert!(!wrong.is_correct() && wrong.mistake().is_none());
        assert_eq!(wrong.score(), Num::ZERO);
    }
}
