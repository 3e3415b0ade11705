//! Reports and boards as text, JSON and figures.

pub mod sentence;
pub mod words;
