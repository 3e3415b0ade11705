//! Which move to try next: the table's, then by the game's rank, then by killers and history.

use super::abdada::Busy;

use super::table::Hash;
use crate::search::Side;

/// The most children of one node that are put in order. Any others follow as they come.
pub(super) const MOST_ORDERED: usize = 256;
pub(super) const MOVE_IDS: usize = 4096;

/// A turn with no more moves than this mostly keeps them in the game's own order.
pub(super) const NARROW: usize = 8;

/// The limit on a history count, either side of zero.
const MOST_HISTORY: i32 = 1 << 14;
/// What being a killer adds to a score.
const KILLER: i64 = 1000;
/// The score that moves a child one place up in the game's own order.
const PLACE: i64 = 3000;
/// The bit of a priority that the principal or table move has.
const FIRST: u64 = 1 << 54;
/// The priority of a move of rank 0 and no merit. A rank counts from bit 32.
const UNRANKED: i64 = 1 << 48;
/// The bit of a priority that a move loses when it is deferred.
const NOT_DEFERRED: u64 = 1 << 55;

/// A move that is still to be searched.
pub struct Move<G> {
    /// The child, what stands for it, or the position after the forced moves that follow it.
    pub child: G,
    pub(super) hash: Option<Hash>,
    /// The depth that is left for `child`.
    pub depth: u32,
    /// Who moves at `child`, if it is known to have candidates and its bounds do not settle it.
    pub mover: Option<Side>,
    pub id: u16,
    pub index: usize,
    pub priority: u64,
}

impl<G> Move<G> {
    /// A move of which nothing is known yet.
    #[inline]
    pub fn new(child: G) -> Self {
        Move { child, hash: None, depth: 0, mover: None, id: 0, index: 0, priority: 0 }
    }

    #[inline(always)]
    pub fn map<T>(self, build: impl FnOnce(G) -> T) -> Move<T> {
        let Move { child, hash, depth, mover, id, index, priority } = self;
        Move { child: build(child), hash, depth, mover, id, index, priority }
    }

    /// Whether its rank is above 0.
    #[inline]
    pub fn is_promising(&self) -> bool {
        (self.priority & !NOT_DEFERRED).cast_signed() > UNRANKED + (1 << 31)
    }
}

/// The waiting moves, best first, and then the rest.
pub(super) struct MovePicker<'a, G, I, R> {
    waiting: &'a mut Vec<Move<G>>,
    rest: I,
    /// Ranks the moves, if that has been left until the first has failed.
    rank: Option<R>,
    busy: Option<&'a Busy>,
    begun: bool,
}

impl<'a, G, I, R> MovePicker<'a, G, I, R> {
    #[inline]
    pub fn new(
        waiting: &'a mut Vec<Move<G>>,
        rest: I,
        rank: Option<R>,
        busy: Option<&'a Busy>,
    ) -> Self {
        MovePicker { waiting, rest, rank, busy, begun: false }
    }

    /// Most nodes need only one move, so picking beats sorting.
    #[inline]
    fn best(&self) -> Option<usize> {
        let keyed = self.waiting.iter().zip(0..).map(|(next, at)| next.priority << 8 | at);
        keyed.reduce(u64::max).map(|key| (key & 0xFF) as usize)
    }

    /// The first move may well be the only one needed, so all threads share it. Of the others,
    /// those that another thread is searching go last.
    #[inline(never)]
    fn defer(&mut self, busy: &Busy) {
        for next in self.waiting.iter_mut() {
            if next.hash.is_some_and(|hash| busy.contains(hash)) {
                next.priority &= !NOT_DEFERRED;
            }
        }
    }
}

impl<G, I, R> Iterator for MovePicker<'_, G, I, R>
where
    I: Iterator<Item = Move<G>>,
    R: Fn(&G) -> Option<i16>,
{
    type Item = Move<G>;

    #[inline(always)]
    fn next(&mut self) -> Option<Move<G>> {
        if let Some(busy) = self.busy.filter(|_| self.begun && self.waiting.len() > 1) {
            self.defer(busy);
        }
        if let Some(rank) = self.rank.take_if(|_| self.begun) {
            for next in self.waiting.iter_mut() {
                let rank = i64::from(rank(&next.child).unwrap_or(0));
                next.priority = next.priority.wrapping_add_signed(rank << 32);
            }
        }
        self.begun = true;
        match self.best() {
            Some(at) => Some(self.waiting.swap_remove(at)),
            None => self.rest.next(),
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let (waiting, (least, most)) = (self.waiting.len(), self.rest.size_hint());
        (least.saturating_add(waiting), most.and_then(|most| most.checked_add(waiting)))
    }
}

/// The killer and history heuristics.
#[derive(Clone, Default)]
pub(super) struct History {
    /// Whether the game ranks its moves, so that their order says little more.
    pub has_ranks: bool,
    /// The last two moves that cut off at each ply.
    killers: Vec<[u16; 2]>,
    /// The cutoffs less the failures of each side's moves.
    counts: Vec<[i16; 2]>,
}

impl History {
    /// Tells moves of equal rank apart. What a move has done elsewhere only shifts it within the
    /// game's own order, which is often a good one, unless the moves are many and ranked.
    #[inline]
    pub fn merit(&self, id: u16, index: usize, mover: Side, ply: usize, is_wide: bool) -> i64 {
        let history = self.counts.get(usize::from(id)).map_or(0, |sides| sides[mover as usize]);
        let killers = self.killers.get(ply).unwrap_or(&[u16::MAX; 2]);
        let [latest, earlier] = killers.map(|killer| i64::from(killer == id));
        let place = i64::from(index.to_le_bytes()[0]);
        i64::from(history)
            + match is_wide && self.has_ranks {
                true => (2 * latest + earlier) * 2 * i64::from(MOST_HISTORY) - place,
                false => latest * KILLER - place.min(7) * PLACE - place,
            }
    }

    #[inline]
    pub fn set_killer(&mut self, id: u16, ply: usize) {
        if self.killers.len() <= ply {
            self.killers.resize(ply + 1, [u16::MAX; 2]);
        }
        let [latest, earlier] = self.killers[ply];
        self.killers[ply] = [id, if latest == id { earlier } else { latest }];
    }

    /// The nearer a count is to its limit, the less it moves that way.
    #[inline]
    pub fn adjust(&mut self, id: u16, mover: Side, change: i32) {
        if self.counts.len() <= usize::from(id) {
            self.counts.resize(usize::from(id + 1).next_power_of_two(), [0; 2]);
        }
        let count = &mut self.counts[usize::from(id)][mover as usize];
        let old = i32::from(*count);
        *count = i16::try_from(old + change - old * change.abs() / MOST_HISTORY).unwrap_or(*count);
    }
}

/// The sort key of a move: the principal or table move first, then by rank, then by merit.
#[inline]
pub(super) fn priority(is_first: bool, rank: i16, merit: i64) -> u64 {
    let order = (i64::from(rank) << 32) + merit + UNRANKED;
    NOT_DEFERRED | (u64::from(is_first) * FIRST) | order.cast_unsigned()
}
