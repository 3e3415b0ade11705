//! Objects as nodes: those that describe one node, and those whose keys name its children.

use super::keys::{holds_nodes, is_node, is_remark, turn_of};
use super::shape::{ListShape, worth};
use crate::base::{Fault, Num, Span, excerpt, guard};
use crate::import::graph::GraphNode;
use crate::import::lexical::numeral;
use crate::import::literal::{Literal, LiteralEntry, LiteralKind};
use crate::import::words::{Key, key, turn_word};
use crate::syntax::weight;
use crate::tree::Worth;
use itertools::Itertools;
use std::borrow::Cow;

/// What the entries of one object have said so far.
#[derive(Default)]
struct Description<'a> {
    node: GraphNode<'a>,
    id: Option<Cow<'a, str>>,
    /// The probabilities of the children, if they are listed together.
    weights: Vec<Num>,
    /// Entries such as `left` or `moves`, which hold children if no entry `children` does.
    other_children: Vec<LiteralEntry<'a>>,
    /// A number under a key such as `data`, which is the value if there is no other.
    other_value: Option<Num>,
}

impl ListShape {
    /// The children that the keys of an object name.
    pub fn by_name(self, entries: Vec<LiteralEntry<'_>>) -> Result<Vec<GraphNode<'_>>, Fault> {
        guard::check_stack()?;
        if let Some(twice) = entries.iter().duplicates_by(|entry| &entry.key).next() {
            return Err(Fault::new(format!("`{}` is given twice", excerpt(&twice.key)))
                .hint("remove one of the two, or give it another name")
                .at(twice.span));
        }
        let is_inner = entries.iter().any(|entry| entry.value.is_container() && !is_remark(entry));
        entries
            .into_iter()
            .filter(|entry| is_child(entry, is_inner))
            .map(|entry| self.entry(entry, true))
            .collect()
    }

    /// `NAME: WHAT`, where that is a value, the children or the whole node. A name that
    /// `may_be_turn` names no node if it is one such as `max`.
    pub fn entry(
        self,
        LiteralEntry { key, span, value }: LiteralEntry<'_>,
        may_be_turn: bool,
    ) -> Result<GraphNode<'_>, Fault> {
        let mut node = match value.kind {
            LiteralKind::Number(value) => GraphNode::leaf(value, span),
            LiteralKind::List('(', items) if starts_with_turn(&items) => {
                self.list('(', items, span)?
            }
            LiteralKind::List(_, items) => {
                GraphNode { children: self.all(items)?, span, ..GraphNode::default() }
            }
            LiteralKind::Object(entries) if !is_node(&entries) => {
                let mut children = self.by_name(entries)?;
                match children.as_slice() {
                    [only] if only.name.is_none() && only.turn.is_some() => children.remove(0),
                    _ => GraphNode { children, span, ..GraphNode::default() },
                }
            }
            _ => self.node(value)?,
        };
        match turn_word(&key).filter(|_| may_be_turn && !node.children.is_empty()) {
            // A move leads to a node that is given elsewhere, and keeps that node's name.
            _ if may_be_turn && node.target().is_some_and(|name| numeral(name).is_none()) => {}
            None if node.target().is_some() => {
                node = match node.target().and_then(numeral) {
                    Some(value) => {
                        GraphNode { value: Some(value?.into()), ..GraphNode::named(key, span) }
                    }
                    None => GraphNode { children: vec![node], ..GraphNode::named(key, span) },
                };
            }
            None => {
                node.name = Some(key);
                node.span = span;
            }
            turn => node.turn = turn,
        }
        Ok(node)
    }

    /// An object that describes one node, with keys such as `value` and `children`.
    pub fn object(
        self,
        entries: Vec<LiteralEntry<'_>>,
        span: Span,
    ) -> Result<GraphNode<'_>, Fault> {
        let mut description = Description::default();
        for entry in entries {
            self.describe(&mut description, entry)?;
        }
        let Description { mut node, id, weights, other_children, other_value } = description;
        node.span = span;
        if node.children.is_empty() {
            node.children = self.other_children(other_children)?;
        }
        if !weights.is_empty() && weights.len() != node.children.len() {
            let message = "this node needs one probability for each of its children";
            return Err(Fault::new(message).at(span));
        }
        for (child, weight) in node.children.iter_mut().zip(weights) {
            child.weight = Some(weight);
        }
        node.value = node.value.or(other_value.map(Worth::Score));
        node.name = node.name.or(id);
        // An inner node that is called `MAX` has that turn, and no name.
        if node.turn.is_none() && !node.children.is_empty() {
            node.turn = node.name.as_deref().and_then(turn_word);
            node.name = node.name.filter(|_| node.turn.is_none());
        }
        Ok(node)
    }

    fn describe<'a>(
        self,
        description: &mut Description<'a>,
        entry: LiteralEntry<'a>,
    ) -> Result<(), Fault> {
        let node = &mut description.node;
        let value = &entry.value;
        match key(&entry.key) {
            _ if matches!(value.kind, LiteralKind::Nothing) => {}
            Key::Children => node.children = self.children(entry.value)?,
            Key::Value if !names_node(value) => node.value = worth(value)?,
            Key::Value | Key::Id => description.id = value.as_name(),
            Key::Name => node.name = value.as_name(),
            Key::Weight => node.weight = Some(probability(value)?),
            Key::Weights => {
                let listed = value.items().unwrap_or_default();
                description.weights = listed.iter().map(probability).try_collect()?;
            }
            _ if let Some(turn) = turn_of(&entry) => node.turn = node.turn.or(Some(turn)),
            _ if entry.key == "p" => node.weight = probability(value).ok(),
            _ if holds_nodes(&entry) => description.other_children.push(entry),
            _ if ["data", "v", "key"].contains(&&*entry.key) => {
                description.other_value = value.number().cloned();
            }
            _ => {}
        }
        Ok(())
    }

    /// The children in a list, those that an object names, or else one child.
    fn children(self, literal: Literal<'_>) -> Result<Vec<GraphNode<'_>>, Fault> {
        match literal.kind {
            LiteralKind::List(_, items) => self.all(items),
            LiteralKind::Object(entries) if !is_node(&entries) => self.by_name(entries),
            _ => Ok(vec![self.node(literal)?]),
        }
    }

    /// One entry such as `moves` holds all the children. Of several, each is one child.
    fn other_children(self, entries: Vec<LiteralEntry<'_>>) -> Result<Vec<GraphNode<'_>>, Fault> {
        let are_several = entries.len() > 1;
        let mut children = Vec::new();
        for entry in entries {
            let is_one_child = are_several || key(&entry.key) == Key::Child;
            match entry.value.entries() {
                _ if !is_one_child => children.extend(self.children(entry.value)?),
                Some(inner) if !is_node(inner) => children.push(self.entry(entry, true)?),
                _ => children.push(self.node(entry.value)?),
            }
        }
        Ok(children)
    }
}

fn probability(literal: &Literal) -> Result<Num, Fault> {
    let given = literal.number().cloned().map(Ok).or_else(|| weight(literal.word()?));
    let word = literal.word().unwrap_or("this");
    given
        .unwrap_or_else(|| Err(Fault::new(format!("`{}` is not a probability", excerpt(word)))))
        .map_err(|fault| fault.at(literal.span))
}

fn starts_with_turn(items: &[Literal]) -> bool {
    matches!(items, [head, _, ..] if head.word().and_then(turn_word).is_some())
}

/// Whether `value` is a word that is no number.
fn names_node(value: &Literal) -> bool {
    value.word().is_some_and(|word| numeral(word).is_none())
}

/// Whether `entry` stands for a node. `is_inner` tells whether some entry beside it has children.
fn is_child(entry: &LiteralEntry, is_inner: bool) -> bool {
    match entry.value.kind {
        LiteralKind::Nothing if key(&entry.key) == Key::Child => false,
        _ => !(is_inner && is_remark(entry)),
    }
}
