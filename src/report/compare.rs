//! Several searches of one tree, side by side.

use super::{Algorithm, Options, Property, Report};
use crate::base::{Datum, Fault, Fields};
use crate::search::Window;
use crate::tree::Worth;
use itertools::Itertools;
use std::rc::Rc;

pub struct Comparison {
    /// Each search by name, with its report or with why it failed.
    pub results: Vec<(Rc<str>, Result<Report, Fault>)>,
    pub options: Options,
}

impl Comparison {
    pub fn reports(&self) -> impl Iterator<Item = &Report> {
        self.results.iter().filter_map(|(_, result)| result.as_ref().ok())
    }

    /// Whether the searches that ended have equal values, once those are clamped to the window.
    pub fn agree(&self) -> bool {
        let Window { alpha, beta, .. } = self.options.window();
        let mut values = self.reports().map(|report| match report.value.clone() {
            Worth::Score(score) => score.clamp(alpha.clone(), beta.clone()).into(),
            payoff @ Worth::Payoff(_) => payoff,
        });
        values.all_equal()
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
    }
}
