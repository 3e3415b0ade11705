//! Objects and lists that only wrap trees, as `{"title": …, "tree": …}` does.

use super::classify::is_listed;
use super::edges::names_edges;
use super::keys::{is_node, is_remark, turn_of};
use crate::base::{Fault, Span};
use crate::import::graph::GraphNode;
use crate::import::literal::{Literal, LiteralEntry, LiteralKind};
use crate::import::stated::Stated;
use crate::import::words::{Key, is_heading, key};
use crate::tree::Turn;
use itertools::Itertools;
use std::borrow::Cow;

/// The most wrappers around one tree.
const DEEPEST: usize = 8;

/// A literal, and what is known of it from outside.
pub struct Part<'a> {
    pub literal: Result<Literal<'a>, Fault>,
    pub around: WrapperFacts<'a>,
}

/// What the name of a literal and the objects around it say.
#[derive(Clone, Default)]
pub struct WrapperFacts<'a> {
    pub name: Option<Cow<'a, str>>,
    /// Whether it has enough numbers to have been meant for a tree.
    pub is_likely: bool,
    pub root: Option<GraphNode<'a>>,
    pub turn: Option<Turn>,
    pub stated: Stated,
}

/// The parts that `literal` wraps, or else itself.
pub fn unwrapped<'a>(literal: Literal<'a>, around: WrapperFacts<'a>) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    unwrap(literal, around, 0, &mut parts);
    parts
}

fn unwrap<'a>(
    mut literal: Literal<'a>,
    mut around: WrapperFacts<'a>,
    depth: usize,
    parts: &mut Vec<Part<'a>>,
) {
    if let LiteralKind::Object(entries) = &mut literal.kind {
        around.stated = take_facts(entries).or(around.stated);
    }
    match literal.kind {
        _ if depth >= DEEPEST => parts.push(Part { literal: Ok(literal), around }),
        LiteralKind::List(_, items) if !items.is_empty() && are_trees(items.iter()) => {
            for item in items {
                unwrap(
                    item,
                    WrapperFacts { name: None, root: None, ..around.clone() },
                    depth + 1,
                    parts,
                );
            }
        }
        LiteralKind::Object(entries) if wraps(&entries, 0) || holds_named_trees(&entries) => {
            unwrap_object(entries, literal.span, around, depth, parts);
        }
        LiteralKind::Object(mut entries) if entries.len() == 1 && is_titled(&entries[0]) => {
            let LiteralEntry { key, value, .. } = entries.remove(0);
            unwrap(value, WrapperFacts { name: Some(key), ..around }, depth + 1, parts);
        }
        _ => parts.push(Part { literal: Ok(literal), around }),
    }
}

/// Takes the entries such as `"depth": 2` out of an object that holds a tree, and gives what they state.
fn take_facts(entries: &mut Vec<LiteralEntry>) -> Stated {
    let is_wrapper = wraps(entries, 0);
    if (is_node(entries) && !is_wrapper) || !holds_data(entries) {
        return Stated::default();
    }
    let facts = entries.iter().filter_map(|entry| Stated::of(&entry.key, &entry.value));
    let stated = facts.fold(Stated::default(), Stated::or);
    entries.retain(|entry| !is_aside(entry) || (is_wrapper && turn_of(entry).is_some()));
    stated
}

fn unwrap_object<'a>(
    entries: Vec<LiteralEntry<'a>>,
    span: Span,
    mut around: WrapperFacts<'a>,
    depth: usize,
    parts: &mut Vec<Part<'a>>,
) {
    around.turn = entries.iter().find_map(turn_of).or(around.turn);
    let (containers, scalars): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|entry| entry.value.is_container());
    let (roots, scalars): (Vec<_>, Vec<_>) =
        scalars.into_iter().partition(|entry| key(&entry.key) == Key::Root);
    around.root = roots
        .iter()
        .find_map(|root| Some(GraphNode::reference(root.value.as_name()?, root.value.span)));
    let has_tree_key = containers.iter().any(is_tree_key);
    // In `{"root": "A", "A": […], "B": 3}`, the other entries are the nodes themselves.
    if around.root.is_some() && !has_tree_key {
        let leaves = scalars.into_iter().filter(|entry| entry.value.number().is_some());
        let table = Literal {
            kind: LiteralKind::Object(containers.into_iter().chain(leaves).collect()),
            span,
        };
        return parts.push(Part { literal: Ok(table), around });
    }
    if let Some(fault) = edges_beside_nodes(&containers) {
        return parts
            .push(Part { literal: Err(fault), around: WrapperFacts { name: None, ..around } });
    }
    for entry in containers {
        let holds_tree =
            entry.value.entries().is_some_and(|inner| wraps(inner, 0) || is_node(inner));
        let mut own = around.clone();
        if !is_tree_key(&entry) {
            own.name = Some(entry.key);
            own.is_likely &= !has_tree_key;
        }
        if has_tree_key || holds_tree {
            unwrap(entry.value, own, depth + 1, parts);
        }
    }
}

/// The error for `{"nodes": [{"id": 1}, …], "edges": […]}`, if that is what `containers` are.
fn edges_beside_nodes(containers: &[LiteralEntry]) -> Option<Fault> {
    let edges = containers.iter().find(|entry| names_edges(&entry.key))?;
    let mut lists = containers
        .iter()
        .filter(|entry| is_tree_key(entry))
        .map(|entry| entry.value.items().unwrap_or_default());
    let are_unlinked = lists.all(|nodes| {
        nodes.iter().any(|node| node.entries().is_some()) && !nodes.iter().any(is_listed)
    });
    are_unlinked.then(|| {
        Fault::new("a list of edges beside a list of nodes is not read")
            .hint("name the children in each node, as in {'id': 'A', 'children': ['B', 'C']}")
            .at(edges.span)
    })
}

fn is_tree_key(entry: &LiteralEntry) -> bool {
    matches!(key(&entry.key), Key::Part | Key::Root)
}

/// Whether each of several entries is a whole tree under its name.
fn holds_named_trees(entries: &[LiteralEntry]) -> bool {
    entries.len() > 1 && !is_node(entries) && are_trees(entries.iter().map(|entry| &entry.value))
}

/// Whether an entry of an outermost object tells of the tree, and is no node of it.
fn is_aside(entry: &LiteralEntry) -> bool {
    is_remark(entry)
        || (key(&entry.key) != Key::Root && Stated::of(&entry.key, &entry.value).is_some())
}

/// Whether the key of `entry` is only the title of a tree, as in `{"game": {"A": …}}`.
fn is_titled(entry: &LiteralEntry) -> bool {
    let inner = entry.value.entries().filter(|inner| !is_node(inner)).unwrap_or_default();
    match inner.iter().filter(|entry| !is_aside(entry)).exactly_one() {
        Ok(root) => root.value.is_container() && is_heading(&entry.key, &root.key),
        Err(mut all) => is_heading(&entry.key, "") && all.any(lists_names),
    }
}

/// Whether an object only wraps a tree, as `{"root": …}` and `{"title": …, "tree": …}` do.
fn wraps(entries: &[LiteralEntry], depth: usize) -> bool {
    !entries.iter().any(|entry| key(&entry.key) == Key::Children)
        && entries.iter().take(100).any(|entry| holds_tree(entry, entries, depth))
}

/// Whether a list or an object holds several trees that are each written whole.
fn are_trees<'l, 'a: 'l>(mut items: impl Iterator<Item = &'l Literal<'a>>) -> bool {
    items.all(|item| {
        item.entries()
            .is_some_and(|entries| entries.iter().any(has_written_children) || wraps(entries, 0))
    })
}

/// Whether the value of `entry` is a list of names.
fn lists_names(entry: &LiteralEntry) -> bool {
    entry.value.items().is_some_and(|all| all.iter().all(|item| item.word().is_some()))
}

/// Whether `entry` lists children that are written out, and not named.
fn has_written_children(entry: &LiteralEntry) -> bool {
    let first = entry.value.items().and_then(<[_]>::first);
    key(&entry.key) == Key::Children && first.is_some_and(Literal::is_container)
}

/// Whether an entry holds a list or an object that could be a tree.
fn holds_data(entries: &[LiteralEntry]) -> bool {
    entries.iter().any(|entry| entry.value.is_container() && !is_aside(entry))
}

/// Whether `entry`, which is one of `entries`, holds a tree or names its root.
fn holds_tree(entry: &LiteralEntry, entries: &[LiteralEntry], depth: usize) -> bool {
    match (key(&entry.key), entry.value.entries()) {
        (Key::Root, Some(inner)) => {
            is_node(inner) || entries.iter().any(|other| turn_of(other).is_some())
        }
        (Key::Root, None) => !entry.value.is_container() && entry.value.number().is_none(),
        (Key::Part, _) => entry.value.is_container(),
        (Key::Other, Some(inner)) => depth < 2 && wraps(inner, depth + 1),
        _ => false,
    }
}
