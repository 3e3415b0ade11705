//! Help while typing: completion, colour, matching brackets, and entries over several lines.

use super::Session;
use super::commands::COMMANDS;
use super::help;
use crate::builtins::{self, LIBRARY};
use crate::import::{Meaning, Need, need};
use crate::render::style::{Role, Styled, paint};
use crate::report::{SETTINGS, SettingRow};
use crate::syntax::token::{Token, is_word, skip, token};
use crate::syntax::{Dialect, number};
use itertools::Itertools;
use std::ops::Range;

/// The names that a session knows, in order.
#[derive(Clone, Default)]
pub struct Vocabulary {
    names: Vec<(String, Meaning)>,
    dialect: Dialect,
}

impl Session {
    pub(crate) fn vocabulary(&self) -> Vocabulary {
        let names = self.scope.names().sorted_unstable().dedup();
        let names = names.map(|name| (name.to_owned(), self.meaning(name))).collect();
        Vocabulary { names, dialect: self.scope.dialect() }
    }
}

impl Vocabulary {
    /// Where the last word of `before` starts, and the words that it may become.
    pub fn complete(&self, before: &str) -> (usize, Vec<&str>) {
        let start = before.trim_end_matches(is_word);
        let words: Vec<&str> = match start.trim_start() {
            ":" => COMMANDS.map(|command| command.name).into(),
            ":help " | ":help :" => help::topics().collect(),
            ":set " | ":set :" => help::settable().map(|option| option.name).collect(),
            _ if start.ends_with(':') => keywords().collect(),
            _ => self.names.iter().map(|(name, _)| name.as_str()).collect(),
        };
        let fitting = words.into_iter().filter(|word| word.starts_with(&before[start.len()..]));
        (start.len(), fitting.sorted().dedup().collect())
    }

    /// What `entry` lacks. Any other error is shown when it runs.
    pub fn need(&self, entry: &str) -> Need {
        need(entry, self.dialect, &|name| {
            let known = self.names.iter().find(|(known, _)| known == name);
            known.map_or_else(|| builtins::meaning(name), |(_, meaning)| *meaning)
        })
    }
}

/// The names and the words of the options, and every keyword in the usage of a built-in.
fn keywords() -> impl Iterator<Item = &'static str> {
    let usages = builtins::all().flat_map(|builtin| builtin.usage.split([' ', '|', ')', ',']));
    let words = SETTINGS.iter().flat_map(SettingRow::alternatives).map(|one| one.word);
    let names = SETTINGS.iter().map(|row| row.name);
    usages.filter_map(|word| word.strip_prefix(':')).chain(names).chain(words)
}

/// The tokens of `line`, each with its bytes.
fn tokens(line: &str) -> impl Iterator<Item = (Token<'_>, Range<usize>)> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let start = skip(rest);
        let (after, token) = token(start)?;
        rest = after;
        Some((token, line.len() - start.len()..line.len() - after.len()))
    })
}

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
