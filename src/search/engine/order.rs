//! Which move to try next: the table's, then by the game's rank, then by killers and history.

use super::abdada::BusyPositions;
use super::game::Game;
use super::naming::Naming;
use super::table::KeyHash;
use crate::search::Side;
use crate::search::random::pick;

/// The most children of one node that are put in order. Any others follow as they come.
pub(super) const MAX_ORDERED_MOVES: usize = 1 << PLACE_BITS;
const PLACE_BITS: u32 = 12;
/// Every move id is below this.
pub(super) const MOVE_IDS: usize = 4096;

/// A turn with no more moves than this mostly keeps them in the game's own order.
pub(super) const FEW_MOVES: usize = 8;

// A move's priority is one number, and the highest is tried first. From its top bit down, it holds
// `NOT_DEFERRED`, `TRY_FIRST`, the game's rank of the move, and the move's history score.

/// The bit that a move loses when another thread is searching it.
const NOT_DEFERRED: u64 = 1 << 51;
/// The bit of the move that the last pass or the table found best.
const TRY_FIRST: u64 = 1 << 50;
/// Added to the rank and the history score, either of which may be negative.
const UNRANKED: i64 = 1 << 44;
/// The lowest bit of the rank.
const RANK_SHIFT: u32 = 28;

/// A move that is still to be searched.
pub struct PendingMove<G> {
    /// The child or its handle. If forced moves follow it, this may be the position after them.
    pub child: G,
    pub(super) hash: Option<KeyHash>,
    /// The depth that is left for `child`.
    pub depth: u32,
    /// Who moves at `child`, if it is known to have candidates and its bounds do not settle it.
    pub mover: Option<Side>,
    /// Names the move in the table and the history.
    pub id: u16,
    /// Its place among its siblings.
    pub index: usize,
    pub priority: u64,
}

impl<G> PendingMove<G> {
    /// A move of which nothing is known yet.
    #[inline]
    pub fn new(child: G) -> Self {
        PendingMove { child, hash: None, depth: 0, mover: None, id: 0, index: 0, priority: 0 }
    }

    #[inline(always)]
    pub fn map<T>(self, build: impl FnOnce(G) -> T) -> PendingMove<T> {
        let PendingMove { child, hash, depth, mover, id, index, priority } = self;
        PendingMove { child: build(child), hash, depth, mover, id, index, priority }
    }

    /// Whether its rank is above 0.
    #[inline]
    pub fn is_promising(&self) -> bool {
        (self.priority & !NOT_DEFERRED).cast_signed() > UNRANKED + (1 << (RANK_SHIFT - 1))
    }
}

/// The waiting moves, best first, and then the rest.
pub(super) struct MovePicker<'a, G, I, R> {
    waiting: &'a mut Vec<PendingMove<G>>,
    rest: I,
    /// Ranks the moves, if that was put off until the first move had failed to cut off.
    rank: Option<R>,
    busy: Option<&'a BusyPositions>,
    has_begun: bool,
}

impl<'a, G, I, R> MovePicker<'a, G, I, R> {
    #[inline]
    pub fn new(
        waiting: &'a mut Vec<PendingMove<G>>,
        rest: I,
        rank: Option<R>,
        busy: Option<&'a BusyPositions>,
    ) -> Self {
        MovePicker { waiting, rest, rank, busy, has_begun: false }
    }

    /// The place of the waiting move with the highest priority. Most nodes need only one move, so
    /// picking is faster than sorting. The place is packed into the low bits of each key, so that
    /// finding it takes no branch.
    #[inline]
    fn best(&self) -> Option<usize> {
        let keyed = self.waiting.iter().zip(0..).map(|(next, at)| next.priority << PLACE_BITS | at);
        keyed
            .reduce(u64::max)
            .map(|key| usize::try_from(key % MAX_ORDERED_MOVES as u64).unwrap_or(0))
    }

    /// The first move may well be the only one needed, so all threads share it. Of the others,
    /// those that another thread is searching go last.
    #[inline(never)]
    fn defer(&mut self, busy: &BusyPositions) {
        for next in self.waiting.iter_mut() {
            if next.hash.is_some_and(|hash| busy.contains(hash)) {
                next.priority &= !NOT_DEFERRED;
            }
        }
    }
}

impl<G, I, R> Iterator for MovePicker<'_, G, I, R>
where
    I: Iterator<Item = PendingMove<G>>,
    R: Fn(&G) -> Option<i16>,
{
    type Item = PendingMove<G>;

    #[inline(always)]
    fn next(&mut self) -> Option<PendingMove<G>> {
        if let Some(busy) = self.busy.filter(|_| self.has_begun && self.waiting.len() > 1) {
            self.defer(busy);
        }
        if let Some(rank) = self.rank.take_if(|_| self.has_begun) {
            for next in self.waiting.iter_mut() {
                let rank = i64::from(rank(&next.child).unwrap_or(0));
                next.priority = next.priority.wrapping_add_signed(rank << RANK_SHIFT);
            }
        }
        self.has_begun = true;
        match self.best() {
            Some(at) => Some(self.waiting.swap_remove(at)),
            None => self.rest.next(),
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let waiting = self.waiting.len();
        let (least, most) = self.rest.size_hint();
        (least.saturating_add(waiting), most.and_then(|most| most.checked_add(waiting)))
    }
}

/// What stands for the id of a move where the game gives none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FallbackId {
    /// Its place among its siblings.
    Place,
    /// What it changes in the key. That takes playing it, but holds in any order of the moves.
    KeyChange,
}

/// What names a move in the table and the history.
#[inline(always)]
pub(super) fn id_of<G: Game, N: Naming<G>>(
    node: &G,
    handle: &N::ChildHandle,
    index: usize,
    fallback: FallbackId,
) -> u16 {
    let id = match N::id(node, handle) {
        Some(id) => usize::from(id),
        None if N::BUILDS_EARLY || fallback == FallbackId::Place => index,
        None => key_change::<G, N>(node, handle).unwrap_or(index),
    };
    u16::try_from(id % MOVE_IDS).unwrap_or(0)
}

#[inline(never)]
fn key_change<G: Game, N: Naming<G>>(node: &G, handle: &N::ChildHandle) -> Option<usize> {
    let change = node.key()? ^ N::key(node, handle, true)?;
    Some(pick(KeyHash::of(change).0, MOVE_IDS))
}

/// The sort key of a move: the principal or table move first, then by rank, then by history score.
#[inline]
pub(super) fn priority(is_first: bool, rank: i16, history_score: i64) -> u64 {
    let order = (i64::from(rank) << RANK_SHIFT) + history_score + UNRANKED;
    NOT_DEFERRED | (u64::from(is_first) * TRY_FIRST) | order.cast_unsigned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_move_comes_first_and_then_rank_outweighs_history() {
        let priorities =
            [priority(false, 0, 9000), priority(true, -5, -9000), priority(false, 1, -9000)];
        let moves = priorities.into_iter().zip(["history", "table", "rank"]);
        let mut waiting: Vec<_> = moves
            .map(|(priority, name)| PendingMove { priority, ..PendingMove::new(name) })
            .collect();
        let unordered = std::iter::once(PendingMove::new("unordered"));
        let picker = MovePicker::new(&mut waiting, unordered, None::<fn(&&str) -> _>, None);
        let order: Vec<_> = picker.map(|next| next.child).collect();
        assert_eq!(order, ["table", "rank", "history", "unordered"]);
    }
}
