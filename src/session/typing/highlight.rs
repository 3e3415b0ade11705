//! The colours of an entry, and the partner of the bracket at the cursor.

use super::tokens;
use crate::builtins::LIBRARY;
use crate::render::style::{Role, Styled, paint};
use crate::syntax::number;
use crate::syntax::token::Token;
use itertools::Itertools;

/// Where the partner of the bracket at or just before the cursor starts.
fn partner(line: &str, cursor: usize) -> Option<usize> {
    let mut open = Vec::new();
    let pairs = tokens(line).filter_map(|(token, bytes)| match token {
        Token::Open(_) | Token::OpenFunction | Token::OpenSet => {
            open.push(bytes.start);
            None
        }
        Token::Close(_) => Some((open.pop()?, bytes.start)),
        _ => None,
    });
    let pairs = pairs.collect_vec();
    let just_closed = pairs.iter().find(|(_, closer)| cursor == closer + 1);
    let at_closer = pairs.iter().find(|(_, closer)| cursor == *closer);
    let at_opener = pairs.iter().find(|(opener, _)| cursor == *opener);
    just_closed.or(at_closer).map(|(opener, _)| *opener).or(at_opener.map(|(_, closer)| *closer))
}

/// The white space and the comments between two tokens.
fn painted_gap(text: &str) -> Styled {
    paint(if text.contains(';') { Role::Faint } else { Role::Plain }, text)
}

/// `line` in its colours, with the partner of the bracket at the cursor lit.
pub fn highlight(line: &str, cursor: Option<usize>) -> Styled {
    let lit = cursor.and_then(|cursor| partner(line, cursor));
    let mut painted = Styled::default();
    let mut end = 0;
    for (token, bytes) in tokens(line) {
        let role = match token {
            _ if lit == Some(bytes.start) => Role::Current,
            Token::Word(word) if number(word).is_some() => Role::Literal,
            Token::Word(word) if LIBRARY.knows(word) => Role::Builtin,
            Token::Text(_) | Token::Unclosed => Role::Literal,
            Token::Keyword(_) => Role::Name,
            _ => Role::Plain,
        };
        painted = painted
            .then(painted_gap(&line[end..bytes.start]))
            .then(paint(role, &line[bytes.clone()]));
        end = bytes.end;
    }
    painted.then(painted_gap(&line[end..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_in_strings_and_comments_have_no_partner() {
        let line = "(max \")\": [1 2] ; )\n)";
        assert_eq!(partner(line, line.len()), Some(0));
        assert_eq!(partner(line, 10), Some(14));
        assert_eq!(partner(line, 7), None);
    }
}
