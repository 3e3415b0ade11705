//! Tokens to forms, one top-level form at a time.
//!
//! [`Parser::form`] looks at the first token of a form, and hands the rest to the module for its
//! kind.

mod brackets;
mod marks;
mod spellings;
mod tags;
mod words;

use super::token::{Token, skip, token};
use super::{Dialect, Form, Shape};
use crate::base::{Cause, Fault, Span};
use crate::search::Side;
use crate::tree::Turn;

/// What stands at the top level of a script.
pub enum Item<'a> {
    Form(Form),
    Command(Command<'a>),
}

/// `:name`, and the rest of its line.
pub struct Command<'a> {
    pub name: &'a str,
    pub span: Span,
    pub argument: &'a str,
    pub argument_span: Span,
}

pub struct Parser<'a> {
    text: &'a str,
    /// The end of `text` that has not been read yet.
    rest: &'a str,
    pub dialect: Dialect,
    /// The number by which spans name `text`.
    source: u32,
    /// The items of all the lists that are open, innermost last. They share one stack so that a
    /// literal list needs no vector of forms of its own.
    open_items: Vec<Form>,
}

/// What the brackets around a form say about how to read it.
#[derive(Clone, Copy)]
struct BracketContext {
    depth: usize,
    /// Who moves at a bare list here.
    side: Side,
    /// Whether `max(…)` is a node here, and not a name before a list.
    allows_call_form: bool,
    /// Whether `1/4:` is a weight here.
    allows_weight: bool,
}

impl BracketContext {
    fn deeper(self) -> BracketContext {
        BracketContext { depth: self.depth + 1, ..self }
    }

    /// The context of the items after `head`. `side` would move if their list had no head.
    fn after_head(self, head: &Form, side: Side) -> BracketContext {
        match head.turn() {
            Some(Turn::Side(mover)) => BracketContext { side: !mover, ..self },
            Some(Turn::Chance) => BracketContext { side, allows_weight: true, ..self },
            None if head.is_data() => self,
            _ => BracketContext { side: Side::Max, ..self },
        }
    }
}

impl<'a> Parser<'a> {
    /// Reads `text`, whose spans are to name `source`. A first line that starts with `#!` is
    /// skipped.
    pub fn new(text: &'a str, source: u32) -> Parser<'a> {
        let start = if text.starts_with("#!") { line_end(text) } else { 0 };
        Parser::starting_at(text, start, source)
    }

    /// Reads only the part of `text` under `span`.
    pub fn within(text: &'a str, span: Span) -> Parser<'a> {
        Parser::starting_at(&text[..span.end as usize], span.start as usize, span.source)
    }

    /// Reads a text that is part of lazymax itself, such as the prelude. It is written in Clojure.
    pub fn of_library(text: &'a str) -> Parser<'a> {
        Parser { dialect: Dialect::Clojure, ..Parser::new(text, Span::PRELUDE) }
    }

    fn starting_at(text: &'a str, start: usize, source: u32) -> Parser<'a> {
        let dialect = Dialect::default();
        Parser { text, rest: &text[start..], dialect, source, open_items: Vec::new() }
    }

    /// The byte offset at which the next item starts.
    pub fn position(&self) -> usize {
        self.text.len() - skip(self.rest).len()
    }

    /// Goes on from byte `position`.
    pub fn seek(&mut self, position: usize) {
        self.rest = &self.text[position..];
    }

    /// The next form or command.
    pub fn next_item(&mut self) -> Result<Option<Item<'a>>, Fault> {
        let before = self.rest;
        let Some((Token::Keyword(name), span)) = self.token() else {
            self.rest = before;
            return Ok(self.next_form()?.map(Item::Form));
        };
        let argument = self.rest[..line_end(self.rest)].trim_start();
        self.rest = &self.rest[line_end(self.rest)..];
        let end = self.offset();
        let start = end - u32::try_from(argument.len()).unwrap_or(end);
        let argument_span = Span { source: self.source, start, end };
        Ok(Some(Item::Command(Command {
            name,
            span,
            argument: argument.trim_end(),
            argument_span,
        })))
    }

    /// The next form. Here `:name` is a keyword, and starts no command.
    pub fn next_form(&mut self) -> Result<Option<Form>, Fault> {
        let has_trees = self.dialect.has_tree_notation();
        let top = BracketContext {
            depth: 0,
            side: Side::Max,
            allows_call_form: has_trees,
            allows_weight: false,
        };
        let Some((token, span)) = self.token_not_struck_out(top)? else { return Ok(None) };
        let form = self.form(token, span, top)?;
        if has_trees && form.turn().is_some() {
            return self.unbracketed_node(form, top).map(Some);
        }
        Ok(Some(form))
    }

    /// The bytes that have been read.
    fn offset(&self) -> u32 {
        u32::try_from(self.text.len() - self.rest.len()).unwrap_or(u32::MAX)
    }

    fn token(&mut self) -> Option<(Token<'a>, Span)> {
        self.rest = skip(self.rest);
        let start = self.offset();
        let (rest, token) = token(self.rest)?;
        self.rest = rest;
        Some((token, Span { source: self.source, start, end: self.offset() }))
    }

    /// The next token, after any forms that `#_` strikes out.
    fn token_not_struck_out(
        &mut self,
        around: BracketContext,
    ) -> Result<Option<(Token<'a>, Span)>, Fault> {
        loop {
            match self.token() {
                Some((Token::Word(word) | Token::Prefix(word), span)) if word.starts_with("#_") => {
                    self.seek(span.start as usize + "#_".len());
                    self.form_after(span, around)?;
                }
                found => return Ok(found),
            }
        }
    }

    /// The form that starts with `token`, which has just been read at `span`.
    fn form(
        &mut self,
        token: Token<'a>,
        span: Span,
        around: BracketContext,
    ) -> Result<Form, Fault> {
        let shape = match token {
            Token::Open(_) | Token::OpenFunction | Token::OpenSet => {
                return self.brackets(&token, None, span, around);
            }
            Token::Word(word) if let Some(mark) = self.mark(word) => {
                return self.marked(mark, span, around);
            }
            Token::Prefix(mark @ ("'" | "^" | "\\")) if self.mark(mark).is_some() => {
                return self.marked(mark, span, around);
            }
            // There is only one namespace, so `::a` is `:a`.
            Token::Stray(':')
                if self.dialect.has_clojure_reader() && self.rest.starts_with(':') =>
            {
                return self.form_after(span, around);
            }
            Token::Word(word) if let Some(open) = self.call_form_bracket(word, around) => {
                self.rest = &self.rest[1..];
                let head = Form::named(word, span);
                let start = Span { end: span.end + 1, ..span };
                return self.brackets(&Token::Open(open), Some(head), start, around);
            }
            Token::Word(word) if let Some(rest) = self.after_spaced_percent(word, around) => {
                self.rest = rest;
                let span = Span { end: self.offset(), ..span };
                let without_colon = &self.text[span.start as usize..span.end as usize - 1];
                return self.tagged(Token::Prefix(without_colon), span, around);
            }
            Token::Prefix(_) | Token::TextPrefix(_) => return self.tagged(token, span, around),
            Token::Word(word) => {
                words::shape(word, span, self.dialect).map_err(|fault| fault.at(span))?
            }
            Token::Keyword(name) => Shape::Keyword(name.into()),
            Token::Text(text) => Shape::Text(text.into()),
            Token::Close(_) | Token::Unclosed | Token::Stray(_) => {
                return Err(misplaced(&token).at(span));
            }
        };
        Ok(Form { shape, span })
    }
}

/// The length of the first line of `text`, without its line break.
fn line_end(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

/// The error for a token that starts no form.
fn misplaced(token: &Token) -> Fault {
    match token {
        Token::Close(bracket) => Fault::new(format!("this `{bracket}` closes nothing"))
            .hint("remove it, or add an opening bracket before it"),
        Token::Stray(':') => Fault::new("this colon stands alone")
            .hint("a label touches its colon, as in B: 3, and so does an option, as in :depth 2"),
        Token::Stray(c) => {
            Fault::new(format!("the character U+{:04X} means nothing here", u32::from(*c)))
                .hint("remove it; it may be invisible in an editor")
        }
        _ => Fault::new("this string is never closed")
            .hint("end it with `\"`")
            .cause(Cause::Unfinished),
    }
}
