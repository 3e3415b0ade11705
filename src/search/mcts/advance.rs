//! Following the game: moving the root down, and keeping what is known below it.

use super::arena::ROOT;
use super::naming::Naming;
use super::{Mcts, Reward};
use crate::search::engine::{ByIndex, ByMove, Moves};
use crate::search::{Node, Tree};

impl<T: Tree<Value: Reward>, P> Mcts<T, ByIndex, P> {
    /// Moves the root to its child `index`, a move or an outcome of chance, and keeps what is known
    /// below it. If there is no such child, it says `false` and changes nothing.
    ///
    /// ```
    /// use lazymax::{games::ConnectFour, search::mcts::Mcts};
    ///
    /// let mut mcts = Mcts::new(ConnectFour::new());
    /// let Ok(_) = mcts.search().playouts(1000).run();
    /// assert_eq!(mcts.advance(0), Ok(true));
    /// let Ok(kept) = mcts.search().playouts(0).run();
    /// assert!(kept.moves.iter().all(|reply| reply.visits > 0));
    /// assert_eq!(mcts.advance(7), Ok(false));
    /// ```
    pub fn advance(&mut self, index: usize) -> Result<bool, T::Error> {
        let child = self.child(index)?;
        Ok(self.move_root(child, Some(index)))
    }
}

impl<T: Moves<Value: Reward>, P> Mcts<T, ByMove, P> {
    /// Plays the move `next` at the root, and keeps what is known below it. If the root has no such
    /// move, it says `false` and changes nothing.
    pub fn advance(&mut self, next: T::Move) -> Result<bool, T::Error>
    where
        T::Move: PartialEq,
    {
        let is_turn = matches!(self.root.node()?, Node::Turn(..));
        if !is_turn || !self.root.moves().any(|legal| legal == next) {
            return Ok(false);
        }
        let kept = self.uct.arena.children(ROOT);
        let index = kept.iter().position(|child| child.edge.as_ref() == Some(&next));
        let child = self.root.play(next);
        Ok(self.move_root(Some(child), index))
    }

    /// As `advance`, for the child at `index` in [`Outcome::moves`](super::Outcome::moves). Use it
    /// for an outcome of chance, and for moves that cannot be compared.
    ///
    /// A turn's moves have no indices until a search has listed them. Until then, it says `false`.
    pub fn advance_to(&mut self, index: usize) -> Result<bool, T::Error> {
        let child = self.child(index)?;
        Ok(self.move_root(child, Some(index)))
    }
}

impl<T: Tree<Value: Reward>, N: Naming<T>, P> Mcts<T, N, P> {
    /// The position of the root's child at `index`.
    fn child(&self, index: usize) -> Result<Option<T>, T::Error> {
        Ok(match self.root.node()? {
            Node::Leaf(_) => None,
            Node::Turn(_, children) => {
                let edge = self.uct.arena.children(ROOT).get(index).map(|child| &child.edge);
                N::follow(&self.root, children, index, edge)
            }
            Node::Chance(mut outcomes) => outcomes.nth(index),
        })
    }

    /// Makes `child` the root, and says whether there is one. The nodes below `index` are kept.
    fn move_root(&mut self, child: Option<T>, index: Option<usize>) -> bool {
        let Some(child) = child else { return false };
        let arena = &mut self.uct.arena;
        match index.and_then(|index| arena.nodes[ROOT].children().nth(index)) {
            Some(node) => arena.keep(node),
            None => arena.clear(),
        }
        self.root = child;
        self.uct.playouts = 0;
        self.uct.unfinished = 0;
        true
    }
}
