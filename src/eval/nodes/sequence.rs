//! A node whose children are the items of a lazy sequence, which may be endless.

use super::{child, side_below};
use crate::base::{Fault, Num, Span};
use crate::eval::seq::{SeqCursor, add_hints, exactly};
use crate::eval::thunk::Lazy;
use crate::eval::value::Value;
use crate::tree::reshape::payoffs;
use crate::tree::{Children, GameTree, LazyNode, Open, Pruning, Turn, no_children};
use std::cell::OnceCell;

/// The most children that a peek at such a node shows.
const MAX_PEEKED: usize = 10_000;

/// The node that `(apply max SEQ)` makes.
pub fn node_of_sequence(
    turn: Turn,
    items: Value,
    estimate: Option<GameTree>,
    pruning: Pruning,
    span: Span,
) -> GameTree {
    GameTree::lazy(SequenceNode { turn, items, estimate, pruning, span, value: OnceCell::new() })
}

struct SequenceNode {
    turn: Turn,
    items: Value,
    estimate: Option<GameTree>,
    pruning: Pruning,
    span: Span,
    value: OnceCell<Num>,
}

impl SequenceNode {
    /// The function that makes a child of an item.
    fn child_maker(&self) -> impl Fn(Lazy) -> GameTree + use<> {
        let SequenceNode { turn, span, .. } = *self;
        move |item| {
            let child = child(item, side_below(turn), span);
            // Under a player, a bare list of numbers is a payoff and not a node.
            if matches!(turn, Turn::Player(_)) { payoffs(&child) } else { child }
        }
    }
}

impl LazyNode for SequenceNode {
    fn open(&self) -> Result<Open, Fault> {
        let children = children_from(SeqCursor::new(self.items.clone())?, self.child_maker())?;
        Ok(Open::Inner(self.turn, children.ok_or_else(no_children)?))
    }

    /// The children that have been generated, and a placeholder for each of the others. If it is
    /// not known how many others there are, one placeholder stands for them all.
    fn peek(&self) -> Option<Open> {
        let cursor = SeqCursor::new(self.items.clone()).ok()?;
        let (known, (least_left, most_left)) = cursor.known_items(MAX_PEEKED);
        let placeholders = if most_left == Some(least_left) { least_left } else { 1 };
        let items = known.into_iter().chain(std::iter::repeat_n(Lazy::placeholder(), placeholders));
        Some(Open::Inner(self.turn, Box::new(items.map(self.child_maker()).map(Ok))))
    }

    fn turn(&self) -> Result<Option<Turn>, Fault> {
        Ok(Some(self.turn))
    }

    fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        Ok(self.estimate.clone())
    }

    fn span(&self) -> Span {
        self.span
    }

    fn pruning(&self) -> Pruning {
        self.pruning
    }

    fn memo(&self) -> Option<&OnceCell<Num>> {
        Some(&self.value)
    }
}

/// A child for each item under `cursor`, unless there are none. Only the first item is pulled now.
#[inline]
pub fn children_from(
    mut cursor: SeqCursor,
    to_child: impl Fn(Lazy) -> GameTree + 'static,
) -> Result<Option<Children>, Fault> {
    if let SeqCursor::Vector(items, start) = cursor {
        let indices = start..items.len();
        if indices.is_empty() {
            return Ok(None);
        }
        // Each index is in range, so the default is never used.
        let children =
            indices.map(move |index| Ok(to_child(items.get(index).cloned().unwrap_or_default())));
        return Ok(Some(Box::new(children)));
    }
    Ok(match cursor.next()? {
        None => None,
        first => Some(Box::new(PulledChildren { first, rest: cursor, to_child })),
    })
}

struct PulledChildren<F> {
    first: Option<Lazy>,
    rest: SeqCursor,
    to_child: F,
}

impl<F: Fn(Lazy) -> GameTree> Iterator for PulledChildren<F> {
    type Item = Result<GameTree, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.first.take().map(Ok).or_else(|| self.rest.next().transpose())?;
        Some(item.map(&self.to_child))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let pulled = exactly(usize::from(self.first.is_some()));
        add_hints(pulled, self.rest.size_hint())
    }
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::run;

    #[test]
    fn a_search_pulls_only_the_children_that_it_needs() {
        assert_eq!(run("(+ (max 5 (cons 9 (cons 4 (error)))))"), "5");
    }
}
