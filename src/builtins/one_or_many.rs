//! Whether the first argument of `compare` is one tree or many.
//!
//! Everywhere else, a collection is a MAX node and its items are the children. Here the items may
//! be the trees instead, and what they are decides:
//!
//! | the items are | in a vector | in a sequence |
//! |---|---|---|
//! | leaves, or flat lists of leaves | one tree | one tree |
//! | nested lists | one tree, unless each was written elsewhere | refused |
//! | nodes that suit a MAX parent | one tree | many trees |
//! | other trees | many trees | many trees |

use crate::base::{Fault, attempt};
use crate::eval::seq::SeqCursor;
use crate::eval::thunk::Lazy;
use crate::eval::value::Value;
use crate::eval::vector::Vector;
use crate::search::Side;
use crate::tree::{GameTree, Placing, Turn};

const READ_AS_ONE: &str =
    "these items are read as the children of one tree. If each is a tree, write (map tree ITEMS)";
const READ_AS_MANY: &str =
    "each item is read as a tree. If they are the children of one tree, write (apply max ITEMS)";
const BOTH_SPELLINGS: &str = "write (map tree ITEMS) for many trees, or (apply max ITEMS) for one";

/// How the argument is read.
#[derive(Debug, PartialEq, Eq)]
pub struct TreesReading {
    pub is_many: bool,
    /// How to spell the other reading, if the user may have meant that.
    pub note: Option<&'static str>,
}

const SURELY_ONE: TreesReading = TreesReading { is_many: false, note: None };
const USUALLY_ONE: TreesReading = TreesReading { is_many: false, note: Some(READ_AS_ONE) };
const USUALLY_MANY: TreesReading = TreesReading { is_many: true, note: Some(READ_AS_MANY) };
const SURELY_MANY: TreesReading = TreesReading { is_many: true, note: None };

/// What an item of a vector looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ItemKind {
    /// A number, an unknown, or anything else that is no node.
    Leaf,
    /// What usually stands below a MAX node: a list, a MIN or chance node, or a labelled move.
    Child,
    /// A nested list with nothing to compute in it.
    WrittenTree,
    /// What usually stands alone: a MAX or player node, a game, or a generated tree.
    Root,
}

pub fn reading(value: &Value) -> Result<TreesReading, Fault> {
    match value {
        Value::Vector(items) => reading_of_vector(items),
        Value::Seq(_) => reading_of_sequence(value),
        _ => Ok(SURELY_ONE),
    }
}

/// The error for an item of a sequence of trees that is not a tree.
pub fn stray_item(number: u64, item: &Value) -> Fault {
    let item = item.description();
    Fault::new(format!("item 1 of this sequence is a tree, but item {number} is {item}"))
        .hint(BOTH_SPELLINGS)
}

fn ambiguous() -> Fault {
    Fault::new("these items may be many trees, or the children of one tree").hint(BOTH_SPELLINGS)
}

fn reading_of_vector(items: &Vector) -> Result<TreesReading, Fault> {
    let mut kinds = Vec::new();
    for item in items.iter() {
        // An item that fails is left to the searches, which may never need it.
        match attempt(kind_of(item))?.unwrap_or(ItemKind::Leaf) {
            ItemKind::Leaf => return Ok(SURELY_ONE),
            kind => kinds.push(kind),
        }
    }
    if kinds.is_empty() {
        return Ok(SURELY_ONE);
    }
    if kinds.iter().all(|kind| *kind == ItemKind::Root) {
        return Ok(USUALLY_MANY);
    }
    if items.literal().is_some() {
        return Ok(SURELY_ONE);
    }
    // Written in place, such lists would have made the vector a literal. So this is `[t1 t2]`.
    let are_named_trees = kinds.iter().all(|kind| *kind == ItemKind::WrittenTree);
    if are_named_trees || kinds.contains(&ItemKind::Root) {
        return Err(ambiguous());
    }
    Ok(USUALLY_ONE)
}

fn kind_of(item: &Lazy) -> Result<ItemKind, Fault> {
    Ok(match item.force_as_data()? {
        Value::Vector(list) if list.literal().is_some_and(|tree| tree.summary().height > 1) => {
            ItemKind::WrittenTree
        }
        Value::Vector(_) | Value::Seq(_) => ItemKind::Child,
        Value::Tree(tree) => kind_of_tree(&tree)?,
        _ => ItemKind::Leaf,
    })
}

fn kind_of_tree(tree: &GameTree) -> Result<ItemKind, Fault> {
    let takes_turn_from_parent = matches!(tree.placing(), Some((_, Placing::Loose)));
    if takes_turn_from_parent || tree.tag().label.is_some() {
        return Ok(ItemKind::Child);
    }
    if tree.resolve()?.is_generated() {
        return Ok(ItemKind::Root);
    }
    Ok(match tree.turn()? {
        None => ItemKind::Leaf,
        Some(Turn::Side(Side::Min) | Turn::Chance) => ItemKind::Child,
        Some(Turn::Side(Side::Max) | Turn::Player(_)) => ItemKind::Root,
    })
}

/// A sequence may be endless, so its first item decides. [`stray_item`] answers for the others.
fn reading_of_sequence(sequence: &Value) -> Result<TreesReading, Fault> {
    let Some(first) = SeqCursor::new(sequence.clone())?.next()? else {
        return Err(Fault::new("this sequence is empty").hint("`compare` needs one tree or more"));
    };
    match first.force_as_data()? {
        Value::Tree(tree) if tree.unknown_name().is_none() => Ok(SURELY_MANY),
        list @ (Value::Vector(_) | Value::Seq(_)) if is_nested(&list)? => Err(ambiguous()),
        _ => Ok(USUALLY_ONE),
    }
}

/// Whether a list is seen to hold more than leaves. Only its first item is computed for this,
/// since a search may prune the others.
fn is_nested(list: &Value) -> Result<bool, Fault> {
    if let Value::Vector(items) = list
        && items.iter().filter_map(Lazy::computed).any(is_node)
    {
        return Ok(true);
    }
    let Some(first) = SeqCursor::new(list.clone())?.next()? else { return Ok(false) };
    Ok(attempt(first.force_as_data())?.is_ok_and(|first| is_node(&first)))
}

fn is_node(value: &Value) -> bool {
    match value {
        Value::Tree(tree) => tree.unknown_name().is_none(),
        other => matches!(other, Value::Vector(_) | Value::Seq(_)),
    }
}
