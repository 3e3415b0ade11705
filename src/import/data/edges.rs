//! Trees that are written as their edges.

use super::classify::Found;
use crate::base::Fault;
use crate::import::graph::{Graph, GraphNode};
use crate::import::lexical::numeral;
use crate::import::literal::Literal;
use crate::import::shaping::Account;
use crate::import::words::turn_word;
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

fn pairs<'l, 'a>(
    set: &'l Literal<'a>,
) -> impl Iterator<Item = Result<&'l [Literal<'a>; 2], Fault>> {
    set.items().unwrap_or_default().iter().map(as_pair)
}

pub fn names_edges(name: &str) -> bool {
    let name = name.to_lowercase();
    name.split('_').any(|part| ["edges", "edgelist", "links", "arcs"].contains(&part))
        || name == "edge_list"
}

/// Whether `list` pairs parents with children. Pairs of numbers are nested lists as well, so those
/// need a `name` that says so, or values for their nodes.
pub fn is_edge_list(list: &Literal, name: Option<&str>, has_values: bool) -> bool {
    let Some(first) = list.items().and_then(|all| all.first()?.items()?.first()) else {
        return false;
    };
    if name.is_some_and(names_edges) {
        return true;
    }
    let starts_with_name = first.word().map_or(has_values, |word| numeral(word).is_none());
    let Some((parents, children)) = starts_with_name.then(|| all_ends(list)).flatten() else {
        return false;
    };
    let has_one_root = parents.difference(&children).count() == 1;
    !parents.is_disjoint(&children) && (first.word().is_some() || has_one_root)
}

fn ends<'a>([parent, child]: &[Literal<'a>; 2]) -> Option<(Cow<'a, str>, Cow<'a, str>)> {
    parent.as_name().zip(child.as_name())
}

/// `[('A', 'B'), ('B', 3)]`.
pub fn edge_list<'a>(edges: &Literal<'a>, root: Option<GraphNode<'a>>) -> Result<Found<'a>, Fault> {
    let mut nodes = Vec::new();
    let mut places = HashMap::new();
    for pair in pairs(edges) {
        let [parent, child] = pair?;
        let name = named(parent)?;
        let place = *places.entry(name.clone()).or_insert_with(|| {
            nodes.push(GraphNode::named(name, parent.span));
            nodes.len() - 1
        });
        nodes[place].children.push(GraphNode::reference(named(child)?, child.span));
    }
    Ok(Found::Graph(
        Graph::new(nodes)?.rooted(root).into(),
        Account::new("sets", "a list of edges"),
    ))
}

fn named<'a>(literal: &Literal<'a>) -> Result<Cow<'a, str>, Fault> {
    literal.as_name().ok_or_else(|| Fault::new("a name is needed here").at(literal.span))
}

/// Whether this is `{(A,MAX),(B,MIN)}`.
pub fn is_node_set(set: &Literal) -> bool {
    pairs(set)
        .next()
        .is_some_and(|pair| pair.is_ok_and(|[_, turn]| turn.word().and_then(turn_word).is_some()))
}

/// `{(A,MAX),(B,MIN)} {(A,B),(B,3)}`.
pub fn sets<'a>(nodes: &Literal<'a>, edges: &Literal<'a>) -> Result<Found<'a>, Fault> {
    let mut children: HashMap<Cow<str>, Vec<GraphNode>> = HashMap::new();
    let mut all = Vec::new();
    for pair in pairs(nodes) {
        let [node, turn] = pair?;
        let turn = turn
            .word()
            .and_then(turn_word)
            .ok_or_else(|| Fault::new("MAX or MIN is needed here").at(turn.span))?;
        children.insert(named(node)?, Vec::new());
        all.push(GraphNode { turn: Some(turn), ..GraphNode::named(named(node)?, node.span) });
    }
    for pair in pairs(edges) {
        let [parent, child] = pair?;
        let family = children.get_mut(&named(parent)?).ok_or_else(|| {
            Fault::new("this node is missing from the first set")
                .hint("list it there with MAX or MIN")
                .at(parent.span)
        })?;
        family.push(GraphNode::reference(named(child)?, child.span));
    }
    for node in &mut all {
        node.children =
            node.name.as_ref().and_then(|name| children.remove(name)).unwrap_or_default();
    }
    Ok(Found::Graph(Graph::new(all)?.into(), Account::new("sets", "sets of nodes and edges")))
}

/// The two items of `(A,B)`.
fn as_pair<'l, 'a>(item: &'l Literal<'a>) -> Result<&'l [Literal<'a>; 2], Fault> {
    let pair = item.items().and_then(|items| items.try_into().ok());
    pair.ok_or_else(|| Fault::new("a pair such as (A,B) is needed here").at(item.span))
}

type Names<'a> = HashSet<Cow<'a, str>>;

/// The parents and the children, if all of `list` is pairs of names.
fn all_ends<'a>(list: &Literal<'a>) -> Option<(Names<'a>, Names<'a>)> {
    pairs(list).map(|pair| ends(pair.ok()?)).collect()
}
