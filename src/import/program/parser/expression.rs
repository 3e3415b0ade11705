//! Operators, calls and indexes.

use super::super::lexer::{ProgramToken, TokenKind};
use super::super::syntax::{Argument, Assignment, CallExpression, Expression, ExpressionKind};
use super::brackets::Purpose;
use super::{Language, ProgramParser};
use crate::base::{Fault, Num};
use crate::import::literal::LiteralKind;
use crate::search::Score;

/// How tightly `not` and the signs bind, on the scale of [`binary_operator`].
const NOT: u8 = 3;
const SIGN: u8 = 10;

/// The comparisons bind this tightly, and `in` with them.
pub const COMPARISON: u8 = 4;

/// The one spelling of an operator between two operands, and how tightly it binds.
fn binary_operator(token: ProgramToken<'_>) -> Option<(&'static str, u8)> {
    if !matches!(token.kind, TokenKind::Mark | TokenKind::Name) {
        return None;
    }
    Some(match token.operator() {
        "or" | "||" => ("or", 1),
        "and" | "&&" => ("and", 2),
        "==" | "===" | "is" => ("==", COMPARISON),
        "!=" | "!==" => ("!=", COMPARISON),
        "<" => ("<", COMPARISON),
        ">" => (">", COMPARISON),
        "<=" => ("<=", COMPARISON),
        ">=" => (">=", COMPARISON),
        "in" => ("in", COMPARISON),
        "not" => ("not in", COMPARISON),
        // The walk computes none of these, so one spelling serves for all.
        ".." | "..=" | "..." | "instanceof" => ("..", 5),
        "|" => ("|", 5),
        "^" => ("^", 5),
        "&" => ("&", 6),
        "<<" => ("<<", 7),
        ">>" => (">>", 7),
        "+" => ("+", 8),
        "-" => ("-", 8),
        "*" => ("*", 9),
        "/" | "⁄" | "∕" => ("/", 9),
        "//" => ("//", 9),
        "%" => ("%", 9),
        "**" => ("**", 11),
        _ => return None,
    })
}

impl<'a> ProgramParser<'a> {
    pub(super) fn expression(&mut self) -> Result<Expression<'a>, Fault> {
        let first = self.operation(0)?;
        let start = first.span;
        let goes_on = !self.is_after_line_end() || self.language.is_like_c();
        if goes_on && self.token().is("?") && self.language != Language::Plain {
            self.advance();
            let then = self.nested(ProgramParser::expression)?;
            let otherwise = match self.accept(":") {
                true => self.nested(ProgramParser::expression)?,
                false => self.missing("`:` is needed here"),
            };
            return Ok(
                self.finish(ExpressionKind::Choice(Box::new([first, then, otherwise])), start)
            );
        }
        if goes_on && self.token().is("if") && !self.language.is_like_c() {
            self.advance();
            let condition = self.operation(0)?;
            let otherwise = match self.accept("else") {
                true => self.nested(ProgramParser::expression)?,
                false => self.missing("`else` is needed here"),
            };
            return Ok(
                self.finish(ExpressionKind::Choice(Box::new([condition, first, otherwise])), start)
            );
        }
        Ok(first)
    }

    /// Operands with the operators between them that bind more tightly than `weakest`.
    pub(super) fn operation(&mut self, weakest: u8) -> Result<Expression<'a>, Fault> {
        let depth = self.depth;
        let mut left = self.prefixed()?;
        // Most operands are items of a list, and looking for their comma first saves time.
        while !self.token().is(",")
            && let Some((operator, strength)) = binary_operator(self.token())
            && strength > weakest
            && self.continues_with_operator()
        {
            self.descend()?;
            self.advance();
            let operator = match operator {
                "==" if self.accept("not") => "!=",
                "not in" if self.accept("in") => "not in",
                other => other,
            };
            // Powers group to the right, and take a sign in their exponent.
            let right = self.operation(if operator == "**" { SIGN } else { strength })?;
            let start = left.span;
            left = self.finish(ExpressionKind::Binary(operator, Box::new([left, right])), start);
        }
        self.depth = depth;
        Ok(left)
    }

    /// Whether the operator that comes next belongs to the operand before it.
    fn continues_with_operator(&self) -> bool {
        if self.is_after_line_end() {
            return self.language.is_like_c();
        }
        !self.is_at_signed_item()
    }

    /// Whether a sign that starts an item of a list comes next, as in `[3 -5]`.
    pub(super) fn is_at_signed_item(&self) -> bool {
        let token = self.token();
        let is_sign = matches!(token.operator(), "-" | "+")
            && token.follows_space
            && !self.second_token().follows_space;
        let Some(closer) = self.closers.last().filter(|_| is_sign) else { return false };
        if self.language == Language::Plain {
            return true;
        }
        // In a program, `f(3 -5)` and `[n -1]` are subtractions.
        let follows_literal =
            self.cursor.previous.ends_with(|c: char| c.is_numeric() || c == '.' || c == ']');
        *closer != ')' && follows_literal
    }

    /// An operand, with the operators before and after it.
    fn prefixed(&mut self) -> Result<Expression<'a>, Fault> {
        let token = self.token();
        if !matches!(token.kind, TokenKind::Mark | TokenKind::Name) {
            return self.postfixed();
        }
        let start = self.here();
        let (operator, strength) = match token.operator() {
            "not" => ("not", NOT),
            "!" => ("not", SIGN),
            "-" => ("-", SIGN),
            "+" => ("+", SIGN),
            "*" | "**" | "..." => ("*", SIGN),
            // These give their operand itself, as a reference does.
            "&" | "mut" | "ref" | "await" => ("&", SIGN),
            // The walk computes none of these.
            "~" | "typeof" | "sizeof" => ("~", SIGN),
            "++" | "--" => (token.text, SIGN),
            _ => return self.postfixed(),
        };
        self.advance();
        let mut operand = self.nested(|parser| parser.operation(strength))?;
        let form = match (operator, &mut operand.form) {
            ("-", ExpressionKind::Scalar(LiteralKind::Number(number))) => {
                ExpressionKind::Scalar(LiteralKind::Number(std::mem::take(number).negate()))
            }
            // A number cannot be decremented, so `--5` is two signs.
            ("+" | "--", ExpressionKind::Scalar(LiteralKind::Number(_))) => operand.form,
            ("++" | "--", _) => self.increment(operand, token),
            _ => ExpressionKind::Unary(operator, Box::new(operand)),
        };
        Ok(self.finish(form, start))
    }

    /// `x++` as `x += 1`, and `x--` as `x -= 1`.
    fn increment(&self, target: Expression<'a>, token: ProgramToken<'a>) -> ExpressionKind<'a> {
        let span = self.text.span(token.text);
        let value =
            Expression { form: ExpressionKind::Scalar(LiteralKind::Number(Num::ONE)), span };
        let operator = if token.is("++") { "+=" } else { "-=" };
        ExpressionKind::Assignment(Box::new(Assignment {
            target,
            operator,
            value,
            declaration: "",
        }))
    }

    /// An operand, with the calls, indexes and members after it.
    fn postfixed(&mut self) -> Result<Expression<'a>, Fault> {
        let depth = self.depth;
        let mut operand = self.operand()?;
        loop {
            let token = self.token();
            let start = operand.span;
            let form = match token.text {
                "." | "::" | "->" if self.is_at_member() => self.member(operand),
                "(" if self.takes_brackets(&operand) => self.call(operand)?,
                "[" if self.takes_brackets(&operand) => self.index(operand)?,
                "++" | "--" if !token.follows_space && self.language != Language::Python => {
                    self.advance();
                    self.increment(operand, token)
                }
                _ => break,
            };
            self.descend()?;
            operand = self.finish(form, start);
        }
        self.depth = depth;
        Ok(operand)
    }

    fn is_at_member(&self) -> bool {
        let has_arrows = matches!(self.language, Language::C | Language::Other);
        let name = self.second_token();
        name.kind == TokenKind::Name
            && !name.starts_line()
            && (has_arrows || !self.token().is("->"))
    }

    fn member(&mut self, object: Expression<'a>) -> ExpressionKind<'a> {
        self.advance();
        let mut name = self.advance().text;
        // Ruby and Rust end some names with `!`.
        if self.token().is("!") && !self.token().follows_space {
            self.advance();
            name = self.text.slice(self.since(self.text.span(name)));
        }
        self.skip_type_arguments();
        ExpressionKind::Member(Box::new(object), name)
    }

    /// Whether the bracket that comes next calls or indexes `operand`, and starts no other item.
    fn takes_brackets(&self, operand: &Expression) -> bool {
        let token = self.token();
        let is_data = operand.is_container()
            || matches!(operand.form, ExpressionKind::Scalar(_) | ExpressionKind::Unread(..));
        match is_data {
            // `[1, 2][0]` is an index, but `[[1, 2][3, 4]]` lacks a comma.
            true => !token.follows_space && self.closers.is_empty() && token.is("["),
            // `const [a, b] = …` is a pattern.
            false if matches!(operand.name(), Some("const" | "let" | "var" | "auto")) => false,
            // Outside a program, `A [3, 5]` is a name and a list.
            false if self.language == Language::Plain => !token.follows_space,
            false => !token.starts_line(),
        }
    }

    fn call(&mut self, callee: Expression<'a>) -> Result<ExpressionKind<'a>, Fault> {
        self.callees.extend(callee.last_name());
        let arguments = self.arguments()?;
        // A function that is handed on, as in `map(minimax, children)`, is called too.
        self.callees.extend(arguments.iter().filter_map(|argument| argument.value.last_name()));
        Ok(ExpressionKind::Call(Box::new(CallExpression { callee, arguments })))
    }

    pub(super) fn arguments(&mut self) -> Result<Vec<Argument<'a>>, Fault> {
        let start = self.here();
        let mut contents = self.brackets(Purpose::Arguments)?;
        if contents.comprehension.is_some() {
            return Ok(vec![Argument { keyword: None, value: self.data(contents, start) }]);
        }
        let mut keys = std::mem::take(&mut contents.keys).into_iter().peekable();
        let mut arguments = Vec::new();
        for (place, value) in contents.values.into_iter().enumerate() {
            let keyword = keys.next_if(|(at, _)| *at == place).and_then(|(_, key)| key.name());
            arguments.push(Argument { keyword, value });
        }
        if let Some(fault) = contents.fault {
            let value = Expression::unread(fault, Vec::new(), self.since(start));
            arguments.push(Argument { keyword: None, value });
        }
        Ok(arguments)
    }

    fn index(&mut self, object: Expression<'a>) -> Result<ExpressionKind<'a>, Fault> {
        let start = self.here();
        let mut contents = self.brackets(Purpose::Index)?;
        if contents.values.len() == 1 && !contents.is_slice {
            let index = contents.values.remove(0);
            return Ok(ExpressionKind::Index(Box::new([object, index])));
        }
        if contents.is_slice {
            contents.values.insert(0, object);
            return Ok(ExpressionKind::Slice(contents.values));
        }
        let fault = Fault::new("one index is needed here").at(start);
        let index = Expression::unread(fault, contents.values, self.since(start));
        Ok(ExpressionKind::Index(Box::new([object, index])))
    }
}
