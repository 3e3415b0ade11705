//! What a figure shows.

use crate::tree::Tree;

pub struct Figure {
    pub file: String,
    pub tree: Tree,
}
