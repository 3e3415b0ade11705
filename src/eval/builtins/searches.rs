//! The searches by name.

use super::Builtin;
use crate::answer::Answer;
use crate::eval::call::Call;
use crate::eval::settings::Asked;
use crate::eval::value::Value;
use crate::report::{self, Algorithm, Budget};
use crate::tree::Fault;

pub const ALL: &[Builtin] = &[
    Builtin::new(
        "lazy-negamax",
        "(lazy-negamax T OPTION…)",
        "Alpha-beta as a fold over lazy children, with the window as its accumulator. A bare tree runs this.",
        "(lazy-negamax (max 5 20 7) :window [0 10])",
    )
    .search(Algorithm::LazyNegamax),
    Builtin::new("negamax", "(negamax T OPTION…)", "Another name for lazy-negamax.", "(negamax [[3 12] [2 4]])")
        .search(Algorithm::LazyNegamax),
    Builtin::new(
        "alpha-beta",
        "(alpha-beta T OPTION…)",
        "Alpha-beta as textbooks write it, with one loop for MAX and one for MIN.",
        "(alpha-beta (max 3 (min 3 4)) :cut :strict)",
    )
    .search(Algorithm::AlphaBeta),
    Builtin::new("minimax", "(minimax T OPTION…)", "Reads every leaf, and averages at chance nodes.", "(minimax (max (min 3 12 8) (min 2 4 6)))")
        .search(Algorithm::Minimax),
    Builtin::new("expectimax", "(expectimax T OPTION…)", "Another name for minimax.", "(expectimax (max (chance 10 10) (chance 9 100)))")
        .search(Algorithm::Minimax),
    Builtin::new(
        "take-while-negamax",
        "(take-while-negamax T OPTION…)",
        "The classic functional negamax, here to be seen failing: it never raises alpha, and it drops the value that proves a cutoff.",
        "(take-while-negamax (max 5 20 7) :window [0 10])",
    )
    .search(Algorithm::TakeWhile),
    Builtin::new(
        "pvs",
        "(pvs T OPTION…)",
        "Principal variation search: asks of each later child only whether it is better, and searches it again if so.",
        "(pvs (max (min 3 12 8) (min 2 4 6) (min 14 5 4)))",
    )
    .search(Algorithm::Pvs),
    Builtin::new(
        "mtdf",
        "(mtdf T OPTION…)",
        "MTD(f): closes in on the value from 0 with yes-or-no searches, and remembers the bounds between them.",
        "(mtdf (max (min 3 12 8) (min 2 4 6)))",
    )
    .search(Algorithm::Mtdf),
    Builtin::new(
        "star1",
        "(star1 T :bounds [LO HI] OPTION…)",
        "Ballard's pruning at chance nodes, for leaves that lie within the bounds.",
        "(star1 (max (chance 2 1) (chance 0 ?)) :bounds [-2 2])",
    )
    .search(Algorithm::Star1),
    Builtin::new(
        "max-n",
        "(max-n T OPTION…)",
        "Each player maximises their own entry, and the first of equal children wins.",
        "(max-n (player 1 [6 2 2] (player 2 [3 5 2] [1 8 1])))",
    )
    .search(Algorithm::MaxN),
    Builtin::new(
        "pruned-max-n",
        "(pruned-max-n T :sum S OPTION…)",
        "Max-n with shallow and speculative pruning, for entries that are not negative and add up to S at most. Ludo needs no :sum.",
        "(pruned-max-n (player 1 [6 2 2] (player 2 [3 5 2] [1 8 1])) :sum 10)",
    )
    .search(Algorithm::PrunedMaxN),
    Builtin::new(
        "naive-max-n",
        "(naive-max-n T OPTION…)",
        "The two-player break carried over to three, here to be seen failing: it is unsound, and player 2 only ever tries one move.",
        "(naive-max-n (player 2 [1 0 0] [0 1 0]))",
    )
    .search(Algorithm::NaiveMaxN),
    Builtin::new(
        "deepen",
        "(deepen T :depth N :time SECONDS OPTION…)",
        "Iterative deepening on the engine. Out of time or on Ctrl-C, it gives the last depth that it finished.",
        "(deepen (connect-four) :depth 10 :time 1)",
    )
    .search(Algorithm::Deepen),
    Builtin::new(
        "solve",
        "(solve T OPTION…)",
        "The exact value and a best move, from the engine.",
        "(solve (tic-tac-toe \"X........\") :moves :all)",
    )
    .search(Algorithm::Solve),
];

pub fn search(call: &Call, algorithm: Algorithm) -> Result<Value, Fault> {
    let Asked { options, .. } = Asked::read(call, 1, |setting| algorithm.takes(setting), &[])?;
    Ok(Answer::Search(report::run(&call.tree(0)?, algorithm, &options, Budget::default())?).into())
}
