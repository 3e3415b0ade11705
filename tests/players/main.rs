//! Searches for several players, held to plain max-n.

mod audit;
mod guided;
mod ludo;
mod many;
mod sample;
mod sum;
