//! How large a tree is, where that can be told without searching it.

use super::node::Kind;
use super::{GameTree, Open, Turn};
use crate::search::Depth;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub nodes: u64,
    pub leaves: u64,
}

impl Size {
    pub const LEAF: Size = Size { nodes: 1, leaves: 1 };
    pub const INNER: Size = Size { nodes: 1, leaves: 0 };

    pub fn plus(self, other: Size) -> Option<Size> {
        Some(Size {
            nodes: self.nodes.checked_add(other.nodes)?,
            leaves: self.leaves.checked_add(other.leaves)?,
        })
    }
}

/// The most nodes that are visited to tell the size of a tree, or whether it has chance.
const MOST_VISITED: usize = 2000;

impl GameTree {
    /// The size down to `depth`, if it is written down, has a formula or is small.
    pub fn size(&self, depth: Option<u32>) -> Option<Size> {
        self.measure(depth, &mut { MOST_VISITED })
    }

    fn measure(&self, depth: Option<u32>, visits_left: &mut usize) -> Option<Size> {
        *visits_left = visits_left.checked_sub(1)?;
        let tree = self.resolved();
        let summary = tree.summary();
        let known = match tree.kind() {
            _ if depth == Some(0) => Some(Size::LEAF),
            Kind::Lazy(lazy) => lazy.size(depth),
            _ => summary.size.filter(|_| depth.is_none_or(|depth| depth >= summary.height)),
        };
        known.or_else(|| match tree.peek()? {
            Open::Leaf(_) | Open::Unknown(_) => Some(Size::LEAF),
            Open::Inner(_, mut children) => {
                let depth = depth.below(|| tree.is_free());
                children.try_fold(Size::INNER, |all, child| {
                    all.plus(child.ok()?.measure(depth, visits_left)?)
                })
            }
        })
    }

    /// Whether a chance node can be found without running code of the language.
    pub fn shows_chance(&self) -> bool {
        let mut waiting = vec![self.clone()];
        for _ in 0..MOST_VISITED {
            let Some(tree) = waiting.pop() else { break };
            match tree.peek() {
                _ if tree.summary().has_chance => return true,
                Some(Open::Inner(Turn::Chance, _)) => return true,
                Some(Open::Inner(_, children)) if !tree.is_written() => {
                    waiting.extend(children.take(8).flatten());
                }
                _ => {}
            }
        }
        false
    }
}
