//! The record of a search that tells no steps, as a function of the user's does not. All that is
//! known of it is which nodes it forced, and in which order.

use super::recorder::exact_length;
use super::recording::Recording;
use super::step::NAMED_CHILDREN;
use super::{Bound, Cutoff, Event, Fate, NodeShape, Record, Report, Step};
use crate::base::{Fault, attempt};
use crate::tree::{Children, GameTree, Open, Path};
use itertools::Itertools;
use std::collections::HashMap;

/// The width of a node with this many children or more is left unknown.
const MAX_WIDTH: usize = 10_000;

impl Report {
    /// This report with the steps of a search that has forced these nodes of its tree, each after
    /// its parent. What it never forced counts as pruned. `printed` has, for each of those nodes, how
    /// many bytes had been printed when it was forced.
    pub fn having_forced(self, forced: &[Path], printed: &[usize]) -> Result<Report, Fault> {
        let mut record = Record::of_forced(&self.tree, forced)?;
        record.cut_off_unforced();
        let entries = record.steps.iter().positions(|step| step.event.is_entry());
        record.printed = entries.zip(printed.iter().copied()).collect();
        if let Some(root) = record.nodes.first_mut().filter(|root| root.turn().is_some()) {
            root.result = Some((Bound::Exact, self.value.clone()));
            let event = Event::Exit(Bound::Exact, self.value.clone());
            record.steps.push(Step { node: 0, window: None, event });
        }
        let pruned = record.unforced_paths();
        let record = Some(record).filter(|record| !record.nodes.is_empty());
        Ok(Report { recording: Recording::ready(record, pruned), ..self })
    }
}

impl Record {
    /// One node and one step for each path, so that a node's id is also the index of its step.
    fn of_forced(root: &GameTree, forced: &[Path]) -> Result<Record, Fault> {
        let mut record = Record { is_whole: true, ..Record::default() };
        let mut ids: HashMap<&[usize], usize> = HashMap::new();
        for path in forced {
            let place = path.0.split_last().and_then(|(&index, up)| Some((*ids.get(up)?, index)));
            let id = match place {
                Some((parent, index)) => record.force_child(parent, index)?,
                None => record.add_root(Some(root.clone()), None),
            };
            record.read_forced(id)?;
            ids.insert(&path.0, id);
        }
        (0..record.nodes.len()).for_each(|id| record.sort_children(id));
        Ok(record)
    }

    fn force_child(&mut self, parent: usize, index: usize) -> Result<usize, Fault> {
        let tree = self.nodes[parent].tree.as_ref().map(|tree| tree.child(index)).transpose()?;
        let id = self.add_node(parent, index, tree);
        self.nodes[parent].children.push(id);
        Ok(id)
    }

    /// Learns the shape of a node, and adds the step that reaches it.
    fn read_forced(&mut self, id: usize) -> Result<(), Fault> {
        let node = &mut self.nodes[id];
        let Some(tree) = node.tree.clone() else { return Ok(()) };
        node.shape = match attempt(tree.open())? {
            Ok(Open::Inner(turn, children)) => {
                node.width = width(children);
                NodeShape::Inner(turn)
            }
            Ok(Open::Leaf(worth)) => NodeShape::Leaf(worth),
            Ok(Open::Unknown(name)) => NodeShape::Unknown(name),
            Err(_) => NodeShape::Unseen,
        };
        node.tag = tree.tag();
        node.fate = Fate::Entered;
        let event = if node.turn().is_some() { Event::Enter } else { Event::Read };
        self.steps.push(Step { node: id, window: None, event });
        Ok(())
    }

    /// Gives each node with unforced children a cutoff, right after the last step under that node.
    fn cut_off_unforced(&mut self) {
        let mut last_step_under = (0..self.nodes.len()).collect_vec();
        let mut cutoffs = Vec::new();
        // From the last node back, so that each is seen before its parent, and cuts before it.
        for id in (0..self.nodes.len()).rev() {
            if let Some(parent) = self.nodes[id].parent {
                last_step_under[parent] = last_step_under[parent].max(last_step_under[id]);
            }
            if self.nodes[id].has_more() {
                let skipped = self.nodes[id].width.map(|_| self.unlisted_places(id).count());
                let first = self.unlisted_places(id).take(NAMED_CHILDREN).collect();
                let step = Step { node: id, window: None, event: Event::Cutoff { skipped, first } };
                cutoffs.push((last_step_under[id], step));
                self.nodes[id].cutoff = Some(Cutoff { window: None, reason: None });
            }
        }
        let steps = std::mem::take(&mut self.steps).into_iter().enumerate().chain(cutoffs);
        self.steps = steps.sorted_by_key(|(after, _)| *after).map(|(_, step)| step).collect();
    }

    /// The children that were never forced, from left to right, if every width is known.
    fn unforced_paths(&self) -> Option<Vec<Path>> {
        let mut paths = Vec::new();
        for (id, node) in self.nodes.iter().enumerate().filter(|(_, node)| node.has_more()) {
            node.width?;
            let parent = self.path(id);
            paths.extend(self.unlisted_places(id).map(|place| parent.child(place)));
        }
        paths.sort();
        Some(paths)
    }
}

/// The number of `children`, unless they are too many or may be endless.
fn width(children: Children) -> Option<usize> {
    let hint @ (_, most) = children.size_hint();
    most?;
    let count = exact_length(hint).unwrap_or_else(|| children.take(MAX_WIDTH).count());
    (count < MAX_WIDTH).then_some(count)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Options;
    use crate::report::fixtures::*;
    use crate::search::Counts;

    #[test]
    fn what_is_never_forced_is_cut_after_the_last_step_under_its_parent() {
        let report =
            Report::new("f", &textbook(), &Options::default(), score(3), Counts::default());
        let report =
            report.having_forced(&paths(&[&[], &[0], &[0, 1], &[1], &[1, 0]]), &[]).unwrap();
        assert_eq!(report.pruned().unwrap(), paths(&[&[0, 0], &[0, 2], &[1, 1], &[1, 2]]));
        let steps = &report.record().unwrap().steps;
        assert_eq!(steps.iter().positions(|step| step.event.skips()).collect_vec(), [3, 6]);
    }
}
