//! Games that tell a search only what most authors do: a key, move ids and an estimate. Their moves
//! come in whatever order the rules give.

pub mod amazons;
pub mod ataxx;
pub mod oware;
pub mod ultimate;

use std::cell::Cell;
use std::iter::from_fn;

thread_local! {
    /// The estimates that these games have made, for whichever search asked.
    pub static ESTIMATES: Cell<u64> = const { Cell::new(0) };
}

#[inline]
pub fn count_estimate() {
    ESTIMATES.set(ESTIMATES.get() + 1);
}

/// A key for these words. The peer needs all of its bits well mixed.
#[inline]
pub fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0x243F_6A88_85A3_08D3, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
        #[allow(clippy::cast_possible_truncation)]
        let folded = (product ^ product >> 64) as u64;
        folded
    })
}

/// The numbers of the bits that are set, the lowest first.
#[inline]
pub fn each_bit(mut bits: u64) -> impl Iterator<Item = u8> {
    from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros().to_le_bytes()[0]);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

#[inline]
pub fn count(bits: u64) -> i16 {
    bits.count_ones().to_le_bytes()[0].into()
}

/// A board of seven by seven, with eight bits for each row, so that no step wraps round its edge.
pub const SEVEN_BY_SEVEN: u64 = 0x007F_7F7F_7F7F_7F7F;

/// These squares of that board, and those a king's step away.
#[inline]
pub fn spread(squares: u64) -> u64 {
    let row = (squares | squares << 1 | squares >> 1) & SEVEN_BY_SEVEN;
    (row | row << 8 | row >> 8) & SEVEN_BY_SEVEN
}
