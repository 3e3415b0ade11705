//! Connect Four on the standard board of seven columns and six rows.

#![allow(clippy::inline_always, reason = "inlined, the methods share their bitboards")]

mod board;
mod knowledge;
mod position;
mod text;
mod zugzwang;

pub use text::ConnectFourError;

use crate::search::{Estimate, Node, Side, Tree};
use board::{CELLS, CentreFirst};
use position::{MAX_ESTIMATE, ThreatBoard};
use std::array;
use std::convert::Infallible;

/// A position of Connect Four. The first player is MAX, and children come centre first.
///
/// A win is worth [`POINT`](Self::POINT) × (22 − the winner's stones), so a sooner one is worth
/// more. As text, a position is the columns played, from 1 to 7.
///
/// ```
/// use lazymax::{games::ConnectFour, search::engine::Engine};
///
/// let position: ConnectFour = "4455".parse()?;
/// let outcome = Engine::new().search(&position).solve()?;
/// assert_eq!(outcome.value / ConnectFour::POINT, 22 - 4);
/// assert_eq!(outcome.line.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ConnectFour(ThreatBoard);

impl ConnectFour {
    /// The value of the latest possible win. Every estimate is nearer to zero.
    pub const POINT: i32 = MAX_ESTIMATE + 1;

    /// The empty board.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Who holds each cell, in reading order: the top row comes first.
    #[must_use]
    pub fn cells(&self) -> [Option<Side>; 42] {
        array::from_fn(|index| {
            let cell = 1 << (7 * (index % 7) + 5 - index / 7);
            let own = (self.0.board.own & cell != 0).then_some(self.mover());
            own.or((self.0.board.other & cell != 0).then_some(!self.mover()))
        })
    }

    /// Whose turn it is, or would be if the game went on.
    #[inline]
    #[must_use]
    pub fn mover(&self) -> Side {
        if self.0.board.stones().is_multiple_of(2) { Side::Max } else { Side::Min }
    }

    /// Who has four in a row.
    #[inline]
    #[must_use]
    pub fn winner(&self) -> Option<Side> {
        self.0.is_won().then_some(!self.mover())
    }

    /// The column, from 1 to 7, that leads to each child. There is none once the game is over.
    #[must_use]
    #[allow(clippy::cast_possible_truncation)]
    pub fn moves(&self) -> impl ExactSizeIterator<Item = u8> + use<> {
        let open = if self.winner().is_some() { 0 } else { self.0.board.playable() };
        CentreFirst::new(open).map(|cell| cell.trailing_zeros() as u8 / 7 + 1)
    }

    #[inline]
    fn children(&self, cells: u64) -> impl Iterator<Item = Self> {
        CentreFirst::new(cells).map(move |cell| ConnectFour(self.0.play(cell)))
    }
}

/// The value of a win with the game's `stone`-th stone. It is 0 if the board is full before that.
#[inline]
fn win_with(stone: u32) -> i32 {
    ((CELLS + 2).saturating_sub(stone) / 2).cast_signed() * ConnectFour::POINT
}

impl Tree for ConnectFour {
    type Value = i32;
    type Error = Infallible;
    const MAY_ROUND: bool = false;

    #[inline(always)]
    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
        Ok(match self.winner() {
            Some(winner) => Node::Leaf(winner.view(win_with(self.0.board.stones()))),
            None if self.0.board.stones() == CELLS => Node::Leaf(0),
            None => Node::Turn(self.mover(), self.children(self.0.board.playable())),
        })
    }
}

/// Counts the cells that would complete a four, and the stones near the centre.
impl Estimate for ConnectFour {
    #[inline(always)]
    fn estimate(&self) -> Result<i32, Infallible> {
        Ok(self.mover().view(self.0.estimate()))
    }
}
