//! An error, with the line of source that it points at.

use super::page::{Lines, Page};
use super::style::{Role, paint, styled};
use super::words::harmless;
use crate::answer::unlocated;
use crate::base::{Fault, Fields};
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

/// The characters of a line that are shown before the place of an error.
const SHOWN_BEFORE: usize = 32;

/// Those that are shown from that place on.
const SHOWN_AFTER: usize = 40;

/// Stands for a part of a line that is left out.
const DOTS: &str = "…";

/// A place in a source. Lines and columns count from 1, in characters.
#[derive(Clone)]
pub struct Place {
    file: String,
    line: usize,
    column: usize,
    /// The line, trimmed around the column.
    excerpt: String,
    /// The bytes of the excerpt that the error is about.
    marked: Range<usize>,
}

impl Place {
    /// The place of the bytes `range` of `text`.
    pub fn new(file: &str, text: &str, range: Range<usize>) -> Option<Place> {
        let (before, after) = text.split_at_checked(range.start)?;
        let lead = &before[before.rfind('\n').map_or(0, |end| end + 1)..];
        let rest = &after[..after.find('\n').unwrap_or(after.len())];
        let left = match lead.char_indices().nth_back(SHOWN_BEFORE) {
            Some((start, _)) if start > 0 => format!("…{}", shown(&lead[start..])),
            _ => shown(lead),
        };
        let end = rest.char_indices().nth(SHOWN_AFTER).map_or(rest.len(), |(end, _)| end);
        let (blamed, right) = rest[..end].split_at_checked(range.len().min(end))?;
        let blamed = shown(blamed);
        let dots = if end < rest.len() { "…" } else { "" };
        Some(Place {
            file: file.to_owned(),
            line: before.matches('\n').count() + 1,
            column: lead.chars().count() + 1,
            excerpt: format!("{left}{blamed}{}{dots}", shown(right)),
            marked: left.len()..left.len() + blamed.len(),
        })
    }

    /// The same place, where the text was just this line of its file.
    pub fn on_line(self, line: usize) -> Place {
        Place { line, ..self }
    }

    /// The same place, with words dropped from its excerpt until that fits `columns`. The word where
    /// the error starts always stays.
    fn narrowed(&self, columns: usize) -> Place {
        let mut place = self.clone();
        while place.excerpt.width() > columns {
            let has_long_lead = place.excerpt[..place.marked.start].width() > columns / 3;
            let has_dropped = (has_long_lead && place.drop_first_word())
                || place.drop_last_word()
                || place.drop_first_word();
            if !has_dropped {
                break;
            }
        }
        place
    }

    /// Puts `…` for the first word, if that is before the error. It says whether it has.
    fn drop_first_word(&mut self) -> bool {
        let lead = &self.excerpt[..self.marked.start];
        let words = lead.trim_start_matches(['…', ' ']);
        let Some(length) = words.find(' ') else { return false };
        let end = lead.len() - words.len() + length;
        self.excerpt.replace_range(..end, DOTS);
        self.marked = self.marked.start - end + DOTS.len()..self.marked.end - end + DOTS.len();
        true
    }

    /// Puts `…` for the last word, unless the error starts there. It says whether it has.
    fn drop_last_word(&mut self) -> bool {
        let words = self.excerpt.trim_end_matches(['…', ' ']);
        let Some(space) = words.rfind(' ').filter(|space| *space > self.marked.start) else {
            return false;
        };
        self.excerpt.replace_range(space + 1.., DOTS);
        self.marked.end = self.marked.end.min(space);
        true
    }
}

/// Part of a line of source, with each tab as one column.
fn shown(part: &str) -> String {
    harmless(&part.replace('\t', " "))
}

/// Laid out as `rustc` does it. The snippet crates take the column from the text that they are
/// given, which here is trimmed from a line that may be megabytes long.
pub fn text(fault: &Fault, place: Option<&Place>, page: Page) -> Lines {
    let details = fault.details();
    let message = paint(Role::Strong, harmless(&details.message));
    let mut lines = vec![styled![paint(Role::Error, "error"), ": ", message]];
    if let Some(place) = place {
        let margin = " ".repeat(place.line.to_string().len());
        let room = page.columns.saturating_sub(margin.len() + " | ".len());
        let Place { file, line, column, excerpt, marked } = &place.narrowed(room);
        let lead = excerpt[..marked.start].width();
        let blamed = excerpt[marked.clone()].width();
        let carets = paint(Role::Error, "^".repeat(blamed.max(1)));
        lines.extend([
            styled![
                &margin,
                paint(Role::Name, "-->"),
                format!(" {}:{line}:{column}", harmless(file))
            ],
            styled![paint(Role::Name, format!("{line} |")), " ", excerpt],
            styled![margin, " ", paint(Role::Name, "|"), " ".repeat(lead + 1), carets],
        ]);
    }
    if let Some(hint) = &details.hint {
        lines.extend(page.wrap(styled![paint(Role::Strong, "hint"), ": ", harmless(hint)]));
    }
    lines
}

pub fn fields(fault: &Fault, place: Option<&Place>) -> Fields {
    let located = vec![
        ("file", place.map(|place| place.file.as_str()).into()),
        ("line", place.map(|place| place.line).into()),
        ("column", place.map(|place| place.column).into()),
    ];
    [unlocated(fault), located].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_page_drops_whole_words_and_keeps_the_carets_in_place() {
        let source = "(max 1111 2222 3333 wrong 4444 5555 6666)";
        let place = Place::new("f", source, 20..25);
        let lines = text(&Fault::new("no"), place.as_ref(), Page { columns: 26, lines: 100 });
        assert_eq!(lines[2].to_string(), "1 | … 3333 wrong 4444 …");
        assert_eq!(lines[3].to_string(), "  |        ^^^^^");
    }
}
