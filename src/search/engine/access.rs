//! How each of the engine's three kinds of search gets at the positions of a game.

use super::game::Game;
use super::in_place::InPlace;
use super::moves::Moves;
use super::naming::{ByIndex, ByMove, Naming};
use super::shared_board::SharedBoard;

/// A search that knows a move as a [`Moves::Move`], and makes and undoes it on one board.
#[derive(Debug)]
pub enum ByUndo {}

/// [`ByIndex`], [`ByMove`] or [`ByUndo`]. It is not exported, so there is no fourth.
pub trait Access<G: Game> {
    /// What the search recurses on.
    type Position: Game<Value = G::Value, Error = G::Error>;
    /// What stands for a move in an outcome.
    type Name: Clone;
    type Naming: Naming<Self::Position, Name = Self::Name>;

    /// Runs `work` on `root` as a position that this thread may search.
    fn with_root<R>(root: &G, work: impl FnOnce(&Self::Position) -> R) -> R;
}

impl<G: Game> Access<G> for ByIndex {
    type Position = G;
    type Name = usize;
    type Naming = ByIndex;

    fn with_root<R>(root: &G, work: impl FnOnce(&G) -> R) -> R {
        work(root)
    }
}

impl<G: Moves> Access<G> for ByMove {
    type Position = G;
    type Name = G::Move;
    type Naming = ByMove;

    fn with_root<R>(root: &G, work: impl FnOnce(&G) -> R) -> R {
        work(root)
    }
}

impl<G: InPlace> Access<G> for ByUndo {
    type Position = SharedBoard<G>;
    type Name = G::Move;
    type Naming = ByMove;

    fn with_root<R>(root: &G, work: impl FnOnce(&SharedBoard<G>) -> R) -> R {
        work(&SharedBoard::new(root.clone()))
    }
}
