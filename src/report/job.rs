//! One search of one tree: which form of the tree it runs on, and which observer watches it.
//!
//! | the tree is | it is searched as | in |
//! |---|---|---|
//! | a game of `unfold` | its states, with no tree made for each | `unfolded.rs` |
//! | a built-in game | its own type, with integer values | `built_in.rs` |
//! | anything else | a [`View`], with exact numbers | this file |

use super::recorder::{Recorder, Reportable};
use super::recording::Recording;
use super::tally::Tally;
use super::variations::Variations;
use super::{Algorithm, Bound, Budget, Options, Property, Record, Report};
use crate::base::guard::timed;
use crate::base::{Fault, Num};
use crate::search::{self, Best, Observer, Score, Window};
use crate::tree::{Entries, GameTree, Path, Position, Reads, Sum, View, Worth};

#[derive(Clone)]
pub(super) struct SearchJob {
    pub tree: GameTree,
    /// The built-in game that the tree is, if it is one.
    pub position: Option<Position>,
    pub algorithm: Algorithm,
    pub options: Options,
    pub budget: Budget,
    /// Whether this run records its steps, or only counts them.
    pub records: bool,
}

pub(super) type JobResult<T> = Result<Best<<T as search::Tree>::Value>, <T as search::Tree>::Error>;

/// A search of any tree of two sides. It is a trait because a function pointer cannot be generic.
pub(super) trait TwoSidedSearch {
    /// The default value is 0, which is the first guess of MTD(f).
    fn search<T: search::Tree<Value: Score + Default>>(
        root: &T,
        window: Window<T::Value>,
        observer: &mut impl Observer<T>,
    ) -> JobResult<T>;
}

impl SearchJob {
    pub fn new(
        tree: &GameTree,
        position: Option<Position>,
        algorithm: Algorithm,
        options: Options,
        budget: Budget,
    ) -> SearchJob {
        SearchJob { tree: tree.clone(), position, algorithm, options, budget, records: true }
    }

    /// Runs the search. A built-in game is only counted, unless its steps are sure to be wanted.
    pub fn run_lazily(self) -> Result<Report, Fault> {
        if self.position.is_none() || self.budget.keeps_start || self.algorithm.is_engine() {
            return self.run();
        }
        let mut report = self.counting_only().run()?;
        if report.counts.nodes <= self.budget.recorded {
            report.recording = Recording::by_repeating(self);
        }
        Ok(report)
    }

    pub fn run(&self) -> Result<Report, Fault> {
        (self.algorithm.method(&self.options).run)(self)
    }

    pub fn counting_only(&self) -> SearchJob {
        SearchJob { records: false, ..self.clone() }
    }

    /// Runs `S` on the fastest form that the tree has.
    pub fn two_sided<S: TwoSidedSearch>(&self) -> Result<Report, Fault> {
        if let Some(report) = self.on_unfolded::<S>() {
            return report;
        }
        let window = self.options.window();
        self.count_and_record(
            || self.on_built_in::<S>(),
            || self.on_view::<Num>(|root, recorder| S::search(root, window, recorder)),
        )
    }

    /// Runs one or both forms of a search. `count` is the fast one, and gives `None` where the
    /// tree has no such form.
    pub fn count_and_record(
        &self,
        count: impl FnOnce() -> Option<Result<Report, Fault>>,
        record: impl FnOnce() -> Result<Report, Fault>,
    ) -> Result<Report, Fault> {
        // A search that is being watched is counted too: it may be too long to finish, and its
        // time should be that of the search alone.
        let needs_count = !self.records || self.budget.keeps_start;
        match needs_count.then(count).flatten().transpose()? {
            Some(counted) if self.records => Ok(Report { time: counted.time, ..record()? }),
            Some(counted) => Ok(counted),
            None => record(),
        }
    }

    /// Runs a search for several players on a tree that is not Ludo.
    pub fn on_payoffs(
        &self,
        search: impl for<'t> FnOnce(
            &View<'t, Entries>,
            &mut Recorder<Entries>,
        ) -> Result<Best<Entries>, Fault>,
    ) -> Result<Report, Fault> {
        let mut report = self.on_view(search)?;
        if self.algorithm == Algorithm::PRUNED_MAX_N && report.counts.cutoffs == 0 {
            report.notes.push(why_unpruned(&self.tree, self.options.sum.as_ref()));
        }
        Ok(report)
    }

    /// Runs `search` on the tree with the language's exact numbers.
    pub fn on_view<V: Reads>(
        &self,
        search: impl for<'t> FnOnce(&View<'t, V>, &mut Recorder<V>) -> Result<Best<V>, Fault>,
    ) -> Result<Report, Fault> {
        let reading = self.options.reading();
        let root = View::new(&self.tree, self.options.depth, &reading);
        self.with_recorder::<View<V>>(|recorder| search(&root, recorder))
    }

    /// Runs `S` with the observer that only counts, and keeps the best line in `lines`.
    pub fn with_tally<S: TwoSidedSearch, T: Reportable<Value: Score + Default>>(
        &self,
        root: &T,
        window: Window<T::Value>,
        lines: impl Variations,
    ) -> Result<Report, Fault> {
        let mut tally = Tally::new(lines, self.budget.nodes);
        let (best, time) = timed(|| S::search(root, window, &mut tally));
        self.report::<T>(&best.map_err(Into::into)?, &tally, time)
    }

    /// Runs `search` with the observer that also records, as far as the budget allows.
    pub fn with_recorder<T: Reportable>(
        &self,
        search: impl FnOnce(&mut Recorder<T::Value>) -> JobResult<T>,
    ) -> Result<Report, Fault> {
        let capacity = if self.records { self.budget.recorded } else { 0 };
        let mut recorder = Recorder::new(capacity, self.budget.nodes);
        if self.budget.keeps_start {
            recorder.note_printing();
        }
        let (best, time) = timed(|| search(&mut recorder));
        let mut report = self.report::<T>(&best.map_err(Into::into)?, &recorder.tally, time)?;
        if self.records && (recorder.is_whole() || self.budget.keeps_start) {
            let pending = recorder.finish(self.algorithm, &self.options);
            let line = report.line.clone();
            let result = (report.bound, report.value.clone());
            report.recording = if self.algorithm.is(Property::Deepens) {
                // Building this record may run the user's code, which must not be put off.
                let record = with_result(pending.build(), &line, result);
                Recording::lazy(move || Some(record))
            } else {
                Recording::lazy(move || Some(with_result(pending.build(), &line, result)))
            };
        }
        Ok(report)
    }
}

/// `record` with the best `line` marked, and with the `result` at its root as that is reported.
fn with_result(mut record: Record, line: &Path, result: (Bound, Worth)) -> Record {
    let mut moves = line.0.iter();
    let mut on_line = record.is_whole.then_some(0);
    while let Some(node) = on_line {
        record.nodes[node].is_best = true;
        on_line = moves.next().and_then(|&index| record.child(node, index));
    }
    if let Some(root) = record.nodes.first_mut().filter(|root| root.turn().is_some()) {
        root.result = Some(result);
    }
    record
}

/// The note for a `pruned-max-n` that has pruned nothing.
fn why_unpruned(tree: &GameTree, sum: Option<&Sum>) -> String {
    let Some(sum) = sum else {
        return "nothing can be pruned soundly without a bound on what the players share: \
                an unread leaf could be better for all of them. Give one with :sum"
            .to_owned();
    };
    let least = match sum {
        Sum::Within(..) => ". Among three players, give the least entry too, as in :bounds [0 inf]",
        Sum::AtMost(_) => "",
    };
    let chance =
        if tree.shows_chance() { ", and no claim holds through a chance node" } else { "" };
    format!(
        "nothing can be pruned soundly here: with children still unread, what the players along \
         a line were sure of never added up to :sum {sum}{chance}{least}"
    )
}
