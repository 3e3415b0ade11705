//! Positions that cannot arise.

use super::Ludo;
use std::fmt;

/// Why [`Ludo::new`] refuses a position. Players are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LudoError {
    /// A token's progress is not from −1 to 52.
    Progress {
        /// Whose token it is.
        player: usize,
        /// Its progress.
        progress: i32,
    },
    /// Opposing tokens stand on one tile.
    SharedTile {
        /// Whose tokens they are.
        players: [usize; 2],
        /// The tile.
        tile: usize,
    },
    /// These two players both have all their tokens in the goal.
    TwoWinners([usize; 2]),
    /// This mover is not 0, 1 or 2.
    Mover(usize),
    /// This roll is not from 1 to 6.
    Roll(u32),
}

impl fmt::Display for LudoError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            LudoError::Progress { player, progress } => write!(
                f,
                "{} has a token at {progress}, but progress runs from -1 (the yard) to 52 (the goal)",
                name(player)
            ),
            LudoError::SharedTile { players: [a, b], tile } => write!(
                f,
                "{} and {} both stand on tile {tile}, but the later would have captured the earlier",
                name(a),
                name(b)
            ),
            LudoError::TwoWinners([a, b]) => write!(
                f,
                "{} and {} have both won, but the game ends with the first winner",
                name(a),
                name(b)
            ),
            LudoError::Mover(mover) => write!(f, "the mover is {mover}, but must be 0, 1 or 2"),
            LudoError::Roll(roll) => write!(f, "the roll is {roll}, but a die shows 1 to 6"),
        }
    }
}

fn name(player: usize) -> &'static str {
    Ludo::PLAYERS.get(player).unwrap_or(&"nobody")
}

impl std::error::Error for LudoError {}
