//! A faster way to search a game of `unfold` whose turns alternate: as a [`Tree`] of its own, with
//! no [`GameTree`] allocated for each node.

use super::{UnfoldRules, Unfolded};
use crate::base::{Fault, Num, guard};
use crate::eval::seq::{SeqCursor, add_hints, exactly};
use crate::eval::thunk::Lazy;
use crate::search::{Node, Side, Tree};
use crate::tree::{GameTree, Open, Reading, Reads, too_deep};
use std::rc::Rc;

pub struct Unfolding {
    node: Unfolded,
    /// The plies that are left before the depth limit.
    depth: u32,
    /// The plies from the root.
    ply: u32,
    /// Why this node could not be generated. An iterator of children cannot fail, so the fault is
    /// raised when the node is read.
    fault: Option<Fault>,
}

impl Unfolding {
    /// `tree` down to `depth`, if it is such a game and has not been reshaped.
    pub fn of(tree: &GameTree, depth: Option<u32>) -> Option<Unfolding> {
        let node = tree.downcast::<Unfolded>()?;
        if node.rules.turn.is_some() || node.rules.score.is_none() {
            return None;
        }
        Some(Unfolding {
            node: node.clone(),
            depth: depth.unwrap_or(u32::MAX),
            ply: 0,
            fault: None,
        })
    }

    pub fn tree(&self) -> Option<GameTree> {
        self.fault.is_none().then(|| GameTree::lazy(self.node.clone()))
    }

    /// This stays out of line, so that the path for a leaf in [`Tree::node`] is small enough to
    /// inline.
    #[inline(never)]
    fn read(&self) -> Result<Node<Num, Box<NextStates>>, Fault> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        if self.depth > 0 {
            let mut children = Box::new(NextStates {
                first: None,
                rest: self.node.moves()?,
                rules: self.node.rules.clone(),
                side: !self.node.side,
                depth: self.depth - 1,
                ply: self.ply + 1,
            });
            if children.has_any()? {
                if self.ply as usize >= guard::max_depth() {
                    return Err(too_deep());
                }
                guard::check_stack()?;
                return Ok(Node::Turn(self.node.side, children));
            }
        }
        match self.node.score()? {
            Open::Leaf(worth) => Num::leaf(worth, &Reading::default()).map(Node::Leaf),
            _ => Err(Fault::new("a score is a number")),
        }
    }
}

impl Tree for Unfolding {
    type Value = Num;
    type Error = Fault;

    #[inline]
    fn node(&self) -> Result<Node<Num, impl Iterator<Item = Self>>, Fault> {
        let Unfolded { state, rules, .. } = &self.node;
        if self.depth == 0
            && self.fault.is_none()
            && let Some(score) =
                rules.score.as_ref().and_then(|score| score.formula()?.integer(state))
        {
            return Ok(Node::Leaf(Num::Int(score)));
        }
        self.read().map_err(|fault| fault.at(rules.span))
    }
}

/// The children of one node. `side`, `depth` and `ply` are theirs.
struct NextStates {
    /// The first state, if it had to be pulled to see that there is one.
    first: Option<Lazy>,
    rest: SeqCursor,
    rules: Rc<UnfoldRules>,
    side: Side,
    depth: u32,
    ply: u32,
}

impl NextStates {
    #[inline]
    fn has_any(&mut self) -> Result<bool, Fault> {
        if let SeqCursor::Vector(states, _) = &self.rest {
            return Ok(states.len() > 0);
        }
        self.first = self.rest.next()?;
        Ok(self.first.is_some())
    }
}

impl Iterator for NextStates {
    type Item = Unfolding;

    #[inline]
    fn next(&mut self) -> Option<Unfolding> {
        let next = self.first.take().map(Ok).or_else(|| self.rest.next().transpose())?;
        let (state, fault) = match next {
            Ok(state) => (state, None),
            Err(fault) => (Lazy::default(), Some(fault)),
        };
        let node = Unfolded { state, rules: self.rules.clone(), side: self.side };
        Some(Unfolding { node, depth: self.depth, ply: self.ply, fault })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        add_hints(self.rest.size_hint(), exactly(self.first.iter().count()))
    }
}
