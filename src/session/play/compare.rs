//! `--compare`: plain, pruned and naive max-n on the same turns, and what each took.

use crate::base::{Datum, Fields};
use crate::render::page::Lines;
use crate::render::style::{Role, Styled, paint, styled};
use crate::render::table::{Align, table};
use crate::render::words::{counted, grouped, saved, seconds};
use crate::report::{Algorithm, Comparison, Options, Report};
use itertools::Itertools;
use std::iter::once;
use std::time::Duration;

pub const LEGEND: &str = "The gain is the share of max-n's nodes that a search saves, and how many \
    times as fast it runs. A move is wrong if it is not max-n's.";

/// What one search took, over one turn or many.
#[derive(Clone, Copy, Default)]
pub struct SearchCost {
    nodes: u64,
    time: Duration,
    /// The turns in which its move was not that of plain max-n.
    wrong: u64,
}

impl SearchCost {
    fn plus(self, other: SearchCost) -> SearchCost {
        SearchCost {
            nodes: self.nodes + other.nodes,
            time: self.time + other.time,
            wrong: self.wrong + other.wrong,
        }
    }

    fn fields(self, algorithm: Algorithm) -> Fields {
        vec![
            ("algorithm", algorithm.name.into()),
            ("nodes", self.nodes.into()),
            ("seconds", self.time.into()),
            ("wrong", self.wrong.into()),
        ]
    }

    /// The nodes saved and the speed, against plain max-n: `81.5%, 4.2×`.
    fn gain(self, plain: SearchCost) -> String {
        let speed = plain.time.div_duration_f64(self.time.max(Duration::from_nanos(1)));
        format!("{}, {speed:.1}×", saved(self.nodes, plain.nodes))
    }
}

pub fn comparison(reports: Vec<Report>) -> Comparison {
    let results = reports.into_iter().map(|report| (report.name.clone(), Ok(report)));
    Comparison { results: results.collect(), options: Options::default() }
}

/// What each search of one turn took. The first search is plain max-n, whose move is the right one.
pub fn costs(comparison: &Comparison) -> Vec<SearchCost> {
    let right_move = comparison.reports().next().map(|plain| &plain.label);
    let costs = comparison.reports().map(|report| SearchCost {
        nodes: report.counts.nodes,
        time: report.time,
        wrong: u64::from(Some(&report.label) != right_move),
    });
    costs.collect()
}

/// The searches of one turn, a column each.
pub fn turn_table(comparison: &Comparison) -> Lines {
    let costs = costs(comparison);
    let moves = comparison.reports().zip(&costs).map(|(report, cost)| move_cell(report, cost));
    let names = comparison.reports().map(|report| &*report.name);
    cost_table(names, row("move", moves), &costs)
}

fn move_cell(report: &Report, cost: &SearchCost) -> Styled {
    let label = report.label.as_deref().unwrap_or("-");
    if cost.wrong > 0 { paint(Role::Error, format!("WRONG: {label}")) } else { label.into() }
}

fn row(title: &str, cells: impl Iterator<Item: Into<Styled>>) -> Vec<Styled> {
    once(title.into()).chain(cells.map(Into::into)).collect()
}

/// A table with a column for each of the searches that `names` gives.
fn cost_table<'a>(
    names: impl Iterator<Item = &'a str>,
    first_row: Vec<Styled>,
    costs: &[SearchCost],
) -> Lines {
    // Wide headings keep the columns of all turns in line.
    let names = names.map(|name| format!("{name:>15}")).collect_vec();
    let mut headings = vec![("", Align::Left)];
    headings.extend(names.iter().map(|name| (name.as_str(), Align::Right)));
    let gains = costs.iter().skip(1).map(|cost| cost.gain(costs[0]));
    let rows = [
        first_row,
        row("nodes", costs.iter().map(|cost| grouped(cost.nodes))),
        row("seconds", costs.iter().map(|cost| seconds(cost.time))),
        row("gain", once(String::new()).chain(gains)),
    ];
    table(&headings, &rows).into_iter().map(|line| styled!["     ", line]).collect()
}

/// The costs of each third of a game, and of the whole.
pub struct CostTotals([GamePhase; 4]);

impl CostTotals {
    /// `turns` has an entry for each turn of the game, which is empty unless an engine took it.
    pub fn new(algorithms: &'static [Algorithm], turns: &[&[SearchCost]]) -> CostTotals {
        let one_third = turns.len().div_ceil(3);
        let two_thirds = (2 * turns.len()).div_ceil(3);
        CostTotals([
            GamePhase::new("opening", algorithms, &turns[..one_third]),
            GamePhase::new("middle", algorithms, &turns[one_third..two_thirds]),
            GamePhase::new("end", algorithms, &turns[two_thirds..]),
            GamePhase::new("game", algorithms, turns),
        ])
    }

    pub fn lines(&self) -> Lines {
        self.0.iter().flat_map(GamePhase::lines).collect()
    }

    pub fn datum(&self) -> Datum {
        Datum::Object(self.0.iter().map(|phase| (phase.name, phase.fields().into())).collect())
    }
}

/// The summed costs of a run of turns.
struct GamePhase {
    name: &'static str,
    algorithms: &'static [Algorithm],
    /// The turns at which the searches were compared.
    engine_turns: u64,
    /// One for each of the `algorithms`.
    costs: Vec<SearchCost>,
}

impl GamePhase {
    fn new(name: &'static str, algorithms: &'static [Algorithm], turns: &[&[SearchCost]]) -> Self {
        let mut costs = vec![SearchCost::default(); algorithms.len()];
        for turn in turns {
            for (sum, cost) in costs.iter_mut().zip(*turn) {
                *sum = sum.plus(*cost);
            }
        }
        let engine_turns = turns.iter().filter(|turn| !turn.is_empty()).count() as u64;
        GamePhase { name, algorithms, engine_turns, costs }
    }

    fn lines(&self) -> Lines {
        let turns = counted(self.engine_turns, "engine turn", "engine turns");
        let title = format!("Totals for the {}, {turns}", self.name);
        let mut lines = vec![Styled::default(), title.into()];
        if self.engine_turns > 0 {
            let names = self.algorithms.iter().map(|algorithm| algorithm.name);
            let wrong = row("wrong", self.costs.iter().map(|cost| grouped(cost.wrong)));
            lines.extend(cost_table(names, wrong, &self.costs));
        }
        lines
    }

    fn fields(&self) -> Fields {
        let results = self.algorithms.iter().zip(&self.costs);
        let results = Datum::list(results.map(|(algorithm, cost)| cost.fields(*algorithm)));
        vec![("turns", self.engine_turns.into()), ("results", results)]
    }
}
