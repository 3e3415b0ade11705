//! Positions as text.

use super::{TicTacToe, has_line};
use crate::search::Side;
use std::str::FromStr;
use std::{error, fmt};

/// Why a text is no position of [`TicTacToe`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TicTacToeError {
    /// This character is no mark and no empty cell.
    NoSuchMark(char),
    /// There are this many cells, and not nine.
    Length(usize),
    /// The players cannot have taken turns, X first.
    Counts {
        /// The cells that X holds.
        crosses: u32,
        /// The cells that O holds.
        noughts: u32,
    },
    /// Both players have three in a row.
    TwoWinners,
    /// This side had won when the other moved.
    MoveAfterWin(Side),
}

impl fmt::Display for TicTacToeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchMark(mark) => write!(formatter, "a cell is X, O or a dot, not {mark:?}"),
            Self::Length(cells) => write!(formatter, "a board has 9 cells, not {cells}"),
            Self::Counts { crosses, noughts } => write!(
                formatter,
                "X has {crosses} and O has {noughts}, but X moves first and they take turns"
            ),
            Self::TwoWinners => formatter.write_str("both X and O have three in a row"),
            Self::MoveAfterWin(Side::Max) => formatter.write_str("O moved after X had won"),
            Self::MoveAfterWin(Side::Min) => formatter.write_str("X moved after O had won"),
        }
    }
}

impl error::Error for TicTacToeError {}

impl FromStr for TicTacToe {
    type Err = TicTacToeError;

    fn from_str(text: &str) -> Result<Self, TicTacToeError> {
        let marks = text.chars().filter(|&mark| !mark.is_whitespace() && !"/|".contains(mark));
        if let Some(mark) = marks.clone().find(|&mark| !"XxOo.-_".contains(mark)) {
            return Err(TicTacToeError::NoSuchMark(mark));
        }
        if marks.clone().count() != 9 {
            return Err(TicTacToeError::Length(marks.count()));
        }
        let position =
            TicTacToe { crosses: cells_of('X', marks.clone()), noughts: cells_of('O', marks) };
        let crosses = position.crosses.count_ones();
        let noughts = position.noughts.count_ones();
        if crosses != noughts && crosses != noughts + 1 {
            Err(TicTacToeError::Counts { crosses, noughts })
        } else if has_line(position.crosses) && has_line(position.noughts) {
            Err(TicTacToeError::TwoWinners)
        } else if position.winner() == Some(position.mover()) {
            Err(TicTacToeError::MoveAfterWin(position.mover()))
        } else {
            Ok(position)
        }
    }
}

/// The nine cells, as they are parsed.
impl fmt::Display for TicTacToe {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let marks = self.cells().map(|cell| match cell {
            Some(Side::Max) => 'X',
            Some(Side::Min) => 'O',
            None => '.',
        });
        formatter.pad(&String::from_iter(marks))
    }
}

/// The cells among `marks` that are `player`'s, with the first cell as the lowest bit.
fn cells_of(player: char, marks: impl DoubleEndedIterator<Item = char>) -> u16 {
    marks.rev().fold(0, |cells, mark| cells << 1 | u16::from(mark.eq_ignore_ascii_case(&player)))
}
