//! Positions from the columns played.

use super::ConnectFour;
use super::board::{CELLS, column};
use std::str::FromStr;
use std::{error, fmt};

/// Why a text is no position of [`ConnectFour`]. Moves and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConnectFourError {
    /// A move is no digit from 1 to 7.
    NoSuchColumn {
        /// Which move.
        number: u32,
        /// What stands there.
        found: char,
    },
    /// A move is into a column that has six stones.
    FullColumn {
        /// Which move.
        number: u32,
        /// Which column.
        column: u32,
    },
    /// A move follows a win or a full board.
    GameOver {
        /// Which move.
        number: u32,
    },
}

impl fmt::Display for ConnectFourError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchColumn { number, found } => {
                write!(formatter, "move {number} is {found:?}, but the columns are 1 to 7")
            }
            Self::FullColumn { number, column } => {
                write!(formatter, "move {number} is in column {column}, which is full")
            }
            Self::GameOver { number } => {
                write!(formatter, "move {number} comes after the game has ended")
            }
        }
    }
}

impl error::Error for ConnectFourError {}

/// White space between the columns is ignored.
impl FromStr for ConnectFour {
    type Err = ConnectFourError;

    fn from_str(text: &str) -> Result<Self, ConnectFourError> {
        text.chars().filter(|found| !found.is_whitespace()).try_fold(Self::new(), play)
    }
}

fn play(position: ConnectFour, found: char) -> Result<ConnectFour, ConnectFourError> {
    let number = position.0.board.stones() + 1;
    let digit = found.to_digit(8).filter(|&digit| digit > 0);
    let digit = digit.ok_or(ConnectFourError::NoSuchColumn { number, found })?;
    if position.winner().is_some() || number > CELLS {
        return Err(ConnectFourError::GameOver { number });
    }
    match position.0.board.playable() & column(digit - 1) {
        0 => Err(ConnectFourError::FullColumn { number, column: digit }),
        cell => Ok(ConnectFour(position.0.play(cell))),
    }
}
