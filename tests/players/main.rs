//! Searches for several players, held to plain max-n.

mod audit;
mod guided;
mod ludo;
mod sample;
mod sum;
