//! Several searches of many trees, added up.

use super::compare::{TIMED_NODES, are_enough, costs_each_search_alike};
use super::{Comparison, Options, Property, Report};
use crate::base::{Datum, Fault, Fields, Num, grouped};
use crate::search::Counts;
use crate::tree::GameTree;
use itertools::Itertools;
use std::rc::Rc;
use std::time::Duration;

/// The most different notes that are kept. Each tree may bring one of its own.
const MAX_NOTES: usize = 10;

/// It keeps sums, and only those trees on which something first went wrong.
pub struct Trials {
    pub trees: u64,
    pub searches: Vec<SearchTotals>,
    /// How many trees have got different values from two searches.
    pub differing: u64,
    pub first_difference: Option<FirstDifference>,
    /// Whether the fold and the loop entered the same nodes in every tree. It is `None` if one
    /// of them has failed before any difference was found.
    pub same_nodes: Option<bool>,
    /// The nodes that a search without pruning enters, if that is known of every tree.
    pub all_nodes: Option<u64>,
    costs_alike: bool,
    /// How the trees were read.
    reading: Option<String>,
    notes: Vec<CountedNote>,
}

/// The work of one search on all the trees so far.
pub struct SearchTotals {
    pub name: Rc<str>,
    pub is_flawed: bool,
    pub counts: Counts,
    pub time: Duration,
    /// A search that has failed runs no more, since its totals would cover other trees.
    pub failure: Option<FailedTrial>,
}

pub struct FailedTrial {
    /// The tree's place in the sequence, counted from 1.
    pub number: u64,
    pub tree: GameTree,
    pub fault: Fault,
}

pub struct FirstDifference {
    /// The tree's place in the sequence, counted from 1.
    pub number: u64,
    pub tree: GameTree,
    pub comparison: Comparison,
}

struct CountedNote {
    text: String,
    trees: u64,
}

impl Trials {
    /// `reading` is a note on how the trees were read.
    pub fn new(reading: Option<&str>) -> Trials {
        Trials {
            trees: 0,
            searches: Vec::new(),
            differing: 0,
            first_difference: None,
            same_nodes: None,
            all_nodes: Some(0),
            costs_alike: true,
            reading: reading.map(str::to_owned),
            notes: Vec::new(),
        }
    }

    /// Names the searches, before the first tree is added.
    pub fn enter(&mut self, names: impl Iterator<Item = Rc<str>>) {
        self.searches.extend(names.map(SearchTotals::new));
    }

    /// The index of each search that has not failed, in the order in which they search the next
    /// tree. They take turns to go first, because the first finds the caches cold.
    pub fn running_order(&self) -> Vec<usize> {
        let mut order =
            self.searches.iter().positions(|search| search.failure.is_none()).collect_vec();
        let turn = self.trees.checked_rem(order.len() as u64).unwrap_or(0);
        order.rotate_left(usize::try_from(turn).unwrap_or(0));
        order
    }

    /// Adds one more tree. Each of `results` comes with the index of its search.
    pub fn add(
        &mut self,
        tree: &GameTree,
        mut results: Vec<(usize, Result<Report, Fault>)>,
        options: Options,
    ) {
        self.trees += 1;
        results.sort_by_key(|(index, _)| *index);
        let mut comparison = Comparison { results: Vec::new(), options };
        for (index, result) in results {
            let search = &mut self.searches[index];
            match result {
                Ok(report) => {
                    search.add(&report);
                    comparison.results.push((search.name.clone(), Ok(report)));
                }
                Err(fault) => {
                    let number = self.trees;
                    search.failure = Some(FailedTrial { number, tree: tree.clone(), fault });
                }
            }
        }
        self.add_comparison(tree, comparison);
    }

    fn add_comparison(&mut self, tree: &GameTree, comparison: Comparison) {
        if self.same_nodes != Some(false) {
            self.same_nodes = comparison.same_nodes();
        }
        self.all_nodes = self.all_nodes.and_then(|sum| sum.checked_add(comparison.all_nodes()?));
        self.costs_alike &= costs_each_search_alike(tree);
        self.add_notes(&comparison);
        if comparison.differ() {
            self.differing += 1;
            let difference = FirstDifference { number: self.trees, tree: tree.clone(), comparison };
            self.first_difference.get_or_insert(difference);
        }
    }

    fn add_notes(&mut self, comparison: &Comparison) {
        let notes = comparison.reports().flat_map(|report| report.notes.clone());
        let doubts = comparison.reports().take(1).flat_map(Report::doubts);
        for text in notes.chain(doubts.map(|doubt| doubt.text)).unique() {
            if let Some(known) = self.notes.iter_mut().find(|known| known.text == text) {
                known.trees += 1;
            } else if self.notes.len() < MAX_NOTES {
                self.notes.push(CountedNote { text, trees: 1 });
            }
        }
    }

    /// The searches that have ended on every tree.
    pub fn ended(&self) -> impl Iterator<Item = &SearchTotals> {
        self.searches.iter().filter(|search| search.failure.is_none())
    }

    pub fn agree(&self) -> bool {
        self.differing == 0 && are_enough(self.ended().count(), self.searches.len())
    }

    /// Whether the seconds of the searches can be set against each other.
    pub fn is_timed_fairly(&self) -> bool {
        self.costs_alike && self.ended().any(|search| search.counts.nodes >= TIMED_NODES)
    }

    /// A `total` for each tree.
    pub fn mean(&self, total: u64) -> Num {
        Num::ratio(total.into(), self.trees.max(1).into())
    }

    /// The tree to look at next: the first with different values, or else the first that failed.
    pub fn suspect(&self) -> Option<&GameTree> {
        let difference = self.first_difference.as_ref().map(|difference| &difference.tree);
        difference.or(self.first_failure().map(|failure| &failure.tree))
    }

    pub fn first_failure(&self) -> Option<&FailedTrial> {
        let failures = self.searches.iter().filter_map(|search| search.failure.as_ref());
        failures.min_by_key(|failure| failure.number)
    }

    pub fn notes(&self) -> Vec<String> {
        let notes = self.notes.iter().map(|note| match note.trees == self.trees {
            true => note.text.clone(),
            false => format!("in {} of the trees: {}", grouped(note.trees), note.text),
        });
        self.reading.iter().cloned().chain(notes).collect()
    }

    /// `locate` gives the fields of an error.
    pub fn fields(&self, locate: &dyn Fn(&Fault) -> Fields) -> Fields {
        let results = self.searches.iter().map(|search| self.fields_of(search, locate));
        let first_difference = self.first_difference.as_ref().map(FirstDifference::fields);
        let mut fields = vec![
            ("type", "compare".into()),
            ("agree", self.agree().into()),
            ("same_nodes", self.same_nodes.into()),
            ("results", Datum::list(results)),
            ("trees", self.trees.into()),
            ("differing", self.differing.into()),
            ("first_difference", first_difference.into()),
        ];
        let notes = self.notes();
        if !notes.is_empty() {
            fields.push(("notes", Datum::list(notes)));
        }
        fields
    }

    fn fields_of(&self, search: &SearchTotals, locate: &dyn Fn(&Fault) -> Fields) -> Fields {
        let algorithm = ("algorithm", Datum::from(&*search.name));
        if let Some(FailedTrial { number, fault, .. }) = &search.failure {
            return [locate(fault), vec![algorithm, ("tree", (*number).into())]].concat();
        }
        let Counts { nodes, leaves, cutoffs, .. } = search.counts;
        vec![
            ("type", "totals".into()),
            algorithm,
            ("nodes", nodes.into()),
            ("leaves", leaves.into()),
            ("cutoffs", cutoffs.into()),
            ("mean_nodes", self.mean(nodes).into()),
            ("mean_leaves", self.mean(leaves).into()),
            ("mean_cutoffs", self.mean(cutoffs).into()),
            ("seconds", self.is_timed_fairly().then_some(search.time).into()),
        ]
    }
}

impl SearchTotals {
    fn new(name: Rc<str>) -> SearchTotals {
        let counts = Counts::default();
        SearchTotals { name, is_flawed: false, counts, time: Duration::ZERO, failure: None }
    }

    fn add(&mut self, report: &Report) {
        self.is_flawed = report.is(Property::Flawed);
        self.counts.nodes += report.counts.nodes;
        self.counts.leaves += report.counts.leaves;
        self.counts.cutoffs += report.counts.cutoffs;
        self.time += report.time;
    }
}

impl FirstDifference {
    fn fields(&self) -> Fields {
        let results = self.comparison.reports().map(Report::fields);
        vec![("tree", self.number.into()), ("results", Datum::list(results))]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Algorithm;
    use crate::report::fixtures::*;

    #[test]
    fn the_searches_take_turns_to_go_first_until_they_fail() {
        let mut trials = Trials::new(None);
        trials.enter(["a", "b", "c"].into_iter().map_into());
        assert_eq!(trials.running_order(), [0, 1, 2]);

        let results = vec![
            (0, Ok(search(&textbook(), Algorithm::MINIMAX))),
            (1, Err(Fault::new("broken"))),
            (2, Ok(search(&textbook(), Algorithm::ALPHA_BETA))),
        ];
        trials.add(&textbook(), results, Options::default());
        assert_eq!(trials.running_order(), [2, 0]);
        assert_eq!(trials.ended().map(|search| search.counts.leaves).collect_vec(), [6, 4]);
    }
}
