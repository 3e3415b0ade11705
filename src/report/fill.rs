//! Adding to a record the nodes that its search never entered, so that they can be drawn.

use super::recorder::exact_length;
use super::{Fate, NodeRecord, NodeShape, Record};
use crate::base::{Fault, attempt, guard};
use crate::tree::{Children, GameTree, Open};
use std::collections::{HashMap, VecDeque};

/// What to do about a node that has not been computed.
#[derive(Clone, Copy)]
pub(super) enum Uncomputed {
    /// It stays [`NodeShape::Unseen`], and none of the user's code runs.
    Leave,
    /// It is computed, and stays unseen only if that fails.
    Compute,
}

impl Uncomputed {
    fn open(self, tree: &GameTree) -> Result<Option<Open>, Fault> {
        match self {
            Uncomputed::Leave => Ok(tree.peek()),
            Uncomputed::Compute => Ok(attempt(tree.open())?.ok()),
        }
    }
}

impl Record {
    /// The record with up to `capacity` more nodes, the shallow ones first. No code of the language
    /// runs for them: what was never computed is [`NodeShape::Unseen`].
    pub fn fill(&self, capacity: usize) -> Result<Record, Fault> {
        self.clone().grow(capacity, Uncomputed::Leave)
    }

    /// Up to `capacity` nodes of `tree` that no search has touched, computed where they must be.
    pub fn unsearched(
        tree: &GameTree,
        depth: Option<u32>,
        capacity: usize,
    ) -> Result<Record, Fault> {
        let mut record = Record { is_whole: true, ..Record::default() };
        record.add_root(Some(tree.clone()), depth);
        record.grow(capacity.saturating_sub(1), Uncomputed::Compute)
    }

    /// Whether every node of the tree is listed.
    pub fn is_complete(&self) -> bool {
        !self.nodes.iter().any(NodeRecord::has_more)
    }

    /// Adds up to `capacity` nodes, breadth first.
    pub(super) fn grow(self, capacity: usize, uncomputed: Uncomputed) -> Result<Record, Fault> {
        let waiting = self.nodes.iter().enumerate().filter(|(_, node)| node.fate == Fate::Waiting);
        let mut filler = Filler {
            max_nodes: self.nodes.len().saturating_add(capacity),
            of_earlier_passes: waiting
                .filter_map(|(id, node)| Some(((node.parent?, node.index), id)))
                .collect(),
            uncomputed,
            record: self,
        };
        let mut queue = VecDeque::from([0]);
        while let Some(id) = queue.pop_front() {
            guard::poll()?;
            let node = &filler.record.nodes[id];
            if node.shape == NodeShape::Unseen || node.has_more() {
                let children = filler.learn_shape(id)?;
                filler.list_children(id, children)?;
            }
            queue.extend(&filler.record.nodes[id].children);
        }
        Ok(filler.record)
    }
}

struct Filler {
    record: Record,
    max_nodes: usize,
    uncomputed: Uncomputed,
    /// The nodes that only an earlier pass of deepening entered, by their parent and their place.
    of_earlier_passes: HashMap<(usize, usize), usize>,
}

/// The tree of each child, or `None` for a child that is only known to be there.
type ChildTrees = Box<dyn Iterator<Item = Result<Option<GameTree>, Fault>>>;

impl Filler {
    /// Learns the shape of a node, and gives its children if they can be had.
    fn learn_shape(&mut self, id: usize) -> Result<Option<Children>, Fault> {
        let node = &mut self.record.nodes[id];
        let Some(tree) = node.tree.clone() else { return Ok(None) };
        let open = self.uncomputed.open(&tree)?;
        node.tag = node.tag.clone().or(tree.tag());
        match open {
            None => {}
            Some(Open::Leaf(worth)) => node.shape = NodeShape::Leaf(worth),
            Some(Open::Unknown(name)) => node.shape = NodeShape::Unknown(name),
            Some(Open::Inner(..)) if node.depth == Some(0) => {
                node.shape = shape_at_limit(&tree, self.uncomputed)?;
            }
            Some(Open::Inner(turn, children)) => {
                node.shape = NodeShape::Inner(turn);
                return Ok(Some(children));
            }
        }
        Ok(None)
    }

    /// Lists the children of a node that are not listed yet, while there is room.
    fn list_children(&mut self, id: usize, children: Option<Children>) -> Result<(), Fault> {
        let node = &mut self.record.nodes[id];
        let fate = fate_of_unentered_children(node);
        let mut trees: ChildTrees = match children {
            Some(children) => Box::new(children.map(|child| Ok(attempt(child)?.ok()))),
            None => Box::new((0..node.width.unwrap_or(0)).map(|_| Ok(None))),
        };
        node.width = node.width.or(exact_length(trees.size_hint()).filter(|width| *width > 0));
        let mut added = Vec::new();
        let mut index = 0;
        while self.record.nodes.len() < self.max_nodes {
            let Some(tree) = trees.next().transpose()? else {
                let node = &mut self.record.nodes[id];
                node.width = node.width.or((index > 0).then_some(index));
                break;
            };
            if self.record.child(id, index).is_none() {
                let known = self.of_earlier_passes.get(&(id, index)).copied();
                let child = known.unwrap_or_else(|| self.record.add_node(id, index, tree));
                self.record.nodes[child].fate = fate;
                added.push(child);
            }
            index += 1;
        }
        self.record.nodes[id].children.extend(added);
        self.record.sort_children(id);
        Ok(())
    }
}

/// An inner node at the depth limit shows its static value.
fn shape_at_limit(tree: &GameTree, uncomputed: Uncomputed) -> Result<NodeShape, Fault> {
    let Ok(Some(estimate)) = attempt(tree.estimate())? else { return Ok(NodeShape::Unseen) };
    Ok(match uncomputed.open(&estimate)? {
        Some(Open::Leaf(worth)) => NodeShape::Static(worth),
        _ => NodeShape::Unseen,
    })
}

fn fate_of_unentered_children(parent: &NodeRecord) -> Fate {
    if parent.is_skipped() {
        Fate::Buried
    } else if parent.cutoff.is_some() {
        Fate::Pruned
    } else {
        Fate::Waiting
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Algorithm;
    use crate::report::fixtures::*;

    #[test]
    fn what_a_cutoff_skips_is_pruned_and_what_lies_under_that_is_buried() {
        let tree = max(&[leaf(3), min(&[leaf(2), max(&leaves([7, 8]))])]);
        let searched = record(&tree, Algorithm::ALPHA_BETA);
        assert!(!searched.is_complete());
        let filled = searched.fill(100).unwrap();
        assert!(filled.is_complete());
        assert_eq!(filled.nodes[node_at(&filled, &[1, 1])].fate, Fate::Pruned);
        let buried = &filled.nodes[node_at(&filled, &[1, 1, 1])];
        assert_eq!((buried.fate, &buried.shape), (Fate::Buried, &NodeShape::Leaf(score(8))));
    }

    #[test]
    fn the_shallow_nodes_come_first_when_room_is_short() {
        let top = Record::unsearched(&textbook(), None, 3).unwrap();
        assert_eq!(top.nodes.iter().map(|node| node.ply).collect::<Vec<_>>(), [0, 1, 1]);
    }

    #[test]
    fn a_node_at_the_depth_limit_shows_its_static_value() {
        let top = Record::unsearched(&estimated(), Some(1), 100).unwrap();
        assert_eq!(top.nodes[node_at(&top, &[1])].shape, NodeShape::Static(score(5)));
    }
}
