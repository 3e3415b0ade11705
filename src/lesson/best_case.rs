//! The best case of a shape: numbers under which alpha-beta reads only Knuth and Moore's minimal tree.

use crate::base::{Fault, Num};
use crate::tree::{GameTree, LazyNode, Open, Size, Tag, Turn};

/// `tree` with new leaves, by which each mover's first child is better than all the others.
pub fn best_case(tree: GameTree) -> GameTree {
    GameTree::lazy(BestCase { tree, value: Num::ZERO })
}

/// A node of the shape, and the value that it is to have.
struct BestCase {
    tree: GameTree,
    value: Num,
}

impl BestCase {
    /// The first child gets the value of this node, and the others one that is worse by 1.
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
        let mut first = Some(self.value.clone());
        let renumbered = children.map(move |child| {
            let tree = child?;
            let value = first.take().unwrap_or_else(|| worse.clone());
            Ok(GameTree::lazy(BestCase { tree, value }))
        });
        Ok(Open::Inner(turn, Box::new(renumbered)))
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

    /// The name of an unknown becomes the label of its leaf.
    fn tag(&self) -> Tag {
        self.tree.tag().or(self.tree.resolved().unknown_name().map(Tag::label).unwrap_or_default())
    }

    fn size(&self, depth: Option<u32>) -> Option<Size> {
        self.tree.size(depth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::testing::{search, tree};

    #[test]
    fn only_the_minimal_tree_is_read() {
        let shape = tree("(max (min ? ? ?) (min ? ? ?) (min ? ? ?))");
        assert_eq!(search(&best_case(shape)).counts.leaves, 3 + 3 - 1);
    }
}
