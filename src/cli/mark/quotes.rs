//! Stray quotes. A cell in quotes may go on over several lines, so a quote that a student typed can
//! swallow the rows after it.

use super::columns::Columns;
use super::keys::exercise_number;
use super::role::AnswerPart;
use super::table::{AnswerSheet, SheetRow, split_ignoring_quotes};
use crate::base::Fault;
use crate::lesson::typed;

const REMEDY: &str = "close the quote or remove it, or save the sheet again as CSV";

/// Fails if a quote is never closed, or is closed only by one that opens a cell on a later line.
pub fn check_closed(table: &AnswerSheet) -> Result<(), Fault> {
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

/// Fails if a cell in quotes holds a line that looks like a student's row, or if a ditto mark has
/// joined several cells into one.
pub fn check_no_row_is_swallowed(table: &AnswerSheet, columns: &Columns) -> Result<(), Fault> {
    for row in table.rows() {
        if has_second_row(row, table, columns) {
            return Err(swallowing(row));
        }
        // A lone quote opens a cell, and the separator after it is then the cell's first character.
        let has_ditto = row.cells.iter().any(|cell| cell.starts_with(table.separator));
        if has_ditto && row.cells.len() < table.header.cells.len() {
            let message = format!("a lone quote on line {} joins several cells", row.line);
            return Err(Fault::new(message).hint("write out what the quote stands for"));
        }
    }
    Ok(())
}

/// Whether a line of `row` looks like a row, other than the line that has its own exercise.
fn has_second_row(row: &SheetRow, table: &AnswerSheet, columns: &Columns) -> bool {
    let breaks = row.cells.iter().take(columns.exercise).map(|cell| cell.matches('\n').count());
    let own_line: usize = breaks.sum();
    // The cells after a comment of two lines may look like a row by chance. They are then outside
    // the quotes, and the whole row is as wide as the headings.
    let fits_by_chance = row.cells.len() == table.header.cells.len()
        && !has_exercise_in_quotes(row, table.separator, columns);
    for (_, line) in row.text.lines().enumerate().filter(|(index, _)| *index != own_line) {
        let cells = split_ignoring_quotes(line, table.separator);
        let is_row =
            is_full_row(&cells, table, columns) || (columns.fit(&cells) && !fits_by_chance);
        if is_row && !is_working(line, table, columns) {
            return true;
        }
    }
    false
}

/// Whether `cells` are as many as the headings, and have an exercise or a value in its place.
fn is_full_row(cells: &[&str], table: &AnswerSheet, columns: &Columns) -> bool {
    if cells.len() != table.header.cells.len() {
        return false;
    }
    let exercise = cells[columns.exercise];
    let has_value =
        columns.place_of(AnswerPart::Value).is_some_and(|place| is_number(cells[place]));
    typed::is_blank(exercise) || exercise_number(exercise).is_some() || has_value
}

/// Whether `line` is a list of numbers in a student's calculation, such as `mins, 5, 3, 17, 1`. It
/// must have only numbers after its first cell, and a number where the pruned nodes belong. One of
/// the two is enough if the line has more cells than the headings, or a space after each separator.
fn is_working(line: &str, table: &AnswerSheet, columns: &Columns) -> bool {
    let cells = split_ignoring_quotes(line, table.separator);
    let has_only_numbers = cells.iter().skip(1).all(|cell| is_number(cell));
    let cuts = columns.place_of(AnswerPart::Pruned).and_then(|place| cells.get(place));
    let has_number_for_cuts = cuts.is_some_and(|cell| *cell != "0" && is_number(cell));
    let is_wider = cells.len() > table.header.cells.len();
    let is_spaced = line.split(table.separator).skip(1).all(|cell| cell.starts_with(' '));
    (has_only_numbers && has_number_for_cuts)
        || ((has_only_numbers || has_number_for_cuts) && (is_wider || is_spaced))
}

fn is_number(cell: &str) -> bool {
    typed::score(cell).is_ok()
}

/// The cells that go on over several lines, untrimmed and with their places.
fn cells_of_several_lines<'a>(row: &'a SheetRow) -> impl Iterator<Item = (usize, &'a str)> {
    row.cells.iter().enumerate().filter(|(_, cell)| cell.contains('\n'))
}

/// Whether a cell of several lines has a number where the column of the exercise would be.
fn has_exercise_in_quotes(row: &SheetRow, separator: char, columns: &Columns) -> bool {
    for (place, cell) in cells_of_several_lines(row) {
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
    for (_, cell) in cells_of_several_lines(row) {
        match rest.split_once(&cell.replace('"', "\"\"")) {
            Some((_, after)) => rest = after,
            None => return true,
        }
    }
    false
}
