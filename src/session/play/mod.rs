//! Playing a game: people, engines and random movers at one board.
//!
//! A [`GameSetup`] says which game is played and by whom. A [`GameState`] keeps the moves so far, and
//! gives each next [`GameTurn`]. `talk` runs a game as a dialogue with a front end.

mod board;
mod chance;
mod compare;
mod narrator;
mod rules;
mod setup;
mod state;
pub mod talk;
mod turn;

pub use rules::{GAMES, GameRules, LegalMove};
pub use setup::GameSetup;
pub use state::GameState;
pub use turn::GameTurn;
