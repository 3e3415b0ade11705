//! A set of subtrees, such as those that a search prunes.
//!
//! Naming a node and naming all of its children give the same set, so two answers can be compared.

use crate::base::Fault;
use crate::base::guard::{self, max_depth};
use crate::tree::{GameTree, Open, Path, reshape};
use itertools::Itertools;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cover {
    /// Whether this node is in the set, with all that lies under it.
    is_whole: bool,
    /// The children that are covered in part or whole, unless the node itself is whole.
    below: BTreeMap<usize, Cover>,
}

impl Cover {
    /// All that lies at or under the nodes of `tree` that `paths` name.
    pub fn new(tree: &GameTree, paths: &[Path]) -> Result<Cover, Fault> {
        if paths.iter().any(|path| path.0.len() > max_depth()) {
            return Err(guard::too_deep("this path goes deeper than", " plies"));
        }
        let mut cover = Cover::default();
        for path in paths {
            let node =
                path.0.iter().fold(&mut cover, |at, &index| at.below.entry(index).or_default());
            node.is_whole = true;
        }
        cover.merge_whole_children(tree)?;
        Ok(cover)
    }

    /// All that lies beside the nodes that `paths` name. A named node with another named one under it
    /// was only passed through, and does not count as a whole.
    pub fn besides(tree: &GameTree, paths: &[Path]) -> Result<Cover, Fault> {
        let mut lowest: Vec<Path> = Vec::new();
        for path in paths.iter().sorted() {
            lowest.pop_if(|earlier| earlier.covers(path));
            lowest.push(path.clone());
        }
        let named = Cover::new(tree, &lowest)?;
        let everything = Cover { is_whole: true, ..Cover::default() };
        Cover::new(tree, &everything.without(&named, tree)?)
    }

    pub fn is_empty(&self) -> bool {
        !self.is_whole && self.below.is_empty()
    }

    /// Makes a node whole once all its children are.
    fn merge_whole_children(&mut self, tree: &GameTree) -> Result<(), Fault> {
        guard::check_stack()?;
        if !self.is_whole && !self.below.is_empty() {
            for (&index, part) in &mut self.below {
                if part.is_whole {
                    part.below.clear();
                } else {
                    part.merge_whole_children(&tree.child(index)?)?;
                }
            }
            self.is_whole = self.below.values().all(|part| part.is_whole)
                && has_at_most_children(tree, self.below.len())?;
        }
        if self.is_whole {
            self.below.clear();
        }
        Ok(())
    }

    /// The highest nodes of `tree` that hold what this covers and `other` does not, from the left.
    pub fn without(&self, other: &Cover, tree: &GameTree) -> Result<Vec<Path>, Fault> {
        let mut found = Vec::new();
        self.subtract(Some(other), tree, &mut Vec::new(), &mut found)?;
        Ok(found)
    }

    /// Adds to `found` what [`Cover::without`] gives under the node `tree`, which is at `path`.
    fn subtract(
        &self,
        other: Option<&Cover>,
        tree: &GameTree,
        path: &mut Vec<usize>,
        found: &mut Vec<Path>,
    ) -> Result<(), Fault> {
        guard::check_stack()?;
        let other = other.filter(|other| !other.is_empty());
        if other.is_some_and(|other| other.is_whole) {
            return Ok(());
        }
        if self.is_whole && other.is_none() {
            found.push(Path(path.clone()));
            return Ok(());
        }
        for (index, child) in self.covered_children(tree)? {
            // Each child of a whole node is whole too.
            let ours = self.below.get(&index).unwrap_or(self);
            let theirs = other.and_then(|other| other.below.get(&index));
            path.push(index);
            ours.subtract(theirs, &child, path, found)?;
            path.pop();
        }
        Ok(())
    }

    /// The children of `tree` that are covered in part or whole, with their indices.
    fn covered_children(&self, tree: &GameTree) -> Result<Vec<(usize, GameTree)>, Fault> {
        if !self.is_whole {
            return self.below.keys().map(|&index| Ok((index, tree.child(index)?))).collect();
        }
        match tree.open()? {
            Open::Inner(_, children) => {
                Ok(reshape::all(children)?.into_iter().enumerate().collect())
            }
            _ => Ok(Vec::new()),
        }
    }
}

/// Whether `tree` is an inner node with no more than `count` children.
fn has_at_most_children(tree: &GameTree, count: usize) -> Result<bool, Fault> {
    Ok(match tree.open()? {
        Open::Inner(_, mut children) => children.nth(count).is_none(),
        _ => false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::testing::{path, tree};

    const TREE: &str = "(max (min 1 2) (min 3 4))";

    fn cover(paths: &[Path]) -> Cover {
        Cover::new(&tree(TREE), paths).unwrap()
    }

    #[test]
    fn a_node_is_the_same_as_all_its_children() {
        assert_eq!(cover(&[path(&[2, 1]), path(&[2, 2])]), cover(&[path(&[2])]));
        assert_eq!(cover(&[path(&[2]), path(&[2, 2])]), cover(&[path(&[2])]));
        assert_ne!(cover(&[path(&[2, 1])]), cover(&[path(&[2])]));
    }

    #[test]
    fn a_difference_is_told_by_its_highest_nodes() {
        let rest = cover(&[path(&[])]).without(&cover(&[path(&[1, 1])]), &tree(TREE));
        assert_eq!(rest.unwrap(), [path(&[1, 2]), path(&[2])]);
    }

    #[test]
    fn a_node_that_is_only_passed_through_leaves_its_other_children_out() {
        let unread = Cover::besides(&tree(TREE), &[path(&[1]), path(&[2]), path(&[2, 1])]);
        assert_eq!(unread.unwrap(), cover(&[path(&[2, 2])]));
    }
}
