//! Why a search skipped a node, or why it had to enter it.

use super::nearest;
use crate::base::{Fault, Fields, Num};
use crate::report::{Event, Origins, Property, Record, Report, SMALLER, Shape};
use crate::search::{Remark, Side, Window};
use crate::tree::{Path, Turn};

pub struct Why {
    pub report: Report,
    pub path: Path,
    pub reason: Reason,
}

pub enum Reason {
    Root,
    /// The node lies under this node, where the depth limit stops.
    Beyond(usize),
    /// The node is skipped, or lies under one that is.
    Pruned(Moment),
    /// The node is entered, since its parent had not cut.
    Read(Moment),
}

/// The step at which a node decided whether to go on to a child.
pub struct Moment {
    pub node: usize,
    pub step: usize,
    /// Alpha and beta, where the decision rests on them.
    pub window: Option<Window<Num>>,
    pub alpha_from: Source,
    pub beta_from: Source,
    /// The value that a null window asks about, if the node was entered with one.
    pub question: Option<Num>,
}

/// What set a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The value of this node.
    Node(usize),
    /// This chance node, which works out a window for each outcome.
    Chance(usize),
    /// Nothing: it came with the search.
    Given,
}

impl Why {
    /// Explains the node at `path`. The record of `report` has not been filled.
    pub fn new(report: Report, path: Path) -> Result<Why, Fault> {
        let record = report.whole_record().ok_or_else(|| {
            Fault::new("this search passes the limit of 100,000 nodes for `why`").hint(SMALLER)
        })?;
        let last = nearest(record, &path);
        let moment = |step: usize| Moment::new(record, &report, step);
        let node = &record.nodes[last];
        let reason = match (path.0.get(node.ply), node.parent) {
            (None, None) => Reason::Root,
            (None, Some(parent)) => Reason::Read(moment(before_entering(record, parent, last))),
            (Some(_), _) if !matches!(node.shape, Shape::Inner(_)) => Reason::Beyond(last),
            (Some(&index), _) => Reason::Pruned(moment(skipping(record, last, index))),
        };
        Ok(Why { report, path, reason })
    }

    pub fn fields(&self) -> Fields {
        let (at, moment) = match &self.reason {
            Reason::Root => (None, None),
            Reason::Beyond(node) => (Some(*node), None),
            Reason::Pruned(moment) | Reason::Read(moment) => (Some(moment.node), Some(moment)),
        };
        let record = self.report.record.as_ref();
        let path = |node: Option<usize>| Some(record?.path(node?));
        let window = moment.and_then(|moment| moment.window.as_ref());
        let setter = moment.zip(record).and_then(|(moment, record)| moment.setter(record));
        vec![
            ("type", "why".into()),
            ("pruned", matches!(self.reason, Reason::Pruned(_)).into()),
            ("at", path(at).as_ref().into()),
            ("alpha", window.map(|window| &window.alpha).into()),
            ("beta", window.map(|window| &window.beta).into()),
            ("bound_from", path(setter).as_ref().into()),
            ("read", matches!(self.reason, Reason::Root | Reason::Read(_)).into()),
            ("condition", matches!(self.reason, Reason::Pruned(_)).to_string().into()),
        ]
    }
}

/// The last step at `parent` before the search first enters `child`.
fn before_entering(record: &Record, parent: usize, child: usize) -> usize {
    let entry = record.first_at(|node| node == child).unwrap_or(0);
    record.steps[..entry].iter().rposition(|step| step.node == parent).unwrap_or(0)
}

/// The step at which `node` gives up child `place` for good.
pub(super) fn skipping(record: &Record, node: usize, place: usize) -> usize {
    let last = |test: &dyn Fn(&Event) -> bool| {
        record.steps.iter().rposition(|step| step.node == node && test(&step.event))
    };
    let singled_out = last(&|event| {
        matches!(event, Event::Remark(Remark::Alike { index, .. } | Remark::Outdone { index, .. })
            if *index == place)
    });
    let cut = || last(&Event::skips);
    singled_out.or_else(cut).unwrap_or(0)
}

impl Moment {
    fn new(record: &Record, report: &Report, at: usize) -> Moment {
        let step = &record.steps[at];
        let node = &record.nodes[step.node];
        let has_own_reason = matches!(step.event, Event::Cutoff { .. })
            && node.cutoff.as_ref().is_some_and(|cutoff| cutoff.reason.is_some());
        let window = step.window.clone().filter(|_| !has_own_reason);

        let mut earlier = record.steps[..=at].iter().rev();
        let entry =
            earlier.find(|other| other.node == step.node && matches!(other.event, Event::Enter));
        let question = entry
            .and_then(|entry| entry.window.as_ref())
            .filter(|_| report.is(Property::NullWindows))
            .filter(|given| given.alpha == given.beta)
            .map(|given| given.alpha.clone());

        let is_chance = |node: &usize| record.nodes[*node].turn() == Some(Turn::Chance);
        let chance = record.ancestry(step.node).skip(1).find(is_chance);
        let source = |origin: Option<usize>| match (origin, chance) {
            (Some(origin), None) => Source::Node(origin),
            // A bound from above a chance node is at most equal to the one below it.
            (Some(origin), Some(chance)) if record.ancestry(origin).any(|up| up == chance) => {
                Source::Node(origin)
            }
            (_, Some(chance)) if report.is(Property::PrunesChance) => Source::Chance(chance),
            _ => Source::Given,
        };
        let Origins { alpha, beta } = record.origins()[at];
        let (alpha_from, beta_from) = (source(alpha), source(beta));
        Moment { node: step.node, step: at, window, alpha_from, beta_from, question }
    }

    /// The side whose bound the node runs up against, where that is one side's.
    pub fn opponent(&self, record: &Record) -> Option<Side> {
        let window = self.window.as_ref()?;
        match record.nodes[self.node].turn()? {
            Turn::Side(side) => Some(!side),
            _ if !matches!(record.steps[self.step].event, Event::Cutoff { .. }) => None,
            _ => match &record.nodes[self.node].result.as_ref()?.1 {
                worth if *worth.score()? <= window.alpha => Some(Side::Max),
                _ => Some(Side::Min),
            },
        }
    }

    /// The node whose value set the bound that the node runs up against.
    pub fn setter(&self, record: &Record) -> Option<usize> {
        let source = match self.opponent(record)? {
            Side::Max => self.alpha_from,
            Side::Min => self.beta_from,
        };
        if let Source::Node(node) = source { Some(node) } else { None }
    }

    /// The least and the most that a chance node's average could be at this step, if an outcome
    /// has narrowed that.
    pub fn range<'a>(&self, record: &'a Record) -> Option<&'a (Num, Num)> {
        let own = record.steps[..=self.step].iter().rev().filter(|step| step.node == self.node);
        own.take(2).find_map(|step| match &step.event {
            Event::Narrow { range } => Some(range),
            _ => None,
        })
    }
}
