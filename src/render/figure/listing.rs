//! Pseudocode for the search in a figure, in the form that its sentences tell.

use crate::render::words::closing;
use crate::report::{Algorithm, Drawing, Event, Property, Step};
use crate::search::{Cut, Remark, Side};
use crate::tree::Turn;

/// Lines of `cues | code` under `[names]`. A cue is an event, or an event at one kind of node.
/// A part whose name ends in `chance` is for trees with chance nodes, and `NAME-mover` takes the
/// place of `NAME` under `:view :mover`.
const PARTS: &str = include_str!("listings.txt");

pub struct Listing {
    pub lines: Vec<String>,
    cues: Vec<&'static str>,
}

impl Listing {
    pub fn new(drawing: &Drawing, algorithm: Option<Algorithm>) -> Listing {
        let Some(algorithm) = algorithm else {
            let (cues, lines) = part("own").map(|(cues, code)| (cues, code.to_owned())).unzip();
            return Listing { lines, cues };
        };
        let options = &drawing.options;
        let has_chance = drawing.record.nodes.iter().any(|node| node.turn() == Some(Turn::Chance));
        let names = algorithm.pseudocode.split(' ');
        let parts = names.filter(|name| has_chance || !name.ends_with("chance")).map(|name| {
            let as_mover = format!("{name}-mover");
            if options.as_mover && part(&as_mover).next().is_some() {
                as_mover
            } else {
                name.into()
            }
        });
        let blanks = [
            (
                "LEAF",
                if options.depth.is_some() || algorithm.is(Property::Deepens) {
                    "a leaf or at the limit"
                } else {
                    "a leaf"
                },
            ),
            (
                "CUTS",
                if algorithm.is(Property::NullWindows) {
                    "α CLOSES β; in a null window, if best settles it"
                } else {
                    "α CLOSES β"
                },
            ),
            ("CLOSES", closing(options.cut)),
            ("FAILS", if options.cut == Cut::Strict { "<" } else { "≤" }),
            ("CHILD", if algorithm.pseudocode.ends_with("pvs") { "scout" } else { "search" }),
            ("ORDER", if options.from_right { ", from the right" } else { "" }),
            (
                "RESULT",
                if options.fails_hard() { "best, within the given α and β" } else { "best" },
            ),
        ];
        let fill = |code: &str| {
            blanks.iter().fold(code.to_owned(), |code, (blank, text)| code.replace(blank, text))
        };
        let lines = parts.flat_map(|name| part(&name));
        let (cues, lines) = lines.map(|(cues, code)| (cues, fill(code))).unzip();
        Listing { lines, cues }
    }

    /// The line that takes `step`, at a node where it is this `turn`.
    pub fn line(&self, step: &Step, turn: Option<Turn>) -> Option<usize> {
        let event = match &step.event {
            Event::Enter => "enter",
            Event::Read | Event::Estimate(_) => "read",
            Event::Weigh { .. } | Event::Narrow { .. } => "weigh",
            Event::Exit(..) => "exit",
            Event::Remark(Remark::Again | Remark::Pass(_)) => "again",
            Event::Remark(Remark::Reordered(_)) => "order",
            Event::Remark(Remark::Store(_)) => "store",
            Event::Remark(Remark::Recalled | Remark::LookUp { .. }) => "recall",
            Event::Remark(Remark::Vindicated { .. } | Remark::Reopened { .. }) => "settle",
            Event::Remark(Remark::Alike { .. } | Remark::Outdone { .. }) => "pass",
            Event::Cutoff { .. } | Event::Remark(_) => "cut",
        };
        let kind = match turn {
            Some(Turn::Side(Side::Max)) => "max",
            Some(Turn::Side(Side::Min)) => "min",
            Some(Turn::Chance) => "chance",
            Some(Turn::Player(_)) | None => "",
        };
        let find = |cue: &str| {
            self.cues.iter().position(|cues| cues.split_whitespace().any(|own| own == cue))
        };
        find(&format!("{event}:{kind}")).or_else(|| find(event))
    }
}

fn part(name: &str) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    let heading = format!("[{name}]");
    let lines = PARTS.lines().skip_while(move |line| *line != heading).skip(1);
    lines
        .map_while(|line| line.split_once('|'))
        .map(|(cues, code)| (cues, code.get(1..).unwrap_or("")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_search_that_can_be_watched_has_its_pseudocode() {
        for algorithm in Algorithm::ALL.iter().filter(|algorithm| !algorithm.is_engine()) {
            for name in algorithm.pseudocode.split(' ') {
                assert!(part(name).next().is_some(), "{} lacks [{name}]", algorithm.name);
            }
        }
    }
}
