//! Counting the work of a search.

use super::{Node, Observer, Side, Tree, Window};

/// An observer that counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Nodes entered, the root and the leaves included.
    pub nodes: u64,
    /// Leaf values and estimates read.
    pub leaves: u64,
    /// Nodes that stopped while their children's `size_hint` allowed for more.
    pub cutoffs: u64,
}

impl<T: Tree> Observer<T> for Counts {
    #[inline]
    fn enter(
        &mut self,
        _: usize,
        _: &T,
        _: Side,
        _: Option<&Window<T::Value>>,
    ) -> Result<(), T::Error> {
        self.nodes += 1;
        Ok(())
    }

    #[inline]
    fn open(&mut self, node: &Node<T::Value, impl Iterator<Item = T>>) {
        self.leaves += u64::from(matches!(node, Node::Leaf(_)));
    }

    #[inline]
    fn cutoff(&mut self, (_, at_most): (usize, Option<usize>)) {
        self.cutoffs += u64::from(at_most != Some(0));
    }
}
