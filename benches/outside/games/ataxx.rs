//! Ataxx. A stone is copied to a square next to it, or jumps two squares, and then turns the other
//! side's stones around it. The side with more stones at the end wins.

use super::{SEVEN_BY_SEVEN, count, count_estimate, each_bit, hash, spread};
use lazymax::search::engine::{Game, Moves};
use lazymax::search::{Estimate, Node, Side, Tree};
use std::convert::Infallible;

#[derive(Clone, Copy)]
pub struct Ataxx {
    own: u64,
    other: u64,
    mover: Side,
}

/// A copy has the same square twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    from: u8,
    to: u8,
}

/// The move of a player who has no other. Its square is off the board.
const PASS: Move = Move { from: 63, to: 63 };

impl Ataxx {
    pub const START: Self = Ataxx { own: 1 | 1 << 54, other: 1 << 6 | 1 << 48, mover: Side::Max };

    #[inline]
    fn empty(&self) -> u64 {
        SEVEN_BY_SEVEN & !(self.own | self.other)
    }
}

impl Tree for Ataxx {
    type Value = i16;
    type Error = Infallible;

    #[inline]
    fn node(&self) -> Result<Node<i16, impl Iterator<Item = Self>>, Infallible> {
        Ok(if self.own == 0 || self.empty() == 0 {
            let lead = count(self.own) - count(self.other);
            Node::Leaf(self.mover.view(lead.signum() * i16::MAX))
        } else {
            Node::Turn(self.mover, self.children())
        })
    }
}

/// Stones count for a side, and those next to an empty square a little less.
impl Estimate for Ataxx {
    #[inline]
    fn estimate(&self) -> Result<i16, Infallible> {
        count_estimate();
        let exposed = spread(self.empty());
        let [own, other] =
            [self.own, self.other].map(|it| 10 * count(it) - 3 * count(it & exposed));
        Ok(self.mover.view(own - other))
    }
}

impl Game for Ataxx {
    #[inline]
    fn key(&self) -> Option<u64> {
        Some(hash([self.own, self.other, self.mover as u64]))
    }
}

impl Moves for Ataxx {
    type Move = Move;

    #[inline]
    fn moves(&self) -> impl Iterator<Item = Move> {
        let empty = self.empty();
        let mut moves = Vec::with_capacity(128);
        moves.extend(each_bit(spread(self.own) & empty).map(|to| Move { from: to, to }));
        for from in each_bit(self.own) {
            let near = spread(1 << from);
            moves.extend(each_bit(spread(near) & !near & empty).map(|to| Move { from, to }));
        }
        if moves.is_empty() {
            moves.push(PASS);
        }
        moves.into_iter()
    }

    #[inline]
    fn play(&self, next: Move) -> Self {
        let stone = 1 << next.to & SEVEN_BY_SEVEN;
        let turned = spread(stone) & self.other;
        let stones = self.own & !(1 << next.from) | stone | turned;
        Ataxx { own: self.other ^ turned, other: stones, mover: !self.mover }
    }

    #[inline]
    fn id_of(&self, next: Move) -> Option<u16> {
        Some(u16::from(next.from) * 64 + u16::from(next.to))
    }
}
