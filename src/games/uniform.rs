//! Trees of one branching factor and one depth.

use crate::search::engine::Game;
use crate::search::random::{draw, scale};
use crate::search::{Estimate, Node, Side, Tree};
use std::convert::Infallible;
use std::ops::RangeInclusive;

/// How the children of a [`Uniform`] tree are ordered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// Leaves are drawn independently from the range.
    #[default]
    Random,
    /// The first child is the best: alpha-beta reads b^⌈d/2⌉ + b^⌊d/2⌋ − 1 leaves.
    Best,
    /// Each child is better than the one before, and alpha-beta reads every leaf.
    Worst,
}

/// A seeded tree in which MAX and MIN alternate, generated on demand.
///
/// ```
/// use lazymax::games::Uniform;
/// use lazymax::search::{Window, lazy_negamax};
///
/// let tree = Uniform::new(4, 6).seed(1).range(-9..=9);
/// let Ok(best) = lazy_negamax(&tree, Window::full(), &mut ());
/// assert!((-9..=9).contains(&best.value));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Uniform {
    key: u64,
    /// Random order: the lowest leaf. The other orders: the true value of this node.
    base: i64,
    /// Random order: how many values a leaf can take. Worst order: a bound on the values so far.
    spread: u64,
    branching: u32,
    depth: u32,
    mover: Side,
    order: Order,
}

impl Uniform {
    /// A tree in random order with seed 0 and leaves from 0 to 99.
    #[must_use]
    pub fn new(branching: u32, depth: u32) -> Self {
        Uniform {
            key: 0,
            base: 0,
            spread: 100,
            branching,
            depth,
            mover: Side::Max,
            order: Order::Random,
        }
    }

    /// The tree of another seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Uniform { key: seed, ..self }
    }

    /// Draws the leaves from `range`. The best and worst orders choose their own values.
    #[must_use]
    pub fn range(self, range: RangeInclusive<i32>) -> Self {
        let low = *range.start().min(range.end());
        let high = *range.start().max(range.end());
        match self.order {
            Order::Random => {
                Uniform { base: low.into(), spread: u64::from(high.abs_diff(low)) + 1, ..self }
            }
            Order::Best | Order::Worst => self,
        }
    }

    /// The tree in another order.
    #[must_use]
    pub fn order(self, order: Order) -> Self {
        match order {
            Order::Random if self.order == order => self,
            Order::Random => Uniform::new(self.branching, self.depth).seed(self.key),
            Order::Best | Order::Worst => Uniform { order, base: 0, spread: 0, ..self },
        }
    }

    /// The branching factor, and the plies below this node.
    #[cfg(feature = "session")]
    pub(crate) fn shape(&self) -> (u32, u32) {
        (self.branching, self.depth)
    }

    #[inline]
    fn value(&self) -> i64 {
        match self.order {
            Order::Random => self.base + scale(self.key, self.spread).cast_signed(),
            Order::Best | Order::Worst => self.base,
        }
    }

    #[inline]
    pub(crate) fn child(&self, index: u32) -> Self {
        let key = draw(self.key, index.into());
        let child = Uniform { key, depth: self.depth - 1, mover: !self.mover, ..*self };
        match self.order {
            Order::Random => child,
            Order::Best if index == 0 => child,
            Order::Best => {
                let loss = 1 + scale(key, 9).cast_signed();
                Uniform { base: self.base - self.mover.view(loss), ..child }
            }
            // The last child has its parent's value. The others are bad for the mover, and worse
            // than any value nearer the root, so α stays below zero and β above it until then.
            Order::Worst => {
                let spread = self.spread + u64::from(self.branching - 1);
                let loss = (spread - u64::from(index)).cast_signed();
                let last = index + 1 == self.branching;
                Uniform {
                    base: if last { self.base } else { self.mover.view(-loss) },
                    spread,
                    ..child
                }
            }
        }
    }
}

impl Tree for Uniform {
    type Value = i64;
    type Error = Infallible;

    #[inline]
    fn node(&self) -> Result<Node<i64, impl Iterator<Item = Self>>, Infallible> {
        Ok(match self.depth {
            0 => Node::Leaf(self.value()),
            _ => Node::Turn(self.mover, (0..self.branching).map(|index| self.child(index))),
        })
    }
}

/// In random order an estimate is one more draw from the range; otherwise it is the true value.
impl Estimate for Uniform {
    #[inline]
    fn estimate(&self) -> Result<i64, Infallible> {
        Ok(self.value())
    }
}

/// The tree has no transpositions, but a key lets depths and threads share what they learn.
impl Game for Uniform {
    #[inline]
    fn key(&self) -> Option<u64> {
        let shape = u64::from(self.branching) << 32 | u64::from(self.depth);
        let kind = self.spread << 3 | (self.order as u64) << 1 | self.mover as u64;
        Some([shape, kind, self.base.cast_unsigned()].into_iter().fold(self.key, draw))
    }
}
