//! A depth limit, as a step from tree to tree.

use super::{Depth, Node, Tree, Value};

/// A tree that can guess the value of an unfinished game.
pub trait Estimate: Tree {
    /// The value to use where a depth limit stops at this node. It is not asked of a leaf.
    fn estimate(&self) -> Result<Self::Value, Self::Error>;

    /// Whether going down from this node is free of the depth limit, as a roll of the dice may be.
    fn is_free(&self) -> bool {
        false
    }
}

/// A tree cut off after some plies, with estimates for leaves there.
///
/// ```
/// use lazymax::games::Uniform;
/// use lazymax::search::{Counts, Limit, minimax};
///
/// let mut counts = Counts::default();
/// let Ok(_) = minimax(&Limit::new(Uniform::new(10, 40), 3), &mut counts);
/// assert_eq!(counts.leaves, 1000);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Limit<T> {
    pub(crate) tree: T,
    pub(crate) depth: u32,
}

impl<T: Estimate> Limit<T> {
    /// `tree` down to `depth` plies.
    pub fn new(tree: T, depth: u32) -> Self {
        Limit { tree, depth }
    }

    /// The position at this node.
    pub fn position(&self) -> &T {
        &self.tree
    }

    /// The plies that the children of this node have left.
    #[inline]
    pub(super) fn depth_below(&self) -> u32 {
        self.depth.below(|| self.tree.is_free())
    }
}

impl<T: Estimate> Tree for Limit<T> {
    type Value = T::Value;
    type Error = T::Error;

    const MAY_ROUND: bool = T::MAY_ROUND;

    #[inline]
    fn node(&self) -> Result<Node<T::Value, impl Iterator<Item = Self>>, T::Error> {
        let node = self.tree.node()?;
        if self.depth == 0 && !matches!(node, Node::Leaf(_)) {
            return self.tree.estimate().map(Node::Leaf);
        }
        let depth = self.depth_below();
        Ok(node.map(|children| LimitedChildren { children, depth }))
    }

    #[inline]
    fn weight(&self) -> <T::Value as Value>::Weight {
        self.tree.weight()
    }

    #[inline]
    fn mean(
        &self,
        outcomes: impl Iterator<Item = (<T::Value as Value>::Weight, T::Value)>,
    ) -> Result<T::Value, T::Error> {
        self.tree.mean(outcomes)
    }

    #[inline]
    fn has_whole_means(&self, _: Option<u32>) -> bool {
        self.tree.has_whole_means(Some(self.depth))
    }
}

/// Children with `depth` plies left. Unlike `Iterator::map`, it is inlined however large they are.
struct LimitedChildren<I> {
    children: I,
    depth: u32,
}

impl<I: Iterator> Iterator for LimitedChildren<I> {
    type Item = Limit<I::Item>;

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call would move each child through memory")]
    fn next(&mut self) -> Option<Self::Item> {
        Some(Limit { tree: self.children.next()?, depth: self.depth })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.children.size_hint()
    }
}
