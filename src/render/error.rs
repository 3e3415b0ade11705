//! An error, with the line of source that it points at.

use super::page::{Lines, Page};
use super::style::{BOLD, CUT, NAME, paint, width};
use super::words::harmless;
use crate::answer::unlocated;
use crate::report::Fields;
use crate::tree::Fault;
use std::ops::Range;

/// The characters of a line that are shown before the place of an error, and from it on.
const AROUND: (usize, usize) = (32, 40);

/// A place in a source. Lines and columns count from 1, in characters.
pub struct Place {
    file: String,
    line: usize,
    column: usize,
    /// The line, trimmed around the column.
    excerpt: String,
    marked: Range<usize>,
}

impl Place {
    /// The place of the bytes `range` of `text`.
    pub fn new(file: &str, text: &str, range: Range<usize>) -> Option<Place> {
        let (before, after) = text.split_at_checked(range.start)?;
        let lead = &before[before.rfind('\n').map_or(0, |end| end + 1)..];
        let rest = &after[..after.find('\n').unwrap_or(after.len())];
        let shown = |part: &str| harmless(&part.replace('\t', " "));
        let left = match lead.char_indices().nth_back(AROUND.0) {
            Some((start, _)) if start > 0 => format!("…{}", shown(&lead[start..])),
            _ => shown(lead),
        };
        let end = rest.char_indices().nth(AROUND.1).map_or(rest.len(), |(end, _)| end);
        let (blamed, right) = rest[..end].split_at_checked(range.len().min(end))?;
        let (blamed, dots) = (shown(blamed), if end < rest.len() { "…" } else { "" });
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
}

/// Laid out as `rustc` does it. The snippet crates take the column from the text that they are
/// given, which here is trimmed from a line that may be megabytes long.
pub fn text(fault: &Fault, place: Option<&Place>, page: Page) -> Lines {
    let details = fault.details();
    let mut lines = vec![format!(
        "{}: {}",
        paint(CUT.bold(), "error"),
        paint(BOLD, &harmless(&details.message))
    )];
    let number = place.map_or(String::new(), |place| place.line.to_string());
    let margin = " ".repeat(number.len());
    if let Some(Place { file, line, column, excerpt, marked }) = place {
        let (lead, blamed) = (width(&excerpt[..marked.start]), width(&excerpt[marked.clone()]));
        let carets = paint(CUT.bold(), &"^".repeat(blamed.max(1)));
        lines.extend([
            format!("{margin}{} {}:{line}:{column}", paint(NAME, "-->"), harmless(file)),
            format!("{} {excerpt}", paint(NAME, &format!("{number} |"))),
            format!("{margin} {} {}{carets}", paint(NAME, "|"), " ".repeat(lead)),
        ]);
    }
    let hint =
        details.hint.iter().map(|hint| format!("{}: {}", paint(BOLD, "hint"), harmless(hint)));
    lines.extend(hint.flat_map(|hint| page.wrap(&hint)));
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
