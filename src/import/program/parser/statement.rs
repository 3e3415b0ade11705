//! Statements, and the blocks that hold them.

use super::super::lexer::TokenKind;
use super::super::syntax::{Assignment, Expression, ExpressionKind, Statement};
use super::{Language, ProgramParser};
use crate::base::Fault;
use crate::import::stated::Stated;
use crate::import::words::{Key, key};

/// The longest line that is taken for a title.
const LONGEST_TITLE: usize = 1000;

/// Words that may stand before a definition, and say nothing about the data.
const MODIFIERS: [&str; 12] = [
    "static",
    "final",
    "public",
    "private",
    "protected",
    "internal",
    "pub",
    "export",
    "async",
    "override",
    "abstract",
    "open",
];

impl<'a> ProgramParser<'a> {
    pub(super) fn file(&mut self) -> Result<Vec<Statement<'a>>, Fault> {
        let mut statements = Vec::new();
        while self.token().kind != TokenKind::End {
            if let Some(title) = self.title() {
                statements.push(Statement::Title(title));
            } else if self.token().kind == TokenKind::Open {
                self.unnamed_data(&mut statements)?;
            } else if !self.accept("}") {
                self.statement(&mut statements)?;
            }
        }
        Ok(statements)
    }

    /// Takes a line of words, or the words before the data in `MIN first: [[3, 5], [2, 9]]`.
    fn title(&mut self) -> Option<&'a str> {
        let token = self.token();
        if self.language != Language::Plain || token.kind == TokenKind::Open || token.is(";") {
            return None;
        }
        let rest = self.rest();
        let line = rest[..rest.floor_char_boundary(LONGEST_TITLE)].lines().next()?;
        let line = line.split(['#', ';']).next()?;
        let data_start = line.find(['[', '{']).or(line.find(": (").map(|at| at + 2));
        let words = &line[..data_start.unwrap_or(line.len())];
        let is_label = words.trim_end().ends_with(':')
            && (words.trim().contains(' ') || Stated::in_line(self.text, words).is_some());
        let is_row = words
            .split_once(':')
            .is_some_and(|(label, leaves)| key(label) == Key::Part && leaves.contains(','));
        let is_title =
            !words.is_empty() && !is_row && !is_code(words) && (data_start.is_none() || is_label);
        is_title.then(|| {
            self.skip_bytes(words.len());
            words.trim_end()
        })
    }

    /// A statement of the file that starts with a bracket.
    fn unnamed_data(&mut self, statements: &mut Vec<Statement<'a>>) -> Result<(), Fault> {
        let value = self.expression()?;
        if self.is_at_assignment() {
            statements.push(Statement::Expression(self.inner_assignment(value)?));
            return Ok(());
        }
        let next = self.token();
        let goes_on = next.kind == TokenKind::Close || next.is(",");
        let has_ended = self.is_at_statement_end() || next.is("{");
        let value = if has_ended && !goes_on { value } else { self.followed_by_junk(value) };
        statements.push(Statement::Data(value));
        Ok(())
    }

    /// Parses one statement, which may become several. Takes at least one token, unless a block ends.
    pub(super) fn statement(&mut self, statements: &mut Vec<Statement<'a>>) -> Result<(), Fault> {
        let start = self.here();
        self.nested(|parser| parser.any_statement(statements))?;
        if self.here() == start && !self.token().is("}") {
            self.advance();
        }
        Ok(())
    }

    fn any_statement(&mut self, statements: &mut Vec<Statement<'a>>) -> Result<(), Fault> {
        while self.is_at_modifier() {
            self.advance();
        }
        // A keyword of one language may be a name in another.
        let is_name = matches!(self.second_token().text, "=" | "." | "+=");
        let statement = match self.token().text {
            ";" => return Ok(()),
            _ if is_name => return self.simple_statement(statements),
            "{" => Statement::Block(self.block(0)?),
            "if" => self.conditional()?,
            "for" | "foreach" | "while" | "do" | "loop" => return self.any_loop(statements),
            "try" | "with" | "finally" | "namespace" => Statement::Block(self.headed_block()?),
            "except" | "catch" | "else" | "switch" | "case" => {
                Statement::Optional(self.headed_block()?)
            }
            "def" | "function" | "fn" | "func" | "fun" => {
                Statement::Function(self.keyword_function()?)
            }
            "class" | "struct" | "object" | "impl" | "interface" if self.is_at_class() => {
                self.class()?
            }
            "return" => self.exit()?,
            "break" | "continue" => {
                self.advance();
                Statement::Jump
            }
            "global" | "nonlocal" => self.global(),
            "del" | "delete" => return self.deletion(statements),
            "#define" => return self.macro_definition(statements),
            _ if let Some(function) = self.typed_function()? => Statement::Function(function),
            _ => return self.simple_statement(statements),
        };
        statements.push(statement);
        Ok(())
    }

    fn is_at_modifier(&self) -> bool {
        let mut words = self.cursor.tokens().take(5).map(|token| token.text);
        MODIFIERS.contains(&self.token().text)
            && words.find(|word| !MODIFIERS.contains(word)).is_some_and(|word| {
                matches!(word, "class" | "struct" | "function" | "def" | "fn" | "fun" | "func")
            })
    }

    /// Whether a class is defined here. In C, `struct Node *root` only declares a variable.
    fn is_at_class(&self) -> bool {
        let mut header = self.cursor.tokens().take(50);
        let end = header.find(|token| matches!(token.text, "{" | ":" | ";" | "=" | "*"));
        end.is_some_and(|token| matches!(token.text, "{" | ":"))
    }

    fn class(&mut self) -> Result<Statement<'a>, Fault> {
        let name = self.second_token().text;
        self.classes.insert(name);
        let outer = std::mem::replace(&mut self.class, name);
        let body = self.headed_block()?;
        self.class = outer;
        Ok(Statement::Class(body))
    }

    fn exit(&mut self) -> Result<Statement<'a>, Fault> {
        self.advance();
        let value = if self.is_at_statement_end() { None } else { Some(self.tuple()?) };
        Ok(Statement::Return(value))
    }

    fn global(&mut self) -> Statement<'a> {
        self.advance();
        let mut names = Vec::new();
        while !self.is_at_statement_end() {
            names.push(self.advance().text);
        }
        names.retain(|name| *name != ",");
        Statement::Global(names)
    }

    fn deletion(&mut self, statements: &mut Vec<Statement<'a>>) -> Result<(), Fault> {
        let start = self.here();
        self.advance();
        let target = self.tuple()?;
        let fault = Fault::new("this is deleted here").at(self.since(start));
        let value = Expression::unread(fault, Vec::new(), start);
        let deletion = Assignment { target, operator: "del", value, declaration: "" };
        statements.push(Statement::Expression(
            self.finish(ExpressionKind::Assignment(Box::new(deletion)), start),
        ));
        Ok(())
    }

    /// C's `#define NAME VALUE`, as an assignment. A macro with parameters is skipped.
    fn macro_definition(&mut self, statements: &mut Vec<Statement<'a>>) -> Result<(), Fault> {
        let start = self.here();
        let declaration = self.advance().text;
        let name_start = self.here();
        let name = self.advance().text;
        let target = self.finish(ExpressionKind::Name(name), name_start);
        if self.token().follows_space && !self.token().starts_line() {
            let value = self.expression()?;
            let assignment = Assignment { target, operator: "=", value, declaration };
            let form = ExpressionKind::Assignment(Box::new(assignment));
            statements.push(Statement::Expression(self.finish(form, start)));
        }
        while !self.token().starts_line() && self.token().kind != TokenKind::End {
            self.advance();
        }
        Ok(())
    }

    /// A keyword, whatever follows it on its line, and then a block.
    fn headed_block(&mut self) -> Result<Vec<Statement<'a>>, Fault> {
        self.advance();
        let indent = self.cursor.line_indent;
        let mut statements = Vec::new();
        while !self.is_at_statement_end() && !matches!(self.token().text, ":" | "{") {
            let start = self.here();
            statements.push(Statement::Operand(self.expression()?));
            if self.here() == start {
                self.advance();
            }
        }
        // In `class A : B {`, the colon does not start the block.
        if self.language != Language::Python && self.is_before_brace() {
            while !self.token().is("{") {
                self.advance();
            }
        }
        statements.append(&mut self.block(indent)?);
        Ok(statements)
    }

    /// Whether only names and marks lie between here and a curly bracket.
    fn is_before_brace(&self) -> bool {
        let mut tokens = self.cursor.tokens().take(20);
        let other =
            tokens.find(|token| token.kind != TokenKind::Name && !matches!(token.text, ":" | ","));
        other.is_some_and(|token| token.is("{"))
    }

    /// The body of a statement whose first line has this `indent`.
    pub(super) fn block(&mut self, indent: usize) -> Result<Vec<Statement<'a>>, Fault> {
        let closers = std::mem::take(&mut self.closers);
        let mut statements = Vec::new();
        if self.accept("{") {
            while !self.accept("}") && self.token().kind != TokenKind::End {
                self.statement(&mut statements)?;
            }
        } else if self.language.is_like_c() {
            self.accept(":");
            self.statement(&mut statements)?;
            self.accept(";");
        } else {
            self.accept(":");
            self.indented_block(indent, &mut statements)?;
        }
        self.closers = closers;
        Ok(statements)
    }

    /// The rest of the line, and the lines below it that are indented further than `indent`.
    fn indented_block(
        &mut self,
        indent: usize,
        statements: &mut Vec<Statement<'a>>,
    ) -> Result<(), Fault> {
        loop {
            let token = self.token();
            let is_outside = token.indent.is_some_and(|own| own <= indent);
            let is_own_else = token.is("else") && !token.starts_line();
            if is_outside || is_own_else || matches!(token.kind, TokenKind::End | TokenKind::Close)
            {
                return Ok(());
            }
            self.statement(statements)?;
        }
    }
}

/// Whether `words`, the start of a line, hold an assignment, a call or the start of a long string.
fn is_code(words: &str) -> bool {
    let is_assignment =
        words.contains('=') && words.contains(char::is_alphanumeric) && !words.contains("===");
    let is_call =
        words.match_indices('(').any(|(at, _)| words[..at].ends_with(char::is_alphanumeric));
    let is_control = ["if ", "for ", "while ", "else"].iter().any(|word| words.starts_with(word));
    let opens_more = ["\"\"\"", "'''", "/*"].iter().any(|mark| words.contains(mark));
    is_assignment || is_call || opens_more || (is_control && words.trim_end().ends_with(':'))
}
