//! The ways in which alpha-beta is written, and the ways in which it goes wrong.

use super::Mistake;
use crate::base::Num;
use crate::search::{Cut, Side};
use itertools::iproduct;

/// The choices that leave a search's value right.
#[derive(Clone, Copy, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "any mix of them is written by somebody")]
pub struct Style {
    /// `None` if it never cuts.
    pub cut: Option<Cut>,
    /// The root does not raise its α.
    pub drops_root_alpha: bool,
    /// A later move of the root takes the place of an equal one.
    pub takes_ties: bool,
    /// The best so far starts at α, as in failing hard.
    pub starts_at_alpha: bool,
    /// A cutoff gives β, as in failing hard.
    pub cuts_to_beta: bool,
    /// The cutoff tests the best so far against β, and not α.
    pub tests_best: bool,
    /// α rises to the best so far, and not to the child's value.
    pub raises_by_best: bool,
}

impl Style {
    /// Fail-soft, as lazymax itself searches.
    pub fn plain(cut: Option<Cut>) -> Style {
        let [
            drops_root_alpha,
            takes_ties,
            starts_at_alpha,
            cuts_to_beta,
            tests_best,
            raises_by_best,
        ] = [false; 6];
        Style {
            cut,
            drops_root_alpha,
            takes_ties,
            starts_at_alpha,
            cuts_to_beta,
            tests_best,
            raises_by_best,
        }
    }

    /// Those that prune as the course's `rule` asks come first.
    pub fn all(rule: Cut) -> impl Iterator<Item = Style> + Clone {
        let (cuts, either) = ([Some(rule), None, Some(other(rule))], [false, true]);
        iproduct!(either, cuts, either, either, either, either, either).map(
            |(
                drops_root_alpha,
                cut,
                takes_ties,
                starts_at_alpha,
                cuts_to_beta,
                tests_best,
                raises_by_best,
            )| Style {
                cut,
                drops_root_alpha,
                takes_ties,
                starts_at_alpha,
                cuts_to_beta,
                tests_best,
                raises_by_best,
            },
        )
    }

    /// What makes it read other leaves than the course's `rule` asks for.
    pub fn waste(self, rule: Cut) -> Option<Mistake> {
        match self.cut {
            None => Some(Mistake::NoPruning),
            _ if self.drops_root_alpha => Some(Mistake::RootAlphaDropped),
            Some(cut) if cut == rule => None,
            Some(Cut::Strict) => Some(Mistake::StrictCutoff),
            Some(_) => Some(Mistake::CutOnTie),
        }
    }
}

pub fn other(cut: Cut) -> Cut {
    if cut == Cut::Equal { Cut::Strict } else { Cut::Equal }
}

/// A way of getting a search wrong. One with a side is in that player's loop alone, or in both.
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
    /// The result may be from the side of MIN, which then moves first.
    SwappedPlayers {
        negates: bool,
    },
    FirstChild(Option<Side>),
    LastValue(Option<Side>),
    /// Where the best so far starts for MAX and for MIN, and where α and β start.
    Starts {
        best: [Num; 2],
        window: [Num; 2],
    },
    RawLeaves,
    /// The leaves may lack their colour too.
    RawValues {
        raw_leaves: bool,
    },
    UnswappedWindow,
    UnnegatedWindow {
        swaps: bool,
    },
    /// What is remembered goes by the subtree and its mover, and perhaps by its ply.
    Cache {
        by_ply: bool,
        keeps_leaves: bool,
        keeps_cuts: bool,
    },
    WindowThroughChance,
}

impl Flaw {
    /// Those that a search by hand can have too, the plainest first.
    pub fn by_hand() -> impl Iterator<Item = Flaw> + Clone {
        let whole = [Flaw::Shallow, Flaw::SwappedBounds, Flaw::PassedUp, Flaw::Always(Side::Max)];
        let more = [
            Flaw::SwappedPlayers { negates: false },
            Flaw::FirstChild(None),
            Flaw::NeverCuts(Side::Max),
            Flaw::NeverCuts(Side::Min),
            Flaw::WindowThroughChance,
        ];
        whole.into_iter().chain(more)
    }

    /// All of them, with each of these `ends` in place of -∞ and ∞.
    pub fn all(ends: Vec<[Num; 2]>) -> impl Iterator<Item = Flaw> {
        let (either, full) = ([false, true], || [Num::NegInfinity, Num::Infinity]);
        let sides = [None, Some(Side::Max), Some(Side::Min)];
        let loops =
            sides.into_iter().flat_map(|side| [Flaw::FirstChild(side), Flaw::LastValue(side)]);
        let signs = [
            Flaw::Always(Side::Min),
            Flaw::SwappedPlayers { negates: true },
            Flaw::RawLeaves,
            Flaw::UnswappedWindow,
        ];
        let halves = either.into_iter().flat_map(|so| {
            [Flaw::RawValues { raw_leaves: so }, Flaw::UnnegatedWindow { swaps: so }]
        });
        let caches = iproduct!(either, either, either).map(|(by_ply, keeps_leaves, keeps_cuts)| {
            Flaw::Cache { by_ply, keeps_leaves, keeps_cuts }
        });
        let zeros =
            [[Num::ZERO, Num::ZERO], [Num::ZERO, Num::Infinity], [Num::NegInfinity, Num::ZERO]];
        let starts = zeros.into_iter().chain(ends).flat_map(move |ends| {
            let places = [(ends.clone(), full()), (ends.clone(), ends.clone()), (full(), ends)];
            places.map(|(best, window)| Flaw::Starts { best, window })
        });
        // Flaws may behave alike: swapped bounds can end every node at its first child, and a
        // window that is not swapped ends every min node there. The commoner one comes first.
        let first = [Flaw::FirstChild(None)].into_iter().chain(Flaw::by_hand());
        first.chain(signs).chain(loops).chain(halves).chain(caches).chain(starts)
    }

    pub fn mistake(&self) -> Mistake {
        match self {
            Flaw::Shallow => Mistake::ShallowOnly,
            Flaw::NeverCuts(_) => Mistake::OneSidedPruning,
            Flaw::SwappedBounds => Mistake::SwappedUpdates,
            Flaw::PassedUp => Mistake::BoundsPassedUp,
            Flaw::Always(_) => Mistake::AlwaysMax,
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
