//! People, engines and random movers at one board.

mod compare;
mod rules;
mod sitting;
pub mod talk;

pub use rules::{GAMES, Rules};
pub use sitting::{Seat, Setup};
