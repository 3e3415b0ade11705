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
use super::{Algorithm, AlgorithmRow, SearchHelp, players};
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
        help: &[SearchHelp {
            usage: "(lazy-negamax T OPTION…)",
            about: "Alpha-beta as a fold over lazy children, with the window as its accumulator. A bare tree runs this.",
            example: "(lazy-negamax (max 5 20 7) :window [0 10])",
        }, SearchHelp {
            usage: "(negamax T OPTION…)",
            about: "Another name for lazy-negamax.",
            example: "(negamax [[3 12] [2 4]])",
        }],
        method: two_sided!(search::lazy_negamax),
        properties: &[Plain],
        pseudocode: &[WithWindow, WindowChance, Fold],
    },
    ALPHA_BETA: AlgorithmRow {
        name: "alpha-beta",
        aliases: &[],
        help: &[SearchHelp {
            usage: "(alpha-beta T OPTION…)",
            about: "Alpha-beta as textbooks write it, with one loop for MAX and one for MIN.",
            example: "(alpha-beta (max 3 (min 3 4)) :cut :strict)",
        }],
        method: two_sided!(search::alpha_beta),
        properties: &[Plain],
        pseudocode: &[WithWindow, WindowChance, AlphaBeta],
    },
    MINIMAX: AlgorithmRow {
        name: "minimax",
        aliases: &["expectimax"],
        help: &[SearchHelp {
            usage: "(minimax T OPTION…)",
            about: "Reads every leaf, and averages at chance nodes.",
            example: "(minimax (max (min 3 12 8) (min 2 4 6)))",
        }, SearchHelp {
            usage: "(expectimax T OPTION…)",
            about: "Another name for minimax.",
            example: "(expectimax (max (chance 10 10) (chance 9 100)))",
        }],
        method: two_sided!(|root, _, observer| search::minimax(root, observer)),
        properties: &[Exhaustive],
        pseudocode: &[WithoutWindow, Chance, Minimax],
    },
    TAKE_WHILE: AlgorithmRow {
        name: "take-while-negamax",
        aliases: &[],
        help: &[SearchHelp {
            usage: "(take-while-negamax T OPTION…)",
            about: "Flawed on purpose. The classic functional negamax: it never raises alpha, and it drops the value that proves a cutoff.",
            example: "(take-while-negamax (max 5 20 7) :window [0 10])",
        }],
        method: two_sided!(take_while_negamax),
        properties: &[Flawed],
        pseudocode: &[WithWindow, WindowChance, TakeWhile],
    },
    PVS: AlgorithmRow {
        name: "pvs",
        aliases: &[],
        help: &[SearchHelp {
            usage: "(pvs T OPTION…)",
            about: "Principal variation search: asks of each later child only whether it is better, and searches it again if so.",
            example: "(pvs (max (min 3 12 8) (min 2 4 6) (min 14 5 4)))",
        }],
        method: two_sided!(pvs),
        properties: &[NullWindows],
        pseudocode: &[WithWindow, WindowChance, AlphaBeta, Scout],
    },
    MTDF: AlgorithmRow {
        name: "mtdf",
        aliases: &[],
        help: &[SearchHelp {
            usage: "(mtdf T OPTION…)",
            about: "MTD(f): closes in on the value from 0 with yes-or-no searches, and remembers the bounds between them.",
            example: "(mtdf (max (min 3 12 8) (min 2 4 6)))",
        }],
        method: two_sided!(|root, window, observer| mtdf(root, Default::default(), window, observer)),
        properties: &[NullWindows, Passes],
        pseudocode: &[WithWindow, Memory, WindowChance, AlphaBeta, Mtdf],
    },
    STAR1: AlgorithmRow {
        name: "star1",
        aliases: &[],
        help: &[SearchHelp {
            usage: "(star1 T :bounds [LO HI] OPTION…)",
            about: "Ballard's pruning at chance nodes, for leaves that lie within the bounds.",
            example: "(star1 (max (chance 2 1) (chance 0 ?)) :bounds [-2 2])",
        }],
        method: bounded!(exact_star1, Options::finite_bounds),
        properties: &[PrunesChance],
        pseudocode: &[WithWindow, Star1Chance, AlphaBeta],
    },
    INTERVAL: AlgorithmRow {
        name: "interval-search",
        aliases: &[],
        help: &[SearchHelp {
            usage: "(interval-search T :bounds [LO HI] OPTION…)",
            about: "Skips each leaf that cannot matter, given those already read and the bounds on the leaves, which may be infinite or left out.",
            example: "(interval-search (min 3 (chance 8 1)) :bounds [0 inf])",
        }],
        method: bounded!(interval_search, |options| Ok(options.bounds_or_none())),
        properties: &[PrunesChance, StopsAtBounds],
        pseudocode: &[WithWindow, Star1Chance, AlphaBeta, Interval],
    },
    PROGRESSIVE: AlgorithmRow {
        name: "progressive",
        aliases: &[],
        help: &[SearchHelp {
            usage: "(progressive T OPTION…)",
            about: "Deepening as it is taught and as `:with deepen` shows it: a pass to each depth, children in the order of the last pass, and a table for shared nodes.",
            example: "(progressive (max A: (min :static 1 3 12) B: (min :static 5 8 6)))",
        }],
        method: Method::deepening(passes::run),
        properties: &[Deepens],
        pseudocode: &[WithWindow, Table, WindowChance, AlphaBeta, Progressive],
    },
    MAX_N: AlgorithmRow {
        name: "max-n",
        aliases: &[],
        help: &[SearchHelp {
            usage: "(max-n T OPTION…)",
            about: "Each player maximises their own entry, and the first of equal children wins.",
            example: "(max-n (player 1 [6 2 2] (player 2 [3 5 2] [1 8 1])))",
        }],
        method: Method::players(players::max_n),
        properties: &[Exhaustive],
        pseudocode: &[Players, Chance, MaxN],
    },
    PRUNED_MAX_N: AlgorithmRow {
        name: "pruned-max-n",
        aliases: &[],
        help: &[SearchHelp {
            usage: "(pruned-max-n T :sum S OPTION…)",
            about: "Max-n with shallow and speculative pruning, for entries that are not negative and add up to S at most, or of any sign with :sum [LO HI]. Ludo needs no :sum.",
            example: "(pruned-max-n (player 1 [6 2 2] (player 2 [3 5 2] [1 8 1])) :sum 10)",
        }],
        method: Method::players(players::pruned),
        properties: &[],
        pseudocode: &[Players, Chance, PrunedMaxN],
    },
    NAIVE_MAX_N: AlgorithmRow {
        name: "naive-max-n",
        aliases: &[],
        help: &[SearchHelp {
            usage: "(naive-max-n T OPTION…)",
            about: "Flawed on purpose. The two-player break carried over to three: it is unsound, and player 2 only ever tries one move.",
            example: "(naive-max-n (player 2 [1 0 0] [0 1 0]))",
        }],
        method: Method::players(players::naive),
        properties: &[Flawed],
        pseudocode: &[Players, Chance, NaiveMaxN],
    },
    DEEPEN: AlgorithmRow {
        name: "deepen",
        aliases: &[],
        help: &[SearchHelp {
            usage: "(deepen T :depth N :time SECONDS OPTION…)",
            about: "Iterative deepening on the engine. Out of time or on Ctrl-C, it gives the last depth that it finished.",
            example: "(deepen (connect-four) :depth 10 :time 1)",
        }],
        method: Method::engine(engine::run),
        properties: &[],
        pseudocode: &[],
    },
    SOLVE: AlgorithmRow {
        name: "solve",
        aliases: &[],
        help: &[SearchHelp {
            usage: "(solve T OPTION…)",
            about: "The exact value and a best move, from the engine.",
            example: "(solve (tic-tac-toe \"X........\") :moves :all)",
        }],
        method: Method::engine(engine::run),
        properties: &[],
        pseudocode: &[],
    },
}
