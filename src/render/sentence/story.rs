//! The steps of a search as `trace` and `step` tell them. Beyond what a [`Narrator`] says, a story
//! says when a node is forced, and tells `lazy-negamax` as the fold that it is.

use super::{Narrator, worth_for};
use crate::base::Fault;
use crate::render::page::{Lines, Page};
use crate::render::search::filled;
use crate::render::style::{Role, paint, styled};
use crate::render::words::{harmless, name};
use crate::report::{Event, Fail, NodeShape, Record, Report, Section, Step, Timeline};
use crate::tree::GameTree;

pub struct Story {
    /// The report's record, filled.
    pub record: Record,
    pub timeline: Timeline,
    as_mover: bool,
    is_fold: bool,
    /// Whether all the children of a node are generated at once, to be visited from the right.
    makes_all_children: bool,
}

impl Story {
    /// `record` is that of `report`.
    pub fn new(report: &Report, record: &Record, page: Page) -> Result<Story, Fault> {
        let record = filled(record, page)?;
        let has_fold = report.algorithm.is_some_and(|it| it.pseudocode.contains(&Section::Fold));
        Ok(Story {
            timeline: Timeline::new(&report.laziness, &record),
            record,
            as_mover: report.options.as_mover,
            // With `:fail :clamped`, a loop runs in place of the fold.
            is_fold: has_fold && report.options.fail != Fail::Clamped,
            makes_all_children: report.options.from_right,
        })
    }

    pub fn narrator(&self) -> Narrator<'_> {
        Narrator { record: &self.record, as_mover: self.as_mover }
    }

    pub fn sentence(&self, at: usize) -> String {
        let step = &self.record.steps[at];
        let narrator = self.narrator();
        let special = match step.event {
            _ if step.event.is_entry() => self.arrival(at),
            _ if !self.is_fold => None,
            Event::Weigh { .. } => narrator.fold_step(step),
            Event::Cutoff { .. } => narrator.rest_of_fold(step, self.fate_of_skipped(step)),
            Event::Exit(..) => narrator.end_of_fold(step),
            _ => None,
        };
        special.unwrap_or_else(|| narrator.sentence(step))
    }

    /// What the user's code prints during step `at`.
    pub fn printed(&self, at: usize) -> Lines {
        let lines = self.timeline.printed(at).lines();
        lines.map(|line| styled![paint(Role::Faint, "prints: "), harmless(line)]).collect()
    }

    /// The sentence for reaching a node, if that node is pulled, forced or folded.
    fn arrival(&self, at: usize) -> Option<String> {
        let step = &self.record.steps[at];
        let narrator = self.narrator();
        let node = &self.record.nodes[step.node];
        let here = name(&self.record, step.node);
        let is_pulled = self.is_fold && node.parent.and_then(|it| narrator.folder(it)).is_some();
        let is_forced = self.timeline.forces(at, step.node) && !node.was_computed;
        let is_folded = self.is_fold && narrator.folder(step.node).is_some();
        let reaching = match (is_pulled, is_forced) {
            (true, true) => format!("pull and force {here}: _ becomes"),
            (false, true) => format!("force {here}: _ becomes"),
            (true, false) => format!("pull {here}:"),
            (false, false) => {
                let what = format!("{here} ({})", node.turn()?);
                return is_folded.then(|| narrator.start_of_fold(step, &what));
            }
        };
        let side = narrator.side(step.node);
        let found = match (&step.event, &node.shape) {
            (Event::Estimate(worth), _) | (Event::Read, NodeShape::Static(worth)) => {
                format!("the static value {}", worth_for(side, worth))
            }
            (_, NodeShape::Leaf(worth)) => worth_for(side, worth),
            (_, NodeShape::Inner(turn)) if is_folded => {
                format!("{turn}; {}", narrator.start_of_fold(step, "it"))
            }
            (_, NodeShape::Inner(turn)) => {
                format!("{turn}; enter it{}", narrator.given_window(step, "with"))
            }
            (_, NodeShape::Unknown(_) | NodeShape::Static(_) | NodeShape::Unseen) => return None,
        };
        Some(format!("{reaching} {found}"))
    }

    /// Children that exist already are merely not pulled. Others are not even made.
    fn fate_of_skipped(&self, step: &Step) -> &'static str {
        let children = self.record.nodes[step.node].children.iter();
        let mut skipped = children.filter(|&&child| self.record.nodes[child].is_skipped());
        let is_unmade = skipped.all(|&child| self.timeline.is_never_made(child));
        let is_written =
            self.record.nodes[step.node].tree.as_ref().is_some_and(GameTree::is_written);
        if is_unmade && !is_written && !self.makes_all_children { "made" } else { "pulled" }
    }
}
