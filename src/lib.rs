//! Game-tree search as lazy iterator folds.
//!
//! Implement [`search::Tree`] for a position, and [`search::lazy_negamax`] searches it with
//! alpha-beta, generating only the children that it needs. [`search::engine`] adds a transposition
//! table, iterative deepening and threads, and [`search::max_n`] is for more than two players.
//! [`games`] has some games to try them on.
//!
#![doc = include_str!("../docs/engine.md")]

pub mod games;
pub mod search;

#[cfg(feature = "cli")]
mod answer;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod eval;
#[cfg(feature = "cli")]
mod import;
#[cfg(feature = "cli")]
mod lesson;
#[cfg(feature = "cli")]
mod native;
#[cfg(feature = "cli")]
mod render;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod syntax;
#[cfg(feature = "cli")]
mod tree;
