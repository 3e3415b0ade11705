//! Game-tree search as lazy iterator folds.

pub mod games;
pub mod search;

#[cfg(feature = "cli")]
mod syntax;
#[cfg(feature = "cli")]
mod tree;
