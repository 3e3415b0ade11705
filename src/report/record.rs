//! A search as a picture and as a story: its nodes, and its steps among them.
//!
//! Values and windows are from MAX's side, and children keep their written places.

use crate::base::Num;
use crate::search::{Depth, Remark, Window};
use crate::tree::{GameTree, Path, Tag, Turn, Worth};
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Record {
    /// The root comes first, and every node after its parent. A node that only an earlier pass of
    /// deepening entered is not among its parent's children until [`Record::fill`].
    pub nodes: Vec<NodeRecord>,
    pub steps: Vec<Step>,
    /// Whether the steps go on to the end of the search.
    pub is_whole: bool,
    /// Whether α = β is a question that the search asks, and not a cutoff.
    pub has_null_windows: bool,
    /// The bounds on the leaves, if a player who reaches one stops.
    pub bounds: Option<(Num, Num)>,
}

/// One node. A search that enters a node twice still has one node for it.
#[derive(Clone)]
pub struct NodeRecord {
    pub parent: Option<usize>,
    /// The place among its siblings, counted from 0 on the left.
    pub index: usize,
    pub ply: usize,
    pub tag: Tag,
    pub shape: Shape,
    pub fate: Fate,
    /// From left to right. Those that no search entered are here after [`Record::fill`].
    pub children: Vec<usize>,
    /// How many children the node has, where that is known.
    pub width: Option<usize>,
    /// What the search left the node with.
    pub result: Option<(Bound, Worth)>,
    /// The cutoff here, if it skipped children for good.
    pub cutoff: Option<Cutoff>,
    /// Whether the best line leads through this node.
    pub is_best: bool,
    pub tree: Option<GameTree>,
    /// The plies that are left of the depth limit.
    pub(super) depth: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Inner(Turn),
    Leaf(Worth),
    /// An inner node at the depth limit, with its static value.
    Static(Worth),
    /// `?`, or a name without a value.
    Unknown(Option<Rc<str>>),
    /// Never computed.
    Unseen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Entered,
    /// Skipped by its parent's cutoff.
    Pruned,
    /// Under a pruned node.
    Buried,
    /// Not reached: not yet, or under a node whose value was remembered.
    Waiting,
}

/// What a result says of the true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    /// The true value is at least this.
    Lower,
    /// The true value is at most this.
    Upper,
    /// The payoff of only some of the children.
    Partial,
}

#[derive(Clone, Debug)]
pub struct Cutoff {
    /// Alpha and beta as they crossed; at a chance node, the window that the average missed.
    pub window: Option<Window<Num>>,
    /// The remark that explains a cutoff of another kind.
    pub reason: Option<Remark<Worth>>,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// The node at which the search stands.
    pub node: usize,
    /// That node's alpha and beta after the step.
    pub window: Option<Window<Num>>,
    pub event: Event,
}

#[derive(Clone, Debug)]
pub enum Event {
    /// An inner node is entered.
    Enter,
    /// A leaf or a static value is read.
    Read,
    /// A static value is read in one pass, at a node that a later pass may open.
    Estimate(Worth),
    /// The mover weighs the value of the node `child`.
    Weigh {
        child: usize,
        value: Worth,
        best: Worth,
        is_better: bool,
        before: Option<Window<Num>>,
    },
    /// An outcome of chance narrows the range of the average.
    Narrow {
        range: (Num, Num),
    },
    /// The node stops, and skips so many children, which may be none. `first` holds the places of
    /// the first few.
    Cutoff {
        skipped: Option<usize>,
        first: Vec<usize>,
    },
    Remark(Remark<Worth>),
    /// An inner node is left.
    Exit(Bound, Worth),
}

impl Event {
    /// Whether the search starts again from the root, and forgets its picture.
    pub fn is_pass(&self) -> bool {
        matches!(self, Event::Remark(Remark::Pass(_)))
    }

    /// Whether the search arrives at a node.
    pub fn is_entry(&self) -> bool {
        matches!(self, Event::Enter | Event::Read | Event::Estimate(_))
    }

    /// Whether this is a cutoff with children left.
    pub fn skips(&self) -> bool {
        matches!(self, Event::Cutoff { skipped, .. } if *skipped != Some(0))
    }
}

impl Bound {
    pub fn name(self) -> &'static str {
        match self {
            Bound::Exact | Bound::Partial => "exact",
            Bound::Lower => "lower",
            Bound::Upper => "upper",
        }
    }

    pub fn sign(self) -> &'static str {
        match self {
            Bound::Exact => "=",
            Bound::Lower => "≥",
            Bound::Upper => "≤",
            Bound::Partial => "~",
        }
    }

    /// What a fail-soft search in `window` has proved by returning `value`.
    pub fn within(window: &Window<Num>, value: &Num) -> Bound {
        match value {
            _ if *value >= window.beta && *value != Num::Infinity => Bound::Lower,
            Num::Infinity if window.beta != Num::Infinity => Bound::Lower,
            _ if *value <= window.alpha && window.alpha != Num::NegInfinity => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}

impl NodeRecord {
    pub(super) fn new(
        parent: Option<(usize, &NodeRecord)>,
        index: usize,
        tree: Option<GameTree>,
    ) -> NodeRecord {
        let below = |parent: &NodeRecord| {
            parent.depth.below(|| parent.tree.as_ref().is_some_and(GameTree::is_free))
        };
        NodeRecord {
            parent: parent.map(|(id, _)| id),
            index,
            ply: parent.map_or(0, |(_, parent)| parent.ply + 1),
            tag: tree.as_ref().map(GameTree::tag).unwrap_or_default(),
            shape: Shape::Unseen,
            fate: Fate::Waiting,
            children: Vec::new(),
            width: None,
            result: None,
            cutoff: None,
            is_best: false,
            depth: parent.and_then(|(_, parent)| below(parent)),
            tree,
        }
    }

    pub fn turn(&self) -> Option<Turn> {
        match self.shape {
            Shape::Inner(turn) => Some(turn),
            _ => None,
        }
    }

    /// Whether the node has, or may have, children that are not listed.
    pub fn has_more(&self) -> bool {
        self.turn().is_some() && self.width != Some(self.children.len())
    }

    pub fn is_skipped(&self) -> bool {
        matches!(self.fate, Fate::Pruned | Fate::Buried)
    }
}

impl Record {
    /// `node`, its parent, and so on up to the root.
    pub fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    pub fn path(&self, node: usize) -> Path {
        let upwards = self.ancestry(node).take(self.nodes[node].ply);
        let mut steps: Vec<usize> = upwards.map(|node| self.nodes[node].index).collect();
        steps.reverse();
        Path(steps)
    }

    /// The listed child of `node` in place `index`.
    pub fn child(&self, node: usize, index: usize) -> Option<usize> {
        let children = &self.nodes[node].children;
        let found = children.binary_search_by_key(&index, |&child| self.nodes[child].index);
        found.ok().map(|place| children[place])
    }

    /// The depth of the pass of deepening that step `at` is in, if it is in one.
    pub fn pass_at(&self, at: usize) -> Option<u32> {
        let earlier =
            self.steps.first().filter(|first| first.event.is_pass()).and(self.steps.get(..=at))?;
        let depth = earlier.iter().rev().find_map(|step| match step.event {
            Event::Remark(Remark::Pass(depth)) => Some(depth),
            _ => None,
        });
        depth.filter(|depth| *depth < u32::MAX)
    }

    /// The first step of the last pass at one of `nodes`.
    pub fn first_at(&self, nodes: impl Fn(usize) -> bool) -> Option<usize> {
        let start = self.steps.iter().rposition(|step| step.event.is_pass()).unwrap_or(0);
        (start..self.steps.len()).find(|&at| nodes(self.steps[at].node))
    }

    /// The picture as it stands after the first `steps` steps.
    pub fn after(&self, steps: usize) -> Record {
        if steps >= self.steps.len() {
            return self.clone();
        }
        let blank = |node: &NodeRecord| NodeRecord {
            fate: Fate::Waiting,
            result: None,
            cutoff: None,
            is_best: false,
            ..node.clone()
        };
        let mut nodes: Vec<NodeRecord> = self.nodes.iter().map(blank).collect();
        let start = self.steps[..steps].iter().rposition(|step| step.event.is_pass()).unwrap_or(0);
        let is_last_pass = !self.steps[steps..].iter().any(|step| step.event.is_pass());
        for step in &self.steps[start..steps] {
            let (node, end) = (&mut nodes[step.node], &self.nodes[step.node]);
            node.fate = Fate::Entered;
            match &step.event {
                Event::Read => node.result.clone_from(&end.result),
                Event::Estimate(worth) => node.result = Some((Bound::Partial, worth.clone())),
                Event::Exit(bound, worth) => node.result = Some((*bound, worth.clone())),
                Event::Cutoff { .. } if is_last_pass => node.cutoff.clone_from(&end.cutoff),
                cut if cut.skips() => {
                    node.cutoff = Some(Cutoff { window: step.window.clone(), reason: None });
                }
                _ => {}
            }
        }
        for (id, end) in self.nodes.iter().enumerate().skip(1) {
            let parent = &nodes[end.parent.unwrap_or(0)];
            nodes[id].fate = match nodes[id].fate {
                Fate::Waiting if is_last_pass && !end.is_skipped() => Fate::Waiting,
                Fate::Waiting if parent.is_skipped() => Fate::Buried,
                Fate::Waiting if parent.cutoff.is_some() => Fate::Pruned,
                fate => fate,
            };
        }
        Record { nodes, steps: Vec::new(), is_whole: false, bounds: self.bounds.clone(), ..*self }
    }
}
