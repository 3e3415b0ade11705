//! Why a search skipped a node, or why it had to enter it: finding the step that decided it.

use super::nearest;
use crate::base::{Fault, Fields};
use crate::report::{Event, Moment, Record, Report, SMALLER};
use crate::search::Remark;
use crate::tree::Path;

pub struct Why {
    pub report: Report,
    pub path: Path,
    pub reason: Reason,
}

pub enum Reason {
    Root,
    /// The depth limit stops above the node, at the ancestor with this id.
    Beyond(usize),
    /// The node is skipped, or lies under one that is.
    Pruned(Moment),
    /// The node is entered, since its parent had not cut.
    Read(Moment),
}

impl Why {
    /// Explains the node at `path`.
    pub fn new(report: Report, path: Path) -> Result<Why, Fault> {
        let reason = report.whole_record().and_then(|record| reason(record, &path));
        let reason = reason.ok_or_else(|| {
            Fault::new("this search passes the limit of 100,000 nodes for `why`").hint(SMALLER)
        })?;
        Ok(Why { report, path, reason })
    }

    pub fn fields(&self) -> Fields {
        let moment = match &self.reason {
            Reason::Root | Reason::Beyond(_) => None,
            Reason::Pruned(moment) | Reason::Read(moment) => Some(moment),
        };
        let at = match self.reason {
            Reason::Beyond(limit) => Some(limit),
            _ => moment.map(|moment| moment.node),
        };
        let record = self.report.record();
        let window = moment.and_then(|moment| moment.window.as_ref());
        let setter = moment.and_then(|moment| moment.setter(record?));
        let is_pruned = matches!(self.reason, Reason::Pruned(_));
        vec![
            ("type", "why".into()),
            ("pruned", is_pruned.into()),
            ("at", at.zip(record).map(|(node, record)| record.path(node)).as_ref().into()),
            ("alpha", window.map(|window| &window.alpha).into()),
            ("beta", window.map(|window| &window.beta).into()),
            (
                "bound_from",
                setter.zip(record).map(|(node, record)| record.path(node)).as_ref().into(),
            ),
            ("read", matches!(self.reason, Reason::Root | Reason::Read(_)).into()),
            ("condition", is_pruned.to_string().into()),
        ]
    }
}

/// `record` has not been filled, so it lists only the nodes that the search entered.
fn reason(record: &Record, path: &Path) -> Option<Reason> {
    let last_entered = nearest(record, path);
    let node = &record.nodes[last_entered];
    match (path.0.get(node.ply), node.parent) {
        (None, None) => Some(Reason::Root),
        (None, Some(parent)) => {
            moment_at(record, before_entering(record, parent, last_entered)).map(Reason::Read)
        }
        (Some(_), _) if node.turn().is_none() => Some(Reason::Beyond(last_entered)),
        (Some(&place), _) => {
            moment_at(record, skipping(record, last_entered, place)).map(Reason::Pruned)
        }
    }
}

/// The last step at `parent` before the search first enters `child`.
fn before_entering(record: &Record, parent: usize, child: usize) -> usize {
    let entry = record.first_at(|node| node == child).unwrap_or(0);
    record.steps[..entry].iter().rposition(|step| step.node == parent).unwrap_or(0)
}

/// The step at which `node` gives up child `place` for good.
pub(super) fn skipping(record: &Record, node: usize, place: usize) -> usize {
    let passed_over = last_step_at(record, node, |event| passes_over(event, place));
    passed_over.or_else(|| last_step_at(record, node, Event::skips)).unwrap_or(0)
}

fn last_step_at(record: &Record, node: usize, test: impl Fn(&Event) -> bool) -> Option<usize> {
    record.steps.iter().rposition(|step| step.node == node && test(&step.event))
}

/// Whether `event` skips just the one child in `place`.
fn passes_over(event: &Event, place: usize) -> bool {
    matches!(event, Event::Remark(Remark::Alike { index, .. } | Remark::Outdone { index, .. })
        if *index == place)
}

fn moment_at(record: &Record, step: usize) -> Option<Moment> {
    record.state_after(step + 1).moment()
}
