//! The one way from the nodes of any notation to a tree.

use super::graph::{Graph, GraphNode, NodeRole};
use super::lexical::numeral;
use super::shaping::{Account, Shaping};
use super::stated::Fact;
use crate::base::guard::{self, max_depth};
use crate::base::{Cause, Fault, Num, Span, excerpt};
use crate::search::Side;
use crate::tree::{GameTree, Spelling, Tag, Turn};
use itertools::Itertools;
use std::collections::HashMap;

/// The tree of `graph`, which remembers how it was read. `stated` is who the text says moves first,
/// apart from the tree.
pub fn build(
    graph: &Graph,
    shaping: &Shaping,
    stated: Option<&Fact<Side>>,
    account: Account,
    span: Span,
) -> Result<GameTree, Fault> {
    let stated = stated.filter(|_| shaping.root.is_none());
    let first = shaping.root.or(stated.and_then(Fact::get));
    let seat = usize::from(first == Some(Side::Min) && graph.seats.is_none());
    let unmarked = vec![false; graph.nodes.len()];
    let mut builder =
        Builder { graph, built: HashMap::new(), is_open: unmarked.clone(), is_seen: unmarked };
    let tree = match &graph.root {
        Some(root) => builder.node(root, seat, 0)?,
        None => builder.rooted(seat)?,
    };
    shaping.check_no_branching().map_err(|fault| fault.at(tree.span()))?;
    let Some(turn) = tree.turn()? else {
        let fault =
            Fault::new("this is one leaf, and not a tree").hint("give its root some children");
        return Err(fault.at(tree.span()));
    };
    shaping.check_root(Some(turn)).map_err(|fault| fault.at(tree.span()))?;
    // A tree has a placing if its root, or the first choice below chance, names no turn.
    let placed = tree.placing().map(|(side, _)| side);
    if let Some(stated) = stated {
        check_stated_root(stated, turn, placed.is_some())?;
    }
    Ok(account.attach(&tree, placed.filter(|_| turn != Turn::Chance), span))
}

/// Fails if the tree `needs` the `stated` side and that is not known, or if that side differs from
/// the `turn` of the tree's own root.
fn check_stated_root(stated: &Fact<Side>, turn: Turn, needs: bool) -> Result<(), Fault> {
    match (&stated.value, turn) {
        (Err(fault), _) if needs => Err(fault.clone()),
        (Ok(side), Turn::Side(own)) if *side != own => {
            let message = format!(
                "this puts {} at the root, but the tree itself has {turn} there",
                Turn::Side(*side)
            );
            Err(Fault::new(message)
                .hint(format!("change one of the two, or give --root {turn}"))
                .at(stated.span))
        }
        _ => Ok(()),
    }
}

/// Whether there are several weights, none is missing, and they add up to 1.
fn are_probabilities<'n>(mut weights: impl ExactSizeIterator<Item = Option<&'n Num>>) -> bool {
    weights.len() > 1
        && weights.try_fold(Num::ZERO, |sum, weight| Some(sum.plus(weight?))) == Some(Num::ONE)
}

/// Refuses `{"type": "min", "children": [[3, 12, 8]]}`, whose inner list may be a node or a slip.
fn check_only_child(node: &GraphNode) -> Result<(), Fault> {
    match node.children.as_slice() {
        [only] if matches!(only.role, NodeRole::List(_)) && only.children.len() > 1 => {
            Err(Fault::new("this list may be the children of the node around it, or its one child")
                .hint("remove these brackets to make them its children, or give the list a turn of its own, as in ['max', [3, 12, 8]]")
                .at(only.span))
        }
        _ => Ok(()),
    }
}

struct Builder<'g, 'a> {
    graph: &'g Graph<'a>,
    /// The nodes built so far, by place and seat. A seat is a position in the order of turns, and a
    /// node with two parents is built once for each seat at which it stands.
    built: HashMap<(usize, usize), GameTree>,
    /// For each node of the table, whether it is being built, and whether it has been.
    is_open: Vec<bool>,
    is_seen: Vec<bool>,
}

impl<'g> Builder<'g, '_> {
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
            if let Some(twin) = nodes
                .iter()
                .flat_map(|node| &node.children)
                .find(|node: &&GraphNode| node.value.is_some() && node.name == nodes[second].name)
            {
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
        self.is_open[place] = false;
        self.is_seen[place] = true;
        self.built.insert((place, seat), tree.clone());
        Ok(tree)
    }

    fn node(&mut self, node: &GraphNode, seat: usize, ply: usize) -> Result<GameTree, Fault> {
        let graph = self.graph;
        let name = node.name.as_deref();
        if let Some(&place) = node.target().and_then(|name| graph.places.get(name)) {
            return self.shared(place, node.span, seat, ply);
        }
        let value =
            node.value.clone().map(|value| GameTree::leaf(value, node.span)).or_else(|| {
                graph.values.get(name?).map(|(value, span)| GameTree::leaf(value.clone(), *span))
            });
        let tree = match value {
            _ if !node.children.is_empty() => self.inner(node, value, seat, ply)?,
            Some(leaf) => leaf,
            None => return self.unvalued(node),
        };
        Ok(name.into_iter().fold(tree, |tree, name| tree.tagged(Tag::label(name))))
    }

    fn unvalued(&self, node: &GraphNode) -> Result<GameTree, Fault> {
        let span = node.span;
        let Some(name) = node.name.as_deref() else { return Ok(GameTree::unknown(None, span)) };
        if let Some(number) = numeral(name).filter(|_| !self.graph.is_numbered) {
            return Ok(GameTree::leaf(number.map_err(|fault| fault.at(span))?, span));
        }
        match node.role {
            NodeRole::Variable if self.graph.nodes.is_empty() => {
                Ok(GameTree::unknown(Some(name.into()), span))
            }
            NodeRole::Plain | NodeRole::List(_) => {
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

    /// The weight of a child, which may be written where the node that it refers to is.
    fn weight<'n>(&self, child: &'n GraphNode) -> Option<&'n Num>
    where
        'g: 'n,
    {
        let graph = self.graph;
        child
            .weight
            .as_ref()
            .or_else(|| graph.nodes[*graph.places.get(child.target()?)?].weight.as_ref())
    }

    fn inner(
        &mut self,
        node: &GraphNode,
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
        let weights = node.children.iter().map(|child| self.weight(child));
        let turn = turn.or_else(|| are_probabilities(weights).then_some(Turn::Chance));
        if turn.is_some() {
            check_only_child(node)?;
        }
        let below = match (graph.seats, turn) {
            (Some(seats), _) => (seat + 1) % seats.count,
            (None, Some(Turn::Side(mover))) => usize::from(mover == Side::Max),
            (None, Some(_)) => seat,
            (None, None) => 1 - seat,
        };
        let mut children = Vec::with_capacity(node.children.len());
        for child in &node.children {
            let weight = self.weight(child).filter(|_| turn == Some(Turn::Chance)).cloned();
            children.push(self.node(child, below, ply + 1)?.tagged(Tag { label: None, weight }));
        }
        match (turn, node.role) {
            (Some(turn), _) => GameTree::branch(turn, children, estimate, node.span),
            (None, NodeRole::List(spelling)) => {
                GameTree::list(side, spelling, children, estimate, node.span)
            }
            (None, _) => GameTree::list(side, Spelling::Node, children, estimate, node.span),
        }
    }
}
