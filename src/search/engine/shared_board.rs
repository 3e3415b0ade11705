//! An [`InPlace`] game as a game of positions, so that one engine searches both.
//!
//! All the positions of a line share one board. Building a child makes its move, and the next use
//! of an earlier position undoes that move again. So a child is valid only until its parent is
//! used, and the engine never returns to a child after that.

use super::game::Game;
use super::in_place::InPlace;
use super::moves::Moves;
use crate::search::{Estimate, Node, Tree, Value};
use itertools::{Either, Itertools};
use std::cell::{RefCell, RefMut};
use std::rc::Rc;

/// A board, and how to take back each move that has been made on it.
struct PlayedBoard<G: InPlace> {
    board: G,
    undos: Vec<G::Undo>,
}

/// The position after the first `plies` moves on a board.
pub struct SharedBoard<G: InPlace> {
    played: Rc<RefCell<PlayedBoard<G>>>,
    plies: usize,
}

impl<G: InPlace> SharedBoard<G> {
    pub fn new(board: G) -> Self {
        let played = PlayedBoard { board, undos: Vec::new() };
        SharedBoard { played: Rc::new(RefCell::new(played)), plies: 0 }
    }

    /// Undoes any later moves.
    #[inline]
    fn rewind(&self) -> RefMut<'_, PlayedBoard<G>> {
        let mut played = self.played.borrow_mut();
        debug_assert!(played.undos.len() >= self.plies, "this position has been undone");
        while played.undos.len() > self.plies
            && let Some(undo) = played.undos.pop()
        {
            played.board.undo(undo);
        }
        played
    }

    #[inline]
    fn board(&self) -> RefMut<'_, G> {
        RefMut::map(self.rewind(), |played| &mut played.board)
    }
}

impl<G: InPlace> Tree for SharedBoard<G> {
    type Value = G::Value;
    type Error = G::Error;

    /// No move leads to an outcome of chance, so each outcome is a board of its own.
    #[inline]
    fn node(&self) -> Result<Node<G::Value, impl Iterator<Item = Self>>, G::Error> {
        Ok(match self.board().node()? {
            Node::Leaf(value) => Node::Leaf(value),
            Node::Turn(mover, _) => Node::Turn(mover, Either::Left(self.children())),
            Node::Chance(outcomes) => Node::Chance(Either::Right(
                outcomes.map(SharedBoard::new).collect_vec().into_iter(),
            )),
        })
    }

    fn weight(&self) -> <G::Value as Value>::Weight {
        self.board().weight()
    }

    fn mean(
        &self,
        outcomes: impl Iterator<Item = (<G::Value as Value>::Weight, G::Value)>,
    ) -> Result<G::Value, G::Error> {
        self.board().mean(outcomes)
    }
}

impl<G: InPlace + Estimate> Estimate for SharedBoard<G> {
    #[inline]
    fn estimate(&self) -> Result<G::Value, G::Error> {
        self.board().estimate()
    }

    #[inline]
    fn is_free(&self) -> bool {
        self.board().is_free()
    }
}

impl<G: InPlace> Game for SharedBoard<G> {
    #[inline]
    fn key(&self) -> Option<u64> {
        self.board().key()
    }

    #[inline]
    fn is_threatened(&self) -> bool {
        self.board().is_threatened()
    }

    #[inline]
    fn repetition(&self) -> Option<G::Value> {
        self.board().repetition()
    }

    fn null_move(&self) -> Option<Self> {
        self.board().null_move().map(SharedBoard::new)
    }

    #[inline]
    fn bounds(&self, depth: u32) -> (G::Value, G::Value) {
        self.board().bounds(depth)
    }
}

impl<G: InPlace> Moves for SharedBoard<G> {
    type Move = G::Move;

    /// The moves are collected, because the board changes while they are tried.
    #[inline]
    fn moves(&self) -> impl Iterator<Item = G::Move> {
        self.board().moves().collect_vec().into_iter()
    }

    #[inline]
    fn play(&self, next: G::Move) -> Self {
        let mut played = self.rewind();
        let undo = played.board.make(next);
        played.undos.push(undo);
        SharedBoard { played: Rc::clone(&self.played), plies: self.plies + 1 }
    }

    #[inline]
    fn rank_of(&self, next: G::Move) -> Option<i16> {
        self.board().rank_of(next)
    }

    #[inline]
    fn id_of(&self, next: G::Move) -> Option<u16> {
        self.board().id_of(next)
    }

    #[inline]
    fn noisy_moves(&self) -> impl Iterator<Item = G::Move> {
        self.board().noisy_moves().collect_vec().into_iter()
    }
}
