//! What the entries of an object say about it.

use crate::base::Num;
use crate::import::literal::{Literal, LiteralEntry, LiteralKind};
use crate::import::words::{Key, folded, key, turn_word};
use crate::search::Side;
use crate::tree::Turn;

/// Whether an entry such as `"depth": 7` tells of a tree, and is no node of it.
pub fn is_remark(entry: &LiteralEntry) -> bool {
    is_plain_remark(entry)
        || entry
            .value
            .entries()
            .is_some_and(|all| !all.is_empty() && all.iter().all(is_plain_remark))
}

/// The turn that an entry such as `"type": "max"` or `"maximizing": false` gives.
pub fn turn_of(entry: &LiteralEntry) -> Option<Turn> {
    match (key(&entry.key), &entry.value.kind) {
        (Key::Is(side), LiteralKind::Bool(truth)) => {
            Some(Turn::Side(if *truth { side } else { !side }))
        }
        (Key::Other, LiteralKind::Bool(truth))
            if let Some(Turn::Side(side)) = turn_word(&entry.key) =>
        {
            Some(Turn::Side(if *truth { side } else { !side }))
        }
        // The colour of negamax.
        (Key::Turn, LiteralKind::Number(colour)) if colour.to_string() == "-1" => {
            Some(Turn::Side(Side::Min))
        }
        (Key::Turn, _) => turn_word(entry.value.word()?),
        _ => None,
    }
}

/// Whether the keys of an object describe a node, and do not name its children.
pub fn is_node(entries: &[LiteralEntry]) -> bool {
    entries.iter().any(|entry| match key(&entry.key) {
        Key::Children | Key::Value => true,
        Key::Name | Key::Id | Key::Turn => !entry.value.is_container(),
        _ => entry.key == "data" && entry.value.number().is_some(),
    })
}

/// Whether an entry with a key of its own, such as `left` or `moves`, holds children.
pub fn holds_nodes(entry: &LiteralEntry) -> bool {
    match &entry.value.kind {
        _ if key(&entry.key) == Key::Child => true,
        _ if ["moves", "next", "nodes"].contains(&&*entry.key) => true,
        LiteralKind::List(_, items) => items.iter().any(is_node_object),
        LiteralKind::Object(entries) => is_node(entries) || entries.iter().any(holds_child),
        _ => false,
    }
}

fn is_plain_remark(entry: &LiteralEntry) -> bool {
    match folded(&entry.key, &mut [0; 24]) {
        b"depth" | b"maxdepth" | b"height" | b"description" | b"title" | b"comment" | b"note"
        | b"version" | b"author" | b"algorithm" | b"expected" | b"expectedvalue" | b"answer" => {
            !entry.value.is_container()
        }
        b"alpha" | b"beta" => {
            matches!(entry.value.number(), Some(Num::Infinity | Num::NegInfinity))
        }
        _ => false,
    }
}

fn is_node_object(literal: &Literal) -> bool {
    literal.entries().is_some_and(is_node)
}

/// Whether `entry` is a node by its value, or by a key such as `left`.
fn holds_child(entry: &LiteralEntry) -> bool {
    is_node_object(&entry.value) || key(&entry.key) == Key::Child
}
