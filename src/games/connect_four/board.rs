//! The rules, on bitboards.
//!
//! Bit `7 × column + row` is a cell, counted from the bottom left. The seventh bit of each column
//! stays empty, so that no line wraps round.

pub const CELLS: u32 = 42;
pub const BOTTOM: u64 = 0x0408_1020_4081;
pub const BOARD: u64 = BOTTOM * 0b11_1111;
/// The first, third and fifth rows, on which the first player's threats tend to come true.
pub const ODD_ROWS: u64 = BOTTOM * 0b01_0101;
pub const EVEN_ROWS: u64 = BOTTOM * 0b10_1010;

const CENTRE_FIRST: [u32; 7] = [3, 2, 4, 1, 5, 0, 6];

#[inline]
pub const fn column(index: u32) -> u64 {
    0b11_1111 << (7 * index)
}

/// The cells that lie above any of `cells`.
#[inline]
pub fn above(cells: u64) -> u64 {
    let stops = cells | BOTTOM << 6;
    !(stops ^ (stops - BOTTOM)) & BOARD
}

/// The first cell of each four in a row that `stones` hold in the direction `step`.
#[inline]
pub fn fours(stones: u64, step: u32) -> u64 {
    let pairs = stones & stones >> step;
    pairs & pairs >> (2 * step)
}

/// Whether `stones` hold four in a row: up, across, or along either diagonal.
#[inline]
pub fn has_four(stones: u64) -> bool {
    fours(stones, 1) | fours(stones, 7) | fours(stones, 6) | fours(stones, 8) != 0
}

/// The cells among `empty` that would give `stones` four in a row.
#[inline(always)]
pub fn threats(stones: u64, empty: u64) -> u64 {
    let vertical = stones << 1 & stones << 2 & stones << 3;
    (vertical | gaps(stones, 7) | gaps(stones, 6) | gaps(stones, 8)) & empty
}

/// The cells that would complete a four of `stones` in the direction `step`.
#[inline]
fn gaps(stones: u64, step: u32) -> u64 {
    let before = stones << step;
    let after = stones >> step;
    let two_before = before & before << step;
    let two_after = after & after >> step;
    two_before & (after | before << (2 * step)) | two_after & (before | after >> (2 * step))
}

/// The stones on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard {
    /// The stones of the player to move.
    pub own: u64,
    /// The stones of the player who just moved.
    pub other: u64,
    /// A `u64` like the other fields: copying a board just after a narrower write stalls the CPU.
    stones: u64,
}

impl Bitboard {
    #[inline]
    #[allow(clippy::cast_possible_truncation)]
    pub fn stones(&self) -> u32 {
        self.stones as u32
    }

    #[inline]
    pub fn empty(&self) -> u64 {
        BOARD ^ (self.own | self.other)
    }

    /// The lowest empty cell of each column.
    #[inline]
    pub fn playable(&self) -> u64 {
        ((self.own | self.other) + BOTTOM) & BOARD
    }

    #[inline]
    pub fn play(&self, cell: u64) -> Self {
        Bitboard { own: self.other, other: self.own | cell, stones: self.stones + 1 }
    }

    /// The mover's stones, with a bit on top of each column: no two positions share it.
    #[inline]
    pub fn key(&self) -> u64 {
        self.own + (self.own | self.other) + BOTTOM
    }
}

/// The order in which to try each set of columns, centre first. Each byte, from the lowest up, is
/// one more than the bit of a column's bottom cell, so that a zero byte marks the end.
static ORDERS: [u64; 128] = {
    let mut orders = [0; 128];
    let mut entry = 0;
    while entry < 128 * 7 {
        let set = entry / 7;
        let column = CENTRE_FIRST[6 - entry % 7];
        if set >> column & 1 == 1 {
            orders[set] = orders[set] << 8 | (7 * column as u64 + 1);
        }
        entry += 1;
    }
    orders
};

/// Cells of distinct columns one at a time, from the centre outwards.
#[derive(Clone)]
pub struct CentreFirst {
    cells: u64,
    order: u64,
}

impl CentreFirst {
    #[inline]
    pub fn new(cells: u64) -> Self {
        // A carry marks each column that has a cell; the product gathers the marks side by side.
        let marks = (cells + BOARD) >> 6 & BOTTOM;
        let set = marks.wrapping_mul(0x0010_4104_1041) >> 36 & 0x7F;
        CentreFirst { cells, order: ORDERS[set as usize] }
    }
}

impl Iterator for CentreFirst {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        (self.order != 0).then(|| {
            let cell = self.cells & (0b11_1111 << (self.order & 63)) >> 1;
            self.order >>= 8;
            cell
        })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = (u64::BITS - self.order.leading_zeros()).div_ceil(8) as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for CentreFirst {}
