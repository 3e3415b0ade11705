//! Nodes as any notation gives them, which may refer to one another by name.

use super::words::named_turn;
use crate::base::{Fault, Num, Span, excerpt, guard};
use crate::tree::{Spelling, Turn, Worth};
use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

/// The values of leaves by name, each with the place where it is written.
pub type Values<'a> = HashMap<Cow<'a, str>, (Num, Span)>;

pub type Turns<'a> = HashMap<Cow<'a, str>, Turn>;

#[derive(Clone, Default)]
pub struct GraphNode<'a> {
    pub role: NodeRole,
    pub name: Option<Cow<'a, str>>,
    pub turn: Option<Turn>,
    /// A leaf's value, or an inner node's static one.
    pub value: Option<Worth>,
    pub weight: Option<Num>,
    pub children: Vec<GraphNode<'a>>,
    pub span: Span,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum NodeRole {
    #[default]
    Plain,
    List(Spelling),
    /// Stands for the node of this name, which is given elsewhere.
    Reference,
    /// The same, or else an unknown leaf.
    Variable,
}

impl<'a> GraphNode<'a> {
    pub fn named(name: impl Into<Cow<'a, str>>, span: Span) -> GraphNode<'a> {
        GraphNode { name: Some(name.into()), span, ..GraphNode::default() }
    }

    pub fn reference(name: impl Into<Cow<'a, str>>, span: Span) -> GraphNode<'a> {
        GraphNode { role: NodeRole::Reference, ..GraphNode::named(name, span) }
    }

    pub fn leaf(value: Num, span: Span) -> GraphNode<'a> {
        GraphNode { value: Some(value.into()), span, ..GraphNode::default() }
    }

    /// The name that this node refers to, if it does.
    pub fn target(&self) -> Option<&str> {
        self.name
            .as_deref()
            .filter(|_| matches!(self.role, NodeRole::Reference | NodeRole::Variable))
    }

    /// This node and all that is written within it.
    pub fn all(&self) -> impl Iterator<Item = &GraphNode<'a>> {
        let mut waiting = vec![std::slice::from_ref(self).iter()];
        std::iter::from_fn(move || {
            while waiting.pop_if(|siblings| siblings.len() == 0).is_some() {}
            let node = waiting.last_mut()?.next()?;
            waiting.extend((!node.children.is_empty()).then(|| node.children.iter()));
            Some(node)
        })
    }

    pub fn given_twice(&self) -> Fault {
        let name = excerpt(self.name.as_deref().unwrap_or_default());
        Fault::new(format!("`{name}` is given twice"))
            .hint("remove one of the two, or give it another name")
            .at(self.span)
    }

    /// Takes in what another line says of the same node. Fails if both say the same thing.
    fn merge(&mut self, other: GraphNode<'a>) -> Result<(), Fault> {
        let differs = self.value.is_some() && other.value.is_some() && self.value != other.value;
        if differs || (!self.children.is_empty() && !other.children.is_empty()) {
            return Err(other.given_twice());
        }
        self.turn = self.turn.or(other.turn);
        self.value = self.value.take().or(other.value);
        self.children.extend(other.children);
        Ok(())
    }
}

/// Who moves, ply by ply, where the nodes do not say.
#[derive(Clone, Copy)]
pub struct Seats {
    /// How many plies make one round of turns. MAX moves in the first, and `others` in the rest.
    pub count: usize,
    pub others: Turn,
}

#[derive(Default)]
pub struct Graph<'a> {
    /// The nodes that others may refer to, and the place of each name among them.
    pub nodes: Vec<GraphNode<'a>>,
    pub places: HashMap<Cow<'a, str>, usize>,
    /// The root, if the text names it.
    pub root: Option<GraphNode<'a>>,
    /// Values and turns that are listed apart. They belong to every node of their name.
    pub values: Values<'a>,
    pub turns: Turns<'a>,
    pub seats: Option<Seats>,
    /// Whether nodes go by numbers, so that a number among children is no leaf.
    pub is_numbered: bool,
}

impl<'a> Graph<'a> {
    pub fn new(nodes: impl IntoIterator<Item = GraphNode<'a>>) -> Result<Graph<'a>, Fault> {
        let mut graph = Graph::default();
        for node in nodes {
            guard::poll()?;
            let name = node.name.clone().unwrap_or_default();
            graph.is_numbered |= !node.children.is_empty() && name.parse::<i64>().is_ok();
            match graph.places.entry(name) {
                Entry::Occupied(place) => graph.nodes[*place.get()].merge(node)?,
                Entry::Vacant(place) => {
                    place.insert(graph.nodes.len());
                    graph.nodes.push(node);
                }
            }
        }
        Ok(graph)
    }

    /// A tree that is written in one piece.
    pub fn nested(root: GraphNode<'a>) -> Graph<'a> {
        Graph::default().rooted(Some(root))
    }

    pub fn rooted(self, root: Option<GraphNode<'a>>) -> Graph<'a> {
        Graph { root, ..self }
    }

    pub fn all(&self) -> impl Iterator<Item = &GraphNode<'a>> {
        self.nodes.iter().chain(&self.root).flat_map(GraphNode::all)
    }

    /// The names of the leaves that have no value yet.
    pub fn unvalued(&self) -> impl Iterator<Item = &str> {
        self.all()
            .filter(|node| lacks_children_and_value(node))
            .filter(|node| !self.is_link(node))
            .filter_map(|node| node.name.as_deref())
    }

    /// Whether it has inner nodes that refer to others, and some leaf with a value.
    pub fn is_game(&self) -> bool {
        self.all().any(|node| self.is_link(node))
            && (!self.values.is_empty() || self.all().any(|node| node.value.is_some()))
    }

    /// Whether `node` stands for one that is written elsewhere.
    fn is_link(&self, node: &GraphNode) -> bool {
        node.target().is_some_and(|name| self.places.contains_key(name))
    }

    /// Whether `name` is an inner node that lies under another.
    pub fn is_inner_child(&self, name: &str) -> bool {
        self.places.get(name).is_some_and(|place| !self.nodes[*place].children.is_empty())
            && self.nodes.iter().flat_map(GraphNode::all).any(|node| node.target() == Some(name))
    }

    pub fn has(&self, name: &str) -> bool {
        self.places.contains_key(name)
    }

    /// The turn of the node `name`, if it is listed apart or the name tells it.
    pub fn turn(&self, name: &str) -> Option<Turn> {
        self.turns.get(name).copied().or_else(|| named_turn(name))
    }
}

fn lacks_children_and_value(node: &GraphNode) -> bool {
    node.children.is_empty() && node.value.is_none()
}
