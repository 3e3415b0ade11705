//! Stray quotes. A cell in quotes may go on over several lines, so a quote that a student typed can
//! swallow the rows after it.

use super::columns::Columns;
use super::table::{SheetRow, Table};
use crate::tree::Fault;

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
    for row in table.rows() {
        // The line that has the row's own exercise looks like a row, and rightly so.
        let breaks = row.cells.iter().take(columns.exercise).map(|cell| cell.matches('\n').count());
        let own: usize = breaks.sum();
        let mut others = row.text.lines().enumerate().filter(|(index, _)| *index != own);
        if others.any(|(_, line)| columns.fit(line, table.separator)) {
            return Err(swallowing(row));
        }
    }
    Ok(())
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
