//! Nodes that are made on demand: a value that is not computed yet, a position of a game, or a
//! reshaping of another tree.

use super::{GameTree, Open, Placing, Pruning, Size, Tag, Turn};
use crate::base::{Fault, Num, Span};
use crate::search::Side;
use std::any::Any;
use std::cell::OnceCell;

/// A node that is made on demand. Only [`LazyNode::open`] has to be given.
pub trait LazyNode: Any {
    /// The tree that this node merely stands for, if it does. Then nothing else is asked of it.
    fn forward(&self) -> Result<Option<GameTree>, Fault> {
        Ok(None)
    }

    /// The same as [`LazyNode::forward`], if that is known without running code of the language.
    fn forwarded(&self) -> Option<GameTree> {
        None
    }

    /// Reads the node: its value, or its turn and its children.
    fn open(&self) -> Result<Open, Fault>;

    /// The same as [`LazyNode::open`], if the node and the list of its children are there to be seen
    /// without running code of the language.
    fn peek(&self) -> Option<Open> {
        None
    }

    /// Who moves, without reading a leaf's value.
    fn turn(&self) -> Result<Option<Turn>, Fault> {
        Ok(self.open()?.turn())
    }

    /// The leaf that stands for this node at a depth limit.
    fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        Ok(None)
    }

    /// A short cut to [`LazyNode::estimate`] where that is a plain number. Most nodes of a search lie
    /// at its depth limit.
    fn static_score(&self) -> Result<Option<Num>, Fault> {
        Ok(None)
    }

    /// The node that this one reshapes, and which answers whatever this one does not.
    fn origin(&self) -> Option<&GameTree> {
        None
    }

    fn tag(&self) -> Tag {
        self.origin().map(GameTree::tag).unwrap_or_default()
    }

    fn span(&self) -> Span {
        self.origin().map_or(Span::NOWHERE, GameTree::span)
    }

    /// Whether the move from here does not count against a depth limit, as a roll of the dice in Ludo
    /// does not.
    fn is_free(&self) -> bool {
        self.origin().is_some_and(GameTree::is_free)
    }

    /// A key for the transposition table. Nodes with the same key have the same tree under them.
    fn key(&self) -> Result<Option<u64>, Fault> {
        Ok(None)
    }

    /// The position in the game's own picture, if it has one.
    fn picture(&self) -> Result<Option<String>, Fault> {
        self.origin().map_or(Ok(None), GameTree::picture)
    }

    /// As [`GameTree::placing`], for a node that may turn out to be a bare list.
    fn placing(&self) -> Option<(Side, Placing)> {
        None
    }

    /// As [`GameTree::placed`], for a node that may turn out to be a bare list.
    fn placed(&self, _side: Side, _placing: Placing) -> Option<GameTree> {
        None
    }

    /// Where the node remembers its value once it has been used as a number, if it does.
    fn memo(&self) -> Option<&OnceCell<Num>> {
        None
    }

    /// Whether what the node computes is kept, so that a second visit finds it done.
    fn is_kept(&self) -> bool {
        self.memo().is_some()
    }

    /// How the node is searched when it is used as a number.
    fn pruning(&self) -> Pruning {
        self.origin().map_or(Pruning::On, GameTree::pruning)
    }

    /// The size down to `depth`, where a formula gives it.
    fn size(&self, _depth: Option<u32>) -> Option<Size> {
        None
    }
}
