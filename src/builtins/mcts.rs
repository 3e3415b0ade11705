//! Monte Carlo tree search.

use super::keywords::choice;
use super::settings::Asked;
use crate::answer::Answer;
use crate::base::Fault;
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::{Call, whole};
use crate::eval::value::Value;
use crate::report::{Goal, Sampling, Setting};

pub const ALL: &[Builtin] = &[Builtin::new(
    "mcts",
    "(mcts T :playouts N :time SECONDS :seed S :goal :score|:win :plies N :depth N)",
    "Monte Carlo tree search: the visits and the mean of each move after 10,000 random \
         games, with no static values. With :goal :win, only the sign of a leaf counts. A game \
         that lasts past :plies counts as 0.",
    "(mcts (tic-tac-toe) :playouts 1000 :seed 1)",
)
.lazy(1, MANY, mcts)];

fn mcts(call: &mut Call) -> Result<Value, Fault> {
    let Asked { options, keywords } =
        Asked::read(call, 1, Setting::limits_play, &["playouts", "goal", "plies"])?;
    let goals = [("score", Goal::Score), ("win", Goal::Win)];
    let sampling = Sampling {
        playouts: keywords.value(call, "playouts", |count| {
            whole(&count, "the number of playouts", (1, 1_000_000_000_000))
        })?,
        time: options.time,
        seed: options.seed.unwrap_or(0),
        goal: keywords.value(call, "goal", |goal| choice(&goal, &goals))?,
        depth: options.depth,
        plies: keywords
            .value(call, "plies", |count| whole(&count, "the number of plies", (1, 1_000_000)))?,
    };
    Ok(Answer::Mcts(sampling.run(&call.tree(0)?)?).into())
}
