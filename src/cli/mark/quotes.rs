//! Stray quotes. A cell in quotes may go on over several lines, so a quote that a student typed can
//! swallow the rows after it.

use super::columns::Columns;
use super::keys::exercise_number;
use super::table::{SheetRow, Table};
use crate::base::Fault;

const REMEDY: &str = "close the quote or remove it, or save the sheet again as CSV";

/// Fails if a quote is never closed, or is closed only by one that opens a cell on a later line.
pub fn check_closed(table: &Table) -> Result<(), Fault> {
    if let Some(last) = table.rows().last().filter(|last| ends_inside_quotes(last, table.separator))
    {
        let message = format!("a quote in the row on line {} is never closed", last.line);
        return Err(Fault::new(message).hint(REMEDY));
    }
    match table.rows().find(|row| has_broken_cell(row)) {
        Some(row) => Err(swallowing(row)),
        None => Ok(()),
    }
}

/// Fails if a cell in quotes holds a line that looks like a student's row.
pub fn check_no_row_is_swallowed(table: &Table, columns: &Columns) -> Result<(), Fault> {
    for row in table.rows().filter(|row| has_second_row(row, table.separator, columns)) {
        // The cells after a comment of two lines may look like a row by chance. They are then
        // outside the quotes, and the row is as wide as the headings.
        let is_as_wide = row.cells.len() == table.header.cells.len();
        if !is_as_wide || has_exercise_in_quotes(row, table.separator, columns) {
            return Err(swallowing(row));
        }
    }
    Ok(())
}

/// Whether a line of `row` looks like a row, other than the line that has its own exercise.
fn has_second_row(row: &SheetRow, separator: char, columns: &Columns) -> bool {
    let breaks = row.cells.iter().take(columns.exercise).map(|cell| cell.matches('\n').count());
    let own: usize = breaks.sum();
    let mut others = row.text.lines().enumerate().filter(|(index, _)| *index != own);
    others.any(|(_, line)| columns.fit(line, separator))
}

/// Whether a cell of several lines has a number where the column of the exercise would be.
fn has_exercise_in_quotes(row: &SheetRow, separator: char, columns: &Columns) -> bool {
    for (place, cell) in row.filled().filter(|(_, cell)| cell.contains('\n')) {
        for (index, line) in cell.lines().enumerate() {
            // The first line starts in the cell's own column, and the others in the first.
            let start = if index == 0 { place } else { 0 };
            let piece =
                columns.exercise.checked_sub(start).and_then(|n| line.split(separator).nth(n));
            if piece.is_some_and(|piece| exercise_number(piece.trim()).is_some()) {
                return true;
            }
        }
    }
    false
}

fn swallowing(row: &SheetRow) -> Fault {
    let line = row.line;
    let last_line = line + row.text.trim_end().matches('\n').count() as u64;
    Fault::new(format!(
        "a quote in the row on line {line} swallows the rows up to line {last_line}"
    ))
    .hint(REMEDY)
}

/// The CSV reader closes an open quote at the end of the text, and does not say so. A row that is
/// put after the text shows it: that row is then swallowed too.
fn ends_inside_quotes(row: &SheetRow, separator: char) -> bool {
    let text = format!("{}\nafter", row.text);
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator as u8).has_headers(false).flexible(true);
    !row.text.is_empty() && builder.from_reader(text.as_bytes()).into_records().count() == 1
}

/// Whether a cell of several lines has a quote in it that is not doubled. The CSV reader drops such
/// a quote, so the cell is then not found in the row's text.
fn has_broken_cell(row: &SheetRow) -> bool {
    let mut rest = row.text;
    for (_, cell) in row.filled().filter(|(_, cell)| cell.contains('\n')) {
        match rest.split_once(&cell.replace('"', "\"\"")) {
            Some((_, after)) => rest = after,
            None => return true,
        }
    }
    false
}
