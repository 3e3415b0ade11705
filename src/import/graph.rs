//! Nodes as any notation gives them, and the one way from those to a tree.

use super::literal::numeral;
use super::shape::named_turn;
use super::{Shaping, Told};
use crate::search::Side;
use crate::search::star1::Fraction;
use crate::tree::guard::{self, max_depth};
use crate::tree::{Cause, Doubt, Fault, GameTree, Num, Span, Spelling, Tag, Turn, Worth, excerpt};
use itertools::Itertools;
use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

/// How many nodes are looked through for weights.
const LOOKED_THROUGH: usize = 10_000;

#[derive(Clone, Default)]
pub struct Node<'a> {
    pub role: Role,
    pub name: Option<Cow<'a, str>>,
    pub turn: Option<Turn>,
    /// A leaf's value, or an inner node's static one.
    pub value: Option<Worth>,
    pub weight: Option<Num>,
    pub children: Vec<Node<'a>>,
    pub span: Span,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Plain,
    List(Spelling),
    /// Stands for the node of this name, which is given elsewhere.
    Reference,
    /// The same, or else an unknown leaf.
    Variable,
}

impl<'a> Node<'a> {
    pub fn named(name: impl Into<Cow<'a, str>>, span: Span) -> Node<'a> {
        Node { name: Some(name.into()), span, ..Node::default() }
    }

    pub fn reference(name: impl Into<Cow<'a, str>>, span: Span) -> Node<'a> {
        Node { role: Role::Reference, ..Node::named(name, span) }
    }

    pub fn leaf(value: Num, span: Span) -> Node<'a> {
        Node { value: Some(value.into()), span, ..Node::default() }
    }

    /// The name that this node refers to, if it does.
    pub fn target(&self) -> Option<&str> {
        self.name.as_deref().filter(|_| matches!(self.role, Role::Reference | Role::Variable))
    }

    /// This node and all that is written within it.
    pub fn all(&self) -> impl Iterator<Item = &Node<'a>> {
        let mut waiting = vec![std::slice::from_ref(self).iter()];
        std::iter::from_fn(move || {
            while waiting.pop_if(|siblings| siblings.len() == 0).is_some() {}
            let node = waiting.last_mut()?.next()?;
            waiting.extend((!node.children.is_empty()).then(|| node.children.iter()));
            Some(node)
        })
    }

    /// Whether its children are pairs such as `(0.9, 4)` and `(0.1, 20)`, though it has no turn.
    fn has_weights(&self) -> bool {
        let fraction = |pair: &Node, at: usize| match pair.children.as_slice() {
            pair @ [_, _] if let Some(Worth::Score(number)) = &pair[at].value => {
                Some(number.clone()).filter(|number| Num::ZERO < *number && *number < Num::ONE)
            }
            _ => None,
        };
        let are_weights = |at: usize| {
            let add = |sum: Num, pair| Some(sum.plus(&fraction(pair, at)?));
            self.children.iter().try_fold(Num::ZERO, add) == Some(Num::ONE)
                && self.children.iter().any(|pair| fraction(pair, 1 - at).is_none())
        };
        self.turn.is_none() && (are_weights(0) || are_weights(1))
    }

    /// Takes in what another line says of the same node. Fails if both say the same thing.
    fn merge(&mut self, other: Node<'a>) -> Result<(), Fault> {
        let differs = self.value.is_some() && other.value.is_some() && self.value != other.value;
        if differs || (!self.children.is_empty() && !other.children.is_empty()) {
            let name = excerpt(self.name.as_deref().unwrap_or_default());
            return Err(Fault::new(format!("`{name}` is given twice"))
                .hint("remove one of the two, or give it another name")
                .at(other.span));
        }
        (self.turn, self.value) = (self.turn.or(other.turn), self.value.take().or(other.value));
        self.children.extend(other.children);
        Ok(())
    }
}

/// Who moves, ply by ply, where the nodes do not say.
#[derive(Clone, Copy)]
pub struct Seats {
    /// MAX has the first.
    pub count: usize,
    pub others: Turn,
}

/// Nodes that may refer to one another by name.
pub struct Graph<'a> {
    nodes: Vec<Node<'a>>,
    places: HashMap<Cow<'a, str>, usize>,
    /// The root, if the text names it.
    root: Option<Node<'a>>,
    /// Values and turns that are listed apart. They belong to every node of their name.
    pub values: HashMap<Cow<'a, str>, (Num, Span)>,
    pub turns: HashMap<Cow<'a, str>, Turn>,
    pub seats: Option<Seats>,
    /// Who moves at the root, if the text says so apart from the tree.
    pub first: Option<Side>,
    /// Whether nodes go by numbers, so that a number among children is no leaf.
    is_numbered: bool,
}

impl<'a> Graph<'a> {
    pub fn new(nodes: impl IntoIterator<Item = Node<'a>>) -> Result<Graph<'a>, Fault> {
        let (values, turns, places) = Default::default();
        let mut graph = Graph {
            nodes: Vec::new(),
            places,
            root: None,
            values,
            turns,
            seats: None,
            first: None,
            is_numbered: false,
        };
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
    pub fn nested(root: Node<'a>) -> Result<Graph<'a>, Fault> {
        Ok(Graph::new([])?.rooted(Some(root)))
    }

    pub fn rooted(self, root: Option<Node<'a>>) -> Graph<'a> {
        Graph { root, ..self }
    }

    pub fn started_by(self, first: Option<Side>) -> Graph<'a> {
        Graph { first, ..self }
    }

    fn all(&self) -> impl Iterator<Item = &Node<'a>> {
        self.nodes.iter().chain(&self.root).flat_map(Node::all)
    }

    /// The names of the leaves that have no value yet.
    pub fn unvalued(&self) -> impl Iterator<Item = &str> {
        let is_open = |node: &&Node| node.children.is_empty() && node.value.is_none();
        let is_elsewhere =
            |node: &&Node| node.target().is_some_and(|name| self.places.contains_key(name));
        self.all()
            .filter(is_open)
            .filter(move |node| !is_elsewhere(node))
            .filter_map(|node| node.name.as_deref())
    }

    /// Whether it has inner nodes that refer to others, and some leaf with a value.
    pub fn is_game(&self) -> bool {
        let is_link =
            |node: &Node| node.target().is_some_and(|name| self.places.contains_key(name));
        self.all().any(is_link)
            && (!self.values.is_empty() || self.all().any(|node| node.value.is_some()))
    }

    pub fn has(&self, name: &str) -> bool {
        self.places.contains_key(name)
    }

    /// The turn of the node `name`, if it is listed apart or the name tells it.
    fn turn(&self, name: &str) -> Option<Turn> {
        self.turns.get(name).copied().or_else(|| named_turn(name))
    }

    /// The tree, which remembers how it was read.
    pub fn tree(
        &self,
        shaping: &Shaping,
        mut told: Told,
        name: Option<&str>,
        span: Span,
    ) -> Result<GameTree, Fault> {
        let (built, is_open) = (HashMap::new(), vec![false; self.nodes.len()]);
        let first = self.first.filter(|side| *side == Side::Min && shaping.root.is_none());
        let mut builder =
            Builder { graph: self, first, built, is_open, is_seen: vec![false; self.nodes.len()] };
        let seat = usize::from(shaping.root == Some(Side::Min) && self.seats.is_none());
        let tree = match &self.root {
            Some(root) => builder.node(root, seat, 0)?,
            None => builder.rooted(seat)?,
        };
        let (Some(turn), None) = (tree.turn()?, &shaping.branching) else {
            return Err(match shaping.branching {
                Some(_) => Fault::new(
                    "this tree has its own shape, and :branching is for a flat row of leaves",
                ),
                None => Fault::new("this is one leaf, and not a tree")
                    .hint("give its root some children"),
            }
            .at(tree.span()));
        };
        shaping.check_root(Some(turn)).map_err(|fault| fault.at(tree.span()))?;
        let guessed = tree.placing().filter(|_| turn != Turn::Chance).map(|(side, _)| side);
        let is_weighed = |node: &Node| {
            node.has_weights() && node.name.as_deref().and_then(|name| self.turn(name)).is_none()
        };
        if self.all().take(LOOKED_THROUGH).any(is_weighed) {
            let text = "each pair is read as a node with two children. If the fractions are weights, \
                        name the turn, as in ['chance', (0.9, 4), (0.1, 20)]";
            told.doubt = Some(Doubt { kind: "weights", text: text.to_owned() });
        }
        Ok(told.about(&tree, name, guessed, span))
    }
}

struct Builder<'g, 'a> {
    graph: &'g Graph<'a>,
    /// Who moves at a root that names no turn.
    first: Option<Side>,
    /// A node with two parents is built once for each seat at which it stands.
    built: HashMap<(usize, usize), GameTree>,
    is_open: Vec<bool>,
    is_seen: Vec<bool>,
}

impl Builder<'_, '_> {
    /// The tree under the one node that is nobody's child.
    fn rooted(&mut self, seat: usize) -> Result<GameTree, Fault> {
        let Graph { nodes, places, .. } = self.graph;
        let mut is_child = vec![false; nodes.len()];
        for place in self.graph.all().filter_map(|node| places.get(node.target()?)) {
            is_child[*place] = true;
        }
        let roots = is_child.iter().positions(|is_child| !is_child);
        let roots = roots.sorted_by_key(|&place| nodes[place].children.is_empty()).collect_vec();
        let first = roots.first().copied().unwrap_or(0);
        let tree = self.shared(first, nodes[first].span, seat, 0)?;
        if let Some(&second) = roots.get(1) {
            let [one, other] =
                [first, second].map(|at| excerpt(nodes[at].name.as_deref().unwrap_or_default()));
            let is_twin = |node: &&Node| node.value.is_some() && node.name == nodes[second].name;
            if let Some(twin) = nodes.iter().flat_map(|node| &node.children).find(is_twin) {
                return Err(Fault::new(format!(
                    "`{other}` is a leaf with a value here, and is also given as a node of its own"
                ))
                .hint("moves have no costs in a game tree: list such a child by its name alone")
                .at(twin.span));
            }
            return Err(Fault::new(format!(
                "there are two roots: neither `{one}` nor `{other}` is anybody's child"
            ))
            .hint("check the spelling of the children's names, or put both under one root")
            .cause(Cause::Incomplete)
            .at(nodes[second].span));
        }
        // All that is left has a parent, so it lies on a cycle or under one.
        for (place, node) in nodes.iter().enumerate() {
            if !self.is_seen[place] {
                self.shared(place, node.span, seat, 0)?;
            }
        }
        Ok(tree)
    }

    /// The node at `place` of the table, which is named at `span`.
    fn shared(
        &mut self,
        place: usize,
        span: Span,
        seat: usize,
        ply: usize,
    ) -> Result<GameTree, Fault> {
        let node = &self.graph.nodes[place];
        if let Some(tree) = self.built.get(&(place, seat)) {
            return Ok(tree.clone());
        }
        if std::mem::replace(&mut self.is_open[place], true) {
            let name = excerpt(node.name.as_deref().unwrap_or_default());
            return Err(Fault::new(format!("there is a cycle: `{name}` lies under itself"))
                .hint("a game tree leads only downwards; check this child's name")
                .at(span));
        }
        let tree = self.node(node, seat, ply)?;
        (self.is_open[place], self.is_seen[place]) = (false, true);
        self.built.insert((place, seat), tree.clone());
        Ok(tree)
    }

    fn node(&mut self, node: &Node, seat: usize, ply: usize) -> Result<GameTree, Fault> {
        let (graph, name) = (self.graph, node.name.as_deref());
        if let Some(&place) = node.target().and_then(|name| graph.places.get(name)) {
            return self.shared(place, node.span, seat, ply);
        }
        let apart =
            || graph.values.get(name?).map(|(value, span)| GameTree::leaf(value.clone(), *span));
        let value = node.value.clone().map(|value| GameTree::leaf(value, node.span)).or_else(apart);
        let tree = match value {
            _ if !node.children.is_empty() => self.inner(node, value, seat, ply)?,
            Some(leaf) => leaf,
            None => return self.unvalued(node),
        };
        Ok(name.into_iter().fold(tree, |tree, name| tree.tagged(Tag::label(name))))
    }

    fn unvalued(&self, node: &Node) -> Result<GameTree, Fault> {
        let (name, span) = (node.name.as_deref(), node.span);
        let Some(name) = name else { return Ok(GameTree::unknown(None, span)) };
        if let Some(number) = numeral(name).filter(|_| !self.graph.is_numbered) {
            return Ok(GameTree::leaf(number.map_err(|fault| fault.at(span))?, span));
        }
        match node.role {
            Role::Variable if self.graph.nodes.is_empty() => {
                Ok(GameTree::unknown(Some(name.into()), span))
            }
            Role::Plain | Role::List(_) => {
                Ok(GameTree::unknown(None, span).tagged(Tag::label(name)))
            }
            _ => Err(Fault::new(format!(
                "`{}` is missing: it has neither children nor a value",
                excerpt(name)
            ))
            .hint("give it a value or children, or check its spelling")
            .cause(Cause::Incomplete)
            .at(span)),
        }
    }

    fn inner(
        &mut self,
        node: &Node,
        estimate: Option<GameTree>,
        seat: usize,
        ply: usize,
    ) -> Result<GameTree, Fault> {
        guard::check_stack()?;
        if ply >= max_depth() {
            return Err(guard::too_deep("this tree is deeper than", " plies").at(node.span));
        }
        let graph = self.graph;
        let side = if seat == 0 { Side::Max } else { Side::Min };
        let seated =
            graph.seats.map(|seats| if seat == 0 { Turn::Side(side) } else { seats.others });
        let turn = seated.or(node.turn).or_else(|| graph.turn(node.name.as_deref()?));
        let turn = turn.or(self.first.filter(|_| ply == 0).map(Turn::Side));
        let below = match (graph.seats, turn) {
            (Some(seats), _) => (seat + 1) % seats.count,
            (None, Some(Turn::Side(mover))) => usize::from(mover == Side::Max),
            (None, Some(_)) => seat,
            (None, None) => 1 - seat,
        };
        let mut children = Vec::with_capacity(node.children.len());
        for child in &node.children {
            let named = || {
                child.target().and_then(|name| graph.nodes[*graph.places.get(name)?].weight.clone())
            };
            let weight =
                (turn == Some(Turn::Chance)).then(|| child.weight.clone().or_else(named)).flatten();
            children.push(self.node(child, below, ply + 1)?.tagged(Tag { label: None, weight }));
        }
        match (turn, node.role) {
            (Some(turn), _) => GameTree::branch(turn, children, estimate, node.span),
            (None, Role::List(spelling)) => {
                GameTree::list(side, spelling, children, estimate, node.span)
            }
            (None, _) => GameTree::list(side, Spelling::Node, children, estimate, node.span),
        }
    }
}
