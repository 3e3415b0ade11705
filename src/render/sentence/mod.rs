//! One sentence for each step of a search. Figures, marks and the web page tell these, and a
//! [`Story`] builds on them for traces and the stepper.

mod fold;
mod named;
mod remark;
mod story;
mod view;
mod weighing;

pub use story::Story;

use super::words::{self, listed, name, number};
use crate::base::Num;
use crate::report::{Bound, Event, NodeShape, Record, Step};
use crate::search::{Side, Window};
use crate::tree::{Turn, Worth};
use itertools::Itertools;
use weighing::Weighing;

/// Tells the steps of `record`, from MAX's side or else from that of whoever moves.
#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    /// Filled, so that skipped children go by their labels.
    pub record: &'a Record,
    pub as_mover: bool,
}

impl Narrator<'_> {
    /// The side from which the values at `node` are told: a leaf's is its parent's.
    pub fn side(&self, node: usize) -> Side {
        let turn = self.record.ancestry(node).find_map(|node| self.record.nodes[node].turn());
        match turn {
            Some(Turn::Side(side)) if self.as_mover => side,
            _ => Side::Max,
        }
    }

    /// Alpha and beta after `step`, as they are told.
    pub fn window(&self, step: &Step) -> Option<Window<Num>> {
        step.window.clone().map(|window| window.view(self.side(step.node)))
    }

    pub fn sentence(&self, step: &Step) -> String {
        let node = &self.record.nodes[step.node];
        let side = self.side(step.node);
        let here = name(self.record, step.node);
        match (&step.event, &node.shape) {
            (Event::Enter, _) => self.enter(step),
            (Event::Estimate(worth), _) | (Event::Read, NodeShape::Static(worth)) => {
                format!("read the static value of {here}: {}", worth_for(side, worth))
            }
            (Event::Read, NodeShape::Leaf(worth)) => {
                format!("read {here}: {}", worth_for(side, worth))
            }
            (Event::Read, _) => format!("read {here}"),
            (Event::Weigh { value, best, is_better, before, .. }, _) => {
                let before = before.as_ref();
                self.weigh(step, &Weighing { value, best, is_better: *is_better, before })
            }
            (Event::Narrow { range: (low, high) }, _) if low == high => {
                format!("the average comes to {}", number(low))
            }
            (Event::Narrow { range: (low, high) }, _) => {
                format!("the average now lies from {} to {}", number(low), number(high))
            }
            (Event::Cutoff { skipped, first }, _) => self.cutoff(step, *skipped, first),
            (Event::Remark(remark), _) => self.remark(step.node, remark),
            (Event::Exit(bound, worth), _) => self.exit(step.node, *bound, worth),
        }
    }

    fn enter(&self, step: &Step) -> String {
        let node = &self.record.nodes[step.node];
        let turn = node.turn().map_or(String::new(), |turn| turn.to_string());
        format!(
            "enter {} ({turn}){}",
            name(self.record, step.node),
            self.given_window(step, "with")
        )
    }

    /// ` with α = 3, β = ∞`, after the `word`. It is empty if the step has no window.
    fn given_window(&self, step: &Step, word: &str) -> String {
        let Some(window) = self.window(step) else { return String::new() };
        let is_negated = self.side(step.node) != self.side_above(step.node);
        let how = if is_negated { " (-β, -α):" } else { "" };
        format!(" {word}{how} α = {}, β = {}", number(&window.alpha), number(&window.beta))
    }

    /// The names of the `first` of so many `skipped` children of `node`.
    fn skipped_children(&self, node: usize, skipped: Option<usize>, first: &[usize]) -> String {
        let mut names = first.iter().map(|&index| self.child(node, index)).collect_vec();
        match skipped {
            Some(count) if count > names.len() => names.push(words::more(count - names.len())),
            Some(_) => {}
            None => names.push("any further children".to_owned()),
        }
        listed(&names)
    }

    fn cutoff(&self, step: &Step, skipped: Option<usize>, first: &[usize]) -> String {
        if skipped == Some(0) {
            return "that was the last child, so nothing is skipped".to_owned();
        }
        let node = &self.record.nodes[step.node];
        // Only the table lets a max or min node skip every child, and that is no α or β cutoff.
        let skips_all = skipped.is_some() && skipped == node.width;
        let kind = if skips_all { "cutoff" } else { cutoff_name(node.turn()) };
        let why = match (node.turn(), &step.window) {
            (Some(Turn::Chance), Some(window)) if node.cutoff_remark().is_none() => {
                format!(", since it matters only {}", between(window))
            }
            _ => String::new(),
        };
        format!("{kind}{why}: skip {}", self.skipped_children(step.node, skipped, first))
    }

    fn exit(&self, node: usize, bound: Bound, worth: &Worth) -> String {
        let here = name(self.record, node);
        let how = if bound == Bound::Partial { "unfinished, at" } else { "with" };
        format!("leave {here} {how} {}", self.returned(node, bound, worth))
    }

    /// `≤ 2`, and what that is negated to if the parent sees it from the other side.
    fn returned(&self, node: usize, bound: Bound, worth: &Worth) -> String {
        let side = self.side(node);
        let value = worth_for(side, worth);
        let result = match bound.view(side) {
            Bound::Exact | Bound::Partial => value,
            bound => format!("{} {value}", bound.sign()),
        };
        let above = self.side_above(node);
        if above == side {
            result
        } else {
            format!("{result}, which is negated to {}", worth_for(above, worth))
        }
    }

    /// The side from which the values at the parent of `node` are told.
    fn side_above(&self, node: usize) -> Side {
        self.record.nodes[node].parent.map_or(Side::Max, |parent| self.side(parent))
    }

    /// The name of the child in place `index`, whether or not the record lists it.
    fn child(&self, node: usize, index: usize) -> String {
        match self.record.child(node, index) {
            Some(child) => name(self.record, child),
            None => self.record.path(node).child(index).to_string(),
        }
    }
}

/// The values within a window, in words: `above 7 (α)`.
pub fn between(Window { alpha, beta, .. }: &Window<Num>) -> String {
    match (alpha.is_finite(), beta.is_finite()) {
        (true, false) => format!("above {} (α)", number(alpha)),
        (false, true) => format!("below {} (β)", number(beta)),
        _ => format!("between {} (α) and {} (β)", number(alpha), number(beta)),
    }
}

/// A cut at a max node is a β cutoff, and one at a min node an α cutoff.
pub fn cutoff_name(turn: Option<Turn>) -> &'static str {
    match turn {
        Some(Turn::Side(Side::Max)) => "β cutoff",
        Some(Turn::Side(Side::Min)) => "α cutoff",
        _ => "cutoff",
    }
}

/// `worth`, which is from MAX's side, as `side` sees it.
fn worth_for(side: Side, worth: &Worth) -> String {
    match worth {
        Worth::Score(score) => number(&side.view(score.clone())),
        Worth::Payoff(_) => words::worth(worth),
    }
}
