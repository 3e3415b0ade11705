//! What a player of Connect Four knows without searching.

use super::board::{Board, CELLS, threats};
use super::{ConnectFour, win_with};
use crate::search::Side;
use crate::search::engine::Game;

impl Game for ConnectFour {
    #[inline]
    fn key(&self) -> Option<u64> {
        Some(self.0.key())
    }

    /// The threats that the mover has after the move.
    #[inline]
    fn rank(&self, child: &Self) -> Option<i16> {
        threats(child.0.other, child.0.empty()).count_ones().try_into().ok()
    }

    /// The cell of the new stone.
    #[inline]
    fn move_id(&self, child: &Self) -> Option<u16> {
        (self.0.own ^ child.0.other).trailing_zeros().try_into().ok()
    }

    #[inline]
    fn bounds(&self, depth: u32) -> (i32, i32) {
        let (least, most) = bounds(&self.0, depth);
        match self.mover() {
            Side::Max => (least, most),
            Side::Min => (-most, -least),
        }
    }

    #[inline]
    fn candidates(&self, depth: u32) -> Option<impl Iterator<Item = Self>> {
        (depth >= 2).then(|| self.children(safe_moves(&self.0)))
    }
}

/// The moves that do not let the other player win at once.
#[inline]
fn safe_moves(board: &Board) -> u64 {
    let (landings, dangers) = (board.landings(), threats(board.other, board.empty()));
    let blocks = landings & dangers;
    let allowed = if blocks == 0 { landings } else { blocks };
    if blocks & blocks.wrapping_sub(1) == 0 { allowed & !(dangers >> 1) } else { 0 }
}

/// The least and the most that the mover can get.
#[inline]
fn bounds(board: &Board, depth: u32) -> (i32, i32) {
    let win_in = |plies| win_with(board.stones() + plies);
    if threats(board.own, board.landings()) != 0 {
        return (win_in(1), win_in(1));
    }
    if depth >= 2 && safe_moves(board) == 0 {
        return (-win_in(2), -win_in(2));
    }
    let (least, most) = (-win_in(if depth >= 2 { 4 } else { 2 }), win_in(3));
    if depth < CELLS - board.stones() {
        return (least.min(-ConnectFour::POINT), most.max(ConnectFour::POINT));
    }
    let dangers = threats(board.other, board.empty());
    (
        least,
        super::zugzwang::most_for_leader(board, dangers)
            .map_or(most, |held| held.min(most).max(least)),
    )
}
