//! The other ways to write `(min 3 12)`: `min(3, 12)`, `min([3, 12])`, `(min [3 12])`,
//! `MIN: [3 12]` and `min 3 12`.

use super::{BracketContext, Parser};
use crate::base::{Fault, Span};
use crate::search::Side;
use crate::syntax::token::{Token, skip};
use crate::syntax::{Form, Shape, head_turn, literal};
use crate::tree::{Placing, Turn};

impl Parser<'_> {
    /// The bracket of `max(…)` or `Max[…]`, if `word` starts a node in this call form.
    pub(super) fn call_form_bracket(&self, word: &str, around: BracketContext) -> Option<char> {
        let open = self.rest.chars().next().filter(|c| matches!(c, '(' | '['))?;
        head_turn(word)?;
        // Within a call, `[max(…)]` may bind the name `max`. It is a node if a number comes first.
        let starts_with_number = self.rest[1..].starts_with(char::is_numeric);
        let starts_vector = self.text[..self.offset() as usize - word.len()].ends_with('[');
        let is_in_data = around.allows_weight && starts_with_number && starts_vector;
        (around.allows_call_form || is_in_data).then_some(open)
    }

    /// `max (min 3 12) (min 2 4)`: the rest of the line after `head`, and any lines indented below
    /// it.
    pub(super) fn unbracketed_node(
        &mut self,
        head: Form,
        top: BracketContext,
    ) -> Result<Form, Fault> {
        let margin = last_line_length(&self.text[..head.span.start as usize]);
        let inside = top.deeper().after_head(&head, top.side);
        let mut children = Vec::new();
        while self.continues_past(margin)
            && let Some((token, span)) = self.token()
        {
            children.push(self.form(token, span, inside)?);
        }
        if let Some(stray) = children.iter().find_map(stray_head) {
            let hint =
                "a node looks like (max 3 5), or like max(3, 5) with no space before the bracket";
            return Err(Fault::new("this node has no brackets of its own").hint(hint).at(stray));
        }
        let Some(last) = children.last() else { return Ok(head) };
        let span = head.span.to(last.span);
        let first = self.open_items.len();
        self.open_items.push(head);
        self.open_items.extend(children);
        self.close_call_form(first, top.side, inside.side, span)
    }

    /// Whether the next token is on this line, or is indented by more than `margin`.
    fn continues_past(&self, margin: usize) -> bool {
        let gap = &self.rest[..self.rest.len() - skip(self.rest).len()];
        !gap.contains('\n') || last_line_length(gap) > margin
    }

    /// `MIN: [3 12]`: `list` as a node, if `label` names a turn. `side` would move at a bare list
    /// here.
    pub(super) fn under_turn_label(
        &mut self,
        label: &str,
        list: Form,
        side: Side,
    ) -> Result<Form, Fault> {
        let Some(side_below) = head_turn(label).and_then(|turn| side_below(turn, side)) else {
            return Ok(list);
        };
        if list.list_items().is_none_or(|items| items.is_empty()) {
            return Ok(list);
        }
        let first = self.open_items.len();
        let span = list.span;
        self.open_items.extend([Form::named(label.to_lowercase(), span), list]);
        self.close_call_form(first, side, side_below, span)
    }

    /// Makes a node of the open items from `first` on, which are a head and its children.
    pub(super) fn close_call_form(
        &mut self,
        first: usize,
        side: Side,
        side_below: Side,
        span: Span,
    ) -> Result<Form, Fault> {
        self.spread_list(first, side_below)?;
        Ok(Form { shape: self.close(&Token::Open('('), first, side, span)?, span })
    }

    /// `(min [3 12 8])` means `(min 3 12 8)`, if the list is wholly literal. `side` would move at a
    /// bare list in the node's place.
    pub(super) fn spread_literal_list(&mut self, first: usize, side: Side) -> Result<(), Fault> {
        if let [head, only] = &self.open_items[first..]
            && matches!(only.shape, Shape::Tree(_) | Shape::LiteralVector(_))
            && let Some(side_below) = head.turn().and_then(|turn| side_below(turn, side))
        {
            self.spread_list(first, side_below)?;
        }
        Ok(())
    }

    /// If the head at `first` is followed by one bare list, puts the list's items in its place:
    /// `min([3, 12])` means `min(3, 12)`, as in Python. `side` moves at any list among those items.
    fn spread_list(&mut self, first: usize, side: Side) -> Result<(), Fault> {
        let [_, only] = &self.open_items[first..] else { return Ok(()) };
        let Some(items) = only.list_items() else { return Ok(()) };
        if let Some(list) = literal::tree(only) {
            list.check_commas()?;
        }
        self.open_items.pop();
        self.open_items.extend(items.into_iter().map(|item| with_mover(item, side)));
        Ok(())
    }
}

/// Who moves at a bare list below a node of `turn`. Chance passes on `side`, the turn that it
/// interrupts.
fn side_below(turn: Turn, side: Side) -> Option<Side> {
    match turn {
        Turn::Side(mover) => Some(!mover),
        Turn::Chance => Some(side),
        Turn::Player(_) => None,
    }
}

/// `form`, with `side` to move if it is a literal list.
fn with_mover(form: Form, side: Side) -> Form {
    match &form.shape {
        Shape::Tree(tree) | Shape::LiteralVector(tree) => {
            Form { shape: Shape::Tree(tree.placed(side, Placing::Placed)), ..form }
        }
        _ => form,
    }
}

/// Where a `max` or `min` that heads no node stands in `form`.
fn stray_head(form: &Form) -> Option<Span> {
    let candidates = match &form.shape {
        Shape::Call(items) => &items[1..],
        _ => std::slice::from_ref(form),
    };
    candidates.iter().find(|form| form.turn().is_some()).map(|head| head.span)
}

fn last_line_length(text: &str) -> usize {
    text.len() - text.rfind('\n').map_or(0, |end| end + 1)
}
