//! Naming a node, finding it, and replacing it.

use super::reshape::payoffs;
use super::{Children, GameTree, LazyNode, Open, Turn};
use crate::base::guard::{self, max_depth};
use crate::base::{Datum, Fault, excerpt};
use itertools::Itertools;
use std::collections::HashMap;
use std::fmt;
use std::rc::Rc;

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
        let steps = |steps: &[usize]| steps.iter().map(|index| index + 1).join(" ");
        match self.0.len() {
            len @ 25.. => write!(f, "[{} … {}]", steps(&self.0[..8]), steps(&self.0[len - 8..])),
            _ => write!(f, "[{}]", steps(&self.0)),
        }
    }
}

/// How many generated nodes are looked through for a label.
const LABEL_LOOK: usize = 100_000;

impl GameTree {
    /// Child `index`. Its elder siblings are generated, but not read.
    pub fn child(&self, index: usize) -> Result<GameTree, Fault> {
        let missing = |count: usize| {
            let has = match count {
                0 => "is a leaf".to_owned(),
                1 => "has 1 child".to_owned(),
                _ => format!("has {count} children"),
            };
            Fault::new(format!("there is no child {}: that node {has}", index + 1))
                .hint("a path counts children from 1, so [2 3] is the third child of the second")
        };
        if let Some(branch) = self.resolve()?.as_branch() {
            return branch
                .children
                .get(index)
                .cloned()
                .ok_or_else(|| missing(branch.children.len()));
        }
        let Open::Inner(_, mut children) = self.open()? else { return Err(missing(0)) };
        for count in 0..index {
            guard::poll()?;
            children.next().ok_or_else(|| missing(count))??;
        }
        children.next().ok_or_else(|| missing(index))?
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
            crate::base::attempt(old.source())?.ok();
        }
        let mover = turns.into_iter().rfind(|turn| *turn != Turn::Chance);
        let new = new(mover)?;
        let is_payoff = matches!(mover, Some(Turn::Player(_))) || self.summary().has_players;
        let new = if is_payoff { payoffs(&new) } else { new };
        let tag = super::Tag { weight: None, ..new.tag() }.or(old.tag());
        spine.into_iter().try_rfold(new.tagged(tag), |child, (parent, index)| {
            let node = parent.resolve()?;
            Ok(match node.as_branch() {
                Some(branch) => branch.with_child(index, child),
                None => GameTree::lazy(Edited { node, index, child }),
            }
            .tagged(parent.tag()))
        })
    }

    /// The path of the one node with this label.
    pub fn find(&self, label: &str) -> Result<Path, Fault> {
        self.labels([label.into()])?.path(label)
    }

    /// Looks for all of `wanted` in one walk.
    pub fn labels(&self, wanted: impl IntoIterator<Item = Rc<str>>) -> Result<Labels, Fault> {
        let found = wanted.into_iter().map(|label| (label, Vec::new())).collect();
        let mut labels = Labels { found, look: LABEL_LOOK, others: Vec::new() };
        // The labels of a game's moves come again at every depth, so there they name root moves.
        let mut settled = HashMap::new();
        if self.resolve()?.as_branch().is_none() {
            labels.visit(self, &mut Vec::new(), 1)?;
            settled.extend(labels.found.extract_if(|_, paths| !paths.is_empty()));
        }
        if !labels.found.is_empty() {
            labels.visit(self, &mut Vec::new(), max_depth())?;
        }
        labels.found.extend(settled);
        Ok(labels)
    }
}

/// Where some labels stand in a tree.
pub struct Labels {
    /// The first two places of each.
    found: HashMap<Rc<str>, Vec<Path>>,
    look: usize,
    others: Vec<Rc<str>>,
}

impl Labels {
    pub fn has(&self, label: &str) -> bool {
        self.found.get(label).is_some_and(|paths| !paths.is_empty())
    }

    pub fn path(&self, label: &str) -> Result<Path, Fault> {
        match self.found.get(label).map_or(&[][..], Vec::as_slice) {
            [path] => Ok(path.clone()),
            [] => Err(Fault::new(format!("no node has the label `{}`", excerpt(label)))
                .hint("name the node by its path, as in [2 3]")
                .suggest(label, self.others.iter().map(AsRef::as_ref))),
            [first, second, ..] => {
                Err(Fault::new(format!("more than one node has the label `{}`", excerpt(label)))
                    .hint(format!("name one by its path, such as {first} or {second}")))
            }
        }
    }

    fn visit(&mut self, tree: &GameTree, path: &mut Vec<usize>, depth: usize) -> Result<(), Fault> {
        guard::check_stack()?;
        // A part that cannot be computed holds no label; a search may never need it.
        let open = match tree.peek() {
            None if path.len() < depth => crate::base::attempt(tree.open())?.ok(),
            open => open,
        };
        if let Some(label) = tree.tag().label {
            if let Some(paths) = self.found.get_mut(&label).filter(|paths| paths.len() < 2) {
                paths.push(Path(path.clone()));
            }
            self.others.extend((self.others.len() < 1000).then_some(label));
        }
        let Some(Open::Inner(_, children)) = open.filter(|_| path.len() < depth) else {
            return Ok(());
        };
        for (index, child) in children.enumerate() {
            let Ok(child) = crate::base::attempt(child)? else { break };
            let is_ambiguous = self.found.len() == 1 && self.found.values().all(|at| at.len() > 1);
            if is_ambiguous || (self.look == 0 && !tree.is_written()) {
                break;
            }
            self.look = self.look.saturating_sub(usize::from(!tree.is_written()));
            path.push(index);
            self.visit(&child, path, depth)?;
            path.pop();
        }
        Ok(())
    }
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
        let (at, new, mut index) = (self.index, self.child.clone(), 0);
        let children: Children = Box::new(children.map(move |child| {
            let child = child?;
            index += 1;
            Ok(if index - 1 == at { new.clone() } else { child })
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
