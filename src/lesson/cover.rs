//! A part of a tree, the same whether it is named by a node or by all of that node's children.

use crate::base::Fault;
use crate::base::guard::{self, max_depth};
use crate::tree::{GameTree, Open, Path, reshape};
use itertools::Itertools;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cover {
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
        cover.settle(tree)?;
        Ok(cover)
    }

    /// All that lies beside the nodes that `paths` name. A node with a named one under it was only
    /// passed through.
    pub fn besides(tree: &GameTree, paths: &[Path]) -> Result<Cover, Fault> {
        let sorted = paths.iter().sorted().collect_vec();
        let nexts = sorted.iter().skip(1).map(Some).chain([None]);
        let ends =
            sorted.iter().zip(nexts).filter(|(path, next)| !next.is_some_and(|n| path.covers(n)));
        let named = Cover::new(tree, &ends.map(|(path, _)| (*path).clone()).collect_vec())?;
        Cover::new(tree, &Cover { is_whole: true, ..Cover::default() }.without(&named, tree)?)
    }

    pub fn is_empty(&self) -> bool {
        !self.is_whole && self.below.is_empty()
    }

    /// Makes a node whole once all its children are.
    fn settle(&mut self, tree: &GameTree) -> Result<(), Fault> {
        guard::check_stack()?;
        if !self.is_whole && !self.below.is_empty() {
            for (&index, part) in self.below.iter_mut().filter(|(_, part)| !part.is_whole) {
                part.settle(&tree.child(index)?)?;
            }
            let named = self.below.len();
            self.is_whole = self.below.values().all(|part| part.is_whole)
                && match tree.open()? {
                    Open::Inner(_, mut children) => children.nth(named).is_none(),
                    _ => false,
                };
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

    fn subtract(
        &self,
        other: Option<&Cover>,
        tree: &GameTree,
        path: &mut Vec<usize>,
        found: &mut Vec<Path>,
    ) -> Result<(), Fault> {
        guard::check_stack()?;
        let other = other.filter(|other| !other.is_empty());
        let parts: Vec<(usize, &Cover, GameTree)> = match other {
            Some(Cover { is_whole: true, .. }) => Vec::new(),
            None if self.is_whole => {
                found.push(Path(path.clone()));
                Vec::new()
            }
            Some(_) if self.is_whole => match tree.open()? {
                Open::Inner(_, children) => {
                    let children = reshape::all(children)?.into_iter().enumerate();
                    children.map(|(index, child)| (index, self, child)).collect()
                }
                _ => Vec::new(),
            },
            _ => {
                let parts = self.below.iter().map(|(&at, part)| Ok((at, part, tree.child(at)?)));
                parts.collect::<Result<_, Fault>>()?
            }
        };
        for (index, part, child) in parts {
            path.push(index);
            part.subtract(other.and_then(|other| other.below.get(&index)), &child, path, found)?;
            path.pop();
        }
        Ok(())
    }
}
