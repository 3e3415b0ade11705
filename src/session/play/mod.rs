//! People, engines and random movers at one board.

mod board;
mod compare;
mod rules;
mod sitting;
pub mod talk;

pub use crate::render::Seat;
pub use rules::{GAMES, Move, Rules};
pub use sitting::{Decision, Setup, Sitting};
