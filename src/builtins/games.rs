//! Generated trees.

use super::keywords::{Keywords, choice, interval, seed};
use crate::base::Fault;
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::{Call, items, whole};
use crate::eval::unfold::{self, UnfoldRules};
use crate::eval::value::Value;
use crate::games::{ConnectFour, Ludo, Order, TicTacToe, Uniform};
use crate::tree::Native;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The progress of a Ludo token that has not started.
const IN_THE_YARD: i32 = -1;

pub const ALL: &[Builtin] = &[
    Builtin::new(
        "uniform",
        "(uniform B D :seed S :range [LO HI] :order :random|:best|:worst)",
        "A tree of branching B and depth D, made on demand. Leaves are 0 to 99 unless :range \
         says otherwise; :best and :worst choose their own.",
        "(uniform 3 3 :seed 7)",
    )
    .lazy(2, MANY, uniform),
    Builtin::new(
        "unfold",
        "(unfold STATE :moves F :score G :turn H :key K :show S)",
        "A game of your own. F gives the next states, none at the end; G scores a state for \
         MAX; H gives :max, :min, :chance or a player's number, or else turns alternate. States \
         with equal K share an entry in the engine's table. S gives a picture for `play`.",
        "(limit (unfold 1 :moves (fn [n] [(* 2 n) (+ n 3)]) :score #(mod % 7)) 3)",
    )
    .lazy(1, MANY, unfold),
    Builtin::new(
        "tic-tac-toe",
        "(tic-tac-toe CELLS)",
        "The empty board, or nine cells in reading order. A game is worth 1, 0 or -1 to X.",
        "(tic-tac-toe \"X...O....\")",
    )
    .strict(0, 1, |call| {
        board::<TicTacToe>(call, "give nine cells in reading order, as in \"X...O....\"")
    }),
    Builtin::new(
        "connect-four",
        "(connect-four COLUMNS)",
        "The empty board, or the one after these columns. A win is worth 22 less the winner's \
         stones; a guess lies between -1 and 1.",
        "(deepen (connect-four \"4453\") :depth 8)",
    )
    .strict(0, 1, |call| {
        board::<ConnectFour>(call, "give the columns played, from 1 to 7, as in \"4453\"")
    }),
    Builtin::new(
        "ludo",
        "(ludo :red [A B C] :green [A B C] :blue [A B C] :turn COLOUR :roll N)",
        "Three-player Ludo. A token's progress is -1 in the yard, 0 to 51 on its way, and 52 \
         in the goal. :depth counts turns.",
        "(ludo :green [46 10 -1] :turn :green :roll 6)",
    )
    .lazy(0, MANY, ludo),
];

fn uniform(call: &mut Call) -> Result<Value, Fault> {
    let keywords = Keywords::read(call, 2, &["seed", "range", "order"])?;
    let orders = [("random", Order::Random), ("best", Order::Best), ("worst", Order::Worst)];
    let game = Uniform::new(
        call.whole(0, "the branching", (1, u32::MAX))?,
        call.whole(1, "the depth", (0, u32::MAX))?,
    )
    .seed(keywords.value(call, "seed", |value| seed(&value))?.unwrap_or(0))
    .order(keywords.value(call, "order", |value| choice(&value, &orders))?.unwrap_or_default())
    .range(keywords.value(call, "range", |value| leaf_range(&value))?.unwrap_or(0..=99));
    Ok(game.position().tree(call.span()).into())
}

fn leaf_range(value: &Value) -> Result<RangeInclusive<i32>, Fault> {
    let (low, high) = interval(value)?;
    let [low, high] =
        [low, high].map(|end| whole(&end.into(), "an end of the range", (-i32::MAX, i32::MAX)));
    Ok(low?..=high?)
}

fn unfold(call: &mut Call) -> Result<Value, Fault> {
    let keywords = Keywords::read(call, 1, &["moves", "score", "turn", "key", "show"])?;
    let moves = keywords.callback(call, "moves")?.ok_or_else(|| {
        Fault::new("this game has no :moves")
            .hint("add :moves with a function from a state to the next states")
    })?;
    let rules = UnfoldRules {
        moves,
        score: keywords.callback(call, "score")?,
        turn: keywords.callback(call, "turn")?,
        key: keywords.callback(call, "key")?,
        show: keywords.callback(call, "show")?,
        salt: crate::tree::reshape::salt(),
        span: call.span(),
    };
    Ok(unfold::unfold(call.take(0), rules).into())
}

/// The empty board of the game `G`, or the position that the one argument spells.
fn board<G: Native + Default + FromStr<Err: Display>>(
    call: &Call,
    hint: &str,
) -> Result<Value, Fault> {
    let game = match call.len() {
        0 => G::default(),
        _ => call.text(0)?.parse().map_err(|error| call.blame(0, impossible(&error).hint(hint)))?,
    };
    Ok(game.position().tree(call.span()).into())
}

fn ludo(call: &mut Call) -> Result<Value, Fault> {
    let colours = [("red", 0), ("green", 1), ("blue", 2)];
    let keywords = Keywords::read(call, 0, &["red", "green", "blue", "turn", "roll"])?;
    let mut hands = [[IN_THE_YARD; 3]; 3];
    for (colour, player) in colours {
        if let Some(tokens) = keywords.value(call, colour, ludo_tokens)? {
            hands[player] = tokens;
        }
    }
    let mover = keywords.value(call, "turn", |value| match value {
        Value::Num(_) => whole(&value, "a player's number", (1, 3)).map(|number: usize| number - 1),
        _ => choice(&value, &colours),
    })?;
    let roll = keywords.value(call, "roll", |value| whole(&value, "a roll", (1, 6)))?;
    let game = Ludo::new(hands, mover.unwrap_or(0), roll).map_err(|error| {
        impossible(&error)
            .hint("progress 0 is tile 0 for Red, tile 16 for Green and tile 32 for Blue")
    })?;
    Ok(game.position().tree(call.span()).into())
}

fn ludo_tokens(value: Value) -> Result<[i32; 3], Fault> {
    let tokens = items(value, |token| whole(&token, "a token's progress", (IN_THE_YARD, 52)))?;
    <[i32; 3]>::try_from(tokens).map_err(|tokens| {
        Fault::new(format!("a player has three tokens, not {}", tokens.len()))
            .hint("give the progress of each, with -1 for the yard, as in [46 10 -1]")
    })
}

fn impossible(reason: &impl Display) -> Fault {
    Fault::new(format!("this position is impossible: {reason}"))
}
