//! Labels and weights: the `1/4:` and the `B:` of `1/4: B: (min 3 12)`.

use super::{BracketContext, Parser};
use crate::base::{Cause, Fault, Span};
use crate::syntax::token::Token;
use crate::syntax::{Form, Shape, number, weight};
use crate::tree::Tag;

impl<'a> Parser<'a> {
    /// A weight, a label or both, of which `first` has been read, and the form that they belong to.
    pub(super) fn tagged(
        &mut self,
        first: Token<'a>,
        start: Span,
        around: BracketContext,
    ) -> Result<Form, Fault> {
        let mut tag = Tag::default();
        let mut token = first;
        let mut span = start;
        loop {
            let next = match token {
                Token::Prefix(word) => {
                    weight_or_label(word, around).map_err(|fault| fault.at(span))?
                }
                Token::TextPrefix(text) => Tag::label(text),
                _ => break,
            };
            check_may_follow(&tag, &next, around).map_err(|fault| fault.at(span))?;
            tag = tag.or(next);
            (token, span) = match self.token() {
                None => return Err(nothing_follows().cause(Cause::Unfinished).at(span)),
                Some((Token::Close(_) | Token::Keyword(_), _)) => {
                    return Err(nothing_follows().at(span));
                }
                Some(found) => found,
            };
        }
        let mut form = self.form(token, span, around)?;
        if self.dialect.has_tree_notation()
            && let Some(label) = tag.label.as_deref()
        {
            form = self.under_turn_label(label, form, around.side)?;
        }
        Ok(Form { span: start.to(form.span), shape: Shape::Tagged(Box::new((tag, form))) })
    }

    /// The text after `90 %:`, if `word` is the number of a weight with a space before its `%`.
    pub(super) fn after_spaced_percent(
        &self,
        word: &str,
        around: BracketContext,
    ) -> Option<&'a str> {
        if !around.allows_weight {
            return None;
        }
        let spaces = [' ', '\u{a0}', '\u{202f}', '\u{2009}'];
        let rest = self.rest.trim_start_matches(spaces).strip_prefix("%:")?;
        number(word).map(|_| rest)
    }
}

/// The word before a colon: a weight if it is a number, and otherwise a label. Words such as
/// `p=0.5` and `½` are labels where no weight is allowed.
fn weight_or_label(word: &str, around: BracketContext) -> Result<Tag, Fault> {
    let may_be_label = word.contains(|c| matches!(c, '=' | '⁄' | '∕' | '¼'..='¾' | '⅐'..='⅞'));
    match weight(word) {
        Some(weight) if around.allows_weight || !may_be_label => weight.map(Tag::weight),
        _ => Ok(Tag::label(word)),
    }
}

/// Checks that the weight or label `next` may stand after those in `before`.
fn check_may_follow(before: &Tag, next: &Tag, around: BracketContext) -> Result<(), Fault> {
    let is_weight = next.weight.is_some();
    if is_weight && !around.allows_weight {
        let message = "a number before a colon is a weight, and only outcomes of chance have one";
        return Err(Fault::new(message).hint("to use a number as a label, quote it: \"1\": 5"));
    }
    let is_repeated = if is_weight { before.weight.is_some() } else { before.label.is_some() };
    if is_repeated {
        return Err(Fault::new("a node takes one weight and one label at most")
            .hint("is a value missing before this?"));
    }
    if is_weight && before.label.is_some() {
        return Err(Fault::new("a weight goes before a label").hint("write it as in 1/4: B: 8"));
    }
    Ok(())
}

fn nothing_follows() -> Fault {
    Fault::new("nothing follows this label").hint("put it before its node, as in B: (min 3 12)")
}
