//! Adding to a record the nodes that its search never entered.

use super::{Fate, Record, Shape, Spot};
use crate::tree::{Children, Fault, Open, Tree, attempt, guard};

type Read = fn(&Tree) -> Result<Option<Open>, Fault>;

impl Record {
    /// The record with up to `room` more nodes, the shallow ones first. No code of the language
    /// runs for them: what was never computed is [`Shape::Unseen`].
    pub fn fill(&self, room: usize) -> Result<Record, Fault> {
        self.clone().grow(room, |tree| Ok(tree.glance()))
    }

    /// Up to `room` nodes of `tree` that no search has touched, computed where they must be.
    pub fn unsearched(tree: &Tree, depth: Option<u32>, room: usize) -> Result<Record, Fault> {
        let root = Spot { depth, ..Spot::new(None, 0, Some(tree.clone())) };
        let record = Record { spots: vec![root], steps: Vec::new(), is_whole: true };
        record.grow(room.saturating_sub(1), |tree| Ok(attempt(tree.open())?.ok()))
    }

    /// Whether every node of the tree is listed.
    pub fn is_complete(&self) -> bool {
        !self.spots.iter().any(Spot::has_more)
    }

    pub(super) fn grow(mut self, room: usize, read: Read) -> Result<Record, Fault> {
        let most = self.spots.len().saturating_add(room);
        let mut waiting = std::collections::VecDeque::from([0]);
        while let Some(id) = waiting.pop_front() {
            guard::poll()?;
            let spot = &self.spots[id];
            if spot.shape == Shape::Unseen || spot.has_more() {
                let children = self.look_at(id, read)?;
                self.list(id, children, most)?;
            }
            waiting.extend(&self.spots[id].children);
        }
        Ok(self)
    }

    /// Learns the shape of a node, and gives its children if they can be had.
    fn look_at(&mut self, id: usize, read: Read) -> Result<Option<Children>, Fault> {
        let spot = &mut self.spots[id];
        let Some(tree) = spot.tree.clone() else { return Ok(None) };
        let open = read(&tree)?;
        spot.tag = spot.tag.clone().or(tree.tag());
        let (shape, children) = match open {
            None => return Ok(None),
            Some(Open::Leaf(worth)) => (Shape::Leaf(worth), None),
            Some(Open::Unknown(name)) => (Shape::Unknown(name), None),
            Some(Open::Inner(..)) if spot.depth == Some(0) => {
                let estimate = attempt(tree.estimate())?.ok().flatten();
                match estimate.as_ref().map(read).transpose()?.flatten() {
                    Some(Open::Leaf(worth)) => (Shape::Static(worth), None),
                    _ => (Shape::Unseen, None),
                }
            }
            Some(Open::Inner(turn, children)) => (Shape::Inner(turn), Some(children)),
        };
        spot.shape = shape;
        Ok(children)
    }

    /// Lists the children of a node that are not listed yet, while there is room.
    fn list(&mut self, id: usize, children: Option<Children>, most: usize) -> Result<(), Fault> {
        let spot = &mut self.spots[id];
        let fate = match spot.fate {
            Fate::Pruned | Fate::Buried => Fate::Buried,
            _ if spot.cutoff.is_some() => Fate::Pruned,
            _ => Fate::Waiting,
        };
        let mut children: Box<dyn Iterator<Item = Result<Option<Tree>, Fault>>> = match children {
            Some(children) => Box::new(children.map(|child| Ok(attempt(child)?.ok()))),
            None => Box::new((0..spot.width.unwrap_or(0)).map(|_| Ok(None))),
        };
        let (least, at_most) = children.size_hint();
        spot.width = spot.width.or(at_most.filter(|width| *width == least && least > 0));
        let mut added = Vec::new();
        for index in 0.. {
            if self.spots.len() >= most {
                break;
            }
            let Some(tree) = children.next().transpose()? else {
                self.spots[id].width = self.spots[id].width.or((index > 0).then_some(index));
                break;
            };
            if self.child(id, index).is_none() {
                added.push(self.spots.len());
                self.spots
                    .push(Spot { fate, ..Spot::new(Some((id, &self.spots[id])), index, tree) });
            }
        }
        added.append(&mut self.spots[id].children);
        added.sort_unstable_by_key(|&child| self.spots[child].index);
        self.spots[id].children = added;
        Ok(())
    }
}
