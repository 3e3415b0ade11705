//! Othello as the engine sees it. Black is MAX, and square 0 is a1.

use lazymax::search::engine::{Game, Moves};
use lazymax::search::{Estimate, Node, Side, Tree};
use std::convert::Infallible;

/// The move of a player who has no other.
pub const PASS: u8 = 64;

const CORNERS: u64 = 0x8100_0000_0000_0081;
/// Each direction, with the squares that a run of discs can lie on without wrapping round.
const DIRECTIONS: [(u32, u64); 4] = [(1, INNER), (7, INNER), (8, u64::MAX), (9, INNER)];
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
        let flipped = DIRECTIONS.iter().fold(0, |flipped, &(by, inner)| {
            let (up, down) = runs(disc, self.other & inner, by);
            let closed = |run: u64, end: u64| if end & self.own == 0 { 0 } else { run };
            flipped | closed(up, up << by) | closed(down, down >> by)
        });
        (self.own | flipped | disc, self.other ^ flipped)
    }
}

/// The runs of `discs` that start next to `from`, up and down a direction.
#[inline]
fn runs(from: u64, discs: u64, by: u32) -> (u64, u64) {
    let grow = |(up, down), _| ((up | from) << by & discs, (down | from) >> by & discs);
    (0..6).fold((0, 0), grow)
}

#[inline]
fn open(own: u64, other: u64) -> u64 {
    let ends = DIRECTIONS.iter().fold(0, |ends, &(by, inner)| {
        let (up, down) = runs(own, other & inner, by);
        ends | up << by | down >> by
    });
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
        Ok(match self.open == 0 && open(self.other, self.own) == 0 {
            true => Node::Leaf(
                self.mover.view((count(self.own) - count(self.other)).signum() * i16::MAX),
            ),
            false => Node::Turn(self.mover, self.children()),
        })
    }
}

impl Estimate for Board {
    #[inline]
    fn estimate(&self) -> Result<i16, Infallible> {
        let Board { own, other, .. } = *self;
        let (mobility, empty) = (count(self.open) - count(open(other, own)), !(own | other));
        Ok(self.mover.view(4 * mobility + standing(own, empty) - standing(other, empty)))
    }
}

impl Game for Board {
    #[inline]
    fn key(&self) -> Option<u64> {
        let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        Some(mix(mix(mix(self.own)) ^ self.other) ^ self.mover as u64)
    }
}

impl Moves for Board {
    type Move = u8;

    /// With no square open, the lowest is 64: a pass.
    #[inline]
    fn moves(&self) -> impl Iterator<Item = u8> {
        let mut left = self.open;
        (0..left.count_ones().max(1)).map(move |_| {
            let square = left.trailing_zeros().to_le_bytes()[0];
            left &= left.wrapping_sub(1);
            square
        })
    }

    #[inline]
    fn play(&self, square: u8) -> Self {
        let (own, other) = self.discs_after(square);
        Board::new(other, own, !self.mover)
    }

    /// A corner first, and a square beside an empty corner last.
    #[inline]
    fn rank_of(&self, square: u8) -> Option<i16> {
        let disc = 1u64.checked_shl(square.into())?;
        let risky = neighbours(CORNERS & !(self.own | self.other));
        Some(if disc & CORNERS == 0 { -i16::from(disc & risky != 0) } else { 1 })
    }

    #[inline]
    fn id_of(&self, square: u8) -> Option<u16> {
        Some(square.into())
    }
}
