//! Which kinds of work pay near the depth limit.
//!
//! Most nodes lie in the last two plies. There, looking a position up may save many slow estimates
//! in one game, and cost more than a search in another. So a search starts with every kind of work,
//! counts what it saves, and drops what saves too little. No clock has a say, since a search must
//! enter the same nodes every time.

/// A position of more bytes is no set of bitboards, so its estimate is likely to be slow.
const LARGE_POSITION: usize = 64;

/// A turn with no more moves than this is narrow.
const NARROW: usize = 16;

/// Ordering shows its worth at once.
const TRIAL_OF_ORDER: u64 = 1 << 10;
/// Positions come again only once several of the root's moves have been searched.
const TRIAL_OF_LOOKUP: u64 = 1 << 14;

/// The game's first move is tried before any other if it cuts off in so many turns of a hundred.
const COST_OF_FIRST_MOVE: u64 = 40;

/// What a try of each kind of work must save, in hundredths of a node.
struct Costs {
    order: u64,
    table: u64,
    estimates: u64,
}

const WITH_SMALL_POSITIONS: Costs = Costs { order: 220, table: 250, estimates: 30 };
const WITH_LARGE_POSITIONS: Costs = Costs { order: 100, table: 20, estimates: 8 };

/// One kind of work, and what it has saved.
#[derive(Clone, Copy)]
pub(super) struct Investment {
    /// What a try must save on average, in hundredths of a node.
    cost: u64,
    /// The tries from one verdict to the next. It is a power of two.
    trial: u64,
    tries: u64,
    nodes_saved: u64,
    pays: bool,
}

impl Investment {
    fn new(cost: u64, trial: u64) -> Self {
        Investment { cost, trial, tries: 0, nodes_saved: 0, pays: true }
    }

    #[inline]
    pub fn pays(&self) -> bool {
        self.pays
    }

    /// Counts a try that has saved so many nodes.
    #[inline]
    pub fn note(&mut self, nodes_saved: usize) {
        self.tries += 1;
        self.nodes_saved += nodes_saved as u64;
        if self.tries & (self.trial - 1) == 0 {
            self.pays = 100 * self.nodes_saved >= self.tries * self.cost;
        }
    }

    fn start_again(&mut self, is_worth_a_trial: bool) {
        *self = Investment { pays: is_worth_a_trial, ..Investment::new(self.cost, self.trial) };
    }
}

/// What a search has found out about its game.
#[derive(Clone)]
pub(super) struct Thrift {
    /// Whether the game ranks its moves.
    pub has_ranks: bool,
    /// Whether it has keys or move ids. With neither, a child is generated only to be entered.
    pub has_names: bool,
    pub has_large_positions: bool,
    /// Sixteen times the recent mean of the moves of a turn.
    width: usize,
    /// Putting the moves in order with one ply left.
    pub order: Investment,
    /// Trying the game's first move before any other is looked at, with one ply left.
    pub first_move: Investment,
    /// Using the table with one ply left, and with two.
    pub table: [Investment; 2],
    /// Remembering estimates.
    pub estimates: Investment,
}

impl Thrift {
    /// For a search of the game `G`.
    pub fn of<G>() -> Self {
        let has_large_positions = size_of::<G>() > LARGE_POSITION || std::mem::needs_drop::<G>();
        let costs = if has_large_positions { WITH_LARGE_POSITIONS } else { WITH_SMALL_POSITIONS };
        Thrift {
            has_ranks: false,
            has_names: false,
            has_large_positions,
            width: 0,
            order: Investment::new(costs.order, TRIAL_OF_ORDER),
            first_move: Investment::new(COST_OF_FIRST_MOVE, TRIAL_OF_ORDER),
            table: [
                Investment::new(costs.table, TRIAL_OF_LOOKUP),
                Investment::new(costs.table, TRIAL_OF_LOOKUP / 4),
            ],
            estimates: Investment::new(costs.estimates, TRIAL_OF_LOOKUP),
        }
    }

    /// Gives looking up a new trial, since positions come again more often at a greater depth. For a
    /// quick, narrow game a trial is costly, unless the search has many `nodes` behind it.
    pub fn begin_pass(&mut self, nodes: u64) {
        let may_be_slow = self.has_large_positions || !self.is_narrow();
        self.first_move.start_again(true);
        self.table[0].start_again(may_be_slow);
        // In chess, which ranks its moves, remembering estimates cost more than it saved.
        self.estimates.start_again(may_be_slow && self.has_names && !self.has_ranks);
        if may_be_slow || nodes > 16 * self.table[1].trial {
            self.table[1].start_again(true);
        }
    }

    /// Whether the game's own order has proved nearly as good as that of the history.
    #[inline]
    pub fn has_good_order(&self) -> bool {
        !self.order.pays()
    }

    /// Whether the history is the only good order that the moves can have.
    #[inline]
    pub fn needs_history(&self) -> bool {
        !self.has_ranks && self.has_names && !self.has_good_order()
    }

    /// Whether a turn in the last ply should try its first move before it looks for a better one.
    /// Looking through many moves costs more than a quick estimate does.
    #[inline]
    pub fn tries_first_move(&self) -> bool {
        self.first_move.pays() && !self.has_large_positions && !self.is_narrow()
    }

    /// The moves that a turn is likely to have.
    #[inline]
    pub fn width(&self) -> usize {
        self.width / 16
    }

    #[inline]
    pub fn is_narrow(&self) -> bool {
        self.width() <= NARROW
    }

    #[inline]
    pub fn note_width(&mut self, moves: usize) {
        self.width = if self.width == 0 { 16 * moves } else { self.width - self.width() + moves };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_dropped_once_a_trial_has_saved_less_than_it_cost() {
        for (saved, pays) in [([1, 0, 1, 0], true), ([1, 0, 0, 0], false)] {
            let mut investment = Investment::new(50, 4);
            for nodes in saved {
                assert!(investment.pays());
                investment.note(nodes);
            }
            assert_eq!(investment.pays(), pays);
        }
    }
}
