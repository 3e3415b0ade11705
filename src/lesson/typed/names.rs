//! The nodes of a tree, to be found by what a student calls them.

use super::plain;
use crate::base::{Fault, Num, excerpt};
use crate::report::{NodeRecord, NodeShape, Record};
use crate::tree::{GameTree, Path};
use itertools::Itertools;

/// The nodes of a tree among which a name is looked for.
const LISTED: usize = 20_000;

/// A node's place in the list of [`Names`].
pub type NodeId = usize;

pub struct Names(Record);

impl Names {
    pub fn of(tree: &GameTree) -> Result<Names, Fault> {
        Record::unsearched(tree, None, LISTED).map(Names)
    }

    pub fn path(&self, id: NodeId) -> Path {
        self.0.path(id)
    }

    /// How many moves the root has.
    pub fn moves(&self) -> usize {
        self.0.nodes[0].children.len()
    }

    pub fn is_edge(&self, from: NodeId, to: NodeId) -> bool {
        self.0.nodes[to].parent == Some(from)
    }

    /// A node's label, or the name of an unknown.
    pub fn label(&self, id: NodeId) -> Option<&str> {
        let NodeRecord { tag, shape, .. } = &self.0.nodes[id];
        match shape {
            NodeShape::Unknown(name) => tag.label.as_deref().or(name.as_deref()),
            _ => tag.label.as_deref(),
        }
    }

    pub fn first_leaf_label(&self) -> Option<&str> {
        self.ids().filter(|&id| self.is_leaf(id)).find_map(|id| self.label(id))
    }

    pub fn are_single_letters(&self) -> bool {
        self.ids().filter_map(|id| self.label(id)).all(|label| label.chars().count() == 1)
    }

    pub fn labelled(&self, word: &str) -> Result<Option<NodeId>, Fault> {
        self.among(self.ids(), word)
    }

    /// The move of the root that has this label, counted from 0.
    pub fn move_labelled(&self, word: &str) -> Result<Option<usize>, Fault> {
        let found = self.among(self.0.nodes[0].children.iter().copied(), word)?;
        Ok(found.map(|id| self.0.nodes[id].index))
    }

    pub fn is_leaf_worth(&self, id: NodeId, value: &Num) -> bool {
        self.0.nodes[id].shape == NodeShape::Leaf(value.clone().into())
    }

    /// The leaves that have this value and no label.
    pub fn leaves_worth(&self, value: &Num) -> Vec<NodeId> {
        let unlabelled = self.ids().filter(|&id| self.label(id).is_none());
        unlabelled.filter(|&id| self.is_leaf_worth(id, value)).collect()
    }

    /// The one leaf that has this value and no label.
    pub fn leaf_worth(&self, value: &Num) -> Result<Option<NodeId>, Fault> {
        let clash = format!("more than one leaf is worth {value}");
        self.at_most_one(&self.leaves_worth(value), clash)
    }

    /// The nodes whose labels lie between those of two others.
    pub fn range(&self, first: NodeId, last: NodeId) -> Vec<NodeId> {
        let low = self.rank(first).min(self.rank(last));
        let high = self.rank(first).max(self.rank(last));
        // A range of leaves passes over any inner node that is lettered between them.
        let is_of_leaves = self.is_leaf(first) && self.is_leaf(last);
        let between = self.ids().filter(|&id| (low..=high).contains(&self.rank(id)));
        between.filter(|&id| self.is_leaf(id) || !is_of_leaves).collect()
    }

    fn ids(&self) -> impl Iterator<Item = NodeId> {
        0..self.0.nodes.len()
    }

    fn is_leaf(&self, id: NodeId) -> bool {
        self.0.nodes[id].turn().is_none()
    }

    /// What sorts labels in the order A…Z, AA… or L9, L10.
    fn rank(&self, id: NodeId) -> Option<(usize, &str, usize, &str)> {
        let label = self.label(id)?;
        let letters = label.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((letters.len(), letters, label.len(), label))
    }

    /// The one of `ids` with this label. Its case matters only where it tells two apart.
    fn among(
        &self,
        ids: impl Iterator<Item = NodeId>,
        word: &str,
    ) -> Result<Option<NodeId>, Fault> {
        let alike = ids.filter(|&id| self.label(id).is_some_and(|own| are_alike(own, word)));
        let best = alike.max_set_by_key(|&id| self.label(id) == Some(word));
        self.at_most_one(&best, format!("more than one node has the label `{}`", excerpt(word)))
    }

    fn at_most_one(&self, ids: &[NodeId], clash: String) -> Result<Option<NodeId>, Fault> {
        let [first, second, ..] = *ids else { return Ok(ids.first().copied()) };
        let paths = format!("{} or {}", self.path(first), self.path(second));
        Err(Fault::new(clash).hint(format!("name one by its path, such as {paths}")))
    }
}

/// Whether two labels differ at most in case, or in the width of their characters.
fn are_alike(one: &str, other: &str) -> bool {
    if one.is_ascii() && other.is_ascii() {
        return one.eq_ignore_ascii_case(other);
    }
    plain(one).to_lowercase() == plain(other).to_lowercase()
}
