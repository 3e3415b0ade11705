//! Lists as nodes: nested lists, and lists that start with a name or a value.

use super::shape::{ListShape, worth};
use crate::base::{Fault, Num, Span};
use crate::import::graph::{GraphNode, NodeRole};
use crate::import::lexical::numeral;
use crate::import::literal::{Literal, LiteralKind};
use crate::import::words::turn_word;
use crate::tree::Spelling;
use itertools::Itertools;

impl ListShape {
    pub fn list(
        self,
        open: char,
        mut items: Vec<Literal<'_>>,
        span: Span,
    ) -> Result<GraphNode<'_>, Fault> {
        if self.is_value_first && value_first(&items).is_some() {
            let value = worth(&items[0])?;
            let LiteralKind::List(_, children) = items.swap_remove(1).kind else {
                return Ok(GraphNode { value, span, ..GraphNode::default() });
            };
            return Ok(GraphNode {
                value,
                children: self.all(children)?,
                span,
                ..GraphNode::default()
            });
        }
        if matches!(items.as_slice(), [value, Literal { kind: LiteralKind::Text(_), .. }] if open == '(' && value.number().is_some_and(Num::is_integer))
        {
            items.swap(0, 1);
        }
        match items.as_slice() {
            [] => Err(Fault::new("this list is empty")
                .hint("a node needs at least one child")
                .at(span)),
            [
                Literal { kind: LiteralKind::Name(name), span },
                Literal { kind: LiteralKind::Number(_), .. },
            ] if turn_word(name).is_some() => {
                Err(Fault::new(format!("`{name}` may be a turn or a number here"))
                    .hint(format!(
                        "give it a number first, as in {name} = 1000, or put a turn in quotes"
                    ))
                    .at(*span))
            }
            _ if is_name_first(&items) => self.name_first(open, items, span),
            _ => {
                let spelling = if open == '(' { Spelling::Tuple } else { Spelling::List };
                Ok(GraphNode {
                    role: NodeRole::List(spelling),
                    children: self.all(items)?,
                    span,
                    ..GraphNode::default()
                })
            }
        }
    }

    /// A name, a turn or both; perhaps a value; and the children, bare or in one list.
    fn name_first(
        self,
        open: char,
        items: Vec<Literal<'_>>,
        span: Span,
    ) -> Result<GraphNode<'_>, Fault> {
        let mut items = items.into_iter().peekable();
        let mut node = GraphNode { span, ..GraphNode::default() };
        while let Some(word) =
            items.next_if(|item| item.word().is_some_and(|word| is_still_missing(&node, word)))
        {
            match word.word().and_then(turn_word) {
                None => node.name = word.as_name(),
                turn => node.turn = turn,
            }
        }
        let mut rest = items.collect_vec();
        let has_value = match rest.as_slice() {
            [first, ..] if first.is_container() || first.word().is_some() => false,
            [_] => node.turn.is_none() || node.name.is_some(),
            [_, last] if is_children(last) || matches!(last.kind, LiteralKind::Nothing) => true,
            [
                first @ Literal { kind: LiteralKind::Number(_), .. },
                Literal { kind: LiteralKind::List(inner, items), .. },
            ] if node.name.is_some() && !self.has_slot && !is_name_first(items) => {
                if (open, *inner) != ('(', '[') {
                    return Err(Fault::new(
                        "this number may be the node's own value or its first leaf",
                    )
                    .hint("write ('B', 0, [3, 12]) for a value, or ('B', [0, [3, 12]]) for a leaf")
                    .at(first.span));
                }
                true
            }
            [first, ..] => self.has_slot || first.number().is_none(),
            [] => false,
        };
        if has_value {
            node.value = worth(&rest.remove(0))?;
            rest.pop_if(|last| matches!(last.kind, LiteralKind::Nothing));
        }
        if let [Literal { kind: LiteralKind::List(_, items), .. }] = rest.as_mut_slice()
            && !is_name_first(items)
        {
            rest = std::mem::take(items);
        }
        Ok(GraphNode { children: self.all(rest)?, ..node })
    }
}

/// The children in `(VALUE, [CHILDREN])`.
pub fn value_first<'l, 'a>(items: &'l [Literal<'a>]) -> Option<&'l [Literal<'a>]> {
    let [value, children, more @ ..] = items else { return None };
    let is_value = matches!(value.kind, LiteralKind::Number(_) | LiteralKind::Nothing);
    children.items().filter(|_| is_value && more.iter().all(is_empty_list))
}

/// The same, where the brackets tell: round ones for the node, and square ones for its children.
pub fn record<'l, 'a>(node: &'l Literal<'a>) -> Option<&'l [Literal<'a>]> {
    let LiteralKind::List('(', items) = &node.kind else { return None };
    value_first(items).filter(|_| matches!(items[1].kind, LiteralKind::List('[', _)))
}

/// Whether this is a list of nodes that each start with a name.
pub fn is_children(list: &Literal) -> bool {
    list.items().is_some_and(|all| all.iter().all(|item| item.items().is_some_and(is_name_first)))
}

/// Whether a list starts with its own name. One of nothing but names lists its children, and a
/// bare name beside numbers is an unknown leaf.
pub fn is_name_first(items: &[Literal]) -> bool {
    let Some((first, rest)) = items.split_first() else { return false };
    let Some(word) = first.word().filter(|word| numeral(word).is_none()) else { return false };
    let is_quoted = matches!(first.kind, LiteralKind::Text(_));
    let has_more = rest.iter().any(|item| item.word().is_none());
    (turn_word(word).is_some() && !rest.is_empty())
        || (is_quoted && has_more)
        || (has_more && rest.iter().all(starts_with_word))
}

/// Whether `word` gives `node` a turn or a name that it does not have yet.
fn is_still_missing(node: &GraphNode, word: &str) -> bool {
    match turn_word(word) {
        Some(_) => node.turn.is_none(),
        None => node.name.is_none() && numeral(word).is_none(),
    }
}

fn is_empty_list(item: &Literal) -> bool {
    item.items().is_some_and(<[_]>::is_empty)
}

fn starts_with_word(item: &Literal) -> bool {
    item.items().and_then(<[_]>::first).is_some_and(|first| first.word().is_some())
}
