//! What a player of Connect Four knows without searching.

use super::board::{CELLS, above};
use super::position::ThreatBoard;
use super::zugzwang::most_for_leader;
use super::{ConnectFour, win_with};
use crate::search::Side;
use crate::search::engine::Game;

impl Game for ConnectFour {
    #[inline]
    fn key(&self) -> Option<u64> {
        Some(self.0.board.key())
    }

    /// Counts the mover's threats after the move, except those that lie above a threat of the other
    /// player. A move below a threat of one's own ranks lower, since it lets that threat be blocked.
    #[inline(always)]
    fn rank(&self, child: &Self) -> Option<i16> {
        let ThreatBoard { board, own_threats, other_threats, .. } = child.0;
        let threats = i16::try_from((other_threats & !above(own_threats)).count_ones()).ok()?;
        let spoils = self.0.own_threats & board.playable() != 0;
        Some(2 * threats - 3 * i16::from(spoils))
    }

    /// The cell of the new stone.
    #[inline]
    fn move_id(&self, child: &Self) -> Option<u16> {
        (self.0.board.own ^ child.0.board.other).trailing_zeros().try_into().ok()
    }

    #[inline(always)]
    fn bounds(&self, depth: u32) -> (i32, i32) {
        let (least, most) = bounds(&self.0, depth);
        match self.mover() {
            Side::Max => (least, most),
            Side::Min => (-most, -least),
        }
    }

    #[inline(always)]
    fn candidates(&self, depth: u32) -> Option<impl Iterator<Item = Self>> {
        (depth >= 2).then_some(self.children(self.0.safe_moves()))
    }
}

/// The least and the most that the mover can get.
#[inline(always)]
fn bounds(position: &ThreatBoard, depth: u32) -> (i32, i32) {
    let stones = position.board.stones();
    if position.own_threats & position.board.playable() != 0 {
        return (win_with(stones + 1), win_with(stones + 1));
    }
    if depth >= 2 && position.safe_moves() == 0 {
        return (-win_with(stones + 2), -win_with(stones + 2));
    }
    let least = -win_with(stones + if depth >= 2 { 4 } else { 2 });
    let most = win_with(stones + 3);
    if depth < CELLS - stones {
        return (least.min(-ConnectFour::POINT), most.max(ConnectFour::POINT));
    }
    let zugzwang = most_for_leader(&position.board, position.other_threats);
    (least, zugzwang.map_or(most, |bound| bound.min(most).max(least)))
}
