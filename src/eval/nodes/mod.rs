//! Values as trees.
//!
//! A bare list such as `[3 12]` does not say who moves at it. It takes its turn from where it
//! stands, so most functions here are told the `side` that would move at one.

mod child;
mod sequence;

pub use child::{child, loose_child, untag};
pub use sequence::{children_from, node_of_sequence};

use super::call::{self, Call};
use super::thunk::Lazy;
use super::value::Value;
use super::vector::Vector;
use crate::base::{Fault, Span, excerpt};
use crate::search::Side;
use crate::tree::reshape::payoffs;
use crate::tree::{GameTree, Placing, Pruning, Spelling, Turn, Worth};
use child::only_child;
use std::ops::Range;

/// `value` where a tree is needed. At a vector `side` moves, and turns alternate below it.
pub fn to_tree(value: Value, side: Side, span: Span) -> Result<GameTree, Fault> {
    match value {
        Value::Tree(tree) if let Some((_, Placing::Loose)) = tree.placing() => {
            Ok(tree.placed(side, Placing::Placed))
        }
        Value::Tree(tree) => Ok(tree),
        Value::Num(number) => Ok(GameTree::leaf(number, span)),
        Value::Vector(ref vector) if let Some(literal) = vector.literal() => {
            Ok(literal.placed(side, Placing::Placed))
        }
        Value::Vector(vector) => node_of_vector(&vector, side, span),
        Value::Seq(_) => Ok(node_of_sequence(Turn::Side(side), value, None, Pruning::On, span)),
        Value::Answer(ref answer) if let Some(worth) = answer.worth() => {
            Ok(GameTree::leaf(worth.clone(), span))
        }
        other => match other.unknown_name() {
            Some(name) => Ok(GameTree::unknown(Some(name.into()), span)),
            None => Err(other.is_not("a tree").at(span)),
        },
    }
}

/// `value` as a whole tree. If it is a list, MAX moves at it, and it is searched with `pruning`.
pub fn to_root(value: Value, pruning: Pruning, span: Span) -> Result<GameTree, Fault> {
    match value {
        Value::Seq(_) => Ok(node_of_sequence(Turn::Side(Side::Max), value, None, pruning, span)),
        Value::Vector(_) => Ok(to_tree(value, Side::Max, span)?.with_pruning(pruning)),
        _ => to_tree(value, Side::Max, span),
    }
}

/// What a user's function gave for a leaf: a number, or a payoff as a vector or a sequence.
pub fn to_leaf(value: Value, span: Span) -> Result<GameTree, Fault> {
    match value {
        Value::Vector(_) | Value::Seq(_) => {
            let entries =
                call::items(value, |entry| entry.number()).map_err(|fault| fault.at(span))?;
            Ok(GameTree::leaf(Worth::payoff(entries), span))
        }
        Value::Tree(tree) if tree.items().is_some() => Ok(payoffs(&tree)),
        other => Ok(GameTree::leaf(other.number().map_err(|fault| fault.at(span))?, span)),
    }
}

/// A bare list, or a node that is written as `[min 3 12]`.
fn node_of_vector(items: &Vector, side: Side, span: Span) -> Result<GameTree, Fault> {
    let Some(turn @ (Turn::Side(_) | Turn::Chance)) = head_of_vector(items) else {
        let children = items.iter().map(|item| child(item.clone(), !side, span));
        return GameTree::list(side, Spelling::List, children.collect(), None, span);
    };
    let below = if turn == Turn::Chance { side } else { side_below(turn) };
    let children = items.iter().skip(1).cloned().map(|item| match items.len() {
        2 => only_child(item, turn, below, span),
        _ => child(item, below, span),
    });
    GameTree::branch(turn, children.collect(), None, span)
}

/// The turn that the first of `items` names, if that is `max` or another head of a node.
fn head_of_vector(items: &Vector) -> Option<Turn> {
    match items.get(0).and_then(Lazy::computed)? {
        Value::Builtin(builtin) => builtin.node_turn(),
        _ => None,
    }
}

/// Who moves at a bare list among the children of a node of `turn`.
pub fn side_below(turn: Turn) -> Side {
    match turn {
        Turn::Side(mover) => !mover,
        Turn::Chance | Turn::Player(_) => Side::Max,
    }
}

/// A call of `max`, `min`, `chance` or `player`.
pub fn node(call: &mut Call, turn: Turn) -> Result<Value, Fault> {
    let NodeArguments { turn, estimate, children } =
        NodeArguments::read(call, turn, 0..call.len())?;
    let side = side_below(turn);
    let is_only = children.len() == 1;
    let children = children.into_iter().map(|index| {
        let span = call.place.argument(index);
        let value = call.take(index);
        if is_only { only_child(value, turn, side, span) } else { child(value, side, span) }
    });
    let node = GameTree::branch(turn, children.collect(), estimate, call.span())?;
    Ok(node.with_pruning(call.place.pruning()).loosened().into())
}

/// The arguments of `(player 2 :static 5 A B)` and the like, sorted by what they are.
pub struct NodeArguments {
    /// The turn, with any player's number filled in.
    pub turn: Turn,
    pub estimate: Option<GameTree>,
    /// The index of each child among the arguments.
    pub children: Vec<usize>,
}

impl NodeArguments {
    /// Reads the arguments at `indices`, for a head that names `turn`.
    pub fn read(call: &mut Call, mut turn: Turn, mut indices: Range<usize>) -> Result<Self, Fault> {
        if let Turn::Player(player) = &mut turn {
            let index = indices.next().ok_or_else(|| {
                Fault::new("this player node has no number")
                    .hint("write it as in (player 2 [3 5 2] [1 8 1])")
            })?;
            *player = call.whole(index, "a player's number", (1, usize::MAX))? - 1;
        }
        let mut estimate = None;
        let mut children = Vec::with_capacity(indices.len());
        while let Some(index) = indices.next() {
            let Some(Value::Keyword(name)) = call.arguments[index].computed() else {
                children.push(index);
                continue;
            };
            let is_expected = name.as_str() == "static" && estimate.is_none();
            let Some(value) = indices.next().filter(|_| is_expected) else {
                return Err(call.blame(index, unexpected_option(name)));
            };
            estimate = Some(child(call.take(value), Side::Max, call.place.argument(value)));
        }
        Ok(NodeArguments { turn, estimate, children })
    }
}

fn unexpected_option(name: &str) -> Fault {
    let hint = "a node takes one :static VALUE; other options go to a search, \
                as in (alpha-beta T :depth 2)";
    Fault::new(format!("a node has no place for :{} here", excerpt(name))).hint(hint)
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::{error, run};

    #[test]
    fn a_vector_takes_its_turn_from_where_it_is_used() {
        assert_eq!(run("(def v [3 12]) [(+ (max 0 v)) (+ (min 99 v))]"), "[3 12]");
    }

    #[test]
    fn a_vector_may_name_its_own_turn() {
        assert_eq!(run("(def v [max 3 12]) (+ (max 0 v))"), "12");
    }

    #[test]
    fn a_node_takes_one_static_value_and_no_other_option() {
        assert_eq!(run("(max :static (inc 4) 1 x)"), "(max :static 5 1 x)");
        assert_eq!(error("(max x :depth 2)"), "a node has no place for :depth here");
    }

    #[test]
    fn a_function_of_the_users_is_no_leaf() {
        let message = "a tree is needed here, and this is the function `f`";
        assert_eq!(error("(defn f [] 1) (+ (max 1 f))"), message);
    }
}
