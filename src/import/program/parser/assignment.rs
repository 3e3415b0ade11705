//! Assignments and declarations, and the other statements that start with no keyword.

use super::super::lexer::TokenKind;
use super::super::syntax::{Assignment, Expression, ExpressionKind, Statement};
use super::brackets::list;
use super::{Language, ProgramParser};
use crate::base::{Fault, Span};

const ASSIGNING: [&str; 13] =
    ["=", ":=", "+=", "-=", "*=", "/=", "//=", "%=", "**=", "<<=", ">>=", "|=", "&="];

impl<'a> ProgramParser<'a> {
    pub(super) fn is_at_assignment(&self) -> bool {
        self.token().kind == TokenKind::Mark && ASSIGNING.contains(&self.token().text)
    }

    /// A run of expressions, such as `static int[] values = {…}` or `print "x", y`.
    pub(super) fn simple_statement(
        &mut self,
        statements: &mut Vec<Statement<'a>>,
    ) -> Result<(), Fault> {
        let start = self.here();
        let mut is_first = true;
        loop {
            let before = self.here();
            let mut expression = self.tuple()?;
            if is_first && self.token().is(":") && expression.last_name().is_some() {
                return self.annotated(expression, statements);
            }
            let declaration = self.text.slice(Span { end: before.start, ..start }).trim_end();
            if !is_first && self.token().is(":") && expression.name().is_some() {
                self.skip_annotation(statements)?;
            }
            if self.is_at_assignment() || self.is_at_initializer(declaration) {
                expression = self.assignment(expression, declaration, start)?;
            }
            if self.here() == before && !self.is_at_statement_end() {
                self.advance();
            }
            let is_last = self.is_at_statement_end() || self.token().is("else");
            statements.push(match is_first && is_last {
                true => Statement::Expression(expression),
                false => Statement::Operand(expression),
            });
            is_first = false;
            // A comma leads to the next variable of a declaration, which may be on the next line.
            let has_more = self.accept(",");
            let is_pattern = matches!(self.cursor.previous, "const" | "let" | "var");
            if !has_more && self.token().is("{") && !is_last && !is_pattern {
                statements.push(Statement::Optional(self.block(0)?));
                return Ok(());
            }
            if is_last && !has_more {
                return Ok(());
            }
        }
    }

    /// `name: type = value`, or else a label and its value, as in `leaves: [3, 5, 6, 9]`.
    fn annotated(
        &mut self,
        target: Expression<'a>,
        statements: &mut Vec<Statement<'a>>,
    ) -> Result<(), Fault> {
        let start = target.span;
        let is_label =
            self.language == Language::Plain && self.second_token().kind != TokenKind::Name;
        if !is_label {
            self.skip_annotation(statements)?;
        }
        if is_label || self.is_at_assignment() {
            statements.push(Statement::Expression(self.assignment(target, "", start)?));
        }
        Ok(())
    }

    /// Skips a colon and the type after it. In `default: x++` that is code, so it is kept.
    fn skip_annotation(&mut self, statements: &mut Vec<Statement<'a>>) -> Result<(), Fault> {
        self.advance();
        while !self.is_at_statement_end() && !self.is_at_assignment() && !self.token().is("{") {
            let before = self.here();
            let part = self.expression()?;
            if matches!(part.form, ExpressionKind::Call(_) | ExpressionKind::Assignment(_)) {
                statements.push(Statement::Operand(part));
            }
            if self.here() == before {
                self.advance();
            }
        }
        Ok(())
    }

    /// Whether the data of `vector<int> leaves{3, 5}` comes next, which C++ writes with no `=`.
    fn is_at_initializer(&self, declaration: &str) -> bool {
        self.token().is("{") && declaration.ends_with('>')
    }

    /// The operator and the value that follow `target`, in a statement that began at `start`.
    fn assignment(
        &mut self,
        target: Expression<'a>,
        declaration: &'a str,
        start: Span,
    ) -> Result<Expression<'a>, Fault> {
        let operator = match self.token().text {
            "{" => "=",
            _ => Some(self.advance().text).filter(|sign| *sign != ":").unwrap_or("="),
        };
        let mut value = self.tuple()?;
        if self.token().is("=") {
            let inner_start = value.span;
            value = self.nested(|parser| parser.assignment(value, "", inner_start))?;
        }
        value = self.unquoted(value)?;
        self.name_lambda(&target, &value);
        if self.token().is("as") || self.token().is("satisfies") {
            self.advance();
            self.operation(0)?;
        }
        let is_next_variable = self.token().is(",") && self.second_token().kind == TokenKind::Name;
        let has_ended = self.is_at_statement_end() || is_next_variable || self.token().is("else");
        let is_stray_brace = self.token().is("}") && self.second_token().is(",");
        if !has_ended || is_stray_brace {
            value = self.followed_by_junk(value);
        }
        let assignment = Assignment { target, operator, value, declaration };
        Ok(self.finish(ExpressionKind::Assignment(Box::new(assignment)), start))
    }

    /// An assignment within brackets or within a condition.
    pub(super) fn inner_assignment(
        &mut self,
        target: Expression<'a>,
    ) -> Result<Expression<'a>, Fault> {
        let start = target.span;
        let operator = self.advance().text;
        let value = self.nested(ProgramParser::expression)?;
        let assignment = Assignment { target, operator, value, declaration: "" };
        Ok(self.finish(ExpressionKind::Assignment(Box::new(assignment)), start))
    }

    /// `value`, marked as not understood because its statement goes on where it should end.
    pub(super) fn followed_by_junk(&self, value: Expression<'a>) -> Expression<'a> {
        let fault = match &value.form {
            ExpressionKind::Unread(..) => return value,
            _ if self.token().is(":") => Fault::new("this key is outside the curly brackets")
                .hint("check the brackets before it: one pair goes around the whole dict"),
            _ if value.is_container() => Fault::new("the tree has ended before this")
                .hint("check its brackets: one pair goes around all of it"),
            _ => Fault::new("the value has ended before this"),
        };
        let line = self.rest().lines().next().unwrap_or_default();
        let span = value.span.to(self.text.span(line));
        Expression::unread(fault.at(self.here()), vec![value], span)
    }

    /// An expression, or several with commas between them, which Python reads as a tuple.
    pub(super) fn tuple(&mut self) -> Result<Expression<'a>, Fault> {
        let first = self.expression()?;
        if !self.is_at_tuple_comma() {
            return Ok(first);
        }
        let start = first.span;
        let mut items = vec![first];
        while self.is_at_tuple_comma() {
            self.advance();
            // Pasted data may go on after a comma at the end of a line.
            let is_data =
                matches!(self.token().kind, TokenKind::Open | TokenKind::Number | TokenKind::Text);
            if !self.is_at_statement_end() || is_data {
                items.push(self.expression()?);
            }
        }
        Ok(list('(', items, self.since(start)))
    }

    fn is_at_tuple_comma(&self) -> bool {
        if !self.token().is(",") || !self.language.has_tuples() {
            return false;
        }
        // In `MAX = 1000, MIN = -1000`, a second assignment follows the comma.
        let mut after = self.cursor.tokens().skip(2);
        let follows_value = self.is_in_value();
        !(follows_value && after.next().is_some_and(|token| token.is("=")))
    }

    /// Whether an `=` stands before the next token on its line.
    fn is_in_value(&self) -> bool {
        let before = &self.text.all[..self.here().start as usize];
        before.bytes().rev().take_while(|byte| *byte != b'\n').take(200).any(|byte| byte == b'=')
    }
}
