//! Game-tree search as lazy iterator folds.

pub mod games;
pub mod search;
