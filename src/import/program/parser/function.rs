//! Definitions of functions, in all their spellings.

use super::super::lexer::{ProgramToken, TokenKind};
use super::super::syntax::{
    Expression, ExpressionKind, Function, FunctionId, Parameter, Rest, Statement,
};
use super::{Language, ProgramParser};
use crate::base::{Fault, Span};

/// The most tokens in the first line of a function that has no keyword.
const LONGEST_HEADER: usize = 200;

impl<'a> ProgramParser<'a> {
    /// A function that starts with `def`, `function` or the like.
    pub(super) fn keyword_function(&mut self) -> Result<FunctionId, Fault> {
        let start = self.here();
        let is_go = self.advance().is("func");
        let indent = self.cursor.line_indent;
        let mut name = "";
        while !self.token().is("(") && !self.is_at_statement_end() {
            let token = self.advance();
            if token.kind == TokenKind::Name {
                name = token.text;
                self.skip_type_arguments();
            }
        }
        let parameters = self.parameters(is_go)?;
        self.skip_result_type();
        self.function(name, parameters, start, |parser| match parser.accept("=") {
            true => parser.result(),
            false => parser.block(indent),
        })
    }

    /// A function that starts with its type or its name, as in Java, if one comes next.
    pub(super) fn typed_function(&mut self) -> Result<Option<FunctionId>, Fault> {
        if self.language == Language::Python || !self.is_at_typed_function() {
            return Ok(None);
        }
        let start = self.here();
        let mut name = "";
        while !self.token().is("(") {
            name = self.advance().text;
        }
        let parameters = self.parameters(false)?;
        while !self.token().is("{") && self.token().kind != TokenKind::End {
            self.advance();
        }
        self.function(name, parameters, start, |parser| parser.block(0)).map(Some)
    }

    /// Whether types, a name, parameters in brackets, perhaps more types, and then `{` come next.
    fn is_at_typed_function(&self) -> bool {
        let mut tokens = self.cursor.tokens().take(LONGEST_HEADER).peekable();
        let before = std::iter::from_fn(|| tokens.next_if(is_part_of_type)).last();
        if before.is_none_or(|name| name.kind != TokenKind::Name)
            || tokens.next_if(|token| token.is("(")).is_none()
        {
            return false;
        }
        let mut open = 1;
        while open > 0 {
            match tokens.next().map(|token| token.text) {
                Some("(") => open += 1,
                Some(")") => open -= 1,
                Some(_) => {}
                None => return false,
            }
        }
        tokens.find(|token| !is_in_result_type(token)).is_some_and(|token| token.is("{"))
    }

    /// Skips what stands between the parameters and the body, such as `-> int`.
    fn skip_result_type(&mut self) {
        let body_starts: &[&str] =
            if self.language.assigns_locally() { &["{", "=", ":"] } else { &["{", "="] };
        while !self.is_at_statement_end() && !body_starts.contains(&self.token().text) {
            self.advance();
        }
    }

    pub(super) fn is_arrow(&self, token: ProgramToken) -> bool {
        match self.language {
            Language::JavaScript | Language::Other => token.is("=>"),
            Language::Java => token.is("->"),
            _ => false,
        }
    }

    /// `x => body` or `(x, y) => body`.
    pub(super) fn arrow_function(&mut self) -> Result<ExpressionKind<'a>, Fault> {
        let start = self.here();
        let parameters = match self.token().is("(") {
            true => self.parameters(false)?,
            false => vec![plain_parameter(self.advance().text)],
        };
        self.advance();
        self.function("", parameters, start, |parser: &mut Self| match parser.token().is("{") {
            true => parser.block(0),
            false => parser.result(),
        })
        .map(ExpressionKind::Lambda)
    }

    /// `lambda x, y: body`.
    pub(super) fn python_lambda(&mut self) -> Result<ExpressionKind<'a>, Fault> {
        let start = self.here();
        self.advance();
        let mut parameters = Vec::new();
        while !self.accept(":") && self.token().kind != TokenKind::End {
            let token = self.advance();
            if token.kind == TokenKind::Name {
                parameters.push(plain_parameter(token.text));
            }
        }
        self.function("", parameters, start, ProgramParser::result).map(ExpressionKind::Lambda)
    }

    /// Names an anonymous function after the variable that it is assigned to.
    pub(super) fn name_lambda(&mut self, target: &Expression<'a>, value: &Expression<'a>) {
        if let (Some(name), ExpressionKind::Lambda(id)) = (target.last_name(), &value.form) {
            self.functions[*id].name = name;
        }
    }

    /// A body that is one expression.
    fn result(&mut self) -> Result<Vec<Statement<'a>>, Fault> {
        if self.token().is("{") {
            return self.block(0);
        }
        let mut value = self.expression()?;
        if self.is_at_assignment() {
            value = self.inner_assignment(value)?;
        }
        Ok(vec![Statement::Return(Some(value))])
    }

    fn function(
        &mut self,
        name: &'a str,
        parameters: Vec<Parameter<'a>>,
        start: Span,
        parse_body: impl FnOnce(&mut Self) -> Result<Vec<Statement<'a>>, Fault>,
    ) -> Result<FunctionId, Fault> {
        let outer_callees = std::mem::take(&mut self.callees);
        let body = self.nested(parse_body)?;
        let callees = std::mem::replace(&mut self.callees, outer_callees);
        // What a function without a name calls, the function around it calls too.
        if name.is_empty() {
            self.callees.extend(&callees);
        }
        let span = self.since(start);
        self.functions.push(Function { name, class: self.class, parameters, body, callees, span });
        Ok(self.functions.len() - 1)
    }

    /// The parameters in round brackets. Go writes the name before the type.
    fn parameters(&mut self, is_name_first: bool) -> Result<Vec<Parameter<'a>>, Fault> {
        let mut parameters = Vec::new();
        if !self.accept("(") {
            return Ok(parameters);
        }
        self.closers.push(')');
        while !self.accept(")") && self.token().kind != TokenKind::End {
            parameters.extend(self.parameter(is_name_first)?);
            self.accept(",");
        }
        self.closers.pop();
        // The object of a method is no argument.
        if parameters.first().is_some_and(|first| matches!(first.name, "self" | "cls")) {
            parameters.remove(0);
        }
        Ok(parameters)
    }

    /// One parameter, up to the comma or the bracket after it.
    fn parameter(&mut self, is_name_first: bool) -> Result<Option<Parameter<'a>>, Fault> {
        let mut parameter = plain_parameter("");
        let mut has_name = false;
        let mut open_brackets = 0_usize;
        while self.token().kind != TokenKind::End
            && (open_brackets > 0 || !matches!(self.token().text, "," | ")"))
        {
            let token = self.advance();
            match token.kind {
                TokenKind::Open => open_brackets += 1,
                TokenKind::Close => open_brackets = open_brackets.saturating_sub(1),
                _ if open_brackets > 0 => {}
                TokenKind::Name => {
                    if !has_name {
                        parameter.name = token.text;
                    }
                    has_name |= is_name_first;
                    self.skip_type_arguments();
                }
                _ if token.is("=") => parameter.default = Some(self.expression()?),
                _ if token.is("...") || (token.is("*") && self.language == Language::Python) => {
                    parameter.rest = Some(Rest::Positional);
                }
                _ if token.is("**") && self.language == Language::Python => {
                    parameter.rest = Some(Rest::Keywords);
                }
                _ if token.is(":") => has_name = true,
                _ => parameter.is_reference |= token.is("&") && self.language == Language::C,
            }
        }
        Ok(Some(parameter).filter(|parameter| !parameter.name.is_empty()))
    }
}

fn plain_parameter(name: &str) -> Parameter<'_> {
    Parameter { name, default: None, is_reference: false, rest: None }
}

fn is_part_of_type(token: &ProgramToken) -> bool {
    token.kind == TokenKind::Name
        || matches!(token.text, "[" | "]" | "<" | ">" | ">>" | "," | "*" | "&" | "::" | "@" | "?")
}

/// Whether `token` may stand between the parameters of a function and its body.
fn is_in_result_type(token: &ProgramToken) -> bool {
    (is_part_of_type(token) || token.is(":")) && !token.starts_line()
}
