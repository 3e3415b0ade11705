//! Which nodes the sentence of a step names, so that a drawing can show those names.

use super::Narrator;
use super::remark::NAMED_IN_ORDER;
use crate::report::{Event, Step};
use crate::search::Remark;

impl Narrator<'_> {
    /// The node at which `step` is taken, and then the children that its sentence names.
    pub fn named(&self, step: &Step) -> Vec<usize> {
        let places = match &step.event {
            Event::Cutoff { first, .. } => first.clone(),
            Event::Remark(Remark::Reordered(order)) => {
                order.iter().copied().take(NAMED_IN_ORDER).collect()
            }
            Event::Remark(Remark::Reopened { index, .. } | Remark::Outdone { index, .. }) => {
                vec![*index]
            }
            Event::Remark(Remark::Alike { index, twin }) => vec![*index, *twin],
            _ => Vec::new(),
        };
        let children = places.into_iter().filter_map(|index| self.record.child(step.node, index));
        [step.node].into_iter().chain(children).collect()
    }
}
