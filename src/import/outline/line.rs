//! One line of an outline: its margin, its bullet, and what it says.

use crate::import::lexical::numeral;
use crate::import::words::{Key, key};
use crate::syntax::MINUS;

pub struct OutlineLine<'a> {
    /// The white space and the drawing before the bullet.
    pub margin: &'a str,
    pub bullet: &'a str,
    pub content: &'a str,
}

impl<'a> OutlineLine<'a> {
    pub fn new(written: &'a str) -> OutlineLine<'a> {
        let mut rest = written.trim_start_matches(is_margin);
        if let Some(arm) = ["--", "+-", "__"].into_iter().find(|arm| rest.starts_with(arm)) {
            rest = rest[arm.len()..].trim_start_matches(['-', '_', '>']);
        } else if written[..written.len() - rest.len()].ends_with(['|', '`', '\\']) {
            rest = rest.strip_prefix(['-', '_']).unwrap_or(rest);
        }
        let (margin, rest) = written.split_at(written.len() - rest.trim_start().len());
        let first = rest.split_whitespace().next().unwrap_or_default();
        let counter = first
            .strip_suffix(['.', ')'])
            .filter(|counter| counter.split('.').all(|part| part.parse::<u8>().is_ok()));
        let bullet = match rest.strip_prefix(is_bullet) {
            _ if first.len() < rest.len()
                && (counter.is_some() || first.chars().all(is_bullet)) =>
            {
                first
            }
            Some(word) if numeral(first).is_none() && word.starts_with(char::is_alphanumeric) => {
                &rest[..rest.len() - word.len()]
            }
            _ => "",
        };
        OutlineLine { margin, bullet, content: rest[bullet.len()..].trim_start() }
    }

    /// How far the line is indented. A bullet adds to that, so a line with a bullet lies under one
    /// that has the same margin and no bullet.
    pub fn indent(&self) -> usize {
        let columns =
            self.margin.chars().fold(0, |at, c| if c == '\t' { at / 8 * 8 + 8 } else { at + 1 });
        let levels = if self.bullet.starts_with(char::is_numeric) {
            self.bullet.split_terminator('.').count()
        } else {
            self.bullet.chars().count()
        };
        8 * columns + levels
    }

    /// Whether it could describe a node, and is no code.
    pub fn is_plain(&self) -> bool {
        let is_nested = self.content.matches('[').count() > 1 || self.content.contains(['{', '}']);
        let is_call = self.content.strip_prefix('(').is_some_and(|rest| {
            !rest.starts_with(char::is_numeric)
                && !rest.starts_with("p=")
                && rest.split_whitespace().count() > 2
        });
        let is_field =
            self.content.split(':').next().is_some_and(|word| key(word) == Key::Children);
        let is_balanced =
            self.content.matches(['(', '[']).count() == self.content.matches([')', ']']).count();
        is_balanced && !is_nested && !is_call && !is_field && !self.content.ends_with(',')
    }
}

/// Whether `c` is white space, or part of the lines of a drawn tree.
fn is_margin(c: char) -> bool {
    c.is_whitespace() || matches!(c, '|' | '`' | '\\' | '\u{2500}'..='\u{257f}')
}

fn is_bullet(c: char) -> bool {
    MINUS.contains(&c) || "*+•◦▪‣·○●■>—".contains(c)
}
