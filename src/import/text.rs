//! The text that is being read, and places within it.

use super::lexical::numeral;
use crate::base::Span;

/// The end of a source from byte `start` on.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub all: &'a str,
    pub start: usize,
    pub source: u32,
}

impl<'a> Text<'a> {
    pub fn whole(all: &'a str, source: u32) -> Text<'a> {
        Text { all, start: 0, source }
    }

    pub(super) fn body(self) -> &'a str {
        &self.all[self.start..]
    }

    /// The start of this text, up to so many lines.
    pub(super) fn first_lines(self, count: usize) -> Text<'a> {
        let length: usize = self.body().split_inclusive('\n').take(count).map(str::len).sum();
        Text { all: &self.all[..self.start + length], ..self }
    }

    /// Where `part`, a slice of this text, stands.
    pub(super) fn span(self, part: &str) -> Span {
        let offset = part.as_ptr().addr() - self.all.as_ptr().addr();
        let start = u32::try_from(offset).unwrap_or(u32::MAX);
        let end = u32::try_from(offset + part.len()).unwrap_or(u32::MAX);
        Span { source: self.source, start, end }
    }

    /// What stands at `span`.
    pub(super) fn slice(self, span: Span) -> &'a str {
        let start = span.start as usize;
        &self.all[start..start.max(span.end as usize)]
    }

    /// The lines that hold more than a comment or a fence of Markdown, each without its comment.
    pub(super) fn lines(self) -> impl Iterator<Item = &'a str> + Clone {
        self.body().lines().map(without_comment).filter(|line| !line.is_empty())
    }
}

fn without_comment(line: &str) -> &str {
    let marks = ["#", "//", "```"].into_iter().filter_map(|mark| line.find(mark));
    let line = &line[..marks.min().unwrap_or(line.len())];
    match line.split_once(';') {
        Some((before, after)) if before.trim().is_empty() || !is_more_leaves(after) => {
            before.trim_end()
        }
        _ => line.trim_end(),
    }
}

/// Whether what follows a semicolon is leaves, as in `B: 3; 12; 8` or `D=3; E=5`, and no comment.
fn is_more_leaves(rest: &str) -> bool {
    rest.contains(char::is_numeric) && rest.split(';').all(is_leaves)
}

/// Whether `part` is numbers, or one name with its number.
fn is_leaves(part: &str) -> bool {
    let value = part.split_once(['=', ':']).filter(|(name, _)| !name.trim().contains(' '));
    let value = value.map_or(part, |(_, value)| value);
    value.split([',', ' ']).all(|word| word.is_empty() || numeral(word).is_some())
}
