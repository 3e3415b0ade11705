//! Turning a change on the drawing into a change to the text.

mod rewrite;
mod unset;
mod weights;

use super::host::WorkerHost;
use super::protocol::{EditLoss, EditRequest, EditedText, NodeChange, NodeMover};
use super::subject::with_tree_of;
use super::tree_text::{InnerNode, flat};
use crate::base::{Fault, Num, Span};
use crate::lesson::typed;
use crate::report::Drawing;
use crate::search::Side;
use crate::tree::{GameTree, Open, Path, Tag, Turn, Worth};
use itertools::Itertools;
use rewrite::{RewrittenText, rewritten};

/// The new text, and the node to select next. A change is refused if its tree cannot be drawn.
pub fn edit(host: &WorkerHost, request: &EditRequest) -> Result<EditedText, Fault> {
    let old = &request.subject;
    if let NodeChange::RemoveOption(name) = &request.change {
        let text = unset::without_option(host, old, name)?;
        return Ok(EditedText { text, path: request.path.clone(), losses: Vec::new() });
    }
    let edited = with_tree_of(host, old, |subject| {
        // This refuses a tree that is too large to edit.
        flat(&subject.tree)?;
        let replacement = replacement(&subject.tree, (&request.path).into(), &request.change)?;
        let RewrittenText { text, mut losses } = rewritten(host, old, subject, &replacement)?;
        if has_uneven_weights(&subject.tree.at(&replacement.at)?)?
            && !has_uneven_weights(&replacement.node)?
            && !matches!(request.change, NodeChange::SetWeight(_))
        {
            losses.push(EditLoss::Weights);
        }
        Ok(EditedText { text, path: (&replacement.select).into(), losses })
    })?;
    let new = old.with_text_as_shown(edited.text.clone());
    with_tree_of(host, &new, |subject| Drawing::of(&subject.search()?).map(drop))?;
    Ok(edited)
}

/// A change to a tree, as a new node in the place of an old one.
struct NodeReplacement {
    at: Path,
    node: GameTree,
    /// The node to select afterwards.
    select: Path,
}

/// Whether `node` is a chance node whose outcomes are not all equally likely.
fn has_uneven_weights(node: &GameTree) -> Result<bool, Fault> {
    match InnerNode::of(node)? {
        Some(InnerNode { turn: Turn::Chance, children }) => {
            Ok(!weights::of(&children)?.iter().all_equal())
        }
        _ => Ok(false),
    }
}

fn replacement(tree: &GameTree, at: Path, change: &NodeChange) -> Result<NodeReplacement, Fault> {
    let old = tree.at(&at)?;
    let node = match change {
        NodeChange::SetLeaf(text) => typed_leaf(text.trim(), tree)?,
        NodeChange::SetMover(mover) => with_mover(&old, *mover)?,
        NodeChange::SetWeight(text) => return SiblingRow::around(tree, &at)?.weigh(text),
        // An option is no part of the tree.
        NodeChange::RemoveOption(_) => old,
        NodeChange::AddChild => return add_child(tree, at),
        NodeChange::Remove => return SiblingRow::around(tree, &at)?.remove(),
        NodeChange::MoveLeft => return SiblingRow::around(tree, &at)?.shift(-1),
        NodeChange::MoveRight => return SiblingRow::around(tree, &at)?.shift(1),
    };
    Ok(NodeReplacement { select: at.clone(), at, node })
}

/// The leaf that is typed as `text`. It must be of the same kind as the other leaves of `tree`,
/// because a search would not notice the wrong kind in a branch that it prunes.
fn typed_leaf(text: &str, tree: &GameTree) -> Result<GameTree, Fault> {
    if text == "?" {
        return Ok(GameTree::unknown(None, Span::NOWHERE));
    }
    let worth = typed::value(text)?;
    let needs_payoff = tree.has_players()?;
    match worth {
        Worth::Score(_) if needs_payoff => Err(Fault::new("a leaf of this tree is a payoff")
            .hint("type a number for each player, as in [6 2 2]")),
        Worth::Payoff(_) if !needs_payoff => {
            Err(Fault::new("a leaf of this tree is a single number"))
        }
        worth => Ok(GameTree::leaf(worth, Span::NOWHERE)),
    }
}

fn with_mover(node: &GameTree, mover: NodeMover) -> Result<GameTree, Fault> {
    let mut inner = InnerNode::of(node)?.ok_or_else(|| Fault::new("nobody moves at a leaf"))?;
    inner.turn = match mover {
        NodeMover::Max => Turn::Side(Side::Max),
        NodeMover::Min => Turn::Side(Side::Min),
        NodeMover::Chance => Turn::Chance,
        NodeMover::Player(player) => Turn::Player(player),
    };
    rebuilt(node, &inner, ChanceWeights::Kept)
}

/// Adds a leaf of 0 as the last child. A leaf that gets a child becomes the first child itself.
fn add_child(tree: &GameTree, at: Path) -> Result<NodeReplacement, Fault> {
    let old = tree.at(&at)?;
    let mut inner = if let Some(inner) = InnerNode::of(&old)? {
        inner
    } else {
        let parent_turn = tree.at(&parent_of(&at))?.turn()?;
        InnerNode { turn: turn_below(parent_turn, &old)?, children: vec![old.resolve()?] }
    };
    let select = at.child(inner.children.len());
    inner.children.push(zero_like(&inner.children[0])?);
    Ok(NodeReplacement { at, node: rebuilt(&old, &inner, ChanceWeights::Even)?, select })
}

/// The root counts as its own parent.
fn parent_of(path: &Path) -> Path {
    Path(path.0[..path.0.len().saturating_sub(1)].to_vec())
}

/// A node among its siblings.
struct SiblingRow {
    parent_path: Path,
    parent: GameTree,
    inner: InnerNode,
    /// The node's place among the children of `inner`.
    index: usize,
}

impl SiblingRow {
    fn around(tree: &GameTree, at: &Path) -> Result<SiblingRow, Fault> {
        let parent_path = parent_of(at);
        let parent = tree.at(&parent_path)?;
        let (Some(inner), Some(&index)) = (InnerNode::of(&parent)?, at.0.last()) else {
            return Err(Fault::new("the root has no siblings"));
        };
        Ok(SiblingRow { parent_path, parent, inner, index })
    }

    /// A parent that loses its only child becomes a leaf.
    fn remove(mut self) -> Result<NodeReplacement, Fault> {
        let removed = self.inner.children.remove(self.index);
        let node = if self.inner.children.is_empty() {
            zero_like(&removed)?
        } else {
            rebuilt(&self.parent, &self.inner, ChanceWeights::Even)?
        };
        Ok(NodeReplacement { at: self.parent_path.clone(), node, select: self.parent_path })
    }

    /// Gives the node the probability that is typed as `text`.
    fn weigh(mut self, text: &str) -> Result<NodeReplacement, Fault> {
        if self.inner.turn != Turn::Chance {
            return Err(Fault::new("only an outcome of a chance node has a probability"));
        }
        let mut all = weights::of(&self.inner.children)?;
        weights::set(&mut all, self.index, weights::typed(text)?);
        for (child, weight) in self.inner.children.iter_mut().zip(all) {
            *child = child.resolve()?.tagged(Tag { weight: Some(weight), ..child.tag() });
        }
        Ok(NodeReplacement {
            node: rebuilt(&self.parent, &self.inner, ChanceWeights::Kept)?,
            select: self.parent_path.child(self.index),
            at: self.parent_path,
        })
    }

    /// Swaps the node with the sibling that is `offset` places to its right, or with the nearest.
    fn shift(mut self, offset: isize) -> Result<NodeReplacement, Fault> {
        let last = self.inner.children.len() - 1;
        let target = self.index.saturating_add_signed(offset).min(last);
        self.inner.children.swap(self.index, target);
        Ok(NodeReplacement {
            node: rebuilt(&self.parent, &self.inner, ChanceWeights::Kept)?,
            select: self.parent_path.child(target),
            at: self.parent_path,
        })
    }
}

/// Who moves at a `leaf` once it has children.
fn turn_below(parent_turn: Option<Turn>, leaf: &GameTree) -> Result<Turn, Fault> {
    Ok(match (parent_turn, leaf.open()?) {
        (Some(Turn::Player(player)), Open::Leaf(worth)) => {
            Turn::Player((player + 1) % worth.numbers().len())
        }
        (_, Open::Leaf(Worth::Payoff(_))) => Turn::Player(0),
        (Some(Turn::Side(side)), _) => Turn::Side(!side),
        _ => Turn::Side(Side::Max),
    })
}

/// A leaf of 0, or a payoff of zeros if `sibling` has payoffs.
fn zero_like(sibling: &GameTree) -> Result<GameTree, Fault> {
    let zero = if sibling.has_players()? {
        Worth::payoff(sibling.worth()?.numbers().iter().map(|_| Num::ZERO))
    } else {
        Num::ZERO.into()
    };
    Ok(GameTree::leaf(zero, Span::NOWHERE))
}

/// What becomes of the probabilities of a node's children.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ChanceWeights {
    Kept,
    /// A child has come or gone, so the old probabilities would not sum to 1.
    Even,
}

/// A node with the turn and the children of `inner`, and the static estimate of `old`.
fn rebuilt(old: &GameTree, inner: &InnerNode, weights: ChanceWeights) -> Result<GameTree, Fault> {
    let children = inner.children.iter().map(|child| {
        let Tag { label, weight } = child.tag();
        let weight = weight.filter(|_| weights == ChanceWeights::Kept);
        Ok(child.resolve()?.tagged(Tag { label, weight }))
    });
    let children = children.collect::<Result<_, Fault>>()?;
    GameTree::branch(inner.turn, children, old.written_estimate(), Span::NOWHERE)
}
