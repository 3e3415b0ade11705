//! Conditionals and loops.

use super::super::lexer::TokenKind;
use super::super::syntax::{Conditional, Expression, ExpressionKind, Iteration, Loop, Statement};
use super::ProgramParser;
use super::expression::COMPARISON;
use crate::base::Fault;

impl<'a> ProgramParser<'a> {
    /// `if` or `elif`, with all its branches.
    pub(super) fn conditional(&mut self) -> Result<Statement<'a>, Fault> {
        self.advance();
        let indent = self.cursor.line_indent;
        let condition = self.condition()?;
        let then = self.block(indent)?;
        let is_own =
            self.language.is_like_c() || self.token().indent.is_none_or(|own| own >= indent);
        let otherwise = match self.token().text {
            "elif" | "elsif" | "elseif" if is_own => vec![self.nested(ProgramParser::conditional)?],
            "else" if is_own => {
                self.advance();
                match self.token().is("if") && !self.token().starts_line() {
                    true => vec![self.nested(ProgramParser::conditional)?],
                    false => self.block(indent)?,
                }
            }
            _ => Vec::new(),
        };
        Ok(Statement::If(Box::new(Conditional { condition, then, otherwise })))
    }

    fn condition(&mut self) -> Result<Expression<'a>, Fault> {
        let condition = match self.language.is_like_c() {
            true => self.operand()?,
            false => self.operation(0)?,
        };
        match self.is_at_assignment() {
            true => self.inner_assignment(condition),
            false => Ok(condition),
        }
    }

    /// A loop of any kind. What C's `for` does before its first round goes before it in `statements`.
    pub(super) fn any_loop(&mut self, statements: &mut Vec<Statement<'a>>) -> Result<(), Fault> {
        let keyword = self.advance().text;
        let indent = self.cursor.line_indent;
        let mut iteration = None;
        let mut header = Vec::new();
        match keyword {
            "while" => header.push(Statement::Operand(self.condition()?)),
            "for" | "foreach" => iteration = self.for_header(statements, &mut header)?,
            _ => {}
        }
        let mut body = self.block(indent)?;
        body.append(&mut header);
        statements.push(Statement::Loop(Box::new(Loop { iteration, body })));
        Ok(())
    }

    /// What follows `for`. The parts of C's `(start; condition; step)` go to `before` and `each_round`.
    fn for_header(
        &mut self,
        before: &mut Vec<Statement<'a>>,
        each_round: &mut Vec<Statement<'a>>,
    ) -> Result<Option<Iteration<'a>>, Fault> {
        let is_bracketed = !self.language.assigns_locally() && self.accept("(");
        let start = self.cursor;
        let target = self.loop_target()?;
        let is_go_range = self.token().is(":=") && self.second_token().is("range");
        if is_go_range || matches!(self.token().text, "in" | "of" | ":") {
            self.advance();
            if is_go_range {
                self.advance();
            }
            let source = self.tuple()?;
            if is_bracketed {
                self.accept(")");
            }
            return Ok(Some(Iteration { target, source }));
        }
        self.cursor = start;
        let mut part = before;
        let mut rest = Some(each_round);
        while !matches!(self.token().text, ")" | "{" | "}" | "") {
            if self.accept(";") {
                part = rest.take().unwrap_or(part);
            } else {
                self.header_statement(part)?;
            }
        }
        self.accept(")");
        Ok(None)
    }

    /// One part of the header of C's `for`.
    fn header_statement(&mut self, statements: &mut Vec<Statement<'a>>) -> Result<(), Fault> {
        let start = self.here();
        let mut expression = self.expression()?;
        if self.is_at_assignment() {
            expression = self.inner_assignment(expression)?;
        }
        statements.push(Statement::Operand(expression));
        if self.here() == start {
            self.advance();
        }
        Ok(())
    }

    /// The variables of a loop, without their types: `i, child` or `const auto& child`.
    pub(super) fn loop_target(&mut self) -> Result<Expression<'a>, Fault> {
        let start = self.here();
        let mut targets = Vec::new();
        loop {
            let mut target = self.operation(COMPARISON)?;
            while self.token().kind == TokenKind::Name && !matches!(self.token().text, "in" | "of")
            {
                target = self.operation(COMPARISON)?;
            }
            targets.push(target);
            if !self.accept(",") {
                break;
            }
        }
        Ok(match targets.len() {
            1 => targets.remove(0),
            _ => self.finish(ExpressionKind::List('(', targets), start),
        })
    }
}
