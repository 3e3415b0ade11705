//! The top of a tree, down to a depth limit.

use super::{TreeFn, each, salt};
use crate::base::Fault;
use crate::search::Depth;
use crate::search::random::draw;
use crate::tree::{GameTree, LazyNode, Open, Size, Turn};

/// `tree` down to `depth`, where `score` or else the static value gives the leaves.
pub fn limit(tree: GameTree, depth: u32, score: Option<TreeFn<GameTree>>) -> GameTree {
    let salt = if score.is_some() { salt() } else { 0 };
    GameTree::lazy(Limited { tree, depth, score, salt })
}

/// Whether one of the reshapings that made `tree` is a [`limit`].
pub fn is_limited(tree: &GameTree) -> Result<bool, Fault> {
    let mut next = Some(tree.clone());
    while let Some(tree) = next.map(|tree| tree.resolve()).transpose()? {
        if tree.downcast::<Limited>().is_some() {
            return Ok(true);
        }
        next = tree.origin().cloned();
    }
    Ok(false)
}

struct Limited {
    tree: GameTree,
    depth: u32,
    score: Option<TreeFn<GameTree>>,
    salt: u64,
}

impl Limited {
    /// `open`, with the limit handed down to its children.
    fn below(&self, open: Open) -> Open {
        let depth = self.depth.below(|| self.tree.is_free());
        let score = self.score.clone();
        let salt = self.salt;
        each(open, move |tree| GameTree::lazy(Limited { tree, depth, score: score.clone(), salt }))
    }
}

impl LazyNode for Limited {
    fn key(&self) -> Result<Option<u64>, Fault> {
        Ok(self.tree.key()?.map(|key| draw(key ^ self.salt, self.depth.into())))
    }

    fn open(&self) -> Result<Open, Fault> {
        match (self.depth, &self.score) {
            // A finished game keeps its own value.
            (0, Some(score)) if self.tree.turn()?.is_some() => score(&self.tree)?.open(),
            (0, _) => self.tree.at_limit()?.open(),
            _ => self.tree.open().map(|open| self.below(open)),
        }
    }

    fn peek(&self) -> Option<Open> {
        match (self.tree.peek()?, self.depth) {
            (Open::Inner(..), 0) if self.score.is_none() => self.tree.written_estimate()?.peek(),
            (Open::Inner(..), 0) => None,
            (leaf, 0) => Some(leaf),
            (open, _) => Some(self.below(open)),
        }
    }

    fn turn(&self) -> Result<Option<Turn>, Fault> {
        if self.depth == 0 { Ok(None) } else { self.tree.turn() }
    }

    fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        match &self.score {
            Some(score) if self.tree.turn()?.is_some() => score(&self.tree).map(Some),
            _ => self.tree.estimate(),
        }
    }

    fn origin(&self) -> Option<&GameTree> {
        Some(&self.tree)
    }

    fn size(&self, depth: Option<u32>) -> Option<Size> {
        self.tree.size(Some(depth.unwrap_or(u32::MAX).min(self.depth)))
    }
}
