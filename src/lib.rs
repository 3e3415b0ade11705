//! Game-tree search as lazy iterator folds.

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
mod native;
#[cfg(feature = "cli")]
mod render;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod syntax;
#[cfg(feature = "cli")]
mod tree;
