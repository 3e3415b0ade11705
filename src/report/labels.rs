//! The names of moves.

use crate::base::{Fault, attempt};
use crate::tree::{GameTree, Path};
use std::rc::Rc;

/// The name of the move that leads to `child`.
pub(super) fn label(child: &GameTree) -> Result<Option<Rc<str>>, Fault> {
    // A computed child shows its label only once it is computed. One that fails may still have one.
    attempt(child.resolve())?.ok();
    Ok(child.tag().label)
}

/// The name of the move to child `index` of `tree`.
pub(super) fn child_label(tree: &GameTree, index: usize) -> Result<Option<Rc<str>>, Fault> {
    label(&tree.child(index)?)
}

/// The name of each move of `line`.
pub fn labels_along(
    tree: &GameTree,
    line: &Path,
) -> impl Iterator<Item = Result<Option<Rc<str>>, Fault>> {
    let mut tree = tree.clone();
    line.0.iter().map(move |&index| {
        tree = tree.child(index)?;
        label(&tree)
    })
}
