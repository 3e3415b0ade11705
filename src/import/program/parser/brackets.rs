//! What stands between a pair of brackets, and the list or object that it makes.

use super::super::lexer::TokenKind;
use super::super::syntax::{Expression, ExpressionKind, Iteration, ListComprehension};
use super::{Language, ProgramParser};
use crate::base::{Cause, Fault, Span};
use crate::import::literal::{Literal, LiteralEntry, LiteralKind};
use std::borrow::Cow;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Data,
    Arguments,
    Index,
}

#[derive(Default)]
pub struct Contents<'a> {
    open: char,
    pub values: Vec<Expression<'a>>,
    /// The keys or keywords, each with the place of its value.
    pub keys: Vec<(usize, Expression<'a>)>,
    /// The clauses from the first `for` on. Its elements are still among the values.
    pub comprehension: Option<ListComprehension<'a>>,
    pub is_slice: bool,
    has_comma: bool,
    /// Whether two items on one line have no comma between them.
    lacks_comma: bool,
    /// The first typo.
    pub fault: Option<Fault>,
}

impl Contents<'_> {
    fn fail(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }
}

fn closer_of(open: char) -> char {
    match open {
        '[' => ']',
        '{' => '}',
        _ => ')',
    }
}

impl<'a> ProgramParser<'a> {
    /// All from the opening bracket that comes next to its partner. A bracket that is never closed
    /// is the one thing that the parser cannot pass over, since it hides the rest of the file.
    pub(super) fn brackets(&mut self, purpose: Purpose) -> Result<Contents<'a>, Fault> {
        let opening = self.here();
        let depth = self.depth;
        self.descend()?;
        let open = self.advance().text.chars().next().unwrap_or('(');
        let mut contents = Contents { open, ..Contents::default() };
        self.closers.push(closer_of(open));
        while !matches!(self.token().kind, TokenKind::Close | TokenKind::End) {
            self.item(&mut contents, purpose, opening)?;
        }
        self.closers.pop();
        self.close(&mut contents, opening)?;
        self.depth = depth;
        Ok(contents)
    }

    fn close(&mut self, contents: &mut Contents<'a>, opening: Span) -> Result<(), Fault> {
        let closer = closer_of(contents.open);
        let found = self.token().text.chars().next();
        if found == Some(closer) {
            self.advance();
            return Ok(());
        }
        let Some(found) = found else {
            let unclosed = Fault::new("this bracket is never closed")
                .hint(format!("add `{closer}` where it ends"))
                .cause(Cause::Unfinished)
                .at(opening);
            return Err(first_typo(contents).unwrap_or(unclosed));
        };
        let fault = Fault::new(format!("found `{found}` where `{closer}` is needed"));
        contents.fail(fault.hint("close each bracket with its own kind").at(self.here()));
        // If it closes an outer bracket, this one has been left open. Otherwise it is mistyped.
        if !self.closers.iter().rev().take(2).any(|outer| *outer == found) {
            self.advance();
        }
        Ok(())
    }

    /// One item, with its key and with the comma after it.
    fn item(
        &mut self,
        contents: &mut Contents<'a>,
        purpose: Purpose,
        opening: Span,
    ) -> Result<(), Fault> {
        if purpose == Purpose::Index && (self.accept(":") || self.accept("::")) {
            contents.is_slice = true;
            return Ok(());
        }
        let start = self.here();
        let mut value = self.expression()?;
        if self.is_at_value(&value, contents.open, purpose) {
            self.advance();
            let key = std::mem::replace(&mut value, self.expression()?);
            contents.keys.push((contents.values.len(), key));
        } else if self.is_at_assignment() {
            value = self.inner_assignment(value)?;
        }
        if let ExpressionKind::Unread(fault, _) = &value.form {
            contents.fail(fault.clone());
        }
        let is_mixed = !contents.keys.is_empty() && contents.keys.len() <= contents.values.len();
        if is_mixed && purpose == Purpose::Data {
            contents.fail(mixed_keys(contents, start));
        }
        contents.values.push(value);
        if self.token().is("for") {
            contents.comprehension = Some(self.clauses()?);
        }
        if self.here() == start {
            self.advance();
        } else if !(purpose == Purpose::Index && matches!(self.token().text, ":" | "::")) {
            self.separator(contents, opening);
        }
        Ok(())
    }

    /// Whether `key` is a key or a keyword, and the `:` or `=` before its value comes next.
    fn is_at_value(&self, key: &Expression, open: char, purpose: Purpose) -> bool {
        match (purpose, self.token().text) {
            (Purpose::Data, ":") => open == '{',
            (Purpose::Arguments, ":" | "=") => key.name().is_some(),
            _ => false,
        }
    }

    /// Skips the comma after an item. Numbers and lists need none, if no others on their line
    /// have one.
    fn separator(&mut self, contents: &mut Contents<'a>, opening: Span) {
        let token = self.token();
        if matches!(token.kind, TokenKind::Close | TokenKind::End) {
            return;
        }
        let closer = closer_of(contents.open);
        let span = self.here();
        let is_allowed = if self.accept(",") {
            contents.has_comma = true;
            true
        } else if token.is(":") && contents.open != '{' && self.closers.contains(&'}') {
            let fault = Fault::new("this bracket is still open at the next key");
            return contents.fail(fault.hint(format!("add `{closer}` where it ends")).at(opening));
        } else {
            contents.lacks_comma |= !token.starts_line();
            self.may_lack_comma(contents)
        };
        if !is_allowed || (contents.has_comma && contents.lacks_comma) {
            let fault = Fault::new(format!("a comma or `{closer}` is needed here"))
                .hint("put a comma between all items, and write decimals with a point");
            contents.fail(fault.at(span));
        }
    }

    /// Whether the next token plainly starts another number or list.
    fn may_lack_comma(&self, contents: &Contents) -> bool {
        let token = self.token();
        // To a programming language, `[3 -5]` is a subtraction.
        let is_signed = self.is_at_signed_item()
            && (self.language == Language::Plain || contents.values.len() > 1);
        let starts_item = matches!(token.kind, TokenKind::Open | TokenKind::Number) || is_signed;
        let follows_name = contents.values.last().is_some_and(is_name_or_text);
        starts_item && token.follows_space && contents.keys.is_empty() && !follows_name
    }

    /// The `for` and `if` clauses of a comprehension.
    fn clauses(&mut self) -> Result<ListComprehension<'a>, Fault> {
        let mut iterations = Vec::new();
        let mut conditions = Vec::new();
        loop {
            if self.accept("for") {
                let target = self.loop_target()?;
                self.accept("in");
                iterations.push(Iteration { target, source: self.operation(0)? });
            } else if self.accept("if") {
                conditions.push(self.operation(0)?);
            } else {
                return Ok(ListComprehension { iterations, conditions, elements: Vec::new() });
            }
        }
    }

    /// The list, object or group that `contents` make. They began at `start`, and end here.
    pub(super) fn data(&self, mut contents: Contents<'a>, start: Span) -> Expression<'a> {
        let span = self.since(start);
        if let Some(mut comprehension) = contents.comprehension.take() {
            comprehension.elements = parts(contents);
            return Expression {
                form: ExpressionKind::Comprehension(Box::new(comprehension)),
                span,
            };
        }
        let is_round = contents.open == '(';
        if is_round && contents.has_comma && !self.language.has_tuples() {
            let fault = Fault::new("round brackets make no list in this language");
            contents.fail(fault.hint("write a list in square or curly brackets").at(start));
        }
        if let Some(fault) = contents.fault.take() {
            return Expression::unread(fault, parts(contents), span);
        }
        match contents.values.len() {
            // Round brackets with no comma only group.
            1 if is_round && !contents.has_comma => {
                Expression { span, ..contents.values.remove(0) }
            }
            0 if contents.open == '{' => self.object(contents, span),
            _ if contents.keys.is_empty() => list(contents.open, contents.values, span),
            _ => self.object(contents, span),
        }
    }

    fn is_plain_key(&self, key: &Expression) -> bool {
        matches!(key.form, ExpressionKind::Scalar(LiteralKind::Text(_) | LiteralKind::Number(_)))
            || (key.name().is_some() && self.language == Language::JavaScript)
    }

    fn object(&self, contents: Contents<'a>, span: Span) -> Expression<'a> {
        let is_plain = contents.keys.iter().all(|(_, key)| self.is_plain_key(key))
            && contents.values.iter().all(is_constant);
        let pairs = contents.keys.into_iter().map(|(_, key)| key).zip(contents.values);
        if !is_plain {
            return Expression { form: ExpressionKind::Object(pairs.collect()), span };
        }
        let mut entries = Vec::with_capacity(pairs.len());
        for (key, value) in pairs {
            let word = match key.form {
                ExpressionKind::Scalar(LiteralKind::Text(text)) => text,
                ExpressionKind::Scalar(LiteralKind::Number(number)) => {
                    Cow::Owned(number.to_string())
                }
                _ => Cow::Borrowed(self.text.slice(key.span)),
            };
            entries.push(LiteralEntry { key: word, span: key.span, value: literal(value) });
        }
        constant(LiteralKind::Object(entries), span)
    }
}

/// The fault for an item at `start` that has a key where the first has none, or the reverse.
fn mixed_keys(contents: &Contents, start: Span) -> Fault {
    let first_has_key = contents.keys.first().is_some_and(|(place, _)| *place == 0);
    let keyless = if first_has_key { start } else { contents.values[0].span };
    Fault::new("some items here have a key and a colon, and this one has none").at(keyless)
}

/// A typo before the end of the text, which is then the likely reason for an open bracket.
fn first_typo(contents: &mut Contents) -> Option<Fault> {
    contents.fault.take().filter(|fault| {
        let span = fault.details().span;
        span.start < span.end
    })
}

fn parts(contents: Contents<'_>) -> Vec<Expression<'_>> {
    let keys = contents.keys.into_iter().map(|(_, key)| key);
    keys.chain(contents.values).collect()
}

/// A list of `items`. If none of them needs to be looked up, it is a literal at once, which keeps
/// a large file small in memory.
pub fn list(open: char, items: Vec<Expression<'_>>, span: Span) -> Expression<'_> {
    if !items.iter().all(is_constant) {
        return Expression { form: ExpressionKind::List(open, items), span };
    }
    let mut literals: Vec<Literal> = items.into_iter().map(literal).collect();
    literals.shrink_to_fit();
    constant(LiteralKind::List(open, literals), span)
}

fn constant(kind: LiteralKind<'_>, span: Span) -> Expression<'_> {
    Expression { form: ExpressionKind::Constant(Rc::new(Literal { kind, span })), span }
}

fn is_constant(expression: &Expression) -> bool {
    matches!(expression.form, ExpressionKind::Scalar(_) | ExpressionKind::Constant(_))
}

/// The literal that a constant expression is.
fn literal(expression: Expression<'_>) -> Literal<'_> {
    match expression.form {
        ExpressionKind::Constant(literal) => Rc::unwrap_or_clone(literal),
        ExpressionKind::Scalar(kind) => Literal { kind, span: expression.span },
        _ => Literal { kind: LiteralKind::Nothing, span: expression.span },
    }
}

fn is_name_or_text(last: &Expression) -> bool {
    matches!(last.form, ExpressionKind::Name(_) | ExpressionKind::Scalar(LiteralKind::Text(_)))
}
