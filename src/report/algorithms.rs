//! The one table of searches. The language, its help and the figures all read it.

use super::run::{Found, Job, TwoSided};
use super::sweep::{Sloped, Traced};
use super::{Fail, Options, Report, Setting, engine, passes};
use crate::base::{Fault, Num};
use crate::search::watched::{
    clamped, exact_star1, interval_search, naive_max_n, take_while_negamax,
};
use crate::search::{self, Observer, Score, Window, mtdf, pvs};
use crate::tree::{GameTree, Position};
use Property::{
    Deepens, Exhaustive, Flawed, NullWindows, Passes, Plain, PrunesChance, StopsAtBounds,
};

#[derive(Clone, Copy)]
pub struct Algorithm(&'static Row);

/// No field has a default, so a search that lacks one does not compile.
pub struct Row {
    pub name: &'static str,
    /// The usage, the purpose and an example, under each of its names.
    pub help: &'static [[&'static str; 3]],
    method: Method,
    properties: &'static [Property],
    /// The parts of its listing, from `render/figure/listings.txt`.
    pub pseudocode: &'static str,
}

type Run = fn(&Job) -> Result<Report, Fault>;

/// The same search with lines in x for its values.
type Sweep = fn(&Sloped, Window<Traced>, &Options) -> Result<Traced, Fault>;

#[derive(Clone, Copy)]
pub(super) enum Method {
    Sides(Run, Sweep),
    /// A search of two sides, to one depth after another.
    Deepening(Run),
    Players(Run),
    /// It tells no observer of its steps.
    Engine(Run),
}

/// What sets a search apart, for those who explain its steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Property {
    /// It is alpha-beta and no more.
    Plain,
    /// It never prunes.
    Exhaustive,
    /// It is there to be seen failing.
    Flawed,
    /// It asks yes-or-no questions, with α = β.
    NullWindows,
    /// It searches the root again and again, from a first guess of 0.
    Passes,
    /// It searches the root again and again, one ply deeper each time.
    Deepens,
    PrunesChance,
    /// A player who reaches a bound on the leaves stops.
    StopsAtBounds,
}

/// A search of two sides that is generic over the tree, and so runs a built-in game in its own type.
macro_rules! two_sided {
    ($search:expr) => {{
        struct Search;
        impl TwoSided for Search {
            #[allow(clippy::redundant_closure_call)]
            fn search<T: search::Tree<Value: Score + Default>>(
                root: &T,
                window: Window<T::Value>,
                observer: &mut impl Observer<T>,
            ) -> Found<T> {
                $search(root, window, observer)
            }
        }
        Method::Sides(
            |job| job.two_sided::<Search>(),
            |root, window, _| Ok(Search::search(root, window, &mut ())?.value),
        )
    }};
}

/// A search that prunes by the bounds on the leaves, which `$bounds` takes from the options.
macro_rules! bounded {
    ($search:ident, $bounds:expr) => {{
        const BOUNDS: fn(&Options) -> Result<(Num, Num), Fault> = $bounds;
        Method::Sides(
            |job| {
                let bounds = BOUNDS(&job.options)?;
                job.logged(|root, log| $search(root, &bounds, job.options.window(), log))
            },
            |root, window, options| {
                let (low, high) = BOUNDS(options)?;
                Ok($search(root, &(low.into(), high.into()), window, &mut ())?.value)
            },
        )
    }};
}

/// What plain alpha-beta is under `:fail :clamped`. It needs no speed, so it has no native form.
const CLAMPED: Method = Method::Sides(
    |job| job.logged(|root, log| clamped(root, job.options.window(), log)),
    |root, window, _| Ok(clamped(root, window, &mut ())?.value),
);

macro_rules! table {
    ($($constant:ident: $row:expr,)*) => {
        impl Algorithm {
            $(pub const $constant: Algorithm = Algorithm(&$row);)*
            pub const ALL: &[Algorithm] = &[$(Algorithm::$constant),*];
        }
    };
}

table! {
    LAZY_NEGAMAX: Row {
        name: "lazy-negamax",
        help: &[[
            "(lazy-negamax T OPTION…)",
            "Alpha-beta as a fold over lazy children, with the window as its accumulator. A bare tree runs this.",
            "(lazy-negamax (max 5 20 7) :window [0 10])",
        ], [
            "(negamax T OPTION…)",
            "Another name for lazy-negamax.",
            "(negamax [[3 12] [2 4]])",
        ]],
        method: two_sided!(search::lazy_negamax),
        properties: &[Plain],
        pseudocode: "bounded bounded-chance fold",
    },
    ALPHA_BETA: Row {
        name: "alpha-beta",
        help: &[[
            "(alpha-beta T OPTION…)",
            "Alpha-beta as textbooks write it, with one loop for MAX and one for MIN.",
            "(alpha-beta (max 3 (min 3 4)) :cut :strict)",
        ]],
        method: two_sided!(search::alpha_beta),
        properties: &[Plain],
        pseudocode: "bounded bounded-chance alpha-beta",
    },
    MINIMAX: Row {
        name: "minimax",
        help: &[[
            "(minimax T OPTION…)",
            "Reads every leaf, and averages at chance nodes.",
            "(minimax (max (min 3 12 8) (min 2 4 6)))",
        ], [
            "(expectimax T OPTION…)",
            "Another name for minimax.",
            "(expectimax (max (chance 10 10) (chance 9 100)))",
        ]],
        method: two_sided!(|root, _, observer| search::minimax(root, observer)),
        properties: &[Exhaustive],
        pseudocode: "unbounded chance minimax",
    },
    TAKE_WHILE: Row {
        name: "take-while-negamax",
        help: &[[
            "(take-while-negamax T OPTION…)",
            "The classic functional negamax, here to be seen failing: it never raises alpha, and it drops the value that proves a cutoff.",
            "(take-while-negamax (max 5 20 7) :window [0 10])",
        ]],
        method: two_sided!(take_while_negamax),
        properties: &[Flawed],
        pseudocode: "bounded bounded-chance take-while",
    },
    PVS: Row {
        name: "pvs",
        help: &[[
            "(pvs T OPTION…)",
            "Principal variation search: asks of each later child only whether it is better, and searches it again if so.",
            "(pvs (max (min 3 12 8) (min 2 4 6) (min 14 5 4)))",
        ]],
        method: two_sided!(pvs),
        properties: &[NullWindows],
        pseudocode: "bounded bounded-chance alpha-beta pvs",
    },
    MTDF: Row {
        name: "mtdf",
        help: &[[
            "(mtdf T OPTION…)",
            "MTD(f): closes in on the value from 0 with yes-or-no searches, and remembers the bounds between them.",
            "(mtdf (max (min 3 12 8) (min 2 4 6)))",
        ]],
        method: two_sided!(|root, window, observer| mtdf(root, Default::default(), window, observer)),
        properties: &[NullWindows, Passes],
        pseudocode: "bounded memory bounded-chance alpha-beta mtdf",
    },
    STAR1: Row {
        name: "star1",
        help: &[[
            "(star1 T :bounds [LO HI] OPTION…)",
            "Ballard's pruning at chance nodes, for leaves that lie within the bounds.",
            "(star1 (max (chance 2 1) (chance 0 ?)) :bounds [-2 2])",
        ]],
        method: bounded!(exact_star1, Options::finite_bounds),
        properties: &[PrunesChance],
        pseudocode: "bounded star1-chance alpha-beta",
    },
    INTERVAL: Row {
        name: "interval-search",
        help: &[[
            "(interval-search T :bounds [LO HI] OPTION…)",
            "Skips each leaf that cannot matter, given those already read and the bounds on the leaves, which may be infinite or left out.",
            "(interval-search (min 3 (chance 8 1)) :bounds [0 inf])",
        ]],
        method: bounded!(interval_search, |options| Ok(options.bounds_or_none())),
        properties: &[PrunesChance, StopsAtBounds],
        pseudocode: "bounded star1-chance alpha-beta interval",
    },
    PROGRESSIVE: Row {
        name: "progressive",
        help: &[[
            "(progressive T OPTION…)",
            "Deepening as it is taught and as `:with deepen` shows it: a pass to each depth, children in the order of the last pass, and a table for shared nodes.",
            "(progressive (max A: (min :static 1 3 12) B: (min :static 5 8 6)))",
        ]],
        method: Method::Deepening(passes::run),
        properties: &[Deepens],
        pseudocode: "bounded table bounded-chance alpha-beta progressive",
    },
    MAX_N: Row {
        name: "max-n",
        help: &[[
            "(max-n T OPTION…)",
            "Each player maximises their own entry, and the first of equal children wins.",
            "(max-n (player 1 [6 2 2] (player 2 [3 5 2] [1 8 1])))",
        ]],
        method: Method::Players(|job| {
            job.players(search::max_n, |root, log| search::max_n(root, log))
        }),
        properties: &[Exhaustive],
        pseudocode: "players chance max-n",
    },
    PRUNED_MAX_N: Row {
        name: "pruned-max-n",
        help: &[[
            "(pruned-max-n T :sum S OPTION…)",
            "Max-n with shallow and speculative pruning, for entries that are not negative and add up to S at most, or of any sign with :sum [LO HI]. Ludo needs no :sum.",
            "(pruned-max-n (player 1 [6 2 2] (player 2 [3 5 2] [1 8 1])) :sum 10)",
        ]],
        method: Method::Players(|job| {
            job.players(
                search::guided_max_n,
                |root, log| match job.options.sum {
                    Some(_) => {
                        let reading = job.options.reading();
                        search::thrifty_max_n(root, &|some, all| reading.most_for(some, all), log)
                    }
                    None => search::max_n(root, log),
                },
            )
        }),
        properties: &[],
        pseudocode: "players chance pruned-max-n",
    },
    NAIVE_MAX_N: Row {
        name: "naive-max-n",
        help: &[[
            "(naive-max-n T OPTION…)",
            "The two-player break carried over to three, here to be seen failing: it is unsound, and player 2 only ever tries one move.",
            "(naive-max-n (player 2 [1 0 0] [0 1 0]))",
        ]],
        method: Method::Players(|job| {
            job.players(
                |ludo, log| naive_max_n(ludo, &i64::MIN, log),
                |root, log| naive_max_n(root, &Num::NegInfinity, log),
            )
        }),
        properties: &[Flawed],
        pseudocode: "players chance naive-max-n",
    },
    DEEPEN: Row {
        name: "deepen",
        help: &[[
            "(deepen T :depth N :time SECONDS OPTION…)",
            "Iterative deepening on the engine. Out of time or on Ctrl-C, it gives the last depth that it finished.",
            "(deepen (connect-four) :depth 10 :time 1)",
        ]],
        method: Method::Engine(engine::run),
        properties: &[],
        pseudocode: "",
    },
    SOLVE: Row {
        name: "solve",
        help: &[[
            "(solve T OPTION…)",
            "The exact value and a best move, from the engine.",
            "(solve (tic-tac-toe \"X........\") :moves :all)",
        ]],
        method: Method::Engine(engine::run),
        properties: &[],
        pseudocode: "",
    },
}

impl std::ops::Deref for Algorithm {
    type Target = Row;

    fn deref(&self) -> &Row {
        self.0
    }
}

impl PartialEq for Algorithm {
    fn eq(&self, other: &Algorithm) -> bool {
        self.name == other.name
    }
}

impl Algorithm {
    /// Each of its names, with the help under that name.
    pub fn names(self) -> impl Iterator<Item = (&'static str, [&'static str; 3])> {
        self.0.help.iter().filter_map(|help| Some((help[0].split(['(', ' ']).nth(1)?, *help)))
    }

    pub fn named(name: &str) -> Option<Algorithm> {
        Self::ALL.iter().copied().find(|search| search.names().any(|(own, _)| own == name))
    }

    pub fn is(self, property: Property) -> bool {
        self.properties.contains(&property)
    }

    pub(super) fn method(self, options: &Options) -> Method {
        if options.fail == Fail::Clamped && self.is(Plain) { CLAMPED } else { self.method }
    }

    /// The search that is shown for this one. The engine tells no steps.
    pub fn watchable(self) -> Algorithm {
        if self == Self::DEEPEN { Self::PROGRESSIVE } else { self }
    }

    pub fn is_for_players(self) -> bool {
        matches!(self.method, Method::Players(_))
    }

    pub fn is_engine(self) -> bool {
        matches!(self.method, Method::Engine(_))
    }

    pub fn takes(self, setting: Setting) -> bool {
        (setting.row().is_taken_by)(self)
    }

    /// The search that runs on `tree` where none is named.
    pub fn fitting(tree: &GameTree, options: &Options) -> Result<Algorithm, Fault> {
        let is_ludo = matches!(Position::of(&tree.resolve()?), Some(Position::Ludo(_)));
        Ok(match tree.has_players()? {
            true if is_ludo || options.sum.is_some() => Self::PRUNED_MAX_N,
            true => Self::MAX_N,
            false => Self::LAZY_NEGAMAX,
        })
    }

    /// The searches that are compared on `tree` where none is named.
    pub fn rivals(tree: &GameTree, options: &Options) -> Result<Vec<Algorithm>, Fault> {
        Ok(match (tree.has_players()?, tree.shows_chance(), &options.bounds) {
            (true, ..) => vec![Self::MAX_N, Self::PRUNED_MAX_N],
            (false, true, Some(_)) => {
                vec![Self::LAZY_NEGAMAX, Self::ALPHA_BETA, Self::MINIMAX, Self::STAR1]
            }
            (false, true, None) => vec![Self::LAZY_NEGAMAX, Self::ALPHA_BETA, Self::MINIMAX],
            (false, false, _) => {
                vec![Self::LAZY_NEGAMAX, Self::ALPHA_BETA, Self::MINIMAX, Self::TAKE_WHILE]
            }
        })
    }
}
