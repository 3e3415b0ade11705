//! Ultimate tic-tac-toe: nine small boards, of which three in a row win. The cell of a move names
//! the board of the next move. If that board is decided, any other will do.

use super::{count_estimate, each_bit, hash};
use lazymax::search::engine::{Game, Moves};
use lazymax::search::{Estimate, Node, Side, Tree};
use std::convert::Infallible;

/// All nine cells, or all nine boards.
const ALL: u16 = 0o777;
const LINES: [u16; 8] = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
/// How many lines go through each cell.
const WEIGHTS: [i16; 9] = [3, 2, 3, 2, 4, 2, 3, 2, 3];

#[derive(Clone, Copy)]
pub struct Ultimate {
    /// For each side, its cells on each board.
    cells: [[u16; 9]; 2],
    /// For each side, the boards that it has won.
    won: [u16; 2],
    /// The boards that are neither won nor full.
    open: u16,
    /// The boards on which the mover may play.
    allowed: u16,
    mover: Side,
}

impl Ultimate {
    pub const START: Self =
        Ultimate { cells: [[0; 9]; 2], won: [0; 2], open: ALL, allowed: ALL, mover: Side::Max };

    fn standing(&self, side: Side) -> i16 {
        let own = side as usize;
        let other = 1 - own;
        let boards = each_bit(self.open.into()).map(usize::from);
        let small =
            boards.map(|at| WEIGHTS[at] * promise(self.cells[own][at], self.cells[other][at]));
        let lost = ALL & !self.open & !self.won[own];
        let won = each_bit(self.won[own].into()).map(|at| 12 * WEIGHTS[usize::from(at)]);
        small.sum::<i16>() + won.sum::<i16>() + 12 * promise(self.won[own], lost)
    }
}

#[inline]
fn has_line(cells: u16) -> bool {
    LINES.iter().any(|line| cells & line == *line)
}

/// What the lines are worth that `own` has begun, and that are not `blocked`.
#[inline]
fn promise(own: u16, blocked: u16) -> i16 {
    let worth = LINES.map(|line| match own & line {
        _ if blocked & line != 0 => 0,
        0 => 0,
        marks if marks.is_power_of_two() => 1,
        _ => 4,
    });
    worth.iter().sum()
}

impl Tree for Ultimate {
    type Value = i16;
    type Error = Infallible;

    #[inline]
    fn node(&self) -> Result<Node<i16, impl Iterator<Item = Self>>, Infallible> {
        Ok(if has_line(self.won[!self.mover as usize]) {
            Node::Leaf(self.mover.view(-i16::MAX))
        } else if self.open == 0 {
            Node::Leaf(0)
        } else {
            Node::Turn(self.mover, self.children())
        })
    }
}

impl Estimate for Ultimate {
    fn estimate(&self) -> Result<i16, Infallible> {
        count_estimate();
        Ok(self.standing(Side::Max) - self.standing(Side::Min))
    }
}

impl Game for Ultimate {
    /// The number of marks tells who is to move.
    #[inline]
    fn key(&self) -> Option<u64> {
        let (rows, _) = self.cells.as_flattened().as_chunks::<6>();
        let words =
            rows.iter().map(|row| row.iter().fold(0, |bits, &cells| bits << 9 | u64::from(cells)));
        Some(hash(words.chain([self.allowed.into()])))
    }
}

impl Moves for Ultimate {
    /// Nine times the board, plus the cell.
    type Move = u8;

    #[inline]
    fn moves(&self) -> impl Iterator<Item = u8> {
        each_bit(self.allowed.into()).flat_map(|board| {
            let at = usize::from(board);
            let empty = ALL & !(self.cells[0][at] | self.cells[1][at]);
            each_bit(empty.into()).map(move |cell| 9 * board + cell)
        })
    }

    #[inline]
    fn play(&self, next: u8) -> Self {
        let board = usize::from(next / 9);
        let cell = 1 << (next % 9);
        let side = self.mover as usize;
        let mut after = Ultimate { mover: !self.mover, ..*self };
        after.cells[side][board] |= cell;
        let is_won = has_line(after.cells[side][board]);
        let is_full = after.cells[0][board] | after.cells[1][board] == ALL;
        after.won[side] |= u16::from(is_won) << board;
        after.open &= !(u16::from(is_won || is_full) << board);
        after.allowed = if after.open & cell == 0 { after.open } else { cell };
        after
    }

    #[inline]
    fn id_of(&self, next: u8) -> Option<u16> {
        Some(next.into())
    }
}
