//! What one literal is: a row of leaves, a tree, or a table of values or of turns.

use super::keys::is_node;
use super::lists::is_name_first;
use super::shape::ListShape;
use crate::base::{Fault, Span};
use crate::import::graph::{Graph, GraphNode, Turns, Values};
use crate::import::literal::{Literal, LiteralEntry, LiteralKind};
use crate::import::shaping::Account;
use crate::import::words::{Key, is_short, key, turn_word};
use crate::tree::{Branching, GameTree, Turn};
use itertools::Itertools;
use std::borrow::Cow;
use std::collections::HashMap;

pub enum Found<'a> {
    /// The leaves, and their branching if the list shows it.
    Row(Vec<GameTree>, Option<Branching>),
    Graph(Box<Graph<'a>>, Account),
    Values(Values<'a>),
    Turns(Turns<'a>),
    Nothing,
}

/// `root` and `turn` are the root's name and turn, if the object around the literal gives them.
pub fn classify<'a>(
    literal: Literal<'a>,
    root: Option<GraphNode<'a>>,
    turn: Option<Turn>,
) -> Result<Found<'a>, Fault> {
    let shape = ListShape::of(&literal);
    let account = match literal.kind {
        LiteralKind::List(_, items) if items.is_empty() => return Ok(Found::Nothing),
        LiteralKind::List(_, items) if let Some(row) = row(&items) => return Ok(row),
        LiteralKind::List(_, items)
            if items.iter().any(is_listed) && items.iter().all(|item| item.entries().is_some()) =>
        {
            return table(listed_nodes(items)?, root, Account::new("objects", "a list of nodes"));
        }
        LiteralKind::List(_, ref items) if is_name_first(items) => {
            Account::new("name-first", "lists with the name first")
        }
        LiteralKind::Object(ref entries) if is_node(entries) => Account::new("objects", "objects"),
        LiteralKind::Object(entries) => return dict(entries, literal.span, root, turn),
        _ => Account::new("lists", "nested lists"),
    };
    Ok(nested(shape.node(literal)?, turn, account))
}

fn nested(root: GraphNode<'_>, turn: Option<Turn>, account: Account) -> Found<'_> {
    let root = GraphNode { turn: root.turn.or(turn), ..root };
    Found::Graph(Box::new(Graph::nested(root)), account)
}

fn table<'a>(
    nodes: Vec<GraphNode<'a>>,
    root: Option<GraphNode<'a>>,
    account: Account,
) -> Result<Found<'a>, Fault> {
    Ok(Found::Graph(Box::new(Graph::new(nodes)?.rooted(root)), account))
}

/// An object whose keys are the names of nodes.
fn dict<'a>(
    entries: Vec<LiteralEntry<'a>>,
    span: Span,
    root: Option<GraphNode<'a>>,
    turn: Option<Turn>,
) -> Result<Found<'a>, Fault> {
    if entries.is_empty() {
        return Ok(Found::Nothing);
    }
    if entries.iter().all(|entry| entry.value.number().is_some()) {
        let values = entries.into_iter().filter_map(|LiteralEntry { key, value, .. }| {
            Some((key, (value.number()?.clone(), value.span)))
        });
        return Ok(Found::Values(values.collect()));
    }
    if entries.iter().all(|entry| entry.value.word().is_some()) {
        let turns = entries
            .into_iter()
            .filter_map(|LiteralEntry { key, value, .. }| Some((key, turn_word(value.word()?)?)));
        return Ok(Found::Turns(turns.collect()));
    }
    let is_one = entries.len() == 1;
    let shape = ListShape::numbered(
        !is_one && entries.iter().all(|entry| entry.key.parse::<i64>().is_ok()),
    );
    let has_objects = entries.iter().any(|entry| entry.value.entries().is_some());
    let has_nodes = entries.iter().any(|entry| entry.value.entries().is_some_and(is_node));
    let present = entries.into_iter().filter(|entry| {
        key(&entry.key) != Key::Child || !matches!(entry.value.kind, LiteralKind::Nothing)
    });
    let mut nodes: Vec<GraphNode> =
        present.map(|entry| shape.entry(entry, is_one)).try_collect()?;
    if nodes.is_empty() {
        return Ok(Found::Nothing);
    }
    if is_one {
        return Ok(nested(nodes.remove(0), turn, Account::new("objects", "nested names")));
    }
    let is_linked = nodes.iter().flat_map(GraphNode::all).any(|node| node.target().is_some());
    if let Some(leaf) = (!is_linked).then(|| odd_leaf(&nodes)).flatten() {
        return Err(Fault::new("this entry may be a leaf, or a remark on the tree beside it")
            .hint("remove it, or put all the nodes under one root")
            .at(leaf.span));
    }
    if has_objects && !is_linked {
        if let Some(twice) = nodes.iter().duplicates_by(|node| &node.name).next() {
            return Err(twice.given_twice());
        }
        let root = GraphNode { children: nodes, span, ..GraphNode::default() };
        return Ok(nested(root, turn, Account::new("objects", "nested names")));
    }
    match has_nodes {
        true => table(nodes, root, Account::new("objects", "a table of nodes")),
        false => table(nodes, root, Account::new("dict", "a dict of children")),
    }
}

/// `items` as leaves, if all are numbers.
fn leaves(items: &[Literal]) -> Option<Vec<GameTree>> {
    items.iter().map(|item| Some(GameTree::leaf(item.number()?.clone(), item.span))).collect()
}

/// A row of leaves. Before them may stand a `None` for each inner node, as in a heap.
fn row<'a>(items: &[Literal]) -> Option<Found<'a>> {
    let inner = items.iter().take_while(|item| matches!(item.kind, LiteralKind::Nothing)).count();
    let leaves = leaves(&items[inner..])?;
    let branching = match inner {
        0 => None,
        _ => Some(Branching::Even(
            Branching::fitting(leaves.len())
                .find(|branching| has_room_for_inner_nodes(inner, leaves.len(), *branching))?,
        )),
    };
    Some(Found::Row(leaves, branching))
}

/// A leaf with a word for its name, beside one whole tree whose nodes go by letters.
fn odd_leaf<'n, 'a>(nodes: &'n [GraphNode<'a>]) -> Option<&'n GraphNode<'a>> {
    let tree = nodes.iter().filter(|node| !node.children.is_empty()).exactly_one().ok()?;
    nodes.iter().find(|node| !is_lettered(node)).filter(|_| tree.all().all(is_lettered))
}

/// Whether `item` is an object that names its parent or its children.
pub fn is_listed(item: &Literal) -> bool {
    item.entries().is_some_and(|entries| entries.iter().any(is_link))
}

/// Whether an entry names a node's parent or its children, which are then given elsewhere.
fn is_link(entry: &LiteralEntry) -> bool {
    let first = entry.value.items().and_then(<[_]>::first);
    key(&entry.key) == Key::Parent
        || (key(&entry.key) == Key::Children && first.is_some_and(|first| first.word().is_some()))
}

/// The nodes of a flat list of objects, each of which names its children or its parent.
fn listed_nodes(items: Vec<Literal<'_>>) -> Result<Vec<GraphNode<'_>>, Fault> {
    let mut nodes = Vec::new();
    let mut families: HashMap<Cow<str>, Vec<GraphNode>> = HashMap::new();
    for item in items {
        let id = name_under(&item, Key::Id);
        let parent = name_under(&item, Key::Parent);
        let span = item.span;
        let mut node = ListShape::default().node(item)?;
        let id = id
            .or(node.name)
            .ok_or_else(|| Fault::new("this node needs an id or a name").at(span))?;
        if let Some(parent) = parent {
            families.entry(parent).or_default().push(GraphNode::reference(id.clone(), span));
        }
        node.name = Some(id);
        nodes.push(node);
    }
    for node in nodes.iter_mut().filter(|node| node.children.is_empty()) {
        node.children = node.name.as_ref().and_then(|id| families.remove(id)).unwrap_or_default();
    }
    Ok(nodes)
}

fn name_under<'a>(object: &Literal<'a>, wanted: Key) -> Option<Cow<'a, str>> {
    object.entries()?.iter().find(|entry| key(&entry.key) == wanted)?.value.as_name()
}

/// Whether `node` has no name, or one such as `A` or `n12`.
fn is_lettered(node: &GraphNode) -> bool {
    node.name.as_deref().is_none_or(is_short)
}

/// Whether `places` hold the inner nodes of a full tree of `leaves`. A heap may leave its place 0 empty.
fn has_room_for_inner_nodes(places: usize, leaves: usize, branching: usize) -> bool {
    places.checked_sub((leaves - 1) / (branching - 1)).is_some_and(|spare| spare < 2)
}
