//! A lazy value as a child of a node. It stays uncomputed until a search enters it.

use super::{head_of_vector, to_tree};
use crate::base::{Fault, Span};
use crate::eval::thunk::Lazy;
use crate::eval::value::Value;
use crate::eval::vector::Vector;
use crate::search::Side;
use crate::tree::{GameTree, LazyNode, Open, Placing, Tag, Turn};
use std::cell::OnceCell;

#[inline]
pub fn child(value: Lazy, side: Side, span: Span) -> GameTree {
    placed_child(value, side, Placing::Placed, span)
}

/// Like [`child`], for a value under a label or a weight. It has no parent yet, so its turn may
/// still change.
#[inline]
pub fn loose_child(value: Lazy, side: Side, span: Span) -> GameTree {
    placed_child(value, side, Placing::Loose, span)
}

/// Like [`child`], for the only child of a node of `turn`. It is an error if that turns out to be a
/// bare list, because whoever writes `(min v)` almost always means the least item of `v`.
pub(super) fn only_child(value: Lazy, turn: Turn, side: Side, span: Span) -> GameTree {
    let may_be_list = value.computed().is_none_or(is_bare_list);
    // Below a player, a bare list is a payoff.
    if !may_be_list || matches!(turn, Turn::Player(_)) {
        return child(value, side, span);
    }
    let child = DelayedChild::new(value, side, Placing::Placed, span);
    GameTree::lazy(DelayedChild { only_child_of: Some(turn), ..child })
}

#[inline]
fn placed_child(value: Lazy, side: Side, placing: Placing, span: Span) -> GameTree {
    let ready = match value.computed() {
        Some(Value::Num(number)) => Some(GameTree::leaf(number.clone(), span)),
        Some(Value::Tree(tree)) => match tree.placing() {
            None => Some(tree.clone()),
            // Changing the turns of a list copies all of it, so that waits until it is needed.
            Some((own, Placing::Loose)) => (own == side).then(|| tree.placed(side, placing)),
            Some((own, _)) => Some(tree.placed(own, Placing::Fixed)),
        },
        _ => None,
    };
    ready.unwrap_or_else(|| GameTree::lazy(DelayedChild::new(value, side, placing, span)))
}

/// Whether `value` is a list with no head that may have several items.
fn is_bare_list(value: &Value) -> bool {
    match value {
        Value::Vector(items) => items.len() > 1 && head_of_vector(items).is_none(),
        Value::Seq(_) => true,
        Value::Tree(tree) => {
            matches!(tree.placing(), Some((_, Placing::Loose)))
                && tree.items().is_some_and(|items| items.len() > 1)
        }
        _ => false,
    }
}

/// The label or weight on `value`, and the value under it.
pub fn untag(value: &Value) -> Option<(Tag, Lazy)> {
    let Value::Tree(tree) = value else { return None };
    let (tag, inner) = tree.untagged()?;
    let inner = match inner.downcast::<DelayedChild>() {
        Some(delayed) => delayed.value.clone(),
        None => Vector::unpack(inner).into(),
    };
    Some((tag.clone(), inner))
}

/// A node that stands for the tree that `value` will be.
struct DelayedChild {
    value: Lazy,
    side: Side,
    placing: Placing,
    span: Span,
    /// The turn of its parent, if it is written as that node's one child.
    only_child_of: Option<Turn>,
    tree: OnceCell<GameTree>,
}

impl DelayedChild {
    #[inline]
    fn new(value: Lazy, side: Side, placing: Placing, span: Span) -> DelayedChild {
        DelayedChild { value, side, placing, span, only_child_of: None, tree: OnceCell::new() }
    }

    /// The tree, now that the value has been computed as `value`.
    fn tree_of(&self, value: Value) -> Result<GameTree, Fault> {
        if let Some(turn) = self.only_child_of
            && is_bare_list(&value)
        {
            let own = Turn::Side(self.side);
            return Err(Fault::new(format!(
                "this list may be the children of {turn}, or its one child"
            ))
            .hint(format!("write (apply {turn} LIST), or ({turn} (apply {own} LIST))"))
            .at(self.span));
        }
        let tree = to_tree(value, self.side, self.span)?;
        // An unknown is not kept, because its name may be given a value yet.
        if tree.unknown_name().is_some() {
            return Ok(tree);
        }
        Ok(self.tree.get_or_init(|| tree).clone())
    }
}

impl LazyNode for DelayedChild {
    fn forward(&self) -> Result<Option<GameTree>, Fault> {
        match self.tree.get() {
            Some(tree) => Ok(Some(tree.clone())),
            None => self.tree_of(self.value.force_as_data()?).map(Some),
        }
    }

    fn forwarded(&self) -> Option<GameTree> {
        self.tree.get().cloned().or_else(|| self.tree_of(self.value.peek_as_data()?).ok())
    }

    fn open(&self) -> Result<Open, Fault> {
        self.tree_of(self.value.force_as_data()?)?.open()
    }

    fn is_kept(&self) -> bool {
        true
    }

    fn placing(&self) -> Option<(Side, Placing)> {
        Some((self.side, self.placing))
    }

    fn placed(&self, side: Side, placing: Placing) -> Option<GameTree> {
        let tree = if side == self.side { self.tree.clone() } else { OnceCell::new() };
        let value = self.value.clone();
        Some(GameTree::lazy(DelayedChild { value, side, placing, tree, ..*self }))
    }

    fn span(&self) -> Span {
        self.span
    }
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::{error, run};

    #[test]
    fn a_child_that_is_pruned_is_never_computed() {
        assert_eq!(run("(+ (max 3 (min 2 (error))))"), "3");
        assert_eq!(error("(+ (max 3 (min 4 (error))))"), "computed");
    }

    #[test]
    fn a_list_as_the_only_child_is_ambiguous() {
        let message = "this list may be the children of min, or its one child";
        assert_eq!(error("(def v [3 12]) (+ (min v))"), message);
        assert_eq!(error("(def v [first 12]) (+ (min v))"), message);
        assert_eq!(run("(def v [max 3 12]) (+ (min v))"), "12");
    }
}
