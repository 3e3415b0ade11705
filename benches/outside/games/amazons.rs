//! Amazons on seven by seven squares, with three pieces a side. A piece moves as a queen does, and
//! then burns a square that a queen could reach from there. Whoever cannot move has lost.
//!
//! It is the wide game, with hundreds of moves, and its estimate is slow.

use super::{SEVEN_BY_SEVEN, count, count_estimate, each_bit, hash, spread};
use lazymax::search::engine::{Game, Moves};
use lazymax::search::{Estimate, Node, Side, Tree};
use std::convert::Infallible;

#[derive(Clone, Copy)]
pub struct Amazons {
    own: u64,
    other: u64,
    empty: u64,
    mover: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    from: u8,
    to: u8,
    arrow: u8,
}

impl Amazons {
    pub const START: Self = {
        let own = 1 << 3 | 1 << 8 | 1 << 14;
        let other = 1 << 40 | 1 << 46 | 1 << 51;
        Amazons { own, other, empty: SEVEN_BY_SEVEN & !(own | other), mover: Side::Max }
    };

    /// How many more empty squares the mover reaches first, when pieces go by `step`.
    fn territory(&self, step: impl Fn(u64) -> u64) -> i16 {
        let mut own = self.own;
        let mut other = self.other;
        let mut lead = 0;
        loop {
            let new_own = step(own) & self.empty & !own;
            let new_other = step(other) & self.empty & !other;
            if new_own | new_other == 0 {
                return lead;
            }
            own |= new_own;
            other |= new_other;
            lead += count(new_own & !other) - count(new_other & !own);
        }
    }

    fn mobility(&self, pieces: u64) -> i16 {
        each_bit(pieces).map(|piece| count(queen_moves(1 << piece, self.empty))).sum()
    }
}

/// The `empty` squares that a queen reaches from any of `squares`.
#[inline]
fn queen_moves(squares: u64, empty: u64) -> u64 {
    let mut reached = 0;
    for shift in [1, 7, 8, 9] {
        let mut up = squares;
        let mut down = squares;
        for _ in 0..6 {
            up = up << shift & empty;
            down = down >> shift & empty;
            reached |= up | down;
        }
    }
    reached
}

impl Tree for Amazons {
    type Value = i16;
    type Error = Infallible;

    #[inline]
    fn node(&self) -> Result<Node<i16, impl Iterator<Item = Self>>, Infallible> {
        Ok(if spread(self.own) & self.empty == 0 {
            Node::Leaf(self.mover.view(-i16::MAX))
        } else {
            Node::Turn(self.mover, self.children())
        })
    }
}

/// Territory by a queen's moves and by a king's steps, and the moves of each piece.
impl Estimate for Amazons {
    fn estimate(&self) -> Result<i16, Infallible> {
        count_estimate();
        let by_queens = self.territory(|squares| queen_moves(squares, self.empty));
        let by_kings = self.territory(spread);
        let mobility = self.mobility(self.own) - self.mobility(self.other);
        Ok(self.mover.view(6 * by_queens + 3 * by_kings + mobility))
    }
}

impl Game for Amazons {
    #[inline]
    fn key(&self) -> Option<u64> {
        Some(hash([self.own, self.other, self.empty, self.mover as u64]))
    }
}

impl Moves for Amazons {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        let mut moves = Vec::with_capacity(256);
        for from in each_bit(self.own) {
            for to in each_bit(queen_moves(1 << from, self.empty)) {
                let arrows = queen_moves(1 << to, self.empty | 1 << from);
                moves.extend(each_bit(arrows).map(|arrow| Move { from, to, arrow }));
            }
        }
        moves.into_iter()
    }

    #[inline]
    fn play(&self, Move { from, to, arrow }: Move) -> Self {
        let step = 1 << from | 1 << to;
        let empty = (self.empty ^ step) & !(1 << arrow);
        Amazons { own: self.other, other: self.own ^ step, empty, mover: !self.mover }
    }

    /// There are too many moves to give each its own id, so this leaves out where the piece was.
    #[inline]
    fn id_of(&self, next: Move) -> Option<u16> {
        Some(u16::from(next.to) * 64 + u16::from(next.arrow))
    }
}
