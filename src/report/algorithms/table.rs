//! The one table of searches. The language, its help and the figures all read it.

use super::Property::{
    Deepens, Exhaustive, Flawed, NullWindows, Passes, Plain, PrunesChance, StopsAtBounds,
};
use super::Section::{
    AlphaBeta, Chance, Fold, Interval, MaxN, Memory, Minimax, Mtdf, NaiveMaxN, Players,
    Progressive, PrunedMaxN, Scout, Star1Chance, Table, TakeWhile, WindowChance, WithWindow,
    WithoutWindow,
};
use super::method::{Method, bounded, two_sided};
use super::{Algorithm, AlgorithmRow, players};
use crate::report::{Options, engine, passes};
use crate::search::watched::{exact_star1, interval_search, take_while_negamax};
use crate::search::{self, mtdf, pvs};

/// Makes each row a constant of [`Algorithm`], and lists them all.
macro_rules! table {
    ($($constant:ident: $row:expr,)*) => {
        impl Algorithm {
            $(pub const $constant: Algorithm = Algorithm(&$row);)*
            pub const ALL: &[Algorithm] = &[$(Algorithm::$constant),*];
        }
    };
}

table! {
    LAZY_NEGAMAX: AlgorithmRow {
        name: "lazy-negamax",
        aliases: &["negamax"],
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
        pseudocode: &[WithWindow, WindowChance, Fold],
    },
    ALPHA_BETA: AlgorithmRow {
        name: "alpha-beta",
        aliases: &[],
        help: &[[
            "(alpha-beta T OPTION…)",
            "Alpha-beta as textbooks write it, with one loop for MAX and one for MIN.",
            "(alpha-beta (max 3 (min 3 4)) :cut :strict)",
        ]],
        method: two_sided!(search::alpha_beta),
        properties: &[Plain],
        pseudocode: &[WithWindow, WindowChance, AlphaBeta],
    },
    MINIMAX: AlgorithmRow {
        name: "minimax",
        aliases: &["expectimax"],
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
        pseudocode: &[WithoutWindow, Chance, Minimax],
    },
    TAKE_WHILE: AlgorithmRow {
        name: "take-while-negamax",
        aliases: &[],
        help: &[[
            "(take-while-negamax T OPTION…)",
            "The classic functional negamax, here to be seen failing: it never raises alpha, and it drops the value that proves a cutoff.",
            "(take-while-negamax (max 5 20 7) :window [0 10])",
        ]],
        method: two_sided!(take_while_negamax),
        properties: &[Flawed],
        pseudocode: &[WithWindow, WindowChance, TakeWhile],
    },
    PVS: AlgorithmRow {
        name: "pvs",
        aliases: &[],
        help: &[[
            "(pvs T OPTION…)",
            "Principal variation search: asks of each later child only whether it is better, and searches it again if so.",
            "(pvs (max (min 3 12 8) (min 2 4 6) (min 14 5 4)))",
        ]],
        method: two_sided!(pvs),
        properties: &[NullWindows],
        pseudocode: &[WithWindow, WindowChance, AlphaBeta, Scout],
    },
    MTDF: AlgorithmRow {
        name: "mtdf",
        aliases: &[],
        help: &[[
            "(mtdf T OPTION…)",
            "MTD(f): closes in on the value from 0 with yes-or-no searches, and remembers the bounds between them.",
            "(mtdf (max (min 3 12 8) (min 2 4 6)))",
        ]],
        method: two_sided!(|root, window, observer| mtdf(root, Default::default(), window, observer)),
        properties: &[NullWindows, Passes],
        pseudocode: &[WithWindow, Memory, WindowChance, AlphaBeta, Mtdf],
    },
    STAR1: AlgorithmRow {
        name: "star1",
        aliases: &[],
        help: &[[
            "(star1 T :bounds [LO HI] OPTION…)",
            "Ballard's pruning at chance nodes, for leaves that lie within the bounds.",
            "(star1 (max (chance 2 1) (chance 0 ?)) :bounds [-2 2])",
        ]],
        method: bounded!(exact_star1, Options::finite_bounds),
        properties: &[PrunesChance],
        pseudocode: &[WithWindow, Star1Chance, AlphaBeta],
    },
    INTERVAL: AlgorithmRow {
        name: "interval-search",
        aliases: &[],
        help: &[[
            "(interval-search T :bounds [LO HI] OPTION…)",
            "Skips each leaf that cannot matter, given those already read and the bounds on the leaves, which may be infinite or left out.",
            "(interval-search (min 3 (chance 8 1)) :bounds [0 inf])",
        ]],
        method: bounded!(interval_search, |options| Ok(options.bounds_or_none())),
        properties: &[PrunesChance, StopsAtBounds],
        pseudocode: &[WithWindow, Star1Chance, AlphaBeta, Interval],
    },
    PROGRESSIVE: AlgorithmRow {
        name: "progressive",
        aliases: &[],
        help: &[[
            "(progressive T OPTION…)",
            "Deepening as it is taught and as `:with deepen` shows it: a pass to each depth, children in the order of the last pass, and a table for shared nodes.",
            "(progressive (max A: (min :static 1 3 12) B: (min :static 5 8 6)))",
        ]],
        method: Method::deepening(passes::run),
        properties: &[Deepens],
        pseudocode: &[WithWindow, Table, WindowChance, AlphaBeta, Progressive],
    },
    MAX_N: AlgorithmRow {
        name: "max-n",
        aliases: &[],
        help: &[[
            "(max-n T OPTION…)",
            "Each player maximises their own entry, and the first of equal children wins.",
            "(max-n (player 1 [6 2 2] (player 2 [3 5 2] [1 8 1])))",
        ]],
        method: Method::players(players::max_n),
        properties: &[Exhaustive],
        pseudocode: &[Players, Chance, MaxN],
    },
    PRUNED_MAX_N: AlgorithmRow {
        name: "pruned-max-n",
        aliases: &[],
        help: &[[
            "(pruned-max-n T :sum S OPTION…)",
            "Max-n with shallow and speculative pruning, for entries that are not negative and add up to S at most, or of any sign with :sum [LO HI]. Ludo needs no :sum.",
            "(pruned-max-n (player 1 [6 2 2] (player 2 [3 5 2] [1 8 1])) :sum 10)",
        ]],
        method: Method::players(players::pruned),
        properties: &[],
        pseudocode: &[Players, Chance, PrunedMaxN],
    },
    NAIVE_MAX_N: AlgorithmRow {
        name: "naive-max-n",
        aliases: &[],
        help: &[[
            "(naive-max-n T OPTION…)",
            "The two-player break carried over to three, here to be seen failing: it is unsound, and player 2 only ever tries one move.",
            "(naive-max-n (player 2 [1 0 0] [0 1 0]))",
        ]],
        method: Method::players(players::naive),
        properties: &[Flawed],
        pseudocode: &[Players, Chance, NaiveMaxN],
    },
    DEEPEN: AlgorithmRow {
        name: "deepen",
        aliases: &[],
        help: &[[
            "(deepen T :depth N :time SECONDS OPTION…)",
            "Iterative deepening on the engine. Out of time or on Ctrl-C, it gives the last depth that it finished.",
            "(deepen (connect-four) :depth 10 :time 1)",
        ]],
        method: Method::engine(engine::run),
        properties: &[],
        pseudocode: &[],
    },
    SOLVE: AlgorithmRow {
        name: "solve",
        aliases: &[],
        help: &[[
            "(solve T OPTION…)",
            "The exact value and a best move, from the engine.",
            "(solve (tic-tac-toe \"X........\") :moves :all)",
        ]],
        method: Method::engine(engine::run),
        properties: &[],
        pseudocode: &[],
    },
}
