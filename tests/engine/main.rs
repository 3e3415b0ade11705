//! The engine against minimax, on random graphs with transpositions and on awkward trees.

mod awkward;
mod cyclic;
#[path = "../../benches/outside/games/mod.rs"]
mod games;
mod graph;
mod laws;
mod means;
mod named_moves;
mod options;
mod unranked;
mod wins;
