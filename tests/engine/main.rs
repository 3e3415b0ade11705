//! The engine against minimax, on random graphs with transpositions and on awkward trees.

mod awkward;
mod graph;
mod laws;
mod options;
