//! Steps from tree to tree.

use super::keywords::{Keywords, choice, seed};
use crate::base::Fault;
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::{Call, Callback};
use crate::eval::nodes::{child, side_below, to_leaf};
use crate::eval::unfold;
use crate::eval::value::Value;
use crate::lesson::fewest;
use crate::search::{Score, Side};
use crate::tree::order::{Reordering, best_first, order};
use crate::tree::reshape::{self, TreeFn};
use crate::tree::{GameTree, Worth};
use std::rc::Rc;

pub const ALL: &[Builtin] = &[
    Builtin::new(
        "edit",
        "(edit T PATH NEW)",
        "T with NEW in place of the node at PATH. It copies that path and shares the rest; T \
         stays.",
        "(edit (max (min 3 12 8) (min 2 4 6)) [2 1] 9)",
    )
    .lazy(3, 3, edit),
    Builtin::new(
        "limit",
        "(limit T DEPTH :score F)",
        "T cut off after DEPTH plies. Unfinished nodes there are worth their static value, or \
         F of their state.",
        "(limit (connect-four) 2)",
    )
    .lazy(2, MANY, limit),
    Builtin::new(
        "map-leaves",
        "(map-leaves T F)",
        "T with F of each leaf and static value in its place.",
        "(map-leaves (max 1 (min 2 3)) -)",
    )
    .lazy(2, 2, map_leaves),
    Builtin::new(
        "order",
        "(order T :best|:worst|:fewest|:reverse)",
        "T with every node's children sorted stably by their true values, best or worst for \
         the mover first; in the order in which alpha-beta reads the fewest leaves; or \
         reversed.",
        "(order (max (min 3 12 8) (min 14 5 2)) :best)",
    )
    .lazy(2, 2, reorder),
    Builtin::new(
        "order-by",
        "(order-by T F)",
        "T with the mover's best-looking child first. F guesses a child's value for MAX from \
         the child, a tree.",
        "(order-by (limit (connect-four) 4) #(limit % 0))",
    )
    .lazy(2, 2, order_by),
    Builtin::new(
        "shuffle",
        "(shuffle T :seed S)",
        "T with every node's children in a random order, the same for the same seed.",
        "(shuffle (max (min 3 12 8) (min 2 4 6)) :seed 1)",
    )
    .lazy(1, MANY, shuffle),
];

fn reorder(call: &mut Call) -> Result<Value, Fault> {
    // `:fewest` is no `Order`, because it depends on how the tree is searched.
    let orders = [
        ("best", Some(Reordering::Best)),
        ("worst", Some(Reordering::Worst)),
        ("fewest", None),
        ("reverse", Some(Reordering::Reverse)),
    ];
    match call.read(1, |how| choice(&how, &orders))? {
        Some(how) => order(&call.tree(0)?, how).map(Value::Tree),
        None => as_searched(call, |tree| fewest(&tree)),
    }
}

fn shuffle(call: &mut Call) -> Result<Value, Fault> {
    let seed = Keywords::read(call, 1, &["seed"])?.value(call, "seed", |value| seed(&value))?;
    Ok(reshape::shuffle(call.tree(0)?, seed.unwrap_or(0)).into())
}

/// `reshape` of the first argument. `reshape` assumes a search from the left, so after
/// `:set from right` the tree is mirrored before it and after it.
pub fn as_searched(
    call: &Call,
    reshape: fn(GameTree) -> Result<GameTree, Fault>,
) -> Result<Value, Fault> {
    let from_right = call.place.scope().defaults().options(None)?.from_right;
    let as_searched = mirrored_if(from_right, call.tree(0)?)?;
    mirrored_if(from_right, reshape(as_searched)?).map(Value::Tree)
}

fn edit(call: &mut Call) -> Result<Value, Fault> {
    let tree = call.tree(0)?;
    let new = call.take(2);
    let span = call.place.argument(2);
    let path = call.path(1, &tree)?;
    tree.edit(&path, |mover| Ok(child(new, mover.map_or(Side::Max, side_below), span)))
        .map(Value::Tree)
}

fn limit(call: &mut Call) -> Result<Value, Fault> {
    let score = Keywords::read(call, 2, &["score"])?.callback(call, "score")?;
    let score = score.map(|score| -> TreeFn<GameTree> {
        // A node that no game has generated has no state, so `score` is given the node itself.
        Rc::new(move |node| {
            let state = unfold::state(node)?.unwrap_or_else(|| node.clone().into());
            to_leaf(score.call(state)?, score.span())
        })
    });
    Ok(reshape::limit(call.tree(0)?, call.whole(1, "a depth", (0, u32::MAX - 1))?, score).into())
}

fn map_leaves(call: &mut Call) -> Result<Value, Fault> {
    let function = call.callback(1)?;
    Ok(reshape::map_leaves(
        call.tree(0)?,
        Rc::new(move |worth: Worth| {
            to_leaf(function.call(Value::from(&worth).into())?, function.span())
        }),
    )
    .into())
}

fn order_by(call: &mut Call) -> Result<Value, Fault> {
    let guess = call.callback(1)?;
    Ok(reshape::arrange(
        call.tree(0)?,
        Rc::new(move |turn, children| {
            best_first(turn, children, Score::negate, |child| guessed_worth(&guess, child))
        }),
        false,
    )
    .into())
}

fn mirrored_if(from_right: bool, tree: GameTree) -> Result<GameTree, Fault> {
    if from_right { order(&tree, Reordering::Reverse) } else { Ok(tree) }
}

/// What the user's function `guess` says that `child` is worth.
fn guessed_worth(guess: &Callback, child: &GameTree) -> Result<Worth, Fault> {
    match guess.call(child.clone().into())? {
        Value::Tree(tree) => tree.worth(),
        other => to_leaf(other, guess.span())?.worth(),
    }
}
