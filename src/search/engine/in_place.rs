//! Games that make a move and take it back on one board.

use super::moves::Moves;

/// A game whose board is too large to copy at every move.
/// [`Engine::search_in_place`](super::Engine::search_in_place) clones it once for each thread, and
/// then makes and undoes moves on that clone.
pub trait InPlace: Moves + Clone {
    /// What [`undo`](Self::undo) needs to know, such as the move and the piece that it captured.
    type Undo;

    /// Plays one of [`moves`](Moves::moves) on this board, as [`play`](Moves::play) does on a copy.
    fn make(&mut self, next: Self::Move) -> Self::Undo;

    /// Takes back the last move that was made. The position must be what it was, but its moves may
    /// then come in another order.
    fn undo(&mut self, undo: Self::Undo);
}
