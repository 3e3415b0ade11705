//! The messages between the web page and the engine, which travel as JSON.
//!
//! The page's TypeScript types are generated from these by the test in `typescript.rs`.

mod game;
mod practice;
mod repl;
mod request;
mod response;
mod tree;
#[cfg(test)]
mod typescript;

pub use game::*;
pub use practice::*;
pub use repl::*;
pub use request::*;
pub use response::*;
pub use tree::*;

use crate::tree::Path;
use serde::{Deserialize, Serialize};

/// The way from the root to a node: the index of a child at each step, counted from 0.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NodePath(Vec<usize>);

impl From<&Path> for NodePath {
    fn from(path: &Path) -> NodePath {
        NodePath(path.0.clone())
    }
}

impl From<&NodePath> for Path {
    fn from(path: &NodePath) -> Path {
        Path(path.0.clone())
    }
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TextFile {
    pub name: String,
    pub text: String,
}
