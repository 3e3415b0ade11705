//! CSV that a spreadsheet opens as it was meant.

use super::words::harmless;
use crate::base::Fault;
use crate::report::{Table, TableCell};
use itertools::Itertools;

/// What a formula starts with, in ASCII and at full width.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Without this at the start, Excel takes UTF-8 for the computer's own encoding.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A line with the names of the columns, and then a line for each row.
pub fn document(table: &Table) -> Result<String, Fault> {
    if table.columns.is_empty() {
        return Ok(String::new());
    }
    let bytes = records(table).map_err(|error| Fault::new(format!("cannot write CSV: {error}")))?;
    let text = String::from_utf8_lossy(&bytes);
    // ASCII reads the same in every encoding, and some programs mishandle a byte-order mark.
    let mark = if text.is_ascii() { "" } else { BYTE_ORDER_MARK };
    Ok(format!("{mark}{text}"))
}

fn records(table: &Table) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(table.columns.iter().map(|name| as_lines_of_text(name)))?;
    for row in &table.rows {
        let cells = (0..table.columns.len()).map(|column| row.get(column));
        writer.write_record(cells.map(|cell| cell.map(field).unwrap_or_default()))?;
    }
    Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// A fraction is written as a decimal, because a spreadsheet takes `1/3` for a date.
fn field(cell: &TableCell) -> String {
    match cell.number() {
        Some(number) if let Some(digits) = number.decimal() => digits,
        Some(number) if number.to_f64().is_normal() => number.to_f64().to_string(),
        _ => as_lines_of_text(&cell.text),
    }
}

fn as_lines_of_text(text: &str) -> String {
    text.split('\n').map(as_text).join("\n")
}

/// A user's text, escaped so that no terminal obeys it and no spreadsheet takes it for a formula.
/// Some spreadsheets split rows at semicolons, so the text after each semicolon is escaped too.
pub fn as_text(text: &str) -> String {
    harmless(text).split(';').map(without_formula).join(";")
}

fn without_formula(piece: &str) -> String {
    let start = piece.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    if start.starts_with(FORMULA_SIGNS) { format!("'{piece}") } else { piece.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_piece_of_a_text_starts_a_formula() {
        assert_eq!(as_lines_of_text("=1;@b\n +c-d"), "'=1;'@b\n' +c-d");
    }
}
