//! Several searches of one tree, side by side.

use super::{Algorithm, Options, Property, Report};
use crate::base::{Datum, Fault, Fields};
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
        let window = self.options.window();
        let clamped = |report: &Report| match report.value.clone() {
            Worth::Score(score) => score.clamp(window.alpha.clone(), window.beta.clone()).into(),
            payoff @ Worth::Payoff(_) => payoff,
        };
        self.reports().map(clamped).all_equal()
    }

    /// Whether the fold and the loop entered the same nodes in the same order, if both ran.
    pub fn same_nodes(&self) -> Option<bool> {
        let route = |algorithm: Algorithm| {
            let report = self.reports().find(|report| report.algorithm == Some(algorithm))?;
            Some((report.route, report.counts))
        };
        Some(route(Algorithm::LAZY_NEGAMAX)? == route(Algorithm::ALPHA_BETA)?)
    }

    /// The nodes that a search without pruning enters, where that is known.
    pub fn all_nodes(&self) -> Option<u64> {
        let reads_all = |report: &&Report| report.is(Property::Exhaustive);
        let counted = self.reports().find(reads_all).map(|report| report.counts.nodes);
        counted.or_else(|| self.reports().find_map(|report| Some(report.total?.nodes)))
    }

    /// `locate` gives the fields of an error.
    pub fn fields(&self, locate: &dyn Fn(&Fault) -> Fields) -> Fields {
        let result = |(name, result): &(Rc<str>, Result<Report, Fault>)| match result {
            Ok(report) => report.fields(),
            Err(fault) => [locate(fault), vec![("algorithm", (**name).into())]].concat(),
        };
        vec![
            ("type", "compare".into()),
            ("agree", self.agree().into()),
            ("same_nodes", self.same_nodes().into()),
            ("results", Datum::list(self.results.iter().map(result))),
        ]
    }
}
