//! The record of a search that tells no steps: the nodes that it forced, in their order.

use super::{Bound, Cutoff, Event, Fate, NodeRecord, Record, Report, Shape, Step};
use crate::base::{Fault, attempt};
use crate::tree::{Open, Path};
use std::collections::HashMap;

/// The most children of a node that are counted, and that a step names.
const COUNTED: usize = 10_000;
const NAMED: usize = 6;

impl Report {
    /// This report with the steps of a search that has forced these nodes of its tree, each after its
    /// parent. What it never forced counts as pruned, from the last step under that parent on.
    pub fn having_forced(self, forced: &[Path]) -> Result<Report, Fault> {
        let mut record = Record { is_whole: true, ..Record::default() };
        let (mut ids, mut last) = (HashMap::<&[usize], usize>::new(), Vec::new());
        for path in forced {
            let above = path.0.split_last().and_then(|(&index, up)| Some((*ids.get(up)?, index)));
            ids.insert(&path.0, record.nodes.len());
            record.force(above, &self)?;
            last.push(0);
            for node in record.ancestry(record.nodes.len() - 1) {
                last[node] = record.steps.len();
            }
        }
        let places: Vec<usize> = record.nodes.iter().map(|node| node.index).collect();
        let (mut cuts, mut pruned) = (Vec::new(), Vec::new());
        for id in (0..record.nodes.len()).rev() {
            record.nodes[id].children.sort_unstable_by_key(|&child| places[child]);
            if record.nodes[id].has_more() {
                let unforced = (0..record.nodes[id].width.unwrap_or(0))
                    .filter(|&at| record.child(id, at).is_none());
                let unforced: Vec<usize> = unforced.collect();
                pruned.extend(unforced.iter().map(|&place| record.path(id).child(place)));
                let skipped = record.nodes[id].width.map(|_| unforced.len());
                let event =
                    Event::Cutoff { skipped, first: unforced.into_iter().take(NAMED).collect() };
                cuts.push((last[id], Step { node: id, window: None, event }));
                record.nodes[id].cutoff = Some(Cutoff { window: None, reason: None });
            }
        }
        let mut steps: Vec<_> = (1..).zip(std::mem::take(&mut record.steps)).chain(cuts).collect();
        steps.sort_by_key(|(at, _)| *at);
        record.steps.extend(steps.into_iter().map(|(_, step)| step));
        if let Some(root) = record.nodes.first_mut().filter(|root| root.turn().is_some()) {
            root.result = Some((Bound::Exact, self.value.clone()));
            record.steps.push(Step {
                node: 0,
                window: None,
                event: Event::Exit(Bound::Exact, self.value.clone()),
            });
        }
        pruned.sort();
        let is_known =
            record.nodes.iter().all(|node| node.turn().is_none() || node.width.is_some());
        let record = Some(record).filter(|record| !record.nodes.is_empty());
        Ok(Report { record, pruned: is_known.then_some(pruned), ..self })
    }
}

impl Record {
    /// Adds the child in a place under a node, or else the root, and the step that reaches it.
    fn force(&mut self, above: Option<(usize, usize)>, report: &Report) -> Result<(), Fault> {
        let (id, (parent, index)) = (self.nodes.len(), above.unzip());
        let tree = match parent.and_then(|parent| self.nodes[parent].tree.as_ref()).zip(index) {
            Some((parent, index)) => parent.child(index)?,
            None => report.tree.clone(),
        };
        let (shape, width, event) = match attempt(tree.open())? {
            Ok(Open::Inner(turn, children)) => {
                let (least, most) = children.size_hint();
                let counted =
                    || Some(children.take(COUNTED).count()).filter(|count| *count < COUNTED);
                let width = if most == Some(least) {
                    most.filter(|n| *n < COUNTED)
                } else {
                    most.and_then(|_| counted())
                };
                (Shape::Inner(turn), width, Event::Enter)
            }
            Ok(Open::Leaf(worth)) => (Shape::Leaf(worth), None, Event::Read),
            Ok(Open::Unknown(name)) => (Shape::Unknown(name), None, Event::Read),
            Err(_) => (Shape::Unseen, None, Event::Read),
        };
        let node =
            NodeRecord::new(parent.map(|id| (id, &self.nodes[id])), index.unwrap_or(0), Some(tree));
        self.nodes.push(NodeRecord { shape, width, fate: Fate::Entered, ..node });
        if let Some(parent) = parent {
            self.nodes[parent].children.push(id);
        }
        self.steps.push(Step { node: id, window: None, event });
        Ok(())
    }
}
