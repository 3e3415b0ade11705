//! The best case of a shape: numbers under which alpha-beta reads only Knuth and Moore's minimal tree.

use crate::base::{Fault, Num};
use crate::tree::{GameTree, LazyNode, Open, Size, Tag, Turn};

/// `tree` with new leaves, by which each mover's first child is better than all the others.
pub fn best_case(tree: GameTree) -> GameTree {
    GameTree::lazy(BestCase { tree, value: Num::ZERO })
}

struct BestCase {
    tree: GameTree,
    value: Num,
}

impl BestCase {
    fn renumber(&self, open: Open) -> Result<Open, Fault> {
        let Open::Inner(turn, children) = open else {
            return Ok(Open::Leaf(self.value.clone().into()));
        };
        let worse = match turn {
            Turn::Side(side) => self.value.minus(&side.view(Num::ONE)),
            Turn::Chance => self.value.clone(),
            Turn::Player(_) => {
                return Err(Fault::new("a tree of several players has no minimal tree")
                    .hint("`best-case` takes a tree of max, min and chance nodes"));
            }
        };
        let (mut first, worse) = (Some(self.value.clone()), worse);
        let mut below = move |tree| {
            GameTree::lazy(BestCase { tree, value: first.take().unwrap_or(worse.clone()) })
        };
        Ok(Open::Inner(turn, Box::new(children.map(move |child| child.map(&mut below)))))
    }
}

impl LazyNode for BestCase {
    fn open(&self) -> Result<Open, Fault> {
        match self.tree.turn()? {
            Some(_) => self.renumber(self.tree.open()?),
            None => Ok(Open::Leaf(self.value.clone().into())),
        }
    }

    fn peek(&self) -> Option<Open> {
        self.renumber(self.tree.peek()?).ok()
    }

    fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        Ok(Some(GameTree::leaf(self.value.clone(), self.span())))
    }

    fn origin(&self) -> Option<&GameTree> {
        Some(&self.tree)
    }

    /// An unknown leaves its name as the label.
    fn tag(&self) -> Tag {
        self.tree.tag().or(self.tree.resolved().unknown_name().map(Tag::label).unwrap_or_default())
    }

    fn size(&self, depth: Option<u32>) -> Option<Size> {
        self.tree.size(depth)
    }
}
