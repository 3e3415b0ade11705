//! The one trait that every search reads.

use super::{Value, ValueResult};
use itertools::process_results;

/// A position in a game, which is also the tree of all that can follow it.
///
/// The type of [`Tree::Value`] decides which searches apply: an integer makes a game of two sides,
/// and an array of integers a game of several players. Searches recurse once for each ply, so give
/// an endless game a [`Limit`](super::Limit).
///
/// Moves are compared by their exact means, and only the value that a search reports is rounded.
/// At the first mean that is a fraction, a search may start again from the root to keep it exact.
/// So in a game of chance, a node must give the same children in the same order each time.
///
/// ```
/// use lazymax::search::{Node, Side, Tree, Window, lazy_negamax};
/// use std::convert::Infallible;
///
/// /// Take one to three sticks; whoever takes the last one wins.
/// struct Nim(u32, Side);
///
/// impl Tree for Nim {
///     type Value = i32;
///     type Error = Infallible;
///
///     fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
///         let Nim(sticks, mover) = *self;
///         Ok(match sticks {
///             0 => Node::Leaf(mover.view(-1)),
///             _ => Node::Turn(mover, (1..=sticks.min(3)).map(move |n| Nim(sticks - n, !mover))),
///         })
///     }
/// }
///
/// let Ok(best) = lazy_negamax(&Nim(10, Side::Max), Window::full(), &mut ());
/// assert_eq!((best.value, best.choice), (1, Some(1)));
/// ```
pub trait Tree: Sized {
    /// What a leaf is worth. With two sides, it is always from MAX's point of view.
    type Value: Value;

    /// Why a node cannot be read. With [`Infallible`](std::convert::Infallible), a search holds no
    /// code for failure.
    type Error;

    /// Says what this node is. A search pulls only the children that it needs.
    fn node(&self) -> Result<Node<Self::Value, impl Iterator<Item = Self>>, Self::Error>;

    /// The odds of this node against its siblings, when its parent is a chance node.
    fn weight(&self) -> <Self::Value as Value>::Weight {
        Self::Value::even_odds()
    }

    /// The value of this chance node, from the weight and the value of each outcome.
    ///
    /// Replace it only where an average can fail. It is given rounded outcomes. Where its result
    /// is [`Value::mean`] of those, a search goes on with the exact mean instead.
    fn mean(
        &self,
        outcomes: impl Iterator<Item = (<Self::Value as Value>::Weight, Self::Value)>,
    ) -> Result<Self::Value, Self::Error> {
        Ok(Self::Value::mean(outcomes))
    }

    /// Whether any mean may have to round. If not, a search holds no code for fractions.
    #[doc(hidden)]
    const MAY_ROUND: bool = Self::Value::ROUNDS;

    /// Whether no mean below this node has to round, under this depth limit or under none. A
    /// search then checks no mean.
    #[doc(hidden)]
    #[inline]
    fn has_whole_means(&self, _depth: Option<u32>) -> bool {
        false
    }
}

/// One node of a [`Tree`], with its children not yet generated.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Node<V: Value, I> {
    /// The game is over, with this value.
    Leaf(V),
    /// This player picks a child. A player without any has lost.
    Turn(V::Player, I),
    /// Chance picks a child, by its [`Tree::weight`].
    Chance(I),
}

impl<V: Value, I> Node<V, I> {
    /// The same node with other children: the step that every reshaping of a tree is made of.
    #[inline]
    pub fn map<J>(self, reshape: impl FnOnce(I) -> J) -> Node<V, J> {
        match self {
            Node::Leaf(value) => Node::Leaf(value),
            Node::Turn(player, children) => Node::Turn(player, reshape(children)),
            Node::Chance(outcomes) => Node::Chance(reshape(outcomes)),
        }
    }
}

/// The value of the chance node `tree`, when `value_of` gives that of each outcome.
#[inline]
pub(super) fn average<T: Tree>(
    tree: &T,
    outcomes: impl Iterator<Item = T>,
    mut value_of: impl FnMut(usize, &T) -> ValueResult<T>,
) -> ValueResult<T> {
    let valued = outcomes
        .enumerate()
        .map(|(index, outcome)| value_of(index, &outcome).map(|value| (outcome.weight(), value)));
    process_results(valued, |valued| tree.mean(valued))?
}
