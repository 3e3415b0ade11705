//! A tree with other values at its leaves.

use super::{each, salt};
use crate::base::Fault;
use crate::search::random::draw;
use crate::tree::{GameTree, LazyNode, Open, Worth};
use std::rc::Rc;

/// `tree` with each leaf and static value replaced by what `change` makes of its worth.
pub fn map_leaves(
    tree: GameTree,
    change: Rc<dyn Fn(Worth) -> Result<GameTree, Fault>>,
) -> GameTree {
    GameTree::lazy(MappedTree { tree, change, salt: salt() })
}

struct MappedTree {
    tree: GameTree,
    change: Rc<dyn Fn(Worth) -> Result<GameTree, Fault>>,
    salt: u64,
}

impl MappedTree {
    fn below(&self, open: Open) -> Open {
        let change = self.change.clone();
        let salt = self.salt;
        each(open, move |tree| GameTree::lazy(MappedTree { tree, change: change.clone(), salt }))
    }
}

impl LazyNode for MappedTree {
    fn key(&self) -> Result<Option<u64>, Fault> {
        Ok(self.tree.key()?.map(|key| draw(key, self.salt)))
    }

    fn open(&self) -> Result<Open, Fault> {
        match self.tree.open()? {
            Open::Leaf(worth) => (self.change)(worth)?.open(),
            open => Ok(self.below(open)),
        }
    }

    fn peek(&self) -> Option<Open> {
        self.tree.peek().filter(|open| !matches!(open, Open::Leaf(_))).map(|open| self.below(open))
    }

    fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        Ok(self.tree.estimate()?.map(|leaf| map_leaves(leaf, self.change.clone())))
    }

    fn origin(&self) -> Option<&GameTree> {
        Some(&self.tree)
    }
}
