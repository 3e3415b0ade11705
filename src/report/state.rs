//! How a search stands after some of its steps.
//!
//! A [`SearchState`] is a fold over the steps of a record. The stepper, the frames of a figure and
//! the explanation of a cutoff all read it, and none of them keeps a state of its own.

use super::{Bound, Cutoff, Event, Fate, NodeRecord, Record, Step};
use crate::base::Num;
use crate::search::{Remark, Window};
use crate::tree::Worth;

#[derive(Clone)]
pub struct SearchState<'a> {
    record: &'a Record,
    /// How many steps have been taken.
    taken: usize,
    /// By id. A node that the current pass has not reached has no state.
    nodes: Vec<Option<NodeState>>,
    /// The depth of the current pass of deepening.
    pass: Option<u32>,
    last_pass_start: usize,
}

/// A node that the search has reached. Values and windows are from MAX's side.
#[derive(Clone, Debug, Default)]
pub struct NodeState {
    /// What the latest visit knows of the node's value so far.
    pub valuation: Option<Valuation>,
    /// Alpha and beta as the latest visit was given them.
    pub given: Option<Window<Num>>,
    /// Alpha and beta while the search is within the node. A node that is cut off keeps them.
    pub window: Option<Window<Num>>,
    pub origins: Origins,
    /// Whether the latest visit has skipped the children that it had not entered.
    pub is_cut: bool,
    /// The last result and the last cutoff here. They stand while the node is searched again.
    pub result: Option<(Bound, Worth)>,
    pub cutoff: Option<Cutoff>,
}

/// What a search knows of an inner node's value.
#[derive(Clone, Debug, PartialEq)]
pub enum Valuation {
    /// The static value, in a pass that stops here.
    Static(Worth),
    /// The best of the children so far: the accumulator of the fold.
    BestSoFar(Worth),
    /// The least and the most that the average at a chance node can still be.
    Between(Num, Num),
    /// What the node has returned.
    Returned(Bound, Worth),
}

/// The nodes whose values set alpha and beta. Each is `None` if no node has set that bound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origins {
    pub alpha: Option<usize>,
    pub beta: Option<usize>,
}

impl Record {
    /// The state after the first `steps` steps. After 0, the search has not begun.
    pub fn state_after(&self, steps: usize) -> SearchState<'_> {
        let mut state = SearchState {
            record: self,
            taken: 0,
            nodes: vec![None; self.nodes.len()],
            pass: None,
            last_pass_start: self.last_pass_start(),
        };
        while state.taken < steps && state.advance().is_some() {}
        state
    }
}

impl<'a> SearchState<'a> {
    pub fn record(&self) -> &'a Record {
        self.record
    }

    /// The step that was taken last, and its index.
    pub fn last_step(&self) -> Option<(usize, &'a Step)> {
        let at = self.taken.checked_sub(1)?;
        Some((at, &self.record.steps[at]))
    }

    /// `None` if the current pass has not reached the node.
    pub fn node(&self, id: usize) -> Option<&NodeState> {
        self.nodes[id].as_ref()
    }

    /// The depth of the current pass, in a search that makes one to each depth.
    pub fn pass(&self) -> Option<u32> {
        self.pass
    }

    /// Takes the next step and gives it, unless the search has ended.
    pub fn advance(&mut self) -> Option<&'a Step> {
        let step = self.record.steps.get(self.taken)?;
        self.taken += 1;
        if let Event::Remark(Remark::Pass(depth)) = step.event {
            self.nodes.fill(None);
            self.pass = Some(depth).filter(|depth| *depth < u32::MAX);
        }
        let mut node = self.nodes[step.node].take().unwrap_or_default();
        self.apply(step, &mut node);
        self.nodes[step.node] = Some(node);
        Some(step)
    }

    /// Changes the `node` at which `step` is taken.
    fn apply(&self, step: &Step, node: &mut NodeState) {
        let at_end = &self.record.nodes[step.node];
        if step.event.is_entry() {
            node.valuation = None;
            node.is_cut = false;
            node.origins = self.inherited_origins(step).unwrap_or_default();
        }
        match &step.event {
            Event::Enter => {
                node.given.clone_from(&step.window);
                node.window.clone_from(&step.window);
            }
            Event::Read => node.result.clone_from(&at_end.result),
            Event::Estimate(worth) => {
                node.valuation = Some(Valuation::Static(worth.clone()));
                node.result = Some((Bound::Partial, worth.clone()));
            }
            Event::Weigh { child, best, before, .. } => {
                node.valuation = Some(Valuation::BestSoFar(best.clone()));
                node.window.clone_from(&step.window);
                if let (Some(before), Some(now)) = (before, &step.window) {
                    node.origins = node.origins.after_change(before, now, Some(*child));
                }
            }
            Event::Narrow { range: (low, high) } => {
                node.valuation = Some(Valuation::Between(low.clone(), high.clone()));
            }
            Event::Cutoff { .. } => {
                node.is_cut = step.event.skips();
                // The record holds the cutoffs of the last pass, with their reasons.
                if self.is_in_last_pass() {
                    node.cutoff.clone_from(&at_end.cutoff);
                } else if node.is_cut {
                    node.cutoff = Some(Cutoff { window: step.window.clone(), reason: None });
                }
            }
            Event::Exit(bound, worth) => {
                node.valuation = Some(Valuation::Returned(*bound, worth.clone()));
                node.result = Some((*bound, worth.clone()));
                if !node.is_cut {
                    node.window = None;
                }
            }
            Event::Remark(_) => {}
        }
    }

    /// The origins of the bounds that a node is handed by its parent, at the step that enters it.
    fn inherited_origins(&self, entry: &Step) -> Option<Origins> {
        let parent = self.node(self.record.nodes[entry.node].parent?)?;
        Some(parent.origins.after_change(parent.window.as_ref()?, entry.window.as_ref()?, None))
    }

    fn is_in_last_pass(&self) -> bool {
        self.taken > self.last_pass_start
    }

    /// The nodes as they stand now, in a record of no steps that can be drawn like any other.
    pub fn picture(&self) -> Record {
        let record = self.record;
        if self.taken == record.steps.len() {
            return record.clone();
        }
        let mut nodes: Vec<NodeRecord> = Vec::with_capacity(record.nodes.len());
        for (at_end, state) in record.nodes.iter().zip(&self.nodes) {
            let parent = at_end.parent.map(|parent| &nodes[parent]);
            let fate = if state.is_some() { Fate::Entered } else { self.fate(at_end, parent) };
            let NodeState { result, cutoff, .. } = state.clone().unwrap_or_default();
            nodes.push(NodeRecord { fate, result, cutoff, is_best: false, ..at_end.clone() });
        }
        let bounds = record.bounds.clone();
        Record { nodes, steps: Vec::new(), printed: Vec::new(), is_whole: false, bounds, ..*record }
    }

    /// The fate so far of a node that has not been reached, given how its `parent` stands now.
    fn fate(&self, at_end: &NodeRecord, parent: Option<&NodeRecord>) -> Fate {
        let is_entered_later = self.is_in_last_pass() && !at_end.is_skipped();
        match parent {
            _ if is_entered_later => Fate::Waiting,
            Some(parent) if parent.is_skipped() => Fate::Buried,
            Some(parent) if parent.cutoff.is_some() => Fate::Pruned,
            _ => Fate::Waiting,
        }
    }
}

impl Origins {
    /// The origins once the window has changed from `before` to `now`, because of the node `cause`.
    fn after_change(
        self,
        before: &Window<Num>,
        now: &Window<Num>,
        cause: Option<usize>,
    ) -> Origins {
        Origins {
            alpha: if now.alpha == before.alpha { self.alpha } else { cause },
            beta: if now.beta == before.beta { self.beta } else { cause },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Algorithm;
    use crate::report::fixtures::*;

    fn textbook_record() -> Record {
        record(&textbook(), Algorithm::ALPHA_BETA).fill(100).unwrap()
    }

    fn steps_to_cutoff(record: &Record) -> usize {
        record.steps.iter().position(|step| step.event.skips()).unwrap() + 1
    }

    #[test]
    fn nothing_is_reached_before_the_first_step() {
        let record = textbook_record();
        let state = record.state_after(0);
        assert!(state.last_step().is_none());
        assert!(state.picture().nodes.iter().all(|node| node.fate == Fate::Waiting));
    }

    #[test]
    fn a_node_that_cuts_knows_its_window_and_who_set_it() {
        let record = textbook_record();
        let state = record.state_after(steps_to_cutoff(&record));
        let node = state.node(node_at(&record, &[1])).unwrap();
        let window = node.window.as_ref().unwrap();
        assert_eq!([&window.alpha, &window.beta], [&Num::Int(3), &Num::Int(2)]);
        assert_eq!(node.origins.alpha, Some(node_at(&record, &[0])));
        assert_eq!(node.origins.beta, Some(node_at(&record, &[1, 0])));
        assert_eq!(node.valuation, Some(Valuation::BestSoFar(score(2))));
        assert!(node.is_cut);
    }

    #[test]
    fn a_child_is_pruned_from_its_parents_cutoff_on() {
        let record = textbook_record();
        let cut = steps_to_cutoff(&record);
        let skipped = node_at(&record, &[1, 2]);
        assert_eq!(record.state_after(cut - 1).picture().nodes[skipped].fate, Fate::Waiting);
        assert_eq!(record.state_after(cut).picture().nodes[skipped].fate, Fate::Pruned);
    }

    #[test]
    fn a_new_pass_forgets_the_one_before() {
        let record = record(&estimated(), Algorithm::PROGRESSIVE);
        let first_move = node_at(&record, &[0]);
        let mut state = record.state_after(record.last_pass_start());
        assert_eq!(state.pass(), Some(1));
        assert_eq!(state.node(first_move).unwrap().valuation, Some(Valuation::Static(score(1))));
        state.advance();
        assert_eq!(state.pass(), Some(2));
        assert!(state.node(first_move).is_none());
    }
}
