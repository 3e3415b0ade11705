//! The killer and history heuristics: a move that cut off in one position is tried early in others.

use crate::search::Side;

/// The limit on a history count, either side of zero.
const MAX_HISTORY: i32 = 1 << 14;
/// What being a killer adds to a score.
const KILLER_BONUS: i64 = 1000;
/// What each place further down in the game's own order takes from a score.
const PLACE_PENALTY: i64 = 3000;
/// What the search has learnt of each move id.
#[derive(Clone, Default)]
pub(super) struct MoveHistory {
    /// Whether the game ranks its moves, so that their order says little more.
    pub has_ranks: bool,
    /// The last two moves that cut off at each ply.
    killers: Vec<[u16; 2]>,
    /// The cutoffs less the failures of each side's moves.
    counts: Vec<[i16; 2]>,
}

impl MoveHistory {
    /// The score that orders moves of equal rank. The game's own order is often a good one, so
    /// history only shifts a move within it. But where the moves are many and the game ranks them,
    /// that order says little, and killers and history decide.
    #[inline]
    pub fn score(&self, id: u16, index: usize, mover: Side, ply: usize, is_wide: bool) -> i64 {
        let history = self.counts.get(usize::from(id)).map_or(0, |sides| sides[mover as usize]);
        let killers = self.killers.get(ply).unwrap_or(&[u16::MAX; 2]);
        let [latest, earlier] = killers.map(|killer| i64::from(killer == id));
        let place = i64::from(index.to_le_bytes()[0]);
        let adjustment = if is_wide && self.has_ranks {
            (2 * latest + earlier) * 2 * i64::from(MAX_HISTORY)
        } else {
            latest * KILLER_BONUS - place.min(7) * PLACE_PENALTY
        };
        i64::from(history) + adjustment - place
    }

    #[inline]
    pub fn set_killer(&mut self, id: u16, ply: usize) {
        if self.killers.len() <= ply {
            self.killers.resize(ply + 1, [u16::MAX; 2]);
        }
        let [latest, earlier] = self.killers[ply];
        self.killers[ply] = [id, if latest == id { earlier } else { latest }];
    }

    /// Adds `change` to the count of a move. The nearer a count is to its limit, the less it
    /// moves that way.
    #[inline]
    pub fn adjust(&mut self, id: u16, mover: Side, change: i32) {
        if self.counts.len() <= usize::from(id) {
            self.counts.resize(usize::from(id + 1).next_power_of_two(), [0; 2]);
        }
        let count = &mut self.counts[usize::from(id)][mover as usize];
        let old = i32::from(*count);
        *count = i16::try_from(old + change - old * change.abs() / MAX_HISTORY).unwrap_or(*count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_killer_counts_at_its_own_ply_and_a_history_count_for_its_own_side() {
        let mut history = MoveHistory::default();
        history.set_killer(7, 2);
        history.adjust(7, Side::Max, 32);
        assert_eq!(history.score(7, 0, Side::Max, 2, false), KILLER_BONUS + 32);
        assert_eq!(history.score(7, 0, Side::Max, 3, false), 32);
        assert_eq!(history.score(7, 0, Side::Min, 3, false), 0);
    }
}
