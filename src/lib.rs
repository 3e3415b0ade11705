//! Game-tree search as lazy iterator folds.
//!
//! Implement [`search::Tree`] for a position, and [`search::lazy_negamax`] searches it with
//! alpha-beta, generating only the children that it needs. [`search::engine`] adds a transposition
//! table, iterative deepening and threads, and [`search::max_n`] is for more than two players.
//! [`games`] has some games to try them on. With the feature of its name, `session` runs the
//! language of the `lazymax` command.
//!
// The guide links to other pages of the manual. These definitions come first, so they win here.
//! [fold]: search
//! [mcts]: search::mcts
//! [promises]: search::promises
//!
#![doc = include_str!("../docs/engine.md")]
#![cfg_attr(
    all(feature = "session", not(all(feature = "cli", feature = "playground"))),
    allow(dead_code, unused_imports, reason = "parts of a session serve one front end alone")
)]

pub mod games;
pub mod search;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod playground;
#[cfg(feature = "session")]
pub mod session;

#[cfg(feature = "session")]
mod answer;
#[cfg(feature = "session")]
mod base;
#[cfg(feature = "session")]
mod builtins;
#[cfg(feature = "session")]
mod eval;
#[cfg(feature = "session")]
mod import;
#[cfg(feature = "session")]
mod lesson;
#[cfg(feature = "session")]
mod render;
#[cfg(feature = "session")]
mod report;
#[cfg(feature = "session")]
mod syntax;
#[cfg(feature = "session")]
mod tree;
