//! The pseudocode beside a replay, and which of its lines each step lights.

use super::pseudocode::{CodeLine, Cue, Pseudocode, StepKind};
use crate::report::{Algorithm, Drawing, Event, Options, Record, Section};
use crate::search::Remark;
use crate::tree::Turn;

pub struct Listing(Vec<CodeLine>);

impl Listing {
    /// `algorithm` is `None` for a user's function.
    pub fn new(drawing: &Drawing, algorithm: Option<Algorithm>) -> Listing {
        Listing::of(&drawing.record, &drawing.options, algorithm)
    }

    /// The listing for the search that has made `record`.
    pub fn of(record: &Record, options: &Options, algorithm: Option<Algorithm>) -> Listing {
        let pseudocode = Pseudocode::new(algorithm, options);
        let has_chance = record.nodes.iter().any(|node| node.turn() == Some(Turn::Chance));
        let sections = algorithm.map_or(&[Section::Own][..], |algorithm| algorithm.pseudocode);
        let needed = sections.iter().filter(|section| has_chance || !section.is_for_chance());
        Listing(needed.flat_map(|&section| pseudocode.lines(section)).collect())
    }

    pub fn code(&self) -> Vec<&str> {
        self.0.iter().map(|line| line.code.as_str()).collect()
    }

    /// The line that `event` lights at a node of this `turn`. A line for that kind of node comes
    /// before one for any node.
    pub fn line_of(&self, event: &Event, turn: Option<Turn>) -> Option<usize> {
        let action = kind_of(event);
        self.find(Cue { action, turn }).or_else(|| self.find(Cue { action, turn: None }))
    }

    fn find(&self, cue: Cue) -> Option<usize> {
        self.0.iter().position(|line| line.cue == Some(cue))
    }
}

fn kind_of(event: &Event) -> StepKind {
    match event {
        Event::Enter => StepKind::Enter,
        Event::Read | Event::Estimate(_) => StepKind::Read,
        Event::Weigh { .. } | Event::Narrow { .. } => StepKind::Weigh,
        Event::Exit(..) => StepKind::Exit,
        Event::Remark(Remark::Again | Remark::Pass(_)) => StepKind::Again,
        Event::Remark(Remark::Reordered(_)) => StepKind::Order,
        Event::Remark(Remark::Store(_)) => StepKind::Store,
        Event::Remark(Remark::Recalled | Remark::LookUp { .. }) => StepKind::Recall,
        Event::Remark(Remark::Vindicated { .. } | Remark::Reopened { .. }) => StepKind::Settle,
        Event::Remark(Remark::Alike { .. } | Remark::Outdone { .. }) => StepKind::PassOver,
        Event::Cutoff { .. } | Event::Remark(_) => StepKind::CutOff,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Side;

    fn listing(algorithm: Algorithm) -> Listing {
        let pseudocode = Pseudocode::new(Some(algorithm), &Options::default());
        Listing(algorithm.pseudocode.iter().flat_map(|&part| pseudocode.lines(part)).collect())
    }

    #[test]
    fn every_search_that_can_be_watched_has_its_pseudocode() {
        for algorithm in Algorithm::ALL.iter().filter(|algorithm| !algorithm.is_engine()) {
            let pseudocode = Pseudocode::new(Some(*algorithm), &Options::default());
            for &section in algorithm.pseudocode {
                assert!(!pseudocode.lines(section).is_empty(), "{section:?} has no lines");
            }
            let read = listing(*algorithm).line_of(&Event::Read, None);
            assert_eq!(read, Some(1), "{}", algorithm.name);
        }
    }

    #[test]
    fn a_step_lights_the_line_for_its_kind_of_node_if_there_is_one() {
        let at_min = Some(Turn::Side(Side::Min));
        let [by_loop, by_fold] = [Algorithm::ALPHA_BETA, Algorithm::LAZY_NEGAMAX].map(listing);
        let lit = by_loop.line_of(&Event::Enter, at_min).unwrap();
        assert_eq!(by_loop.code()[lit], "  if MIN moves:");
        assert_eq!(by_fold.line_of(&Event::Enter, at_min), Some(0));
    }
}
