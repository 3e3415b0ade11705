//! The smallest expressions: numbers, strings, names, and data with its type before it.

use super::super::lexer::TokenKind;
use super::super::number::written_number;
use super::super::syntax::{Argument, CallExpression, Expression, ExpressionKind};
use super::brackets::Purpose;
use super::{Cursor, Language, ProgramParser};
use crate::base::{Fault, attempt};
use crate::import::lexical::{quoted, unescaped};
use crate::import::literal::LiteralKind;
use std::borrow::Cow;

/// The most bytes of type arguments, as in `vector<vector<int>>`.
const LONGEST_TYPE: usize = 200;

impl<'a> ProgramParser<'a> {
    pub(super) fn operand(&mut self) -> Result<Expression<'a>, Fault> {
        let token = self.token();
        let start = self.here();
        let form = match token.kind {
            TokenKind::Number => match written_number(self.advance().text, self.language) {
                Ok(number) => ExpressionKind::Scalar(LiteralKind::Number(number)),
                Err(fault) => ExpressionKind::Unread(fault.at(start), Vec::new()),
            },
            TokenKind::Text => {
                let inner = quoted(self.advance().text).map_or("", |(_, inner)| inner);
                ExpressionKind::Scalar(LiteralKind::Text(unescaped(inner)))
            }
            TokenKind::Template => self.template()?,
            TokenKind::Name => self.word()?,
            TokenKind::Open => return self.bracketed(),
            TokenKind::Mark if self.accept("?") => ExpressionKind::Scalar(LiteralKind::Nothing),
            TokenKind::Mark if matches!(token.text, "\"" | "'" | "‘" | "“") => {
                self.advance();
                ExpressionKind::Unread(
                    Fault::new("this string is never closed").at(start),
                    Vec::new(),
                )
            }
            TokenKind::Mark | TokenKind::Close | TokenKind::End => {
                return Ok(self.missing("a number, a name or a list is needed here"));
            }
        };
        Ok(self.finish(form, start))
    }

    /// An expression that should have come next. No token is taken.
    pub(super) fn missing(&self, message: &str) -> Expression<'a> {
        let span = self.here();
        Expression::unread(Fault::new(message).at(span), Vec::new(), self.since(span))
    }

    fn word(&mut self) -> Result<ExpressionKind<'a>, Fault> {
        let next = self.second_token();
        let is_key = next.is(":") && !self.token().is("lambda");
        let constant = match self.token().text {
            _ if is_key && self.closers.last() == Some(&'}') => None,
            "None" | "null" | "nil" | "undefined" | "NULL" | "nullptr" => {
                Some(LiteralKind::Nothing)
            }
            "True" | "true" => Some(LiteralKind::Bool(true)),
            "False" | "false" => Some(LiteralKind::Bool(false)),
            "lambda" if self.language.assigns_locally() => return self.python_lambda(),
            "function" | "func" if next.is("(") || next.kind == TokenKind::Name => {
                return self.keyword_function().map(ExpressionKind::Lambda);
            }
            "if" if self.language == Language::Other => {
                return Ok(ExpressionKind::Statement(Box::new(self.conditional()?)));
            }
            "new" if next.kind == TokenKind::Name => return self.construction(),
            _ if self.is_arrow(next) => return self.arrow_function(),
            _ => None,
        };
        let name = self.advance().text;
        if let Some(constant) = constant {
            return Ok(ExpressionKind::Scalar(constant));
        }
        let is_macro = self.token().is("!") && self.second_token().kind == TokenKind::Open;
        if is_macro && !self.token().follows_space {
            self.advance();
            if name == "vec" {
                return Ok(self.bracketed()?.form);
            }
        }
        self.skip_type_arguments();
        Ok(ExpressionKind::Name(name))
    }

    /// `new int[][] {…}`, which is its data, or `new Node(…)`, which is a call.
    fn construction(&mut self) -> Result<ExpressionKind<'a>, Fault> {
        self.advance();
        let start = self.here();
        let mut name = self.advance().text;
        while self.accept(".") {
            name = self.advance().text;
        }
        self.skip_type_arguments();
        let callee = self.finish(ExpressionKind::Name(name), start);
        while self.token().is("[") {
            self.brackets(Purpose::Index)?;
        }
        if self.token().is("{") {
            return Ok(self.bracketed()?.form);
        }
        self.callees.insert(name);
        let arguments = if self.token().is("(") { self.arguments()? } else { Vec::new() };
        Ok(ExpressionKind::Call(Box::new(CallExpression { callee, arguments })))
    }

    /// What starts with a bracket: data, a group, a cast, or the parameters of an arrow function.
    fn bracketed(&mut self) -> Result<Expression<'a>, Fault> {
        self.skip_go_type();
        let before = self.cursor;
        let start = self.here();
        let is_round = self.token().is("(");
        let contents = self.brackets(Purpose::Data)?;
        if is_round && self.is_arrow(self.token()) {
            self.cursor = before;
            let function = self.arrow_function()?;
            return Ok(self.finish(function, start));
        }
        let data = self.data(contents, start);
        let is_type = matches!(data.name(), Some("int" | "long" | "double" | "float"));
        if is_round && is_type && self.language != Language::Python {
            let value = self.nested(|parser| parser.operation(u8::MAX))?;
            let call =
                CallExpression { callee: data, arguments: vec![Argument { keyword: None, value }] };
            return Ok(self.finish(ExpressionKind::Call(Box::new(call)), start));
        }
        Ok(data)
    }

    /// Skips the `[][]int` of Go's `[][]int{…}`.
    fn skip_go_type(&mut self) {
        let rest = self.rest();
        if !rest.starts_with("[]") {
            return;
        }
        let after_sizes = rest.trim_start_matches("[]");
        let after_name = after_sizes.trim_start_matches(char::is_alphanumeric);
        if after_name.len() < after_sizes.len() && after_name.starts_with('{') {
            self.skip_bytes(rest.len() - after_name.len());
        }
    }

    /// Skips the `<int>` of `vector<int>`, if that comes next.
    pub(super) fn skip_type_arguments(&mut self) {
        if !self.token().is("<") || self.token().follows_space || self.language == Language::Python
        {
            return;
        }
        let mut open = 0;
        let letters = self.rest().chars().take(LONGEST_TYPE).take_while(|c| may_be_in_type(*c));
        for (at, c) in letters.enumerate() {
            match c {
                '<' => open += 1,
                '>' if open == 1 => return self.skip_bytes(at + 1),
                '>' => open -= 1,
                _ => {}
            }
        }
    }

    /// A template, with the expressions in its curly brackets.
    fn template(&mut self) -> Result<ExpressionKind<'a>, Fault> {
        let mut rest = self.advance().text;
        let mut parts = Vec::new();
        while let Some((_, code)) = rest.split_once('{')
            && let Some((code, after)) = code.split_once('}')
        {
            parts.extend(self.embedded(code.trim_start_matches('{'))?);
            rest = after;
        }
        Ok(ExpressionKind::Template(parts))
    }

    /// The expression at the start of `code`, which lies within a string.
    fn embedded(&mut self, code: &'a str) -> Result<Option<Expression<'a>>, Fault> {
        Ok(self.within_string(code)?.map(|(expression, _)| expression))
    }

    /// The data that the string `value` holds, if that is all that it holds. Otherwise `value`.
    pub(super) fn unquoted(&mut self, value: Expression<'a>) -> Result<Expression<'a>, Fault> {
        if let ExpressionKind::Scalar(LiteralKind::Text(Cow::Borrowed(text))) = value.form
            && text.trim_start().starts_with(['[', '(', '{'])
        {
            let language = std::mem::replace(&mut self.language, Language::Plain);
            let inner = self.within_string(text)?;
            self.language = language;
            if let Some((data, true)) = inner.filter(|(data, _)| data.is_container()) {
                return Ok(data);
            }
        }
        Ok(value)
    }

    /// The expression at the start of `code`, if there is one, and whether it is all of `code`.
    fn within_string(&mut self, code: &'a str) -> Result<Option<(Expression<'a>, bool)>, Fault> {
        let end = self.text.span(code).end as usize;
        let text = self.text;
        let cursor = std::mem::replace(&mut self.cursor, Cursor::start(code, self.language));
        let closers = std::mem::take(&mut self.closers);
        let depth = self.depth;
        self.text.all = &text.all[..end];
        let expression = attempt(self.nested(ProgramParser::expression))?;
        let is_whole = self.token().kind == TokenKind::End;
        self.text = text;
        self.cursor = cursor;
        self.closers = closers;
        self.depth = depth;
        Ok(expression.ok().map(|expression| (expression, is_whole)))
    }
}

fn may_be_in_type(c: char) -> bool {
    c.is_ascii_alphanumeric() || " _,.:<>[]?*".contains(c)
}
