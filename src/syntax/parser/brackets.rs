//! What stands between brackets: a call, a vector, a map, a set or a tree.

use super::{BracketContext, Parser};
use crate::base::guard::{self, max_depth};
use crate::base::{Cause, Fault, Span};
use crate::search::Side;
use crate::syntax::token::Token;
use crate::syntax::{Form, Shape, commas, literal};
use crate::tree::{Note, Spelling};

impl Parser<'_> {
    /// The form that the bracket `open` starts. In the call form `max(3, 5)`, `head` is the `max`.
    pub(super) fn brackets(
        &mut self,
        open: &Token,
        head: Option<Form>,
        start: Span,
        around: BracketContext,
    ) -> Result<Form, Fault> {
        if around.depth >= max_depth() {
            return Err(guard::too_deep("brackets nest deeper than", "")
                .hint("no search goes deeper than that either")
                .at(start));
        }
        guard::poll()?;
        let closer = closer_of(open);
        let is_call_form = head.is_some();
        let may_have_head = is_call_form || closer == ')';
        let mut inside = BracketContext {
            depth: around.depth + 1,
            side: !around.side,
            allows_call_form: is_call_form || (around.allows_call_form && closer == ']'),
            allows_weight: closer == ']' && !is_call_form,
        };
        let first = self.open_items.len();
        self.open_items.extend(head);
        let end = loop {
            if may_have_head && let [head] = &self.open_items[first..] {
                inside = inside.after_head(head, around.side);
            }
            match self.token_not_struck_out(inside)? {
                Some((Token::Close(found), span)) if found == closer => break span,
                Some((Token::Close(found), span)) => {
                    return Err(wrong_closer(found, closer).at(span));
                }
                Some((token, span)) => {
                    let item = self.form(token, span, inside)?;
                    self.open_items.push(item);
                }
                None => return Err(never_closed(closer).at(start)),
            }
        };
        let span = start.to(end);
        if is_call_form {
            return self.close_call_form(first, around.side, inside.side, span);
        }
        Ok(Form { shape: self.close(open, first, around.side, span)?, span })
    }

    /// Takes the open items from `first` on, and gives their shape. `side` moves if they are a bare
    /// list.
    pub(super) fn close(
        &mut self,
        open: &Token,
        first: usize,
        side: Side,
        span: Span,
    ) -> Result<Shape, Fault> {
        if !self.dialect.has_tree_notation() || closer_of(open) == '}' {
            return shape_without_trees(open, self.open_items.split_off(first), span);
        }
        let ambiguity = commas::check(self.text, &self.open_items[first..])?;
        if *open == Token::Open('(') {
            self.spread_literal_list(first, side)?;
        }
        let items = &self.open_items[first..];
        let has_commas =
            matches!(items, [a, b, ..] if commas::between(self.text, a, b).contains(','));
        let spelling = if has_commas { Spelling::Tuple } else { Spelling::List };
        let mut literal = match open {
            Token::Open('[') => literal::vector(side, items, span)?,
            Token::Open(_) => literal::list(side, spelling, items, span)?,
            _ => None,
        };
        if let Some(fault) = ambiguity {
            // A node is sure to be searched. A bare list may be mere data, so its error waits.
            if items.first().and_then(Form::turn).is_some() {
                return Err(fault);
            }
            if let Some(Shape::Tree(tree) | Shape::LiteralVector(tree)) = &mut literal {
                *tree = tree.noted(Note::Ambiguous(fault));
            }
        }
        let items = self.open_items.drain(first..);
        Ok(match (literal, open) {
            (Some(shape), _) => shape,
            (None, Token::Open('[')) => Shape::Vector(items.collect()),
            (None, Token::OpenFunction) => Shape::Function(items.collect()),
            (None, _) if items.as_slice()[0].is_data() => {
                Shape::Headless(side, spelling, items.collect())
            }
            (None, _) => Shape::Call(items.collect()),
        })
    }
}

fn closer_of(open: &Token) -> char {
    match open {
        Token::Open('[') => ']',
        Token::Open('{') | Token::OpenSet => '}',
        _ => ')',
    }
}

/// The shape that Clojure gives to these brackets.
fn shape_without_trees(open: &Token, items: Vec<Form>, span: Span) -> Result<Shape, Fault> {
    Ok(match open {
        Token::Open('{') if is_map(&items) => Shape::Map(items),
        Token::Open('{') => return Err(not_a_map().at(span)),
        Token::Open('[') => Shape::Vector(items),
        Token::OpenSet => Form::calling("hash-set", items, span).shape,
        _ if items.is_empty() => Form::calling("list", [], span).shape,
        Token::OpenFunction => Shape::Function(items),
        _ => Shape::Call(items.into()),
    })
}

/// Whether `items` are keys and values. A key with a label comes from a pasted `{"a": 1}`.
fn is_map(items: &[Form]) -> bool {
    let mut keys = items.iter().step_by(2);
    items.len().is_multiple_of(2) && !keys.any(|key| matches!(key.shape, Shape::Tagged(_)))
}

fn not_a_map() -> Fault {
    Fault::new("these curly brackets hold no map: a value must follow each key")
        .hint("a map looks like {:a 1 :b 2}; a pasted tree stands alone, or in (read-tree TEXT)")
}

fn wrong_closer(found: char, closer: char) -> Fault {
    Fault::new(format!("found `{found}` where `{closer}` is needed"))
        .hint("close each bracket with its own kind")
}

fn never_closed(closer: char) -> Fault {
    Fault::new("this bracket is never closed")
        .cause(Cause::Unfinished)
        .hint(format!("add `{closer}` where the form ends"))
}
