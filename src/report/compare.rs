//! Several searches of one tree, side by side.

use super::{Algorithm, Options, Property, Report};
use crate::base::{Datum, Fault, Fields};
use crate::search::Window;
use crate::tree::{GameTree, Worth};
use itertools::Itertools;
use std::rc::Rc;

/// Seconds are shown only if a search enters this many nodes. Below that, they mostly tell which
/// search ran first, on cold caches.
pub(super) const TIMED_NODES: u64 = 100_000;

/// Whether each search of `tree` has the same work to get its nodes. If not, the tree keeps what
/// it computes, and the first search pays for the others.
pub(super) fn costs_each_search_alike(tree: &GameTree) -> bool {
    let tree = tree.resolved();
    tree.is_generated() || tree.is_written()
}

pub struct Comparison {
    /// Each search by name, with its report or with why it failed.
    pub results: Vec<(Rc<str>, Result<Report, Fault>)>,
    pub options: Options,
}

impl Comparison {
    pub fn reports(&self) -> impl Iterator<Item = &Report> {
        self.results.iter().filter_map(|(_, result)| result.as_ref().ok())
    }

    /// Whether the values are equal, and failures have left enough of them to say so.
    pub fn agree(&self) -> bool {
        !self.differ() && are_enough(self.reports().count(), self.results.len())
    }

    /// Whether two searches have different values, once those are clamped to the window.
    pub fn differ(&self) -> bool {
        let Window { alpha, beta, .. } = self.options.window();
        let mut values = self.reports().map(|report| match report.value.clone() {
            Worth::Score(score) => score.clamp(alpha.clone(), beta.clone()).into(),
            payoff @ Worth::Payoff(_) => payoff,
        });
        !values.all_equal()
    }

    /// Whether the seconds of the searches can be set against each other.
    pub fn is_timed_fairly(&self) -> bool {
        self.reports().any(|report| report.counts.nodes >= TIMED_NODES)
            && self.reports().all(|report| costs_each_search_alike(&report.tree))
    }

    /// Whether the fold and the loop entered the same nodes in the same order, if both ran.
    pub fn same_nodes(&self) -> Option<bool> {
        let by_fold = self.report_of(Algorithm::LAZY_NEGAMAX)?;
        let by_loop = self.report_of(Algorithm::ALPHA_BETA)?;
        Some(by_fold.route == by_loop.route && by_fold.counts == by_loop.counts)
    }

    fn report_of(&self, algorithm: Algorithm) -> Option<&Report> {
        self.reports().find(|report| report.algorithm == Some(algorithm))
    }

    /// The nodes that a search without pruning enters, where that is known.
    pub fn all_nodes(&self) -> Option<u64> {
        match self.reports().find(|report| report.is(Property::Exhaustive)) {
            Some(exhaustive) => Some(exhaustive.counts.nodes),
            None => self.reports().find_map(|report| Some(report.total?.nodes)),
        }
    }

    /// `locate` gives the fields of an error.
    pub fn fields(&self, locate: &dyn Fn(&Fault) -> Fields) -> Fields {
        let results = self.results.iter().map(|(name, result)| match result {
            Ok(report) => report.fields(),
            Err(fault) => [locate(fault), vec![("algorithm", (**name).into())]].concat(),
        });
        vec![
            ("type", "compare".into()),
            ("agree", self.agree().into()),
            ("same_nodes", self.same_nodes().into()),
            ("results", Datum::list(results)),
        ]
    }
}

/// Whether the searches that `ended`, of `all` that ran, are enough to agree. A search does not
/// agree with one that has failed.
pub(super) fn are_enough(ended: usize, all: usize) -> bool {
    ended >= all.min(2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::fixtures::*;

    #[test]
    fn the_fold_and_the_loop_agree_with_minimax() {
        let searches = [Algorithm::LAZY_NEGAMAX, Algorithm::ALPHA_BETA, Algorithm::MINIMAX];
        let results = searches.map(|each| (each.name.into(), Ok(search(&textbook(), each))));
        let comparison = Comparison { results: results.into(), options: Options::default() };
        assert!(comparison.agree());
        assert_eq!(comparison.same_nodes(), Some(true));
        assert_eq!(comparison.all_nodes(), Some(9));
        assert!(!comparison.is_timed_fairly());
    }

    #[test]
    fn a_search_does_not_agree_with_a_failure() {
        let results = vec![("mine".into(), Err(Fault::new("broken")))];
        let mut comparison = Comparison { results, options: Options::default() };
        assert!(!comparison.agree());
        comparison.results.push(("minimax".into(), Ok(search(&textbook(), Algorithm::MINIMAX))));
        assert!(!comparison.agree() && !comparison.differ());
    }
}
