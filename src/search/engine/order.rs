//! Which move to try next: the table's, then by the game's rank, then by killers and history.

use super::abdada::Busy;
use super::outcome::Halt;
use super::table::Hash;
use crate::search::{Node, Side, Tree};

/// The most children of one node that are put in order. Any others follow as they come.
pub(super) const MOST_ORDERED: usize = 256;
pub(super) const MOVE_IDS: usize = 4096;

/// The limit on a history count, either side of zero.
const MOST_HISTORY: i32 = 1 << 14;
/// What being a killer adds to a score.
const KILLER: i32 = 1000;
/// The score that moves a child one place up in the game's own order.
const PLACE: i64 = 3000;
/// The bit of a priority that a move loses when it is deferred.
const NOT_DEFERRED: u64 = 1 << 55;

/// A move that is still to be searched.
pub(super) struct Move<G> {
    /// The child, or the position after the forced moves that follow it.
    pub child: G,
    pub hash: Option<Hash>,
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
}

/// The fold takes trees, so a move is one: the position after it, with [`Halt`] as its error.
impl<G: Tree> Tree for Move<G> {
    type Value = G::Value;
    type Error = Halt<G::Error>;

    fn node(&self) -> Result<Node<G::Value, impl Iterator<Item = Self>>, Self::Error> {
        Ok(self.child.node()?.map(|children| children.map(Move::new)))
    }
}

/// The waiting moves, best first, and then the rest.
pub(super) struct MovePicker<'a, G, I> {
    waiting: &'a mut Vec<Move<G>>,
    rest: I,
    busy: Option<&'a Busy>,
    begun: bool,
}

impl<'a, G, I> MovePicker<'a, G, I> {
    #[inline]
    pub fn new(waiting: &'a mut Vec<Move<G>>, rest: I, busy: Option<&'a Busy>) -> Self {
        MovePicker { waiting, rest, busy, begun: false }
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

impl<G, I: Iterator<Item = Move<G>>> Iterator for MovePicker<'_, G, I> {
    type Item = Move<G>;

    #[inline]
    fn next(&mut self) -> Option<Move<G>> {
        if let Some(busy) = self.busy.filter(|_| self.begun && self.waiting.len() > 1) {
            self.defer(busy);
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
    /// The last move that cut off at each ply.
    killers: Vec<u16>,
    /// The cutoffs less the failures of each side's moves.
    counts: Vec<[i16; 2]>,
}

impl History {
    /// How well a move has done, as a number within twice `MOST_HISTORY` of zero.
    #[inline]
    pub fn score(&self, id: u16, mover: Side, ply: usize) -> i32 {
        let history = self.counts.get(usize::from(id)).map_or(0, |sides| sides[mover as usize]);
        i32::from(history) + i32::from(self.killers.get(ply) == Some(&id)) * KILLER
    }

    #[inline]
    pub fn set_killer(&mut self, id: u16, ply: usize) {
        if self.killers.len() <= ply {
            self.killers.resize(ply + 1, u16::MAX);
        }
        self.killers[ply] = id;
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

/// The sort key of a move: the principal or table move first, then by rank, then by the game's own
/// order. A history score only shifts a move within that order, which is often a good one.
#[inline]
pub(super) fn priority(is_first: bool, rank: i16, score: i32, index: usize) -> u64 {
    let place = i64::from(score) - i64::from(index.to_le_bytes()[0]) * PLACE;
    let merit = (i64::from(rank) << 32) + place + (1 << 48);
    NOT_DEFERRED | u64::from(is_first) << 54 | merit.cast_unsigned()
}
