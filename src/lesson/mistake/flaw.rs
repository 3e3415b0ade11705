//! The ways in which alpha-beta goes wrong.

use super::Mistake;
use crate::base::Num;
use crate::search::Side;
use itertools::iproduct;

/// A way of getting a search wrong. Where a flaw holds an `Option<Side>`, `Some` puts it in that
/// player's loop alone, and `None` puts it in both loops.
#[derive(Clone, PartialEq)]
pub enum Flaw {
    /// A child gets only the bound that its parent has set.
    Shallow,
    NeverCuts(Side),
    /// A min node raises α and a max node lowers β, and each still takes its own best child.
    SwappedBounds,
    /// A node takes over the bounds that its child ended with.
    PassedUp,
    /// This side moves everywhere below the root.
    Always(Side),
    /// MAX and MIN are swapped below the root, so MAX moves twice in a row.
    RootKeepsTurn,
    /// MAX and MIN are swapped. If it `negates`, the result is also given from the other side.
    SwappedPlayers {
        negates: bool,
    },
    /// The loop ends after its first child.
    FirstChild(Option<Side>),
    /// A node gives the value of its last child, and not of its best.
    LastValue(Option<Side>),
    /// Where the best so far starts for MAX and for MIN, and where α and β start.
    Starts {
        best: [Num; 2],
        window: [Num; 2],
    },
    /// Negamax leaves its leaves as MAX sees them.
    RawLeaves,
    /// Negamax does not negate a child's value. It may leave the leaves as they are, too.
    RawValues {
        raw_leaves: bool,
    },
    /// A child gets (-α, -β).
    UnswappedWindow,
    /// A child gets (α, β), or (β, α) if the search swaps them.
    UnnegatedWindow {
        swaps: bool,
    },
    /// Bounds are cached as exact values. The key is the subtree, with its ply or else its mover.
    Cache {
        by_ply: bool,
        keeps_leaves: bool,
        keeps_cuts: bool,
    },
    /// The outcomes of chance get the window of their parent.
    WindowThroughChance,
}

impl Flaw {
    /// The flaws that never change a value.
    pub const WASTEFUL: [Flaw; 3] =
        [Flaw::Shallow, Flaw::NeverCuts(Side::Max), Flaw::NeverCuts(Side::Min)];

    /// The flaws that a search by hand can have too, the plainest first.
    pub fn by_hand() -> [Flaw; 9] {
        [
            Flaw::Shallow,
            Flaw::SwappedBounds,
            Flaw::PassedUp,
            Flaw::Always(Side::Max),
            Flaw::SwappedPlayers { negates: false },
            Flaw::FirstChild(None),
            Flaw::NeverCuts(Side::Max),
            Flaw::NeverCuts(Side::Min),
            Flaw::WindowThroughChance,
        ]
    }

    /// Every flaw, with each pair of `infinities` in place of -∞ and ∞.
    ///
    /// Flaws may behave alike: swapped bounds can end every node at its first child, and a window that
    /// is not swapped ends every min node there. So the commoner flaw comes first.
    pub fn all(infinities: Vec<[Num; 2]>) -> Vec<Flaw> {
        let mut flaws = vec![Flaw::FirstChild(None)];
        flaws.extend(Flaw::by_hand());
        flaws.extend([
            Flaw::Always(Side::Min),
            Flaw::SwappedPlayers { negates: true },
            Flaw::RootKeepsTurn,
            Flaw::RawLeaves,
            Flaw::UnswappedWindow,
        ]);
        for side in [None, Some(Side::Max), Some(Side::Min)] {
            flaws.extend([Flaw::FirstChild(side), Flaw::LastValue(side)]);
        }
        flaws.extend([
            Flaw::RawValues { raw_leaves: false },
            Flaw::UnnegatedWindow { swaps: false },
            Flaw::RawValues { raw_leaves: true },
            Flaw::UnnegatedWindow { swaps: true },
        ]);
        let either = [false, true];
        for (by_ply, keeps_leaves, keeps_cuts) in iproduct!(either, either, either) {
            flaws.push(Flaw::Cache { by_ply, keeps_leaves, keeps_cuts });
        }
        let zeros =
            [[Num::ZERO, Num::ZERO], [Num::ZERO, Num::Infinity], [Num::NegInfinity, Num::ZERO]];
        flaws.extend(zeros.into_iter().chain(infinities).flat_map(Flaw::starting_at));
        flaws
    }

    /// `ends` in place of -∞ and ∞: for the best so far, for that and the window, or for the window.
    fn starting_at(ends: [Num; 2]) -> [Flaw; 3] {
        let infinite = [Num::NegInfinity, Num::Infinity];
        [
            Flaw::Starts { best: ends.clone(), window: infinite.clone() },
            Flaw::Starts { best: ends.clone(), window: ends.clone() },
            Flaw::Starts { best: infinite, window: ends },
        ]
    }

    pub fn mistake(&self) -> Mistake {
        match self {
            Flaw::Shallow => Mistake::ShallowOnly,
            Flaw::NeverCuts(_) => Mistake::OneSidedPruning,
            Flaw::SwappedBounds => Mistake::SwappedUpdates,
            Flaw::PassedUp => Mistake::BoundsPassedUp,
            Flaw::Always(_) => Mistake::AlwaysMax,
            Flaw::RootKeepsTurn => Mistake::RootKeepsTurn,
            Flaw::SwappedPlayers { .. } => Mistake::PlayersSwapped,
            Flaw::FirstChild(_) => Mistake::FirstChildOnly,
            Flaw::LastValue(_) => Mistake::LastValueReturned,
            Flaw::Starts { best, window }
                if best.contains(&Num::ZERO) || window.contains(&Num::ZERO) =>
            {
                Mistake::BestStartsAtZero
            }
            Flaw::Starts { .. } => Mistake::SmallInfinity,
            Flaw::RawLeaves => Mistake::LeafNotNegated,
            Flaw::RawValues { .. } => Mistake::ValueNotNegated,
            Flaw::UnswappedWindow => Mistake::WindowNotSwapped,
            Flaw::UnnegatedWindow { .. } => Mistake::WindowNotNegated,
            Flaw::Cache { .. } => Mistake::BoundCachedAsExact,
            Flaw::WindowThroughChance => Mistake::WindowThroughChance,
        }
    }
}
