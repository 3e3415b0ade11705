//! Finding nodes by their labels.

use super::{GameTree, Open, Path};
use crate::base::guard::{self, max_depth};
use crate::base::{Fault, attempt, excerpt};
use std::collections::HashMap;
use std::rc::Rc;

/// How many generated nodes are looked through for a label.
const MOST_GENERATED: usize = 100_000;

/// The most other labels that are kept, to suggest one for a slip.
const MOST_SUGGESTED: usize = 1000;

impl GameTree {
    /// The path of the one node with this label.
    pub fn find(&self, label: &str) -> Result<Path, Fault> {
        self.labels([label.into()])?.path(label)
    }

    /// Looks for all of `wanted` in one walk.
    pub fn labels(&self, wanted: impl IntoIterator<Item = Rc<str>>) -> Result<Labels, Fault> {
        let found = wanted.into_iter().map(|label| (label, Vec::new())).collect();
        let mut labels = Labels { found, generated_left: MOST_GENERATED, others: Vec::new() };
        // The labels of a game's moves come again at every depth, so there they name root moves.
        let mut root_moves = HashMap::new();
        if self.resolve()?.as_branch().is_none() {
            labels.visit(self, &mut Vec::new(), 1)?;
            root_moves.extend(labels.found.extract_if(|_, paths| !paths.is_empty()));
        }
        if !labels.found.is_empty() {
            labels.visit(self, &mut Vec::new(), max_depth())?;
        }
        labels.found.extend(root_moves);
        Ok(labels)
    }
}

/// Where some labels stand in a tree.
pub struct Labels {
    /// The first two places of each.
    found: HashMap<Rc<str>, Vec<Path>>,
    /// How many more generated nodes may be looked at.
    generated_left: usize,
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
            None if path.len() < depth => attempt(tree.open())?.ok(),
            open => open,
        };
        if let Some(label) = tree.tag().label {
            if let Some(paths) = self.found.get_mut(&label).filter(|paths| paths.len() < 2) {
                paths.push(Path(path.clone()));
            }
            if self.others.len() < MOST_SUGGESTED {
                self.others.push(label);
            }
        }
        let Some(Open::Inner(_, children)) = open.filter(|_| path.len() < depth) else {
            return Ok(());
        };
        for (index, child) in children.enumerate() {
            let Ok(child) = attempt(child)? else { break };
            let is_ambiguous = self.found.len() == 1 && self.found.values().all(|at| at.len() > 1);
            if is_ambiguous || (self.generated_left == 0 && !tree.is_written()) {
                break;
            }
            self.generated_left =
                self.generated_left.saturating_sub(usize::from(!tree.is_written()));
            path.push(index);
            self.visit(&child, path, depth)?;
            path.pop();
        }
        Ok(())
    }
}
