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
pub struct Cost {
    nodes: u64,
    time: Duration,
    /// The turns in which its move was not that of plain max-n.
    wrong: u64,
}

impl Cost {
    fn plus(self, other: Cost) -> Cost {
        let (nodes, time) = (self.nodes + other.nodes, self.time + other.time);
        Cost { nodes, time, wrong: self.wrong + other.wrong }
    }

    /// `81.5%, 4.2×`.
    fn gain(self, plain: Cost) -> String {
        let speed = plain.time.div_duration_f64(self.time.max(Duration::from_nanos(1)));
        format!("{}, {speed:.1}×", saved(self.nodes, plain.nodes))
    }
}

pub fn comparison(reports: Vec<Report>) -> Comparison {
    let results = reports.into_iter().map(|report| (report.name.clone(), Ok(report)));
    Comparison { results: results.collect(), options: Options::default() }
}

pub fn costs(comparison: &Comparison) -> Vec<Cost> {
    let right = comparison.reports().next().map(|plain| &plain.label);
    let cost = |report: &Report| Cost {
        nodes: report.counts.nodes,
        time: report.time,
        wrong: (Some(&report.label) != right).into(),
    };
    comparison.reports().map(cost).collect()
}

/// The searches of one turn, a column each.
pub fn turn(comparison: &Comparison) -> Lines {
    let costs = costs(comparison);
    let chosen = |(report, cost): (&Report, &Cost)| match report.label.as_deref().unwrap_or("-") {
        label if cost.wrong > 0 => paint(Role::Error, format!("WRONG: {label}")),
        label => label.into(),
    };
    let moves = row("move", comparison.reports().zip(&costs).map(chosen));
    columns(comparison.reports().map(|report| &*report.name), moves, &costs)
}

fn row(title: &str, cells: impl Iterator<Item: Into<Styled>>) -> Lines {
    once(title.into()).chain(cells.map(Into::into)).collect()
}

fn columns<'a>(names: impl Iterator<Item = &'a str>, first: Lines, costs: &[Cost]) -> Lines {
    // Wide headings keep the columns of all turns in line.
    let names = names.map(|name| format!("{name:>15}")).collect_vec();
    let heads = names.iter().map(|name| (name.as_str(), Align::Right));
    let gains = costs.iter().skip(1).map(|cost| cost.gain(costs[0]));
    let rows = [
        first,
        row("nodes", costs.iter().map(|cost| grouped(cost.nodes))),
        row("seconds", costs.iter().map(|cost| seconds(cost.time))),
        row("gain", once(String::new()).chain(gains)),
    ];
    let lines = table(&once(("", Align::Left)).chain(heads).collect_vec(), &rows);
    lines.into_iter().map(|line| styled!["     ", line]).collect()
}

/// The costs of each third of a game, and of the whole.
pub struct Totals {
    algorithms: &'static [Algorithm],
    phases: [Phase; 4],
}

struct Phase {
    name: &'static str,
    /// Those that were compared.
    turns: u64,
    costs: Vec<Cost>,
}

impl Totals {
    /// `turns` has an entry for each turn of the game, which is empty unless an engine took it.
    pub fn new(algorithms: &'static [Algorithm], turns: &[&[Cost]]) -> Totals {
        let phase = |name, from: usize, to: usize| {
            let part = &turns[(from * turns.len()).div_ceil(3)..(to * turns.len()).div_ceil(3)];
            let compared = part.iter().filter(|costs| !costs.is_empty());
            let sum = |at| compared.clone().fold(Cost::default(), |sum, turn| sum.plus(turn[at]));
            let costs = (0..algorithms.len()).map(sum).collect();
            Phase { name, turns: compared.count() as u64, costs }
        };
        let phases = [
            phase("opening", 0, 1),
            phase("middle", 1, 2),
            phase("end", 2, 3),
            phase("game", 0, 3),
        ];
        Totals { algorithms, phases }
    }

    pub fn lines(&self) -> Lines {
        let block = |phase: &Phase| {
            let turns = counted(phase.turns, "engine turn", "engine turns");
            let title = [String::new(), format!("Totals for the {}, {turns}", phase.name)];
            let wrong = row("wrong", phase.costs.iter().map(|cost| grouped(cost.wrong)));
            let names = self.algorithms.iter().map(|algorithm| algorithm.name);
            let figures = (phase.turns > 0).then(|| columns(names, wrong, &phase.costs));
            title.into_iter().map_into().chain(figures.into_iter().flatten())
        };
        self.phases.iter().flat_map(block).collect()
    }

    pub fn datum(&self) -> Datum {
        let result = |(algorithm, cost): (&Algorithm, &Cost)| -> Fields {
            vec![
                ("algorithm", algorithm.name.into()),
                ("nodes", cost.nodes.into()),
                ("seconds", cost.time.into()),
                ("wrong", cost.wrong.into()),
            ]
        };
        let phase = |phase: &Phase| {
            let results = Datum::list(self.algorithms.iter().zip(&phase.costs).map(result));
            (phase.name, vec![("turns", phase.turns.into()), ("results", results)].into())
        };
        Datum::Object(self.phases.iter().map(phase).collect())
    }
}
