//! Reading trees.

use super::streams::NodeChildren;
use crate::base::{Fault, Num};
use crate::eval::builtin::Builtin;
use crate::eval::call::Call;
use crate::eval::seq::{Seq, SeqCursor};
use crate::eval::unfold;
use crate::eval::value::Value;
use crate::tree::{Open, Turn};

pub const ALL: &[Builtin] = &[
    Builtin::new("leaf?", "(leaf? T)", "Whether T is a leaf. Its value stays unread.", "(leaf? 3)")
        .strict(1, 1, |call| Ok(call.tree(0)?.turn()?.is_none().into())),
    Builtin::new(
        "children",
        "(children T)",
        "The children of T, as a lazy sequence; a leaf has none.",
        "(children (max (min 3 12) 5))",
    )
    .strict(1, 1, children),
    Builtin::new(
        "turn",
        "(turn T)",
        "Who moves at T: :max, :min, :chance or a player's number; nil at a leaf.",
        "(turn (min 1 2))",
    )
    .strict(1, 1, turn),
    Builtin::new(
        "value",
        "(value T)",
        "The value of T: a number, or with several players a payoff.",
        "(value (max (min 3 12) (min 2 ?)))",
    )
    .strict(1, 1, value),
    Builtin::new(
        "at",
        "(at T PATH)",
        "The node at a path such as [2 1], or with a label such as \"B\".",
        "(at (max (min 3 12) (min 2 4)) [2 1])",
    )
    .lazy(2, 2, at),
    Builtin::new(
        "state",
        "(state T)",
        "The position behind a generated node. A board's cells come in reading order, as 1 for \
         the first player, -1 and 0.",
        "(state (at (tic-tac-toe) [5]))",
    )
    .strict(1, 1, state),
];

fn at(call: &mut Call) -> Result<Value, Fault> {
    let tree = call.tree(0)?;
    tree.at(&call.path(1, &tree)?).map(Value::Tree)
}

fn state(call: &mut Call) -> Result<Value, Fault> {
    let Some(state) = unfold::state(&call.tree(0)?)? else {
        let hint = "only the nodes of `unfold` and of the board games have one";
        return Err(call.blame(0, Fault::new("this node has no state").hint(hint)));
    };
    state.into_value()
}

fn children(call: &mut Call) -> Result<Value, Fault> {
    let tree = call.tree(0)?;
    Ok(match tree.turn()?.map(|_| tree.open()).transpose()? {
        Some(Open::Inner(_, children)) => Seq::from_stream(NodeChildren(children)),
        _ => SeqCursor::Done.into_value(),
    })
}

fn turn(call: &mut Call) -> Result<Value, Fault> {
    Ok(match call.tree(0)?.turn()? {
        None => Value::Nil,
        Some(Turn::Player(player)) => Num::from(player + 1).into(),
        Some(turn) => Value::keyword(&turn.to_string()),
    })
}

fn value(call: &mut Call) -> Result<Value, Fault> {
    match call.value(0)? {
        number @ Value::Num(_) => Ok(number),
        _ => Ok(Value::from(&call.tree(0)?.worth()?)),
    }
}
