//! Adding to a record the nodes that its search never entered.

use super::{Fate, NodeRecord, Record, Shape};
use crate::base::{Fault, attempt, guard};
use crate::tree::{Children, GameTree, Open};
use std::collections::HashMap;

type Read = fn(&GameTree) -> Result<Option<Open>, Fault>;

impl Record {
    /// The record with up to `capacity` more nodes, the shallow ones first. No code of the language
    /// runs for them: what was never computed is [`Shape::Unseen`].
    pub fn fill(&self, capacity: usize) -> Result<Record, Fault> {
        self.clone().grow(capacity, |tree| Ok(tree.peek()))
    }

    /// Up to `capacity` nodes of `tree` that no search has touched, computed where they must be.
    pub fn unsearched(
        tree: &GameTree,
        depth: Option<u32>,
        capacity: usize,
    ) -> Result<Record, Fault> {
        let top = NodeRecord { depth, ..NodeRecord::new(None, 0, Some(tree.clone())) };
        let record = Record { nodes: vec![top], is_whole: true, ..Record::default() };
        record.grow(capacity.saturating_sub(1), |tree| Ok(attempt(tree.open())?.ok()))
    }

    /// Whether every node of the tree is listed.
    pub fn is_complete(&self) -> bool {
        !self.nodes.iter().any(NodeRecord::has_more)
    }

    pub(super) fn grow(mut self, capacity: usize, read: Read) -> Result<Record, Fault> {
        let most = self.nodes.len().saturating_add(capacity);
        let unlisted = self.nodes.iter().enumerate().filter(|(_, node)| node.fate == Fate::Waiting);
        let unlisted =
            unlisted.filter_map(|(id, node)| Some(((node.parent?, node.index), id))).collect();
        let mut waiting = std::collections::VecDeque::from([0]);
        while let Some(id) = waiting.pop_front() {
            guard::poll()?;
            let node = &self.nodes[id];
            if node.shape == Shape::Unseen || node.has_more() {
                let children = self.look_at(id, read)?;
                self.list(id, children, most, &unlisted)?;
            }
            waiting.extend(&self.nodes[id].children);
        }
        Ok(self)
    }

    /// Learns the shape of a node, and gives its children if they can be had.
    fn look_at(&mut self, id: usize, read: Read) -> Result<Option<Children>, Fault> {
        let node = &mut self.nodes[id];
        let Some(tree) = node.tree.clone() else { return Ok(None) };
        let open = read(&tree)?;
        node.tag = node.tag.clone().or(tree.tag());
        let (shape, children) = match open {
            None => return Ok(None),
            Some(Open::Leaf(worth)) => (Shape::Leaf(worth), None),
            Some(Open::Unknown(name)) => (Shape::Unknown(name), None),
            Some(Open::Inner(..)) if node.depth == Some(0) => {
                let estimate = attempt(tree.estimate())?.ok().flatten();
                match estimate.as_ref().map(read).transpose()?.flatten() {
                    Some(Open::Leaf(worth)) => (Shape::Static(worth), None),
                    _ => (Shape::Unseen, None),
                }
            }
            Some(Open::Inner(turn, children)) => (Shape::Inner(turn), Some(children)),
        };
        node.shape = shape;
        Ok(children)
    }

    /// Lists the children of a node that are not listed yet, while there is room. Those that an
    /// earlier pass entered are found in `unlisted`, by parent and place.
    fn list(
        &mut self,
        id: usize,
        children: Option<Children>,
        most: usize,
        unlisted: &HashMap<(usize, usize), usize>,
    ) -> Result<(), Fault> {
        let node = &mut self.nodes[id];
        let fate = match node.fate {
            Fate::Pruned | Fate::Buried => Fate::Buried,
            _ if node.cutoff.is_some() => Fate::Pruned,
            _ => Fate::Waiting,
        };
        let mut children: Box<dyn Iterator<Item = Result<Option<GameTree>, Fault>>> = match children
        {
            Some(children) => Box::new(children.map(|child| Ok(attempt(child)?.ok()))),
            None => Box::new((0..node.width.unwrap_or(0)).map(|_| Ok(None))),
        };
        let (least, at_most) = children.size_hint();
        node.width = node.width.or(at_most.filter(|width| *width == least && least > 0));
        let mut added = Vec::new();
        for index in 0.. {
            if self.nodes.len() >= most {
                break;
            }
            let Some(tree) = children.next().transpose()? else {
                self.nodes[id].width = self.nodes[id].width.or((index > 0).then_some(index));
                break;
            };
            if self.child(id, index).is_none() {
                let child = unlisted.get(&(id, index)).copied().unwrap_or_else(|| {
                    self.nodes.push(NodeRecord::new(Some((id, &self.nodes[id])), index, tree));
                    self.nodes.len() - 1
                });
                self.nodes[child].fate = fate;
                added.push(child);
            }
        }
        added.append(&mut self.nodes[id].children);
        added.sort_unstable_by_key(|&child| self.nodes[child].index);
        self.nodes[id].children = added;
        Ok(())
    }
}
