//! Tokens to a syntax tree.
//!
//! The parser knows no language completely, so it does not fail on what it cannot read. Such text
//! becomes an [`Unread`](ExpressionKind::Unread) expression, which keeps the calls and assignments
//! within it. That is an error only later, if a tree depends on it.

mod assignment;
mod brackets;
mod control;
mod expression;
mod function;
mod operand;
mod statement;

use super::Language;
use super::lexer::{Lexer, ProgramToken, TokenKind};
use super::syntax::{Expression, ExpressionKind, Function, ParsedProgram};
use crate::base::guard::{self, max_depth};
use crate::base::{Fault, Span};
use crate::import::Text;
use std::collections::HashSet;

pub fn parse(text: Text<'_>, language: Language) -> Result<ParsedProgram<'_>, Fault> {
    let mut parser = ProgramParser {
        text,
        language,
        cursor: Cursor::start(text.body(), language),
        closers: Vec::new(),
        depth: 0,
        functions: Vec::new(),
        callees: HashSet::new(),
        classes: HashSet::new(),
        class: "",
    };
    let statements = parser.file()?;
    Ok(ParsedProgram { statements, functions: parser.functions, classes: parser.classes })
}

struct ProgramParser<'a> {
    text: Text<'a>,
    language: Language,
    cursor: Cursor<'a>,
    /// What closes each bracket that is open in this statement.
    closers: Vec<char>,
    /// How deep the syntax tree is here.
    depth: usize,
    functions: Vec<Function<'a>>,
    /// The names that the function being parsed has called so far.
    callees: HashSet<&'a str>,
    classes: HashSet<&'a str>,
    /// The class being parsed, or nothing.
    class: &'a str,
}

/// A place among the tokens. A copy of it can look ahead, or go back.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    lexer: Lexer<'a>,
    /// The token that comes next.
    token: ProgramToken<'a>,
    previous: &'a str,
    /// The indent of the line on which the previous token stands.
    line_indent: usize,
}

impl<'a> Cursor<'a> {
    fn start(text: &'a str, language: Language) -> Cursor<'a> {
        let mut lexer = Lexer::new(text, language);
        let token = lexer.next();
        Cursor { lexer, token, previous: &text[..0], line_indent: 0 }
    }

    fn advance(&mut self) -> ProgramToken<'a> {
        let token = std::mem::replace(&mut self.token, self.lexer.next());
        self.previous = token.text;
        self.line_indent = token.indent.unwrap_or(self.line_indent);
        token
    }

    /// The tokens from here to the end of the text.
    fn tokens(mut self) -> impl Iterator<Item = ProgramToken<'a>> + Clone {
        std::iter::from_fn(move || {
            Some(self.advance()).filter(|token| token.kind != TokenKind::End)
        })
    }
}

impl<'a> ProgramParser<'a> {
    fn token(&self) -> ProgramToken<'a> {
        self.cursor.token
    }

    /// The token after the next one.
    fn second_token(&self) -> ProgramToken<'a> {
        let mut lexer = self.cursor.lexer;
        lexer.next()
    }

    fn advance(&mut self) -> ProgramToken<'a> {
        self.cursor.advance()
    }

    /// Skips the next token if it is `text`.
    fn accept(&mut self, text: &str) -> bool {
        let is_next = self.token().is(text);
        if is_next {
            self.advance();
        }
        is_next
    }

    /// The text from the next token to the end.
    fn rest(&self) -> &'a str {
        &self.text.all[self.here().start as usize..]
    }

    /// Skips the first `length` bytes of [`ProgramParser::rest`].
    fn skip_bytes(&mut self, length: usize) {
        let (skipped, rest) = self.rest().split_at(length);
        self.cursor.lexer.seek(rest);
        self.advance();
        self.cursor.previous = skipped;
    }

    /// Where the next token stands.
    fn here(&self) -> Span {
        self.text.span(self.token().text)
    }

    /// The text from `start` to the end of the previous token.
    fn since(&self, start: Span) -> Span {
        let end = self.text.span(self.cursor.previous).end;
        Span { end: end.max(start.start), ..start }
    }

    /// An expression that began at `start` and ends here.
    fn finish(&self, form: ExpressionKind<'a>, start: Span) -> Expression<'a> {
        Expression { form, span: self.since(start) }
    }

    /// Whether the next token is on a new line, and no bracket is open.
    fn is_after_line_end(&self) -> bool {
        self.token().starts_line() && self.closers.is_empty()
    }

    fn is_at_statement_end(&self) -> bool {
        let token = self.token();
        token.kind == TokenKind::End || token.is(";") || token.is("}") || token.starts_line()
    }

    /// Goes one level down in the syntax tree, within the limits.
    fn descend(&mut self) -> Result<(), Fault> {
        guard::poll()?;
        guard::check_stack()?;
        self.depth += 1;
        if self.depth > max_depth() {
            return Err(
                guard::too_deep("brackets and operators nest deeper than", "").at(self.here())
            );
        }
        Ok(())
    }

    /// Runs `parse` one level down in the syntax tree.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        let depth = self.depth;
        self.descend()?;
        let parsed = parse(self)?;
        self.depth = depth;
        Ok(parsed)
    }
}
