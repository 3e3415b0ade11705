//! Why a node cut off, or went on to its next child.
//!
//! This is the one place that works out the reason. The sentences under a picture, those of a
//! replay and the answer of `why` only put a [`Moment`] into words.

use super::state::Origins;
use super::{Cutoff, Event, Record, SearchState, Valuation};
use crate::base::Num;
use crate::search::{Remark, Side, Window};
use crate::tree::{Turn, Worth};

/// A step at which a node decides whether to go on to a child.
#[derive(Clone)]
pub struct Moment {
    pub node: usize,
    pub step: usize,
    /// Alpha and beta, where the decision rests on them.
    pub window: Option<Window<Num>>,
    /// The remark that explains a cutoff of another kind.
    pub remark: Option<Remark<Worth>>,
    /// The value that a null window asks about, if the node was entered with one.
    pub question: Option<Num>,
    /// The least and the most that a chance node's average can be, once an outcome has narrowed it.
    pub range: Option<(Num, Num)>,
    origins: Origins,
}

/// What makes a cutoff safe.
pub enum Grounds<'a> {
    /// A rule other than that of alpha and beta, which this remark states.
    Rule(&'a Remark<Worth>),
    /// The `mover` is sure of so much that the other side will not come here.
    Crossed { mover: Side, window: &'a Window<Num> },
    /// The average at a chance node lies outside this window, whatever the unread outcomes are.
    Average(&'a Window<Num>),
    /// The search gives no reason, as a function of the user's does not.
    Untold,
}

/// Alpha or beta: what one side is sure of, and why.
#[derive(Debug, PartialEq)]
pub struct WindowEdge<'a> {
    pub side: Side,
    pub value: &'a Num,
    pub source: BoundSource,
    /// Whether the value is one of the `:bounds` on the leaves, at which the search stops.
    pub is_leaf_bound: bool,
}

/// What set alpha or beta.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoundSource {
    /// The value of this node.
    Node(usize),
    /// The chance node above, which gives each outcome a window.
    Chance {
        node: usize,
        /// The node whose value that bound is, if the chance node has handed it on unchanged.
        inherited_from: Option<usize>,
    },
    /// Nothing: it came with the search.
    Given,
}

impl SearchState<'_> {
    /// The decision at the step that was taken last.
    pub fn moment(&self) -> Option<Moment> {
        let (at, step) = self.last_step()?;
        let record = self.record();
        let node = self.node(step.node)?;
        let is_cutoff = matches!(step.event, Event::Cutoff { .. });
        let remark = record.nodes[step.node].cutoff_remark().filter(|_| is_cutoff).cloned();
        let null_window = node
            .given
            .as_ref()
            .filter(|given| record.has_null_windows && given.alpha == given.beta);
        let range = match &node.valuation {
            Some(Valuation::Between(low, high)) => Some((low.clone(), high.clone())),
            _ => None,
        };
        Some(Moment {
            node: step.node,
            step: at,
            window: step.window.clone().filter(|_| remark.is_none()),
            remark,
            question: null_window.map(|window| window.alpha.clone()),
            range,
            origins: node.origins,
        })
    }

    /// The same if that step was a cutoff which skips children, for a reason that the search tells.
    pub fn cutoff_moment(&self) -> Option<Moment> {
        let (_, step) = self.last_step().filter(|(_, step)| step.event.skips())?;
        let turn = self.record().nodes[step.node].turn()?;
        let mut moment = self.moment()?;
        let has_crossed = step.window.as_ref().is_some_and(|window| window.alpha >= window.beta);
        // The record keeps the remark of a node's last cutoff. If the table settled the node then,
        // an earlier cutoff there may still have been an ordinary one.
        if has_crossed && matches!(moment.remark, Some(Remark::LookUp { .. })) {
            moment.remark = None;
            moment.window.clone_from(&step.window);
        }
        (moment.remark.is_some() || has_crossed || turn == Turn::Chance).then_some(moment)
    }
}

impl Record {
    /// The cutoff at each node that is left with skipped children, in the order of the search. A
    /// node that was searched twice has that of its last search.
    pub fn cutoffs(&self) -> Vec<Moment> {
        let mut latest: Vec<Option<Moment>> = vec![None; self.nodes.len()];
        let mut state = self.state_after(0);
        while let Some(step) = state.advance() {
            if let Event::Cutoff { .. } = step.event
                && let Some(Cutoff { window, .. }) = &self.nodes[step.node].cutoff
            {
                let window = window.clone();
                latest[step.node] = state.moment().map(|moment| Moment { window, ..moment });
            }
        }
        let mut cutoffs: Vec<Moment> = latest.into_iter().flatten().collect();
        cutoffs.sort_unstable_by_key(|moment| moment.step);
        cutoffs
    }
}

impl Moment {
    /// Why the cutoff at this moment is safe.
    pub fn grounds(&self, record: &Record) -> Grounds<'_> {
        match (&self.remark, &self.window, record.nodes[self.node].turn()) {
            (Some(remark), ..) => Grounds::Rule(remark),
            (None, Some(window), Some(Turn::Side(mover))) => Grounds::Crossed { mover, window },
            (None, Some(window), _) => Grounds::Average(window),
            (None, None, _) => Grounds::Untold,
        }
    }

    /// The edge of `window` that is `side`'s: alpha for MAX, and beta for MIN.
    pub fn edge<'a>(&self, record: &Record, window: &'a Window<Num>, side: Side) -> WindowEdge<'a> {
        let value = if side == Side::Max { &window.alpha } else { &window.beta };
        let is_leaf_bound =
            record.bounds.as_ref().is_some_and(|(low, high)| value == low || value == high);
        WindowEdge { side, value, source: self.source(record, side), is_leaf_bound }
    }

    /// The node whose value is the bound of `side`, however far up it was set.
    pub fn origin(&self, side: Side) -> Option<usize> {
        if side == Side::Max { self.origins.alpha } else { self.origins.beta }
    }

    fn source(&self, record: &Record, side: Side) -> BoundSource {
        let origin = self.origin(side);
        let mut above = record.ancestry(self.node).skip(1);
        let Some(chance) = above.find(|&id| record.nodes[id].turn() == Some(Turn::Chance)) else {
            return origin.map_or(BoundSource::Given, BoundSource::Node);
        };
        match origin {
            Some(origin) if record.ancestry(origin).any(|id| id == chance) => {
                BoundSource::Node(origin)
            }
            inherited_from => BoundSource::Chance { node: chance, inherited_from },
        }
    }

    /// The side whose bound the node runs up against. A chance node has one only when it cuts.
    pub fn opponent(&self, record: &Record) -> Option<Side> {
        let window = self.window.as_ref()?;
        let node = &record.nodes[self.node];
        if let Turn::Side(mover) = node.turn()? {
            return Some(!mover);
        }
        if !matches!(record.steps[self.step].event, Event::Cutoff { .. }) {
            return None;
        }
        let (_, average) = node.result.as_ref()?;
        Some(if *average.score()? <= window.alpha { Side::Max } else { Side::Min })
    }

    /// The node whose value set the bound that the node runs up against.
    pub fn setter(&self, record: &Record) -> Option<usize> {
        match self.source(record, self.opponent(record)?) {
            BoundSource::Node(node) => Some(node),
            BoundSource::Chance { .. } | BoundSource::Given => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::fixtures::*;
    use crate::report::{Algorithm, Options};

    #[test]
    fn a_deep_cutoff_names_the_leaf_that_set_its_bound() {
        let tree = max(&[leaf(5), min(&[max(&[min(&leaves([1, 9])), leaf(7)])])]);
        let record = record(&tree, Algorithm::ALPHA_BETA);
        let [cutoff] = &record.cutoffs()[..] else { panic!("there is one cutoff") };
        assert_eq!(cutoff.node, node_at(&record, &[1, 0, 0]));
        assert!(matches!(cutoff.grounds(&record), Grounds::Crossed { mover: Side::Min, .. }));
        assert_eq!(cutoff.setter(&record), Some(node_at(&record, &[0])));
    }

    #[test]
    fn a_bound_that_came_with_the_search_has_no_node() {
        let options = Options { window: Some((Num::ZERO, Num::Int(10))), ..Options::default() };
        let report = search_with(&max(&leaves([5, 20, 7])), Algorithm::ALPHA_BETA, &options);
        let record = report.record().unwrap();
        let cutoff = &record.cutoffs()[0];
        let beta = cutoff.edge(record, cutoff.window.as_ref().unwrap(), Side::Min);
        assert_eq!((beta.value, beta.source), (&Num::Int(10), BoundSource::Given));
    }

    #[test]
    fn a_chance_node_cuts_on_the_range_of_its_average() {
        let tree = max(&[leaf(7), inner(Turn::Chance, &leaves([2, 9]), None)]);
        let options = Options { bounds: Some((Num::ZERO, Num::Int(10))), ..Options::default() };
        let report = search_with(&tree, Algorithm::STAR1, &options);
        let record = report.record().unwrap();
        let cutoff = &record.cutoffs()[0];
        assert!(matches!(cutoff.grounds(record), Grounds::Average(_)));
        assert_eq!(cutoff.range, Some((Num::Int(1), Num::Int(6))));
        assert_eq!(cutoff.opponent(record), Some(Side::Max));
    }
}
