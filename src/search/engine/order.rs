//! Which move to try next: the table's, then by the game's rank, then killers, then by history.

use crate::search::Side;

/// The most children of one node that are put in order. Any others follow as they come.
pub(super) const MOST_ORDERED: usize = 256;
pub(super) const MOVE_IDS: usize = 4096;

/// A child that waits for its turn.
pub(super) struct Move<G> {
    pub child: G,
    pub index: usize,
    pub id: u16,
    pub priority: u64,
}

/// The waiting moves of every node on the current path, in one allocation.
pub(super) struct Agenda<G>(Vec<Move<G>>);

impl<G> Agenda<G> {
    pub fn new() -> Self {
        Agenda(Vec::with_capacity(64))
    }

    /// Where the moves of the next node will start.
    #[inline]
    pub fn mark(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn push(&mut self, waiting: Move<G>) {
        self.0.push(waiting);
    }

    #[inline]
    pub fn since(&self, mark: usize) -> &[Move<G>] {
        &self.0[mark..]
    }

    /// Most nodes need only one move, so picking beats sorting.
    #[inline]
    pub fn take_best(&mut self, mark: usize) -> Option<Move<G>> {
        let keyed = self.since(mark).iter().zip(0..).map(|(next, at)| next.priority << 8 | at);
        let at = keyed.reduce(u64::max)? & 0xFF;
        Some(self.0.swap_remove(mark + at as usize))
    }

    #[inline]
    pub fn drop_since(&mut self, mark: usize) {
        self.0.truncate(mark);
    }
}

/// The moves that caused cutoffs so far.
#[derive(Clone, Default)]
pub(super) struct Experience {
    /// The last two at each ply.
    killers: Vec<[u16; 2]>,
    /// The cutoffs less the failures of each side's moves.
    history: Vec<[i16; 2]>,
}

impl Experience {
    /// A number below 2²⁰ that is higher for a move that did better.
    #[inline]
    pub fn credit(&self, id: u16, mover: Side, ply: usize) -> u64 {
        let [first, second] = self.killers.get(ply).copied().unwrap_or([u16::MAX; 2]);
        let history = self.history.get(usize::from(id)).map_or(0, |sides| sides[mover as usize]);
        u64::from(id == first) << 17 | u64::from(id == second) << 16 | biased(history)
    }

    #[inline]
    pub fn reward(&mut self, id: u16, mover: Side, ply: usize, depth: u32) {
        if self.killers.len() <= ply {
            self.killers.resize(ply + 1, [u16::MAX; 2]);
        }
        let killers = &mut self.killers[ply];
        if killers[0] != id {
            *killers = [id, killers[0]];
        }
        self.adjust(id, mover, bonus(depth));
    }

    #[inline]
    pub fn blame(&mut self, id: u16, mover: Side, depth: u32) {
        self.adjust(id, mover, -bonus(depth));
    }

    /// The nearer a count is to its limit, the less it moves that way.
    #[inline]
    fn adjust(&mut self, id: u16, mover: Side, change: i32) {
        if self.history.len() <= usize::from(id) {
            self.history.resize(usize::from(id + 1).next_power_of_two(), [0; 2]);
        }
        let count = &mut self.history[usize::from(id)][mover as usize];
        let old = i32::from(*count);
        *count = i16::try_from(old + change - old * change.abs() / 16384).unwrap_or(*count);
    }
}

#[inline]
fn bonus(depth: u32) -> i32 {
    depth.min(20).pow(2).cast_signed()
}

#[inline]
fn biased(number: i16) -> u64 {
    u64::from(number.cast_unsigned() ^ 0x8000)
}

/// Packs the reasons to try a move, the strongest highest. The earlier child wins a tie.
#[inline]
pub(super) fn priority(favourite: bool, rank: i16, credit: u64, index: usize) -> u64 {
    u64::from(favourite) << 44 | biased(rank) << 28 | credit << 8 | (!index & 0xFF) as u64
}
