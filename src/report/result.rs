//! From what a search returned, and what its tally counted, to its report.

use super::job::SearchJob;
use super::labels::child_label;
use super::recorder::Reportable;
use super::tally::{RootUpdate, Tally};
use super::variations::Variations;
use super::{Bound, Property, Report, RootMove};
use crate::base::Fault;
use crate::search::{Best, Side};
use crate::tree::{Open, Path, Turn, Worth, reshape};
use std::time::Duration;

impl SearchJob {
    /// The report, without its record.
    pub(super) fn report<T: Reportable>(
        &self,
        best: &Best<T::Value>,
        tally: &Tally<T::Value, impl Variations>,
        time: Duration,
    ) -> Result<Report, Fault> {
        let (bound, value) = self.root_result(T::worth(&best.value));
        // The last pass of MTD(f) need not be the one that proved the move, so its line is no use.
        let line = if self.algorithm.is(Property::Passes) {
            self.written_path(Vec::from_iter(best.choice))?
        } else {
            self.written_path(tally.lines.best())?
        };
        let label = match line.0.first() {
            Some(&index) => child_label(&self.tree, index)?,
            None => None,
        };
        // A short search is drawn whole, which shows more than a table of its moves.
        let is_short = tally.counts.nodes <= self.budget.recorded;
        let moves = if is_short { Vec::new() } else { self.root_moves::<T>(&tally.root_updates)? };
        Ok(Report {
            algorithm: Some(self.algorithm),
            bound,
            line,
            label,
            time,
            moves,
            route: tally.route,
            ..Report::new(self.algorithm.name, &self.tree, &self.options, value, tally.counts)
        })
    }

    /// What the root's value proves, and that value as it is reported.
    fn root_result(&self, worth: Worth) -> (Bound, Worth) {
        let Worth::Score(value) = worth else { return (Bound::Exact, worth) };
        let window = self.options.window();
        let reported = if self.options.fails_hard() {
            value.clone().clamp(window.alpha.clone(), window.beta.clone())
        } else {
            value.clone()
        };
        let is_exact = self.algorithm.is(Property::Exhaustive) && reported == value;
        let bound = if is_exact { Bound::Exact } else { Bound::within(&window, &value) };
        (bound, reported.into())
    }

    /// What the search learnt of each move of the root, if it tried each of them once.
    fn root_moves<T: Reportable>(
        &self,
        updates: &[RootUpdate<T::Value>],
    ) -> Result<Vec<RootMove>, Fault> {
        let turn = self.tree.turn()?;
        let repeats = self.algorithm.is(Property::Passes) || self.algorithm.is(Property::Deepens);
        if repeats || turn == Some(Turn::Chance) {
            return Ok(Vec::new());
        }
        let mut moves = Vec::new();
        // The root itself is the first node.
        let mut nodes_before = 1;
        for update in updates {
            let index = self.written_path(vec![update.index])?.0[0];
            let best = T::worth_for_max(update.side, &update.best.value);
            // Of a move that did not become the best, it is known only that it is no better.
            let result = match turn {
                _ if update.best.choice == Some(update.index) => Some(self.root_result(best)),
                Some(Turn::Side(Side::Max)) => Some((Bound::Upper, best)),
                Some(Turn::Side(Side::Min)) => Some((Bound::Lower, best)),
                _ => None,
            };
            let label = child_label(&self.tree, index)?;
            moves.push(RootMove { index, label, result, nodes: Some(update.nodes - nodes_before) });
            nodes_before = update.nodes;
        }
        Ok(moves)
    }

    /// The path of a `line` that counts children as the search does, which may be from the right.
    fn written_path(&self, line: Vec<usize>) -> Result<Path, Fault> {
        if !self.options.from_right {
            return Ok(Path(line));
        }
        let mut tree = self.tree.clone();
        let mut places = Vec::new();
        for index in line {
            let Open::Inner(_, children) = tree.open()? else { break };
            let mut children = reshape::all(children)?;
            let place = children.len() - 1 - index;
            places.push(place);
            tree = children.swap_remove(place);
        }
        Ok(Path(places))
    }
}

#[cfg(test)]
mod tests {
    use crate::base::Num;
    use crate::report::fixtures::*;
    use crate::report::{Algorithm, Bound, Budget, Fail, Options, run};
    use itertools::Itertools;

    #[test]
    fn failing_hard_clamps_the_value_to_the_window() {
        let tree = max(&leaves([5, 20, 7]));
        for (fail, value) in [(Fail::Soft, 20), (Fail::Hard, 10)] {
            let window = Some((Num::ZERO, Num::Int(10)));
            let options = Options { window, fail, ..Options::default() };
            let report = search_with(&tree, Algorithm::ALPHA_BETA, &options);
            assert_eq!((report.bound, report.value), (Bound::Lower, score(value)));
        }
    }

    #[test]
    fn a_line_from_the_right_is_told_in_written_places() {
        let options = Options { from_right: true, ..Options::default() };
        assert_eq!(search_with(&textbook(), Algorithm::MINIMAX, &options).line.0, [0, 0]);
    }

    #[test]
    fn a_search_too_long_to_record_tells_of_each_root_move() {
        let budget = Budget { recorded: 0, ..Budget::default() };
        let report = run(&textbook(), Algorithm::ALPHA_BETA, &Options::default(), budget).unwrap();
        let moves = report.moves.into_iter().map(|tried| (tried.result, tried.nodes));
        let first = (Some((Bound::Exact, score(3))), Some(4));
        let second = (Some((Bound::Upper, score(3))), Some(2));
        assert_eq!(moves.collect_vec(), [first, second]);
    }
}
