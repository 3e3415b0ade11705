//! The positions that a check remembers, and the line from the root to each.

use super::rules::Child;
use super::{Broken, Promise, Step};
use std::iter::successors;
use std::ops::Deref;
use std::rc::Rc;

/// Names a position in a [`Trail`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PositionId(Option<usize>);

pub(super) const ROOT: PositionId = PositionId(None);

/// A position that can be kept while the trail grows.
pub(super) enum Position<'a, G> {
    Root(&'a G),
    Built(Rc<G>),
}

impl<G> Deref for Position<'_, G> {
    type Target = G;

    fn deref(&self) -> &G {
        match self {
            Position::Root(root) => root,
            Position::Built(position) => position,
        }
    }
}

struct Link<G, M> {
    parent: PositionId,
    step: Step<M>,
    position: Rc<G>,
    ply: usize,
}

/// A tree of positions below the root. It is one flat list, so dropping it does not recurse.
pub(super) struct Trail<'a, G, M> {
    root: &'a G,
    links: Vec<Link<G, M>>,
}

impl<'a, G, M: Clone> Trail<'a, G, M> {
    pub fn new(root: &'a G) -> Self {
        Trail { root, links: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn clear(&mut self) {
        self.links.clear();
    }

    pub fn add(&mut self, parent: PositionId, (step, position): Child<G, M>) -> PositionId {
        let ply = self.ply(parent) + 1;
        self.links.push(Link { parent, step, position, ply });
        PositionId(Some(self.links.len() - 1))
    }

    fn link(&self, id: PositionId) -> Option<&Link<G, M>> {
        id.0.map(|index| &self.links[index])
    }

    pub fn position(&self, id: PositionId) -> Position<'a, G> {
        match self.link(id) {
            Some(link) => Position::Built(Rc::clone(&link.position)),
            None => Position::Root(self.root),
        }
    }

    pub fn ply(&self, id: PositionId) -> usize {
        self.link(id).map_or(0, |link| link.ply)
    }

    /// The player's move that led to a position, if one did.
    pub fn move_to(&self, id: PositionId) -> Option<M> {
        match &self.link(id)?.step {
            Step::Move(next) => Some(next.clone()),
            Step::Chance(_) | Step::NullMove => None,
        }
    }

    pub fn line(&self, id: PositionId) -> Vec<Step<M>> {
        let upwards = successors(self.link(id), |link| self.link(link.parent));
        let mut line: Vec<_> = upwards.map(|link| link.step.clone()).collect();
        line.reverse();
        line
    }

    /// Says that the position `id` breaks `promise`.
    pub fn broken(&self, promise: Promise, id: PositionId, evidence: String) -> Broken<M> {
        Broken { promise, line: self.line(id), other_line: None, evidence }
    }
}
