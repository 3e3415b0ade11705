//! All that a search did: the nodes that it entered, and its steps among them.
//!
//! Values and windows are from MAX's side, and children keep their written places. A node is named
//! by its id, which is its index in [`Record::nodes`].

use super::{Bound, Step};
use crate::base::Num;
use crate::search::{Depth, Remark, Window};
use crate::tree::{GameTree, Path, Tag, Turn, Worth};
use itertools::Itertools;
use std::rc::Rc;

/// The most numbers that a list of pruned paths may hold in all.
const MAX_PRUNED_NUMBERS: usize = 100_000;

#[derive(Clone, Default)]
pub struct Record {
    /// The root comes first, and every node after its parent. A node that only an earlier pass of
    /// deepening entered is not among its parent's children until [`Record::fill`].
    pub nodes: Vec<NodeRecord>,
    pub steps: Vec<Step>,
    /// For each step of a watched search at which the user's code printed: the index of that step,
    /// and how many bytes had been printed by its end.
    pub(super) printed: Vec<(usize, usize)>,
    /// Whether the steps go on to the end of the search.
    pub is_whole: bool,
    /// Whether α = β is a question that the search asks, and not a cutoff.
    pub has_null_windows: bool,
    /// The bounds on the leaves, if a player who reaches one stops.
    pub bounds: Option<(Num, Num)>,
}

/// One node, as the search left it. A node that is entered twice is still recorded once.
#[derive(Clone)]
pub struct NodeRecord {
    pub parent: Option<usize>,
    /// The place among its siblings, counted from 0 on the left.
    pub index: usize,
    pub ply: usize,
    pub tag: Tag,
    pub shape: NodeShape,
    pub fate: Fate,
    /// From left to right. Those that no search entered are here after [`Record::fill`].
    pub children: Vec<usize>,
    /// How many children the node has, where that is known.
    pub width: Option<usize>,
    /// The value that the search returned from the node.
    pub result: Option<(Bound, Worth)>,
    /// The cutoff here, if it skipped children that were never entered afterwards.
    pub cutoff: Option<Cutoff>,
    /// Whether the best line leads through this node.
    pub is_best: bool,
    /// Whether a watched search found this lazy value computed already, as when two places share it.
    pub was_computed: bool,
    /// `None` if the node could not be generated.
    pub tree: Option<GameTree>,
    /// The plies that are left of the depth limit.
    pub(super) depth: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum NodeShape {
    Inner(Turn),
    Leaf(Worth),
    /// An inner node at the depth limit, with its static value.
    Static(Worth),
    /// `?`, or a name without a value.
    Unknown(Option<Rc<str>>),
    /// Never computed.
    Unseen,
}

/// Whether the search entered a node, and if not, why not.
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

#[derive(Clone, Debug)]
pub struct Cutoff {
    /// Alpha and beta as they crossed; at a chance node, the window that the average missed.
    pub window: Option<Window<Num>>,
    /// The remark that explains a cutoff of another kind.
    pub reason: Option<Remark<Worth>>,
}

impl NodeRecord {
    /// A node that no search has touched yet, placed as the root.
    fn new(tree: Option<GameTree>, depth: Option<u32>) -> NodeRecord {
        NodeRecord {
            parent: None,
            index: 0,
            ply: 0,
            tag: tree.as_ref().map(GameTree::tag).unwrap_or_default(),
            shape: NodeShape::Unseen,
            fate: Fate::Waiting,
            children: Vec::new(),
            width: None,
            result: None,
            cutoff: None,
            is_best: false,
            was_computed: false,
            tree,
            depth,
        }
    }

    /// Who moves here. `None` unless this is an inner node.
    pub fn turn(&self) -> Option<Turn> {
        match self.shape {
            NodeShape::Inner(turn) => Some(turn),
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

    /// The remark that explains the cutoff here, if alpha and beta do not.
    pub fn cutoff_remark(&self) -> Option<&Remark<Worth>> {
        self.cutoff.as_ref()?.reason.as_ref()
    }
}

impl Record {
    /// Adds the root, which has `depth` plies to the depth limit, and gives its id.
    pub(super) fn add_root(&mut self, tree: Option<GameTree>, depth: Option<u32>) -> usize {
        self.nodes.push(NodeRecord::new(tree, depth));
        self.nodes.len() - 1
    }

    /// Adds a node in place `index` under `parent`, and gives its id. The caller lists it among the
    /// parent's children.
    pub(super) fn add_node(
        &mut self,
        parent: usize,
        index: usize,
        tree: Option<GameTree>,
    ) -> usize {
        let above = &self.nodes[parent];
        let depth = above.depth.below(|| above.tree.as_ref().is_some_and(GameTree::is_free));
        let ply = above.ply + 1;
        let parent = Some(parent);
        self.nodes.push(NodeRecord { parent, index, ply, ..NodeRecord::new(tree, depth) });
        self.nodes.len() - 1
    }

    /// Puts the listed children of `node` in their written order, which [`Record::child`] needs.
    pub(super) fn sort_children(&mut self, node: usize) {
        let mut children = std::mem::take(&mut self.nodes[node].children);
        children.sort_unstable_by_key(|&child| self.nodes[child].index);
        self.nodes[node].children = children;
    }

    /// `node`, its parent, and so on up to the root.
    pub fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    pub fn path(&self, node: usize) -> Path {
        let below_root = self.ancestry(node).take(self.nodes[node].ply);
        let mut places = below_root.map(|node| self.nodes[node].index).collect_vec();
        places.reverse();
        Path(places)
    }

    /// The listed child of `node` in place `index`.
    pub fn child(&self, node: usize, index: usize) -> Option<usize> {
        let children = &self.nodes[node].children;
        let found = children.binary_search_by_key(&index, |&child| self.nodes[child].index);
        found.ok().map(|position| children[position])
    }

    /// The places of the children of `node` that are not listed, as far as its width is known.
    pub(super) fn unlisted_places(&self, node: usize) -> impl DoubleEndedIterator<Item = usize> {
        let places = 0..self.nodes[node].width.unwrap_or(0);
        places.filter(move |&place| self.child(node, place).is_none())
    }

    /// The step at which the last pass of deepening starts. It is 0 for any other search.
    pub(super) fn last_pass_start(&self) -> usize {
        self.steps.iter().rposition(|step| step.event.is_pass()).unwrap_or(0)
    }

    /// The first step of the last pass at a node that `is_wanted`.
    pub fn first_at(&self, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        (self.last_pass_start()..self.steps.len()).find(|&at| is_wanted(self.steps[at].node))
    }

    /// The paths of the children that cutoffs skipped, in the order of the search. `None` if they
    /// are unknown or too many. The record has not been filled.
    pub(super) fn pruned(&self, from_right: bool) -> Option<Vec<Path>> {
        let cutoffs = self.steps[self.last_pass_start()..].iter().filter(|step| step.event.skips());
        let mut paths = Vec::new();
        let mut room = MAX_PRUNED_NUMBERS;
        for id in cutoffs.map(|step| step.node).unique() {
            let node = &self.nodes[id];
            let skipped = node.width? - node.children.len();
            room = room.checked_sub(skipped.saturating_mul(node.ply + 1))?;
            let parent = self.path(id);
            let children = self.unlisted_places(id).map(|place| parent.child(place));
            if from_right {
                paths.extend(children.rev());
            } else {
                paths.extend(children);
            }
        }
        Some(paths)
    }
}

#[cfg(test)]
mod tests {
    use crate::report::fixtures::*;
    use crate::report::{Algorithm, Options};

    #[test]
    fn a_path_leads_back_to_its_node() {
        let record = record(&textbook(), Algorithm::MINIMAX);
        assert_eq!(record.nodes.len(), 9);
        for id in 0..record.nodes.len() {
            assert_eq!(node_at(&record, &record.path(id).0), id);
        }
    }

    #[test]
    fn pruned_paths_are_written_places_in_the_order_of_the_search() {
        let report = search(&textbook(), Algorithm::ALPHA_BETA);
        assert_eq!(report.pruned().unwrap(), paths(&[&[1, 1], &[1, 2]]));

        let mirrored = max(&[min(&leaves([6, 4, 2])), min(&leaves([8, 12, 3]))]);
        let options = Options { from_right: true, ..Options::default() };
        let report = search_with(&mirrored, Algorithm::ALPHA_BETA, &options);
        assert_eq!(report.pruned().unwrap(), paths(&[&[0, 1], &[0, 0]]));
    }
}
