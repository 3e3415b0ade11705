//! An error, with the line of source that it points at.

use super::page::{Lines, Page};
use super::words::harmless;
use crate::answer::unlocated;
use crate::report::Fields;
use crate::tree::Fault;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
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

pub fn text(fault: &Fault, place: Option<&Place>, page: Page) -> Lines {
    let details = fault.details();
    let mut group = Group::with_title(Level::ERROR.primary_title(harmless(&details.message)));
    if let Some(place) = place {
        let origin = Origin::path(harmless(&place.file)).line(place.line).char_column(place.column);
        let snippet = Snippet::source(&place.excerpt).line_start(place.line);
        let marked = snippet.annotation(AnnotationKind::Primary.span(place.marked.clone()));
        group = group.element(origin).element(marked);
    }
    if let Some(hint) = &details.hint {
        let narrower = Page { columns: page.columns.saturating_sub(12), ..page };
        let lines: Vec<String> = narrower.wrap(&harmless(hint));
        let hint = lines.iter().map(|line| line.trim_start()).collect::<Vec<_>>().join("\n");
        group = group.element(Level::HELP.with_name("hint").message(hint));
    }
    Renderer::styled().render(&[group]).lines().map(str::to_owned).collect()
}

pub fn fields(fault: &Fault, place: Option<&Place>) -> Fields {
    let located = vec![
        ("file", place.map(|place| place.file.as_str()).into()),
        ("line", place.map(|place| place.line).into()),
        ("column", place.map(|place| place.column).into()),
    ];
    [unlocated(fault), located].concat()
}
