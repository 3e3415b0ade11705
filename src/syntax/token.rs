//! The words and marks of the notation. The prompt colours its line by them too.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while, take_while_m_n, take_while1};
use nom::character::complete::{char, none_of, one_of, satisfy};
use nom::combinator::{map_opt, opt, value};
use nom::multi::{fold_many0, many0_count};
use nom::sequence::preceded;
use nom::{IResult, Parser};

type Scanned<'a, T> = IResult<&'a str, T, ()>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Open(char),
    Close(char),
    /// `#(`
    OpenFunction,
    /// `#{`
    OpenSet,
    Word(&'a str),
    /// A word that a colon follows: a label or a weight.
    Prefix(&'a str),
    Keyword(&'a str),
    Text(String),
    /// A string that a colon follows.
    TextPrefix(String),
    /// A string that never ends.
    Unclosed,
    /// A character that starts nothing.
    Stray(char),
}

fn is_space(c: char) -> bool {
    // Byte-order marks and zero-width spaces come with pasted text, and Ctrl-Z ends old files.
    c == ',' || c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{1a}')
}

/// Whether `c` can be part of a name, a number or a bare label.
pub fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || !(is_space(c)
            || c.is_control()
            || matches!(
                c,
                '(' | ')' | '[' | ']' | '{' | '}' | ';' | ':' | '"' | '“' | '”' | '„' | '‘'
            ))
}

/// Skips white space, commas and comments.
pub fn skip(input: &str) -> &str {
    let comment = (char(';'), take_till(|c| c == '\n'), take_while(is_space));
    let skipped: Scanned<_> = (take_while(is_space), many0_count(comment)).parse(input);
    skipped.map_or(input, |(rest, _)| rest)
}

fn word(input: &str) -> Scanned<'_, &str> {
    take_while1(is_word).parse(input)
}

fn colon(input: &str) -> Scanned<'_, bool> {
    opt(char(':')).map(|colon| colon.is_some()).parse(input)
}

fn escape(input: &str) -> Scanned<'_, char> {
    let hex = take_while_m_n(4, 4, |c: char| c.is_ascii_hexdigit());
    let code = map_opt(hex, |hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?));
    let named = alt((value('\n', char('n')), value('\r', char('r')), value('\t', char('t'))));
    preceded(char('\\'), alt((named, preceded(char('u'), code), one_of("\"\\")))).parse(input)
}

fn text(input: &str) -> Scanned<'_, Token<'_>> {
    let (input, opener) = one_of("\"“”„‘")(input)?;
    let closers = match opener {
        '"' => "\"",
        '‘' => "’",
        _ => "”“\"",
    };
    let (input, text) =
        fold_many0(alt((escape, none_of(closers))), String::new, pushed).parse(input)?;
    Ok(match (one_of(closers), colon).parse(input) {
        Ok((rest, (_, true))) => (rest, Token::TextPrefix(text)),
        Ok((rest, (_, false))) => (rest, Token::Text(text)),
        Err(_) => (input, Token::Unclosed),
    })
}

/// The token at the start of `input` and the text after it; `None` at the end.
pub fn token(input: &str) -> Option<(&str, Token<'_>)> {
    alt((
        satisfy(|c| matches!(c, '(' | '[' | '{')).map(Token::Open),
        satisfy(|c| matches!(c, ')' | ']' | '}')).map(Token::Close),
        value(Token::OpenFunction, tag("#(")),
        value(Token::OpenSet, tag("#{")),
        (word, colon)
            .map(|(word, colon)| if colon { Token::Prefix(word) } else { Token::Word(word) }),
        preceded(char(':'), word).map(Token::Keyword),
        text,
        satisfy(|_| true).map(Token::Stray),
    ))
    .parse(input)
    .ok()
}

fn pushed(mut text: String, c: char) -> String {
    text.push(c);
    text
}
