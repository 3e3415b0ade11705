//! Making nodes.

use super::keywords::{Keywords, choice};
use crate::base::guard::max_depth;
use crate::base::{Fault, Span, grouped};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::{Call, items, whole};
use crate::eval::nodes::{self, NodeArguments};
use crate::eval::seq::{Seq, SeqCursor};
use crate::eval::value::Value;
use crate::import::Shaping;
use crate::search::Side;
use crate::tree::reshape::{all, payoffs};
use crate::tree::{Branching, GameTree, Open, Placing, Tag, Turn};

pub const ALL: &[Builtin] = &[
    Builtin::new(
        "max",
        "(max CHILD…)",
        "A node at which MAX picks the highest child. `:static N` gives its value at a depth \
         limit.",
        "(max (min 3 12 8) (min 2 4 6))",
    )
    .node(Turn::Side(Side::Max)),
    Builtin::new(
        "min",
        "(min CHILD…)",
        "A node at which MIN picks the lowest child.",
        "(min B: (max 3 5) C: (max 7 ?))",
    )
    .node(Turn::Side(Side::Min)),
    Builtin::new(
        "chance",
        "(chance WEIGHT: CHILD …)",
        "A node worth the average of its outcomes. Without weights they are equally likely.",
        "(max 4 (chance 1/4: 8 3/4: 2))",
    )
    .node(Turn::Chance),
    Builtin::new(
        "player",
        "(player N CHILD…)",
        "A node at which player N, counted from 1, picks the payoff whose entry N is highest.",
        "(player 1 [6 2 2] (player 2 [3 5 2] [1 8 1]))",
    )
    .node(Turn::Player(0)),
    Builtin::new(
        "weight",
        "(weight P T)",
        "T as an outcome of chance with the computed probability P. (weight T) gives an \
         outcome's weight, or nil among equally likely ones.",
        "(let [p 1/3] (chance (weight p 9) (weight (- 1 p) 0)))",
    )
    .lazy(1, 2, weight),
    Builtin::new(
        "tree",
        "(tree LISTS :root :max|:min :branching B)",
        "Nested lists as a tree whose turns alternate; with :branching, a flat row of leaves. \
         B may be one number a level, as in [2 3].",
        "(tree [3 5 6 9 1 2 0 -1] :branching 2)",
    )
    .lazy(1, MANY, tree),
];

/// `(apply max CHILD… SEQ)`, for a head that names `turn`.
pub fn apply_node(call: &mut Call, turn: Turn) -> Result<Value, Fault> {
    let last = call.len() - 1;
    let NodeArguments { turn, mut estimate, children } = NodeArguments::read(call, turn, 1..last)?;
    let mut items = call.read(last, |rest| SeqCursor::new(rest).map(SeqCursor::into_value))?;
    for index in children.into_iter().rev() {
        items = Seq::cons(call.take(index), items.into(), call.span());
    }
    if matches!(turn, Turn::Player(_)) {
        estimate = estimate.as_ref().map(payoffs);
    }
    Ok(nodes::node_of_sequence(turn, items, estimate, call.place.pruning(), call.span()).into())
}

fn weight(call: &mut Call) -> Result<Value, Fault> {
    if call.len() == 1 {
        let outcome = call.tree(0)?;
        // The weight of a lazy node shows only once the node has been computed.
        outcome.source()?;
        return Ok(outcome.tag().weight.map_or(Value::Nil, Value::Num));
    }
    let outcome = nodes::loose_child(call.take(1), Side::Max, call.place.argument(1));
    Ok(outcome.tagged(Tag::weight(call.number(0)?)).into())
}

fn tree(call: &mut Call) -> Result<Value, Fault> {
    let shaping = shaping(call, &Keywords::read(call, 1, &["root", "branching"])?)?;
    shaped(call.value(0)?, &shaping, call.place.argument(0))
        .map_err(|fault| call.blame(0, fault))
        .map(Value::Tree)
}

/// The options `:root` and `:branching`.
pub fn shaping(call: &Call, keywords: &Keywords) -> Result<Shaping, Fault> {
    let sides = [("max", Side::Max), ("min", Side::Min)];
    Ok(Shaping {
        root: keywords.value(call, "root", |value| choice(&value, &sides))?,
        branching: keywords.value(call, "branching", branching)?,
    })
}

/// One number for all levels, or a vector with one for each.
fn branching(value: Value) -> Result<Branching, Fault> {
    if !matches!(value, Value::Vector(_) | Value::Seq(_)) {
        return whole(&value, "the branching", (2, usize::MAX)).map(Branching::Even);
    }
    let levels = items(value, |level| whole(&level, "a level's branching", (1, usize::MAX)))?;
    if !(1..=max_depth()).contains(&levels.len()) {
        let most = grouped(max_depth() as u64);
        return Err(Fault::new(format!("a branching has from 1 to {most} levels")));
    }
    Ok(Branching::ByLevel(levels))
}

/// Nested lists, or a row of leaves, as a tree.
pub fn shaped(lists: Value, shaping: &Shaping, span: Span) -> Result<GameTree, Fault> {
    let lists = nodes::to_tree(lists, shaping.side(), span)?;
    let lists = shaping.root.map_or(lists.clone(), |side| lists.placed(side, Placing::Placed));
    match (&shaping.branching, lists.turn()?) {
        (Some(branching), Some(_)) if let Open::Inner(_, leaves) = lists.open()? => {
            lists.check_commas()?;
            GameTree::from_row(all(leaves)?, branching, shaping.side(), span)
        }
        (_, turn) => shaping.check_root(turn).map(|()| lists),
    }
}
