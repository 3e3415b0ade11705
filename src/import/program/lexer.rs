//! The tokens of a source file. One lexer serves all the languages.

use super::Language;
use crate::import::lexical::{is_space, quoted};
use crate::syntax::MINUS;

/// The operators of more than one character, the longest first.
const LONG_MARKS: [&str; 31] = [
    "===", "!==", "**=", "//=", "<<=", ">>=", "...", "..=", "==", "!=", "<=", ">=", "&&", "||",
    "**", "//", "<<", ">>", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "++", "--", "->", "=>", "::",
    ":=",
];

/// How much of the start of a text is searched for the assignment of a name.
const HEAD: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Number,
    Name,
    /// A string, with its quotes.
    Text,
    /// A string with code between curly brackets, such as Python's `f"{x}"`.
    Template,
    Open,
    Close,
    /// An operator, or any other character.
    Mark,
    End,
}

#[derive(Clone, Copy)]
pub struct ProgramToken<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// The token's column, if it is the first on its line.
    pub indent: Option<usize>,
    pub follows_space: bool,
}

#[derive(Clone, Copy)]
pub struct Lexer<'a> {
    all: &'a str,
    rest: &'a str,
    language: Language,
    /// Whether the text was copied from Python's prompt, with `>>>` and `...` before its lines.
    has_prompts: bool,
    follows_operand: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, language: Language) -> Lexer<'a> {
        let has_prompts = text.trim_start().starts_with(">>>");
        Lexer { all: text, rest: text, language, has_prompts, follows_operand: false }
    }

    /// Goes on from `rest`, which is the end of the text.
    pub fn seek(&mut self, rest: &'a str) {
        self.rest = rest;
    }

    pub fn next(&mut self) -> ProgramToken<'a> {
        let before = self.rest;
        let indent = self.skip_gap();
        let follows_space = before.len() > self.rest.len();
        let (kind, length) = self.kind_and_length();
        let (text, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.follows_operand = matches!(kind, TokenKind::Number | TokenKind::Name)
            || (kind == TokenKind::Close && (text == ")" || self.language == Language::Python));
        ProgramToken { kind, text, indent, follows_space }
    }

    /// Skips white space and comments, and gives the column reached if a new line has begun.
    fn skip_gap(&mut self) -> Option<usize> {
        let mut line = (self.rest.len() == self.all.len()).then_some(self.rest);
        loop {
            let length = match self.rest.as_bytes() {
                [b' ' | b'\t', ..] => 1,
                [b'\n', ..] => {
                    line = Some(&self.rest[1..]);
                    1
                }
                [b'\\', b'\n', ..] => 2,
                [b'0'..=b'9' | b'a'..=b'z' | b',' | b'[' | b']' | b'"', ..] => 0,
                _ => self.ignored_length(line.is_some()),
            };
            if length == 0 {
                return line.map(|line| width(&line[..line.len() - self.rest.len()]));
            }
            self.rest = &self.rest[length..];
        }
    }

    /// The length of the comment, prompt or unusual space that comes next, or else 0.
    fn ignored_length(&self, starts_line: bool) -> usize {
        let rest = self.rest;
        match rest.as_bytes() {
            [b'#', ..] if self.language == Language::C && rest.starts_with("#define") => 0,
            [b'#', ..] | [b'`', b'`', b'`', ..] => line_length(rest),
            [b'/', b'/', ..] if starts_line || !self.may_divide() => line_length(rest),
            [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            // A comment of our own notation.
            [b';', ..] if starts_line && !self.language.is_like_c() => line_length(rest),
            [b'>', b'>', b'>', ..] if starts_line => 3,
            [b'.', b'.', b'.', ..] if starts_line && self.has_prompts => 3,
            _ => rest.chars().next().filter(|c| is_space(*c)).map_or(0, char::len_utf8),
        }
    }

    /// Whether the `//` that comes next may be Python's division, and not a comment.
    fn may_divide(&self) -> bool {
        let after = self.rest[2..].trim_start_matches([' ', '=', '-']);
        let (operand, rest) = after.split_at(word_length(after));
        let rest = rest.trim_start_matches(' ');
        let is_whole =
            rest.is_empty() || rest.starts_with(['\n', ',', ']', ')', '#', '+', '-', '*', '/']);
        match self.language {
            _ if !self.follows_operand => false,
            Language::Python => true,
            Language::Plain if operand.starts_with(char::is_numeric) => is_whole,
            Language::Plain => is_whole && !operand.is_empty() && self.is_assigned(operand),
            _ => false,
        }
    }

    fn is_assigned(&self, name: &str) -> bool {
        let head = &self.all[..self.all.floor_char_boundary(HEAD)];
        let mut tails = head.lines().filter_map(|line| line.strip_prefix(name));
        tails.any(|tail| tail.trim_start().starts_with('='))
    }

    fn kind_and_length(&self) -> (TokenKind, usize) {
        let rest = self.rest;
        let Some(first) = rest.chars().next() else { return (TokenKind::End, 0) };
        match first {
            '(' | '[' | '{' => (TokenKind::Open, 1),
            ')' | ']' | '}' => (TokenKind::Close, 1),
            ',' => (TokenKind::Mark, 1),
            '.' if rest[1..].starts_with(|c: char| c.is_ascii_digit()) && !self.follows_operand => {
                (TokenKind::Number, number_length(rest))
            }
            _ if first.is_numeric() => (TokenKind::Number, number_length(rest)),
            '#' => (TokenKind::Name, "#define".len()),
            _ if is_word(first) => name_or_template(rest),
            '"' | '\'' | '`' | '‘' | '’' | '“' | '”' | '„'
                if let Ok((after, inner)) = quoted(rest) =>
            {
                let has_code = self.language != Language::Python && inner.contains("${");
                let kind = if has_code { TokenKind::Template } else { TokenKind::Text };
                (kind, rest.len() - after.len())
            }
            '.' if rest.starts_with("..") && !rest.starts_with("...") => (TokenKind::Mark, 2),
            _ => {
                let long = LONG_MARKS.iter().find(|mark| rest.starts_with(**mark));
                (TokenKind::Mark, long.map_or(first.len_utf8(), |mark| mark.len()))
            }
        }
    }
}

impl ProgramToken<'_> {
    /// Whether this is the word, bracket or mark `text`.
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    /// The operator that this is, with one spelling for all the minus signs.
    pub fn operator(&self) -> &str {
        if self.text.strip_prefix(MINUS) == Some("") { "-" } else { self.text }
    }

    pub fn starts_line(&self) -> bool {
        self.indent.is_some()
    }
}

/// The columns that the start of a line takes. A tab goes on to the next multiple of 8.
fn width(margin: &str) -> usize {
    margin.chars().fold(0, |column, c| if c == '\t' { column / 8 * 8 + 8 } else { column + 1 })
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$' | '∞')
}

fn word_length(text: &str) -> usize {
    text.find(|c| !is_word(c)).unwrap_or(text.len())
}

/// The length of the number at the start of `text`, with its point, exponent and suffix.
fn number_length(text: &str) -> usize {
    let mut length = word_length(text);
    if text[length..].starts_with('.') && !text[length..].starts_with("..") {
        length += 1 + word_length(&text[length + 1..]);
    }
    let is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    if text[..length].ends_with(['e', 'E'])
        && !is_hexadecimal
        && text[length..].starts_with(['+', '-'])
    {
        length += 1 + word_length(&text[length + 1..]);
    }
    length
}

/// A name, or the template that it is the prefix of.
fn name_or_template(text: &str) -> (TokenKind, usize) {
    let length = word_length(text);
    let is_prefix = matches!(&text[..length], "f" | "F" | "rf" | "fr" | "$" | "s");
    match is_prefix.then(|| template_length(&text[length..])).flatten() {
        Some(template) => (TokenKind::Template, length + template),
        None => (TokenKind::Name, length),
    }
}

/// The length of the string at the start of `text`. The code within it may use the same quotes.
fn template_length(text: &str) -> Option<usize> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let (mut rest, mut inner) = quoted(text).ok()?;
    let mut open_braces = 0;
    loop {
        open_braces += inner.matches('{').count();
        open_braces = open_braces.saturating_sub(inner.matches('}').count());
        // The quote has opened a string within the code, if the next one leads back into the code.
        let reopened = rest.find([quote, '\n']).map(|at| quoted(&rest[at..]));
        match reopened {
            Some(Ok(more)) if open_braces > 0 => (rest, inner) = more,
            _ => return Some(text.len() - rest.len()),
        }
    }
}

/// The bytes before the next line break.
fn line_length(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}
