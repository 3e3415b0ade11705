//! A board with the threats on it, from which wins, forced moves and the heuristic all follow.
//! A move changes only its maker's threats, so the other player's are handed down.

use super::board::{Bitboard, EVEN_ROWS, ODD_ROWS, column, threats};

/// No estimate is further from zero.
pub const MAX_ESTIMATE: i32 = 99;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ThreatBoard {
    pub board: Bitboard,
    /// The empty cells that would win for the player to move.
    pub own_threats: u64,
    /// The empty cells that would win for the player who just moved.
    pub other_threats: u64,
    /// The cell of the last move if it won, or else 0.
    winning_cell: u64,
}

impl ThreatBoard {
    /// The position after a move to `cell`.
    #[inline(always)]
    pub fn play(&self, cell: u64) -> Self {
        let board = self.board.play(cell);
        let own_threats = self.other_threats & !cell;
        let other_threats = threats(board.other, board.empty());
        ThreatBoard { board, own_threats, other_threats, winning_cell: self.own_threats & cell }
    }

    /// Whether the player who just moved has four in a row.
    #[inline]
    pub fn is_won(&self) -> bool {
        self.winning_cell != 0
    }

    /// The moves that do not let the other player win at once.
    #[inline]
    pub fn safe_moves(&self) -> u64 {
        let playable = self.board.playable();
        let other_threats = self.other_threats;
        let blocks = playable & other_threats;
        let allowed = if blocks == 0 { playable } else { blocks };
        let can_block_all = blocks & blocks.wrapping_sub(1) == 0;
        let below_threats = other_threats >> 1;
        if can_block_all { allowed & !below_threats } else { 0 }
    }

    /// How well the mover stands: threats, more so on the player's own rows, and central stones.
    #[inline(always)]
    pub fn estimate(&self) -> i32 {
        let rows = if self.board.stones().is_multiple_of(2) { ODD_ROWS } else { EVEN_ROWS };
        let own = strength(self.board.own, self.own_threats, rows);
        let other = strength(self.board.other, self.other_threats, !rows);
        (own - other).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }
}

/// One player's part of the estimate. Threats on their `good_rows` count twice.
#[inline]
fn strength(stones: u64, threats: u64, good_rows: u64) -> i32 {
    let middle = stones & (column(2) | column(3) | column(4));
    // The centre column is copied beside the three, so that it counts three times.
    let central = middle | (stones & column(3)) << 21 | (stones & column(3)) >> 21;
    let threats = threats.count_ones() + (threats & good_rows).count_ones();
    (4 * threats + central.count_ones()).cast_signed()
}
