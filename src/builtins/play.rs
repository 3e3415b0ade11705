//! Playing a game of one's own, and naming its moves.

use super::keywords::choice;
use super::settings::Asked;
use crate::answer::Answer;
use crate::base::Fault;
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::{Call, items};
use crate::eval::nodes;
use crate::eval::print::plain_text;
use crate::eval::value::Value;
use crate::report::{Seat, Setting};
use crate::search::Side;
use crate::tree::{Tag, unknown_leaf};

pub const ALL: &[Builtin] = &[
    Builtin::new(
        "label",
        "(label NAME X)",
        "X under a computed label. Around a next state of `unfold`, it names the move.",
        "(:label (solve (max (label 1 5) (label :b 7))))",
    )
    .lazy(2, 2, label),
    Builtin::new(
        "play",
        "(play GAME :players [:human :ai] :depth N :time SECONDS :seed S)",
        "Plays a game against the engine, with hints and undo. A seat is :human, :ai, :mcts or \
         :random.",
        "(play (tic-tac-toe) :players [:random :ai] :seed 1)",
    )
    .lazy(1, MANY, play),
];

fn label(call: &mut Call) -> Result<Value, Fault> {
    let name = call.read(0, |name| match name {
        Value::Keyword(name) => Ok(name.to_string()),
        other => plain_text(other),
    })?;
    Ok(nodes::loose_child(call.take(1), Side::Max, call.place.argument(1))
        .tagged(Tag::label(name))
        .into())
}

fn play(call: &mut Call) -> Result<Value, Fault> {
    let Asked { options, keywords } = Asked::read(call, 1, Setting::limits_play, &["players"])?;
    let seats = keywords.value(call, "players", |seats| items(seats, |it| seat(&it)))?;
    let tree = call.tree(0)?;
    if let Some(name) = tree.unknown_name() {
        return Err(call.blame(0, unknown_leaf(Some(name))));
    }
    Ok(Answer::Play { tree, seats, options }.into())
}

fn seat(value: &Value) -> Result<Seat, Fault> {
    choice(value, &Seat::ALL.map(|seat| (seat.name(), seat)))
}
