//! What a search may tell its observer, to explain a step that plain alpha-beta does not have.

use std::cmp::Ordering;

/// A step that plain alpha-beta does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark<V> {
    /// The next node entered has been searched before, and that result does not suffice.
    Again,
    /// The current node is not opened, since its value or a sufficient bound is remembered.
    Recalled,
    /// The child just left reached beta with this value, and is thrown away.
    #[doc(hidden)]
    Dropped(V),
    /// The current node is about to be left with the best or the mean of only some of its
    /// children, which need not be its value.
    Partial,
    /// The mover has the whole sum, so no later move is better. A cutoff follows.
    Immediate {
        /// The mover.
        player: usize,
        /// The mover's best payoff so far.
        best: V,
    },
    /// The mover is sure of so much that the rest of the sum cannot improve on what the player
    /// above has. A cutoff follows.
    Shallow {
        /// The player above, and the mover.
        players: [usize; 2],
        /// The best payoff so far of each.
        bests: [V; 2],
    },
    /// Three players in a row hold the whole sum between them, so no payoff from here suits both
    /// of those above. A cutoff follows, and the parent may come back.
    Speculative {
        /// The grandparent's player, the parent's, and the mover.
        players: [usize; 3],
        /// The best payoff so far of each.
        bests: [V; 3],
    },
    /// The player above rejects the mover's best. If the mover preferred a child that was pruned
    /// speculatively, that would be rejected too, so those children are not searched again.
    Vindicated {
        /// The player above, and the mover.
        players: [usize; 2],
        /// The best payoff so far of each.
        bests: [V; 2],
    },
    /// The player above would take the mover's best, so it matters whether the mover prefers a
    /// child that was cut on speculation. [`Remark::Again`] follows.
    Reopened {
        /// That child.
        index: usize,
        /// The player above, and the mover.
        players: [usize; 2],
        /// The best payoff so far of each.
        bests: [V; 2],
    },
    /// The two-player test β ≥ α holds, which proves nothing among three. A cutoff follows.
    #[doc(hidden)]
    Naive {
        /// The mover, whose best entry is α. β is +∞.
        player: usize,
        /// The mover's best payoff so far.
        best: V,
    },
    /// A child is skipped, since it is worth the same as an earlier one.
    Alike {
        /// The child skipped.
        index: usize,
        /// The earlier child.
        twin: usize,
    },
    /// The move with the highest ceiling has reached it, so all the others are skipped.
    Unbeatable {
        /// The mover.
        player: usize,
        /// The payoff of that move.
        best: V,
    },
    /// A move is skipped, since its ceiling does not beat the mover's best.
    Outdone {
        /// The move skipped.
        index: usize,
        /// The mover.
        player: usize,
        /// The most that this move can give the mover.
        ceiling: i64,
        /// The mover's best entry so far.
        best: i64,
    },
    /// Even if the remaining outcomes all reach their ceiling, this chance node does not beat the
    /// best of the player above. A cutoff follows.
    Hopeless {
        /// The player above.
        player: usize,
        /// The most that the average can give that player.
        ceiling: i64,
        /// That player's best entry so far.
        best: i64,
    },
    /// The outcomes that are left have probability 0. A cutoff follows.
    #[doc(hidden)]
    Impossible,
    /// The root is entered anew, to this depth.
    #[doc(hidden)]
    Pass(u32),
    /// These children are tried first, in this order.
    #[doc(hidden)]
    Reordered(Box<[usize]>),
    /// The table is asked about the current node, which has `depth` plies left. If what it holds
    /// `settles` the node, a cutoff follows.
    #[doc(hidden)]
    LookUp { held: Option<Held<V>>, depth: u32, settles: bool },
    /// The table is told of the current node.
    #[doc(hidden)]
    Store(Held<V>),
}

/// What a table holds of a node, from MAX's side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Held<V> {
    pub(crate) value: V,
    /// How the true value may compare with it: `Equal` if it is exact.
    pub(crate) truth: Ordering,
    pub(crate) depth: u32,
    /// Whether it rests on no estimate, and so holds at any greater depth.
    pub(crate) is_proven: bool,
}

impl<V> Held<V> {
    fn map<W>(self, convert: impl Fn(V) -> W) -> Held<W> {
        let Held { value, truth, depth, is_proven } = self;
        Held { value: convert(value), truth, depth, is_proven }
    }
}

impl<V> Remark<V> {
    /// The same remark about values of another type.
    #[inline]
    pub(crate) fn map<W>(self, convert: impl Fn(V) -> W) -> Remark<W> {
        use Remark::{Again, Alike, Dropped, Hopeless, Immediate, Impossible, LookUp, Naive};
        use Remark::{Outdone, Partial, Pass, Recalled, Reopened, Reordered, Shallow};
        use Remark::{Speculative, Store, Unbeatable, Vindicated};
        match self {
            Impossible => Impossible,
            Pass(depth) => Pass(depth),
            Reordered(order) => Reordered(order),
            LookUp { held, depth, settles } => {
                LookUp { held: held.map(|held| held.map(convert)), depth, settles }
            }
            Store(held) => Store(held.map(convert)),
            Again => Again,
            Recalled => Recalled,
            Partial => Partial,
            Dropped(value) => Dropped(convert(value)),
            Immediate { player, best } => Immediate { player, best: convert(best) },
            Naive { player, best } => Naive { player, best: convert(best) },
            Unbeatable { player, best } => Unbeatable { player, best: convert(best) },
            Shallow { players, bests } => Shallow { players, bests: bests.map(convert) },
            Speculative { players, bests } => Speculative { players, bests: bests.map(convert) },
            Vindicated { players, bests } => Vindicated { players, bests: bests.map(convert) },
            Reopened { index, players, bests } => {
                Reopened { index, players, bests: bests.map(convert) }
            }
            Alike { index, twin } => Alike { index, twin },
            Outdone { index, player, ceiling, best } => Outdone { index, player, ceiling, best },
            Hopeless { player, ceiling, best } => Hopeless { player, ceiling, best },
        }
    }
}
