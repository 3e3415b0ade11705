//! Noughts and crosses.

mod text;

pub use text::TicTacToeError;

use crate::search::engine::Game;
use crate::search::{Estimate, Node, Side, Tree};
use std::array;
use std::convert::Infallible;

/// The cells of each row, column and diagonal: an octal digit is a row of the board.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const BOARD: u16 = 0o777;

/// Whether each set of cells holds one of the lines.
const WINS: &[bool; 512] = &{
    let mut wins = [false; 512];
    let mut entry = 0;
    while entry < 512 * LINES.len() {
        wins[entry % 512] |= LINES[entry / 512] as usize & !(entry % 512) == 0;
        entry += 1;
    }
    wins
};

/// A position of tic-tac-toe. X moves first and is MAX; a game is worth 1, 0 or −1.
///
/// As text it is nine cells in reading order, each `X`, `O` or `.`. Lower case, `-` or `_` for an
/// empty cell, and white space, `/` or `|` between cells are accepted too.
///
/// ```
/// use lazymax::games::TicTacToe;
/// use lazymax::search::{Window, lazy_negamax};
///
/// let position: TicTacToe = "XX.OO....".parse()?;
/// let Ok(best) = lazy_negamax(&position, Window::full(), &mut ());
/// assert_eq!(best.value, 1);
/// assert_eq!(best.choice.and_then(|index| position.moves().nth(index)), Some(3));
/// # Ok::<(), lazymax::games::TicTacToeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TicTacToe {
    crosses: u16,
    noughts: u16,
}

impl TicTacToe {
    /// The empty board.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Who holds each cell, in reading order.
    #[must_use]
    pub fn cells(&self) -> [Option<Side>; 9] {
        array::from_fn(|cell| match (self.crosses >> cell & 1, self.noughts >> cell & 1) {
            (1, _) => Some(Side::Max),
            (_, 1) => Some(Side::Min),
            _ => None,
        })
    }

    /// Whose turn it is, or would be if the game went on.
    #[inline]
    #[must_use]
    pub fn mover(&self) -> Side {
        if self.empty().count_ones() % 2 == 1 { Side::Max } else { Side::Min }
    }

    /// Who has three in a row.
    #[inline]
    #[must_use]
    pub fn winner(&self) -> Option<Side> {
        let crosses = has_line(self.crosses).then_some(Side::Max);
        crosses.or(has_line(self.noughts).then_some(Side::Min))
    }

    /// The cell, from 1 to 9, that leads to each child. There is none once the game is over.
    #[must_use]
    pub fn moves(&self) -> impl ExactSizeIterator<Item = u8> + use<> {
        let open = if self.winner().is_some() { 0 } else { self.empty() };
        each_cell(open).map(|cell| cell + 1)
    }

    #[inline]
    fn empty(self) -> u16 {
        BOARD ^ self.crosses ^ self.noughts
    }

    /// The position after the mover takes `cell`, counted from 0.
    #[inline]
    fn mark(self, mover: Side, cell: u8) -> Self {
        match mover {
            Side::Max => TicTacToe { crosses: self.crosses | 1 << cell, ..self },
            Side::Min => TicTacToe { noughts: self.noughts | 1 << cell, ..self },
        }
    }

    /// The empty cells that would give `side` three in a row.
    fn threats(self, side: Side) -> u16 {
        let marks = if side == Side::Max { self.crosses } else { self.noughts };
        let gaps = LINES.iter().map(|line| line & !marks).filter(|gap| gap.is_power_of_two());
        gaps.fold(0, |all, gap| all | gap) & self.empty()
    }

    /// The cells that win, or else those that block, or else those that make two threats.
    fn urgent(self) -> Option<u16> {
        let mover = self.mover();
        let forced = [mover, !mover].map(|side| self.threats(side));
        let cells = forced.into_iter().find(|&cells| cells != 0).unwrap_or_else(|| self.forks());
        (cells != 0).then_some(cells)
    }

    /// The empty cells that would give the mover two threats.
    fn forks(self) -> u16 {
        let mover = self.mover();
        each_cell(self.empty())
            .filter(|&cell| self.mark(mover, cell).threats(mover).count_ones() > 1)
            .fold(0, |all, cell| all | 1 << cell)
    }
}

#[inline]
fn has_line(marks: u16) -> bool {
    WINS[usize::from(marks & BOARD)]
}

#[inline]
#[allow(clippy::cast_possible_truncation)]
fn each_cell(cells: u16) -> impl ExactSizeIterator<Item = u8> {
    // Widened, because copying the iterator just after a 16-bit write stalls the CPU.
    let mut cells = u32::from(cells);
    (0..cells.count_ones()).map(move |_| {
        let cell = cells.trailing_zeros() as u8;
        cells &= cells - 1;
        cell
    })
}

impl Tree for TicTacToe {
    type Value = i32;
    type Error = Infallible;
    const MAY_ROUND: bool = false;

    #[inline]
    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
        let mover = self.mover();

        Ok(match self.winner() {
            Some(winner) => Node::Leaf(winner.view(1)),
            None if self.empty() == 0 => Node::Leaf(0),
            None => {
                Node::Turn(mover, each_cell(self.empty()).map(move |cell| self.mark(mover, cell)))
            }
        })
    }
}

/// An unfinished game counts as a draw.
impl Estimate for TicTacToe {
    fn estimate(&self) -> Result<i32, Infallible> {
        Ok(0)
    }
}

/// All wins are worth the same, and the engine keeps the first that it finds. So the moves that win
/// soonest are tried first.
impl Game for TicTacToe {
    fn key(&self) -> Option<u64> {
        Some(u64::from(self.crosses) << 9 | u64::from(self.noughts))
    }

    fn rank(&self, child: &Self) -> Option<i16> {
        let is_urgent = self.urgent().is_some_and(|cells| cells & !child.empty() != 0);
        Some(2 * i16::from(is_urgent) + i16::from(child.threats(self.mover()) != 0))
    }

    fn move_id(&self, child: &Self) -> Option<u16> {
        Some(self.empty() ^ child.empty())
    }

    fn bounds(&self, _: u32) -> (i32, i32) {
        (-1, 1)
    }

    fn candidates(&self, _: u32) -> Option<impl Iterator<Item = Self>> {
        Some(each_cell(self.urgent()?).map(|cell| self.mark(self.mover(), cell)))
    }
}
