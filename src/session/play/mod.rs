//! People, engines and random movers at one board.

mod compare;
mod rules;
mod sitting;
pub mod talk;

pub use rules::{GAMES, Move, Rules};
pub use sitting::{Decision, Seat, Setup, Sitting};
