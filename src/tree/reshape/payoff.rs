//! Bare lists under a player node, where they are payoffs.

use super::each;
use crate::base::{Fault, Span, guard};
use crate::tree::node::Kind;
use crate::tree::{GameTree, LazyNode, Note, Open, Turn, Worth, unknown_leaf};
use itertools::Itertools;

/// `tree` as it reads under a player node, where a bare list is a payoff.
pub fn payoffs(tree: &GameTree) -> GameTree {
    match tree.kind() {
        Kind::Tagged(tagged) => payoffs(&tagged.tree).tagged(tagged.tag.clone()),
        Kind::Branch(branch) if branch.is_list() => {
            let entries: Option<Vec<_>> =
                branch.children.iter().map(|entry| entry.plain_score().cloned()).collect();
            match entries {
                Some(entries) => GameTree::leaf(Worth::payoff(entries), branch.span),
                None => GameTree::lazy(ListedPayoff(tree.clone())),
            }
        }
        Kind::Branch(branch) if branch.turn == Turn::Chance && !branch.summary.has_players => {
            let children = match branch.note.as_deref() {
                Some(Note::Pairs(pairs)) => pairs.iter().map(payoffs).collect(),
                _ => guard::deeper(|| branch.children.iter().map(payoffs).collect()),
            };
            let estimate = branch.estimate.as_ref().map(payoffs);
            GameTree::assemble(Turn::Chance, children, estimate, branch.span)
        }
        Kind::Lazy(_)
            if tree.downcast::<Payoffs>().is_none()
                && tree.downcast::<ListedPayoff>().is_none() =>
        {
            GameTree::lazy(Payoffs(tree.clone()))
        }
        _ => tree.clone(),
    }
}

/// A node under a player that is not computed yet.
struct Payoffs(GameTree);

impl Payoffs {
    /// `node` as it reads under a player, once it is no longer lazy.
    fn computed(node: &GameTree) -> Option<GameTree> {
        (!matches!(node.kind(), Kind::Lazy(_))).then(|| payoffs(node))
    }
}

impl LazyNode for Payoffs {
    fn forward(&self) -> Result<Option<GameTree>, Fault> {
        Ok(Payoffs::computed(&self.0.resolve()?))
    }

    fn forwarded(&self) -> Option<GameTree> {
        Payoffs::computed(&self.0.resolved())
    }

    fn open(&self) -> Result<Open, Fault> {
        self.0.open().map(|open| each(open, |child| payoffs(&child)))
    }

    fn peek(&self) -> Option<Open> {
        self.0.peek().map(|open| each(open, |child| payoffs(&child)))
    }

    fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        Ok(self.0.estimate()?.as_ref().map(payoffs))
    }

    fn origin(&self) -> Option<&GameTree> {
        Some(&self.0)
    }
}

/// A payoff whose entries are not all computed yet.
struct ListedPayoff(GameTree);

impl ListedPayoff {
    fn entries(&self) -> impl Iterator<Item = &GameTree> {
        self.0.as_branch().into_iter().flat_map(|branch| &branch.children)
    }
}

impl LazyNode for ListedPayoff {
    fn open(&self) -> Result<Open, Fault> {
        let entries = self.entries().map(|entry| match entry.open()? {
            Open::Unknown(name) => Err(unknown_leaf(name.as_deref()).at(entry.span())),
            _ => entry.value(),
        });
        Ok(Open::Leaf(entries.process_results(|entries| Worth::payoff(entries))?))
    }

    fn peek(&self) -> Option<Open> {
        let entries = self.entries().map(|entry| entry.resolved().plain_score().cloned());
        Some(Open::Leaf(Worth::payoff(entries.collect::<Option<Vec<_>>>()?)))
    }

    fn turn(&self) -> Result<Option<Turn>, Fault> {
        Ok(None)
    }

    fn span(&self) -> Span {
        self.0.span()
    }
}
