//! Bounds from the strategy of always answering in the same column (Allis's rules for control of
//! the zugzwang).
//!
//! Where an even number of cells is left to fill, the follower answers each move on top of it, and
//! so gets the cells of the even rows. Columns with an odd number of cells left are taken in pairs:
//! a move into one is answered in another. The leader gets at most the odd rows and the playable
//! cells.

use super::board::{BOARD, BOTTOM, Bitboard, CELLS, EVEN_ROWS, ODD_ROWS, above, fours, has_four};
use super::win_with;

/// The most that the mover can get if the other player follows, where that is a draw or a loss.
#[inline(always)]
pub fn most_for_leader(board: &Bitboard, other_threats: u64) -> Option<i32> {
    let empty = board.empty();
    let playable = board.playable();
    if board.stones().is_multiple_of(2) {
        let leader = board.own | playable | empty & ODD_ROWS;
        let follower = BOARD ^ leader;
        if !is_refuted(leader, follower, other_threats) {
            return None;
        }
        let rows =
            [2, 4, 6].into_iter().find(|&rows| has_four(board.other | follower & lowest(rows)));
        return Some(rows.map_or(0, |rows| -win_with(CELLS - 6 + rows)));
    }

    // The first player can follow too, given a threat on an odd row. The rest of its column is then
    // out of play, and the leader must at last fill the cell below it.
    let mut odd_threats = other_threats & ODD_ROWS & !playable;
    while odd_threats != 0 {
        let cell = odd_threats.trailing_zeros();
        let row = cell % 7;
        let column = 0b11_1111 << (cell - cell % 7);
        let below = column & ((1 << cell) - 1);
        let leader = board.own | playable | empty & (ODD_ROWS & !column | EVEN_ROWS & below);
        let follower = board.other | empty & !leader & !column;
        if is_refuted(leader, follower, other_threats) {
            return Some(-win_with(CELLS - 5 + row));
        }
        odd_threats &= !column;
    }
    None
}

/// Whether each four of the leader lies on top of a threat or a four of the follower, which is
/// complete first.
#[inline(always)]
fn is_refuted(leader: u64, follower: u64, other_threats: u64) -> bool {
    let leader = leader & !above(other_threats & follower);
    let unrefuted = fours(leader, 1)
        | unrefuted_fours(leader, follower, 7)
        | unrefuted_fours(leader, follower, 6)
        | unrefuted_fours(leader, follower, 8);
    unrefuted == 0
}

/// The leader's fours in the direction `step` that lie above no parallel four of the follower.
#[inline]
fn unrefuted_fours(leader: u64, follower: u64, step: u32) -> u64 {
    let under = fours(follower, step);
    fours(leader, step) & !(under << 1 | (under & lowest(3)) << 3)
}

/// The cells of the lowest `rows`.
const fn lowest(rows: u32) -> u64 {
    BOTTOM * ((1 << rows) - 1)
}
