//! A sheet's text as rows of cells: which separator it has, and which row holds the headings.

use super::heading::Heading;
use super::role::{ColumnFlag, ColumnName, ColumnRole};
use crate::base::{Fault, excerpt, guard};
use csv::{ReaderBuilder, StringRecord};
use itertools::Itertools;
use std::cmp::{Ordering, Reverse};

pub const SEPARATORS: [u8; 4] = *b",;\t|";

/// The most rows times columns. The marks have a cell for each, even where the sheet's rows are short.
const MAX_CELLS: usize = 10_000_000;

/// A student, an exercise and an answer. A row with fewer cells is a title rather than headings.
const FEWEST_COLUMNS: usize = 3;

/// The headings that an error lists.
const MAX_LISTED_HEADINGS: usize = 100;

pub struct AnswerSheet<'a> {
    pub separator: char,
    /// The rows before the headings. Neither these nor the body have empty rows.
    pub above: Vec<SheetRow<'a>>,
    pub header: SheetRow<'a>,
    pub body: Vec<SheetRow<'a>>,
}

#[derive(Default)]
pub struct SheetRow<'a> {
    /// The line on which the row starts, counted from 1.
    pub line: u64,
    /// The row as it stands in the file.
    pub text: &'a str,
    /// The cells with their white space.
    pub cells: StringRecord,
}

impl SheetRow<'_> {
    /// A row that is too short has empty cells at its end.
    pub fn cell(&self, place: usize) -> &str {
        self.cells.get(place).unwrap_or_default().trim()
    }

    /// A cell without the `'` or `="…"` by which exports keep it from being taken for a formula.
    pub fn answer(&self, place: usize) -> &str {
        let cell = self.cell(place);
        let formula = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
        formula.or(cell.strip_prefix('\'')).unwrap_or(cell).trim()
    }

    /// The cells that are not empty, with their places.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(str::trim).enumerate().filter(|(_, cell)| !cell.is_empty())
    }
}

impl<'a> AnswerSheet<'a> {
    pub fn read(text: &'a str, flags: &[ColumnFlag]) -> Result<AnswerSheet<'a>, Fault> {
        let declared = declared_separator(text);
        let (separator, line) = find_header(text, declared, flags)?;
        let mut above = Vec::new();
        let mut header = SheetRow::default();
        let mut body = Vec::new();
        // A line that declares the separator is no row.
        for row in rows(text, separator).skip(declared.iter().count()) {
            match row.line.cmp(&line) {
                Ordering::Less => above.push(row),
                Ordering::Equal => header = row,
                Ordering::Greater => body.push(row),
            }
            if body.len().saturating_mul(header.cells.len()) > MAX_CELLS {
                return Err(Fault::new("the rows and columns pass the limit of 10,000,000 cells")
                    .hint("remove the columns that are not needed, or split the sheet"));
            }
        }
        Ok(AnswerSheet { separator: separator.into(), above, header, body })
    }

    /// Every row, in the order of the file.
    pub fn rows(&self) -> impl Iterator<Item = &SheetRow<'a>> {
        self.above.iter().chain([&self.header]).chain(&self.body)
    }

    /// A column as a message names it: by its heading, or else by its place.
    pub fn column_name(&self, place: usize) -> String {
        match self.header.cell(place) {
            "" => format!("#{}", place + 1),
            heading => format!("`{}`", excerpt(heading)),
        }
    }

    /// The flag that gives the column at `place` this role, ready to be pasted into a shell.
    pub fn flag_for(&self, role: ColumnRole, place: usize) -> String {
        let heading = self.header.cell(place);
        let is_unique = self.header.filled().filter(|(_, other)| *other == heading).count() == 1;
        let is_plain = heading.chars().all(|c| c.is_alphanumeric() || " ?.,:()-_/".contains(c));
        if is_unique && is_plain && excerpt(heading) == heading && heading != "none" {
            format!("--column {role}='{heading}'")
        } else {
            format!("--column {role}='#{}'", place + 1)
        }
    }

    /// An error about the columns, whose hint gives `advice` and then lists the headings.
    pub fn column_fault(&self, message: String, advice: &str) -> Fault {
        let all = self.header.filled().map(|(place, _)| place).collect_vec();
        if all.is_empty() {
            return Fault::new(message).hint("the sheet is empty");
        }
        let listed = all.iter().take(MAX_LISTED_HEADINGS);
        let listed = listed.map(|&at| format!("#{} {}", at + 1, self.column_name(at))).join(", ");
        let more = if all.len() > MAX_LISTED_HEADINGS { ", …" } else { "" };
        let line = self.header.line;
        Fault::new(message)
            .hint(format!("{advice}. The headings on line {line} are {listed}{more}"))
    }
}

/// The cells of one line, if quotes are not taken to join anything.
pub fn split_ignoring_quotes(line: &str, separator: char) -> Vec<&str> {
    line.split(separator).map(|cell| cell.trim().trim_matches([' ', '"'])).collect()
}

/// The separator in a first line such as `sep=;`, which Excel obeys.
fn declared_separator(text: &str) -> Option<u8> {
    match text.lines().next()?.trim_start_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, rest @ ..] => {
            let is_alone = rest.iter().all(|byte| *byte == b'"' || SEPARATORS.contains(byte));
            (is_alone && separator.is_ascii() && *separator != b'"').then_some(*separator)
        }
        _ => None,
    }
}

/// The separator and the line of the first row that names the most columns. If no row names one,
/// it is the first row that is wide enough.
fn find_header(text: &str, declared: Option<u8>, flags: &[ColumnFlag]) -> Result<(u8, u64), Fault> {
    let mut best = None;
    let mut found = (b',', 0);
    for separator in declared.into_iter().chain(SEPARATORS) {
        for row in rows(text, separator) {
            guard::poll()?;
            let width = row.filled().count();
            let named = roles_named(&row, flags);
            let merit = Some((named, width >= FEWEST_COLUMNS, Reverse(row.line), width));
            if merit > best {
                best = merit;
                found = (separator, row.line);
            }
        }
    }
    Ok(found)
}

/// How many roles have their heading in `row`, or the one that a flag gives.
fn roles_named(row: &SheetRow, flags: &[ColumnFlag]) -> usize {
    let mut roles = Vec::new();
    for (_, cell) in row.filled() {
        let heading = Heading::new(cell);
        roles.extend(heading.role());
        for flag in flags {
            if matches!(&flag.column, ColumnName::Heading(name) if Heading::new(name) == heading) {
                roles.push(flag.role);
            }
        }
    }
    ColumnRole::ALL.iter().filter(|role| roles.contains(role)).count()
}

/// The rows that are not empty.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = SheetRow<'_>> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let all = std::iter::from_fn(move || next_row(&mut reader, text));
    all.filter(|row| row.filled().next().is_some())
}

fn next_row<'a>(reader: &mut csv::Reader<&[u8]>, text: &'a str) -> Option<SheetRow<'a>> {
    let before = reader.position().clone();
    let mut cells = StringRecord::new();
    // Text in memory, in rows of any length, always reads.
    reader.read_record(&mut cells).ok().filter(|is_read| *is_read)?;
    let start = usize::try_from(before.byte()).ok()?;
    let end = usize::try_from(reader.position().byte()).ok()?;
    // The reader passes over empty lines on its way to the row.
    let read = text.get(start..end)?;
    let text = read.trim_start_matches(['\r', '\n']);
    let passed = read[..read.len() - text.len()].matches('\n').count();
    Some(SheetRow { line: before.line() + passed as u64, text, cells })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_counted_past_empty_ones_and_breaks_in_cells() {
        let text = "sep=;\nMidterm, group A, 2026\n\nname;exercise;value\n\"a\nb\";1;2\n\n\nc;1;2";
        let table = AnswerSheet::read(text, &[]).unwrap();
        assert_eq!(table.separator, ';');
        assert_eq!(table.rows().map(|row| row.line).collect_vec(), [2, 4, 5, 9]);
    }

    #[test]
    fn headings_that_say_nothing_are_the_first_wide_row() {
        let table = AnswerSheet::read("Midterm\nWho\tQ1\tQ2\na\t1\tG, H, J, N, O\n", &[]).unwrap();
        assert_eq!((table.separator, table.header.line), ('\t', 2));
    }
}
