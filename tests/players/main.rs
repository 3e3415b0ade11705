//! Searches for several players, held to plain max-n.

mod audit;
mod exact;
mod guided;
mod ludo;
mod many;
mod sample;
mod sum;
