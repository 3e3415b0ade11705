//! Othello as the engine sees it. Black is MAX, and square 0 is a1.

#![allow(clippy::inline_always, reason = "each direction needs its shift as a constant")]

use lazymax::search::engine::{Game, Moves};
use lazymax::search::{Estimate, Node, Side, Tree};
use std::convert::Infallible;

/// The move of a player who has no other.
pub const PASS: u8 = 64;

const CORNERS: u64 = 0x8100_0000_0000_0081;
const INNER: u64 = 0x7E7E_7E7E_7E7E_7E7E;

#[derive(Clone, Copy)]
pub struct Board {
    own: u64,
    other: u64,
    /// The squares that the mover may take.
    open: u64,
    mover: Side,
}

impl Default for Board {
    fn default() -> Self {
        Board::new(1 << 28 | 1 << 35, 1 << 27 | 1 << 36, Side::Max)
    }
}

impl Board {
    #[inline]
    fn new(own: u64, other: u64, mover: Side) -> Self {
        Board { own, other, open: open(own, other), mover }
    }

    /// The discs of the mover and of the other player, after a disc is put on `square`.
    #[inline]
    fn discs_after(&self, square: u8) -> (u64, u64) {
        let disc = 1u64.checked_shl(square.into()).unwrap_or(0);
        let flipped = all_ways(
            #[inline(always)]
            |by, inner| {
                let (up, down) = runs(disc, self.other & inner, by);
                closed(up, up << by, self.own) | closed(down, down >> by, self.own)
            },
        );
        (self.own | flipped | disc, self.other ^ flipped)
    }
}

/// The union of what `find` gives for each direction. It gets the shift of the direction, and the
/// squares on which a run of discs can lie without wrapping round the board.
#[inline(always)]
fn all_ways(find: impl Fn(u32, u64) -> u64) -> u64 {
    find(1, INNER) | find(7, INNER) | find(8, u64::MAX) | find(9, INNER)
}

/// The runs of `discs` that start next to `from`, up and down a direction.
#[inline]
fn runs(from: u64, discs: u64, by: u32) -> (u64, u64) {
    let mut up = 0;
    let mut down = 0;
    for _ in 0..6 {
        up = (up | from) << by & discs;
        down = (down | from) >> by & discs;
    }
    (up, down)
}

/// The squares that the player with the discs `own` may take.
#[inline]
fn open(own: u64, other: u64) -> u64 {
    let ends = all_ways(
        #[inline(always)]
        |by, inner| {
            let (up, down) = runs(own, other & inner, by);
            up << by | down >> by
        },
    );
    ends & !(own | other)
}

#[inline]
fn neighbours(squares: u64) -> u64 {
    let row =
        squares | (squares & !0x8080_8080_8080_8080) << 1 | (squares & !0x0101_0101_0101_0101) >> 1;
    row | row << 8 | row >> 8
}

#[inline]
fn count(squares: u64) -> i16 {
    squares.count_ones().to_le_bytes()[0].into()
}

/// What a player's discs are worth: corners are good, and so is a small frontier. The squares
/// beside an empty corner give it away.
#[inline]
fn standing(discs: u64, empty: u64) -> i16 {
    40 * count(discs & CORNERS)
        - 10 * count(discs & neighbours(CORNERS & empty))
        - 2 * count(discs & neighbours(empty))
}

impl Tree for Board {
    type Value = i16;
    type Error = Infallible;

    #[inline]
    fn node(&self) -> Result<Node<i16, impl Iterator<Item = Self>>, Infallible> {
        let is_over = self.open == 0 && open(self.other, self.own) == 0;
        Ok(if is_over {
            let lead = count(self.own) - count(self.other);
            Node::Leaf(self.mover.view(lead.signum() * i16::MAX))
        } else {
            Node::Turn(self.mover, self.children())
        })
    }
}

impl Estimate for Board {
    #[inline]
    fn estimate(&self) -> Result<i16, Infallible> {
        let Board { own, other, .. } = *self;
        let mobility = count(self.open) - count(open(other, own));
        let empty = !(own | other);
        Ok(self.mover.view(4 * mobility + standing(own, empty) - standing(other, empty)))
    }
}

/// Spreads each bit over the others, for a hash.
#[inline]
fn mix(bits: u64) -> u64 {
    (bits ^ bits >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

impl Game for Board {
    #[inline]
    fn key(&self) -> Option<u64> {
        Some(mix(mix(mix(self.own)) ^ self.other) ^ self.mover as u64)
    }
}

impl Moves for Board {
    type Move = u8;

    /// Corners come first, and squares beside an empty corner last. With no square open, the one
    /// move is `trailing_zeros` of 0, which is [`PASS`].
    #[inline]
    fn moves(&self) -> impl Iterator<Item = u8> {
        let mut left = self.open;
        let safe = !neighbours(CORNERS & !(self.own | self.other));
        (0..left.count_ones().max(1)).map(move |_| {
            let best = [CORNERS, safe].map(|kind| left & kind).into_iter().find(|&some| some != 0);
            let square = best.unwrap_or(left).trailing_zeros();
            left &= !1u64.wrapping_shl(square);
            square.to_le_bytes()[0]
        })
    }

    #[inline]
    fn play(&self, square: u8) -> Self {
        let (own, other) = self.discs_after(square);
        Board::new(other, own, !self.mover)
    }

    /// A move that leaves few replies is likely to be good, and is quick to search.
    #[inline]
    fn rank_of(&self, square: u8) -> Option<i16> {
        let (own, other) = self.discs_after(square);
        let replies = open(other, own);
        let empty = !(own | other);
        Some(standing(own, empty) - 6 * count(replies) - 1000)
    }

    #[inline]
    fn id_of(&self, square: u8) -> Option<u16> {
        Some(square.into())
    }
}

/// A run of the other side's discs flips only if one of our `own` stands at its `end`.
#[inline]
fn closed(run: u64, end: u64, own: u64) -> u64 {
    if end & own == 0 { 0 } else { run }
}
