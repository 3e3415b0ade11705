//! Naming a node, finding it, and replacing it.

use super::reshape::payoffs;
use super::{Children, GameTree, LazyNode, Open, Tag, Turn};
use crate::base::{Datum, Fault, attempt, guard};
use itertools::Itertools;
use std::fmt;

/// Child indices from the root, counted from 0. People see them counted from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(pub Vec<usize>);

/// Children count from 1 in data.
impl From<&Path> for Datum {
    fn from(path: &Path) -> Datum {
        Datum::list(path.0.iter().map(|index| index + 1))
    }
}

impl Path {
    pub fn child(&self, index: usize) -> Path {
        Path(self.0.iter().copied().chain([index]).collect())
    }

    /// Whether `other` is this node or lies under it.
    pub fn covers(&self, other: &Path) -> bool {
        other.0.starts_with(&self.0)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.len() {
            len @ 25.. => {
                write!(f, "[{} … {}]", spelled(&self.0[..8]), spelled(&self.0[len - 8..]))
            }
            _ => write!(f, "[{}]", spelled(&self.0)),
        }
    }
}

impl GameTree {
    /// Child `index`. Its elder siblings are generated, but not read.
    pub fn child(&self, index: usize) -> Result<GameTree, Fault> {
        if let Some(branch) = self.resolve()?.as_branch() {
            return branch
                .children
                .get(index)
                .cloned()
                .ok_or_else(|| no_such_child(index, branch.children.len()));
        }
        let Open::Inner(_, mut children) = self.open()? else {
            return Err(no_such_child(index, 0));
        };
        for count in 0..index {
            guard::poll()?;
            children.next().ok_or_else(|| no_such_child(index, count))??;
        }
        children.next().ok_or_else(|| no_such_child(index, index))?
    }

    pub fn at(&self, path: &Path) -> Result<GameTree, Fault> {
        path.0.iter().try_fold(self.clone(), |tree, &index| tree.child(index))
    }

    /// A tree with `new` at `path`. It copies that path and shares the rest.
    ///
    /// `new` is told whose turn it is at its parent, and inherits the label and weight it lacks.
    pub fn edit(
        &self,
        path: &Path,
        new: impl FnOnce(Option<Turn>) -> Result<GameTree, Fault>,
    ) -> Result<GameTree, Fault> {
        // The nodes on the way down, each with the child that the way takes.
        let mut spine = Vec::new();
        let old = path.0.iter().try_fold(self.clone(), |tree, &index| {
            let child = tree.child(index);
            spine.push((tree, index));
            child
        })?;
        let turns: Vec<Turn> =
            spine.iter().filter_map(|(tree, _)| tree.turn().transpose()).try_collect()?;
        if turns.last() == Some(&Turn::Chance) {
            // A computed weight shows once its outcome is computed.
            attempt(old.source())?.ok();
        }
        let mover = turns.into_iter().rfind(|turn| *turn != Turn::Chance);
        let new = new(mover)?;
        let is_payoff = matches!(mover, Some(Turn::Player(_))) || self.summary().has_players;
        let new = if is_payoff { payoffs(&new) } else { new };
        let tag = Tag { weight: None, ..new.tag() }.or(old.tag());
        spine.into_iter().try_rfold(new.tagged(tag), |child, (parent, index)| {
            let node = parent.resolve()?;
            let edited = match node.as_branch() {
                Some(branch) => branch.with_child(index, child),
                None => GameTree::lazy(Edited { node, index, child }),
            };
            Ok(edited.tagged(parent.tag()))
        })
    }
}

/// The error for asking a node that has `count` children for child `index`.
fn no_such_child(index: usize, count: usize) -> Fault {
    let has = match count {
        0 => "is a leaf".to_owned(),
        1 => "has 1 child".to_owned(),
        _ => format!("has {count} children"),
    };
    Fault::new(format!("there is no child {}: that node {has}", index + 1))
        .hint("a path counts children from 1, so [2 3] is the third child of the second")
}

/// Child indices as people count them.
fn spelled(steps: &[usize]) -> String {
    steps.iter().map(|index| index + 1).join(" ")
}

/// A generated node with one child replaced.
struct Edited {
    node: GameTree,
    index: usize,
    child: GameTree,
}

impl Edited {
    fn apply(&self, open: Open) -> Open {
        let Open::Inner(turn, children) = open else { return open };
        let replaced = self.index;
        let new = self.child.clone();
        let children: Children = Box::new(children.enumerate().map(move |(index, child)| {
            child.map(|old| if index == replaced { new.clone() } else { old })
        }));
        Open::Inner(turn, children)
    }
}

impl LazyNode for Edited {
    fn open(&self) -> Result<Open, Fault> {
        self.node.open().map(|open| self.apply(open))
    }

    fn peek(&self) -> Option<Open> {
        self.node.peek().map(|open| self.apply(open))
    }

    fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        self.node.estimate()
    }

    fn origin(&self) -> Option<&GameTree> {
        Some(&self.node)
    }
}
