//! Games against the engine.

use super::StyledLine;
use serde::{Deserialize, Serialize};

/// A game so far. The engine keeps no game, and plays the moves again for each request.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameRequest {
    /// The name of a built-in game.
    pub game: String,
    pub seed: u64,
    /// Monte Carlo search ignores it.
    pub depth: u32,
    pub opponent: Opponent,
    /// The labels of the moves.
    pub moves: Vec<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Opponent {
    Ai,
    Mcts,
}

/// The position of a game. Players are counted from 0.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BoardView {
    pub players: Vec<&'static str>,
    /// The owner of each cell, in tic-tac-toe and Connect Four.
    pub cells: Vec<Option<usize>>,
    /// The cell that was taken last.
    pub last_cell: Option<usize>,
    /// The cells of each winning line.
    pub winning_cells: Vec<usize>,
    /// The tokens of Ludo.
    pub tokens: Vec<TokenView>,
    /// The tile on which each player of Ludo comes out.
    pub entries: Vec<Option<usize>>,
    /// The next turn, unless the game is over.
    pub turn: Option<TurnView>,
    pub winner: Option<usize>,
    pub log: Vec<LoggedMove>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TokenView {
    pub player: usize,
    pub progress: i32,
    /// Its tile, if it is on the shared track.
    pub tile: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TurnView {
    pub mover: usize,
    pub roll: Option<u32>,
    pub moves: Vec<OfferedMove>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OfferedMove {
    pub label: String,
    /// What the move does, in words that follow the player's name.
    pub told: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LoggedMove {
    pub mover: usize,
    /// False for a pass, about which nobody is asked.
    pub asked: bool,
    pub told: StyledLine,
}

/// The engine's move, and its reasons.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EngineThoughts {
    pub mover: usize,
    /// The label of the chosen move.
    pub best: String,
    pub moves: Vec<MoveOpinion>,
    /// What the numbers among the opinions mean.
    pub scale: &'static str,
    /// How much work the search was, in a sentence or two.
    pub work: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MoveOpinion {
    pub label: String,
    pub name: String,
    pub opinion: String,
}
