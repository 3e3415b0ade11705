//! A literal as a node, and the ways in which one file writes all of its nodes.

use super::keys::is_node;
use super::lists::{is_children, record, value_first};
use crate::base::{Fault, Num, guard};
use crate::import::graph::{GraphNode, NodeRole};
use crate::import::lexical::numeral;
use crate::import::literal::{Literal, LiteralKind};
use crate::tree::Worth;
use itertools::Itertools;

/// How the lists of one literal are to be read.
#[derive(Clone, Copy, Default)]
pub struct ListShape {
    /// A node's value has a place of its own before the children, as in `("A", None, ("B", 3))`.
    pub has_slot: bool,
    /// A node is `(VALUE, [CHILDREN])`.
    pub is_value_first: bool,
    /// Nodes go by numbers, so that a number among children is no leaf.
    is_numbered: bool,
}

impl ListShape {
    pub fn of(root: &Literal) -> ListShape {
        let has_slot = match root.items() {
            Some([name, Literal { kind: LiteralKind::Nothing, .. }, _, ..]) => {
                name.word().is_some()
            }
            Some([name, value, last]) => {
                name.word().is_some() && value.number().is_some() && is_children(last)
            }
            _ => false,
        };
        let mut firsts =
            std::iter::successors(Some(root), |node| value_first(node.items()?)?.first());
        let is_value_first = firsts
            .any(|node| node.items().and_then(value_first).is_some_and(<[_]>::is_empty))
            || record(root)
                .is_some_and(|children| children.iter().any(|child| record(child).is_some()));
        ListShape { has_slot, is_value_first, is_numbered: false }
    }

    pub fn numbered(is_numbered: bool) -> ListShape {
        ListShape { is_numbered, ..ListShape::default() }
    }

    pub fn node(self, literal: Literal<'_>) -> Result<GraphNode<'_>, Fault> {
        let span = literal.span;
        Ok(match literal.kind {
            LiteralKind::Number(id) if self.is_numbered => {
                GraphNode::reference(id.to_string(), span)
            }
            LiteralKind::Number(value) => GraphNode::leaf(value, span),
            LiteralKind::Text(name) => GraphNode::reference(name, span),
            LiteralKind::Name(name) => {
                GraphNode { role: NodeRole::Variable, ..GraphNode::named(name, span) }
            }
            LiteralKind::Nothing => GraphNode { span, ..GraphNode::default() },
            LiteralKind::Bool(_) => {
                return Err(Fault::new("a node is needed here, and this is true or false").at(span));
            }
            LiteralKind::List(open, items) => self.list(open, items, span)?,
            LiteralKind::Object(entries) if is_node(&entries) => self.object(entries, span)?,
            LiteralKind::Object(entries) => {
                let mut children = self.by_name(entries)?;
                match children.len() {
                    1 => children.remove(0),
                    _ => GraphNode { children, span, ..GraphNode::default() },
                }
            }
        })
    }

    pub fn all(self, items: Vec<Literal<'_>>) -> Result<Vec<GraphNode<'_>>, Fault> {
        guard::check_stack()?;
        let mut nodes = Vec::with_capacity(items.len());
        for item in items {
            nodes.push(self.node(item)?);
        }
        Ok(nodes)
    }
}

/// A number, a payoff, or nothing.
pub fn worth(literal: &Literal) -> Result<Option<Worth>, Fault> {
    match &literal.kind {
        LiteralKind::Nothing => Ok(None),
        LiteralKind::List(_, entries) if !entries.is_empty() => {
            entries.iter().map(number_in).process_results(|entries| Some(Worth::payoff(entries)))
        }
        _ => number_in(literal).map(|score| Some(score.into())),
    }
}

/// The number that `literal` is, or spells in a string.
fn number_in(literal: &Literal) -> Result<Num, Fault> {
    let number = literal.number().cloned().map(Ok).or_else(|| numeral(literal.word()?));
    number
        .unwrap_or_else(|| Err(Fault::new("a number is needed here")))
        .map_err(|fault| fault.at(literal.span))
}
