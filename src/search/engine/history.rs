//! What the search has learnt of each move id. A move that cut off in one position is tried early
//! in others: the history, killer and countermove heuristics.

use crate::search::Side;

/// The limit on a count, either side of zero.
const MAX_COUNT: i32 = 1 << 14;
/// The counts of moves that follow a given move. Different pairs of moves may share one.
const PAIR_COUNTS: usize = 1 << 14;
/// The countermoves that are kept. Different moves may share one.
const COUNTERMOVES: usize = 1 << 12;
/// Plies that are this far apart share their notes.
const PLIES: usize = 64;
/// The id of no move.
const NO_MOVE: u16 = u16::MAX;

/// The last moves that mattered at one ply.
#[derive(Clone, Copy)]
struct PlyNotes {
    /// The move that is being searched.
    played: u16,
    /// The last two moves that cut off, the latest first.
    killers: [u16; 2],
}

/// What the history of a turn's moves depends on.
#[derive(Clone, Copy)]
pub(super) struct TurnContext {
    pub mover: Side,
    ply: usize,
    /// Where the counts start of the moves that answer the last move.
    replies: usize,
    /// The same for the moves that follow up the move before that.
    follow_ups: usize,
}

#[derive(Clone)]
pub(super) struct MoveHistory {
    /// For each id and side, the cutoffs less the failures.
    counts: Vec<[i16; 2]>,
    /// The same, after one given move. Solving does without, so that it starts at once.
    pair_counts: Option<Box<[i16; PAIR_COUNTS]>>,
    /// The last move that cut off in answer to each move.
    countermoves: Vec<u16>,
    plies: [PlyNotes; PLIES],
}

impl Default for MoveHistory {
    fn default() -> Self {
        MoveHistory {
            counts: Vec::new(),
            pair_counts: None,
            countermoves: Vec::new(),
            plies: [PlyNotes { played: NO_MOVE, killers: [NO_MOVE; 2] }; PLIES],
        }
    }
}

impl MoveHistory {
    /// From now on, learns from pairs of moves too.
    pub fn add_pairs(&mut self) {
        if self.pair_counts.is_none() {
            self.pair_counts = vec![0; PAIR_COUNTS].try_into().ok();
            self.countermoves = vec![NO_MOVE; COUNTERMOVES];
        }
    }

    #[inline]
    pub fn context(&self, mover: Side, ply: usize) -> TurnContext {
        let row = |plies_ago: usize| {
            let played = self.plies[ply.wrapping_sub(plies_ago) % PLIES].played;
            let row = usize::from(played) * 4 + plies_ago * 2 + mover as usize;
            row.wrapping_mul(0x9E37_79B1) >> 12
        };
        TurnContext { mover, ply: ply % PLIES, replies: row(1), follow_ups: row(2) }
    }

    /// Notes that the move `id` is about to be searched.
    #[inline]
    pub fn play(&mut self, turn: &TurnContext, id: u16) {
        self.plies[turn.ply % PLIES].played = id;
    }

    /// How often the move has cut off, less how often it has failed to.
    #[inline(always)]
    pub fn count(&self, mover: Side, id: u16) -> i32 {
        self.counts.get(usize::from(id)).map_or(0, |sides| sides[mover as usize]).into()
    }

    /// The same, and how often it has done so after the moves that led to this turn.
    #[inline(always)]
    pub fn score(&self, turn: &TurnContext, id: u16) -> i32 {
        let alone = self.count(turn.mover, id);
        let id = usize::from(id);
        let Some(pairs) = &self.pair_counts else { return alone };
        let as_reply = pairs[(turn.replies + id) % PAIR_COUNTS];
        let as_follow_up = pairs[(turn.follow_ups + id) % PAIR_COUNTS];
        2 * alone + i32::from(as_reply) + i32::from(as_follow_up)
    }

    /// 2 for the last move that cut off at this ply, 1 for the one before, and otherwise 0.
    #[inline]
    pub fn killer_rank(&self, turn: &TurnContext, id: u16) -> i32 {
        let [latest, earlier] = self.plies[turn.ply % PLIES].killers;
        2 * i32::from(latest == id) + i32::from(earlier == id)
    }

    /// The move to try before any is scored: the killer or the countermove.
    #[inline(always)]
    pub fn guess(&self, turn: &TurnContext) -> u16 {
        let [killer, _] = self.plies[turn.ply % PLIES].killers;
        let counter = self.countermoves.get(turn.replies % COUNTERMOVES).map_or(NO_MOVE, |&id| id);
        let prefers_counter =
            counter != NO_MOVE && self.score(turn, counter) > self.score(turn, killer);
        if prefers_counter { counter } else { killer }
    }

    /// Rewards the move that cut off with `depth` plies left, and penalises those that `failed`
    /// before it. A cutoff by the first move teaches less, since the order was right already.
    #[inline(always)]
    pub fn learn(&mut self, turn: &TurnContext, best: u16, failed: &[u16], depth: u32) {
        let bonus = 1200 + 96 * depth.min(8).pow(2).cast_signed();
        self.adjust(turn, best, if failed.is_empty() { bonus / 4 } else { bonus });
        for &id in failed {
            self.adjust(turn, id, -bonus / 2);
        }
        let [latest, earlier] = &mut self.plies[turn.ply % PLIES].killers;
        *earlier = if *latest == best { *earlier } else { *latest };
        *latest = best;
        if let Some(counter) = self.countermoves.get_mut(turn.replies % COUNTERMOVES) {
            *counter = best;
        }
    }

    /// As [`Self::learn`], for a search that has no depth. It learns slowly, and only from moves
    /// that were out of order.
    #[inline]
    pub fn learn_from_failures(&mut self, mover: Side, best: u16, failed: &[u16]) {
        for &id in failed {
            add(self.count_mut(mover, id), -32);
            add(self.count_mut(mover, best), 32);
        }
    }

    #[inline(always)]
    fn count_mut(&mut self, mover: Side, id: u16) -> &mut i16 {
        let id = usize::from(id);
        if self.counts.len() <= id {
            self.make_room_for(id);
        }
        &mut self.counts[id][mover as usize]
    }

    #[inline(always)]
    fn adjust(&mut self, turn: &TurnContext, id: u16, change: i32) {
        add(self.count_mut(turn.mover, id), change);
        let id = usize::from(id);
        if let Some(pairs) = &mut self.pair_counts {
            add(&mut pairs[(turn.replies + id) % PAIR_COUNTS], change);
            add(&mut pairs[(turn.follow_ups + id) % PAIR_COUNTS], change);
        }
    }

    #[cold]
    fn make_room_for(&mut self, id: usize) {
        self.counts.resize((id + 1).next_power_of_two().max(64), [0; 2]);
    }
}

/// What a move's place in the game's own order adds to its score. It adds far more if that
/// order `is_good`.
#[inline(always)]
pub(super) fn place_bonus(index: usize, is_good: bool) -> i32 {
    let step = if is_good { 8000 } else { 400 };
    step * i32::try_from(8_usize.saturating_sub(index)).unwrap_or(0)
}

/// The nearer a count is to its limit, the less it moves that way. So it stays within the limit.
#[inline(always)]
#[allow(clippy::cast_possible_truncation)]
fn add(count: &mut i16, change: i32) {
    let old = i32::from(*count);
    *count = (old + change - old * change.abs() / MAX_COUNT) as i16;
}

/// The first moves that a turn has tried in vain.
#[derive(Default)]
pub(super) struct FailedMoves {
    ids: [u16; 8],
    count: usize,
}

impl FailedMoves {
    #[inline]
    pub fn push(&mut self, id: u16) {
        if let Some(slot) = self.ids.get_mut(self.count) {
            *slot = id;
            self.count += 1;
        }
    }

    #[inline]
    pub fn ids(&self) -> &[u16] {
        &self.ids[..self.count]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The context of MAX's turn at ply 2, after the move `last`.
    fn after(history: &mut MoveHistory, last: u16) -> TurnContext {
        history.play(&history.context(Side::Min, 1), last);
        history.context(Side::Max, 2)
    }

    #[test]
    fn a_cutoff_counts_for_its_own_side_and_most_after_the_same_move() {
        let mut history = MoveHistory::default();
        history.add_pairs();
        let turn = after(&mut history, 3);
        history.learn(&turn, 7, &[5], 1);
        let other_turn = after(&mut history, 4);
        assert!(history.score(&turn, 7) > history.score(&other_turn, 7));
        assert!(history.score(&other_turn, 7) > 0 && history.score(&other_turn, 5) < 0);
        assert_eq!(history.score(&history.context(Side::Min, 2), 7), 0);
    }

    #[test]
    fn a_killer_counts_at_its_own_ply() {
        let mut history = MoveHistory::default();
        history.add_pairs();
        let turn = history.context(Side::Max, 2);
        history.learn(&turn, 7, &[], 1);
        history.learn(&turn, 8, &[], 1);
        assert_eq!([7, 8, 9].map(|id| history.killer_rank(&turn, id)), [1, 2, 0]);
        assert_eq!(history.killer_rank(&history.context(Side::Max, 3), 8), 0);
    }
}
