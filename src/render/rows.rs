//! A user's table on a terminal.

use super::page::{Lines, Page};
use super::style::Styled;
use super::table::{Align, GAP, folded_table};
use super::words::{self, counted, grouped};
use crate::base::Num;
use crate::report::{Table, TableCell, TableRow};
use itertools::Itertools;

/// A number with more decimals than this is rounded.
const MAX_DECIMALS: usize = 6;

/// One column, as it is shown.
struct ShownColumn {
    title: String,
    align: Align,
    cells: Vec<String>,
}

pub fn rows(table: &Table, page: Page) -> Lines {
    let all = counted(table.rows.len() as u64, "row", "rows");
    if table.columns.is_empty() {
        return page.wrap(format!("an empty table: {all} and no columns"));
    }
    let shown = &table.rows[..table.rows.len().min(page.lines)];
    let columns = shown_columns(table, shown, page);
    let titles = columns.iter().map(|column| (column.title.as_str(), column.align)).collect_vec();
    let body = (0..shown.len())
        .map(|row| columns.iter().map(|column| Styled::from(&column.cells[row])).collect())
        .collect_vec();
    let mut lines = folded_table(&titles, &body, page);
    if shown.len() < table.rows.len() {
        lines.extend(page.more(&format!("these are {} of {all}", grouped(shown.len() as u64))));
    }
    lines
}

/// Text is cut short so that each column fits on the page beside the first.
fn shown_columns(table: &Table, rows: &[TableRow], page: Page) -> Vec<ShownColumn> {
    let first_room = if table.columns.len() == 1 { page.columns } else { page.columns / 2 };
    let first = shown_column(table, rows, 0, first_room);
    let texts = first.cells.iter().chain([&first.title]);
    let first_width = texts.map(|text| Styled::from(text).width()).max().unwrap_or(0);
    let room = page.columns.saturating_sub(first_width + GAP.len());
    let others = (1..table.columns.len()).map(|column| shown_column(table, rows, column, room));
    [first].into_iter().chain(others).collect()
}

fn shown_column(table: &Table, rows: &[TableRow], column: usize, room: usize) -> ShownColumn {
    let title = shown_text(&table.columns[column], room);
    let cells = rows.iter().map(|row| row.get(column));
    let texts = cells.clone().map(|cell| cell.map_or(String::new(), |cell| shown_cell(cell, room)));
    if cells.flatten().all(|cell| cell.number().is_some()) {
        ShownColumn { title, align: Align::Right, cells: aligned_at_points(&texts.collect_vec()) }
    } else {
        ShownColumn { title, align: Align::Left, cells: texts.collect() }
    }
}

fn shown_cell(cell: &TableCell, room: usize) -> String {
    cell.number().map_or_else(|| shown_text(&cell.text, room), shown_number)
}

fn shown_text(text: &str, room: usize) -> String {
    words::clipped(&words::harmless(text), room)
}

/// The number with all its digits if they are few, and else rounded and marked with `≈`.
fn shown_number(number: &Num) -> String {
    let is_short = number.decimal().is_some_and(|digits| decimals(&digits) <= MAX_DECIMALS);
    if is_short || !number.is_finite() {
        return words::number(number);
    }
    match number.to_f64() {
        float if (0.1..1e12).contains(&float.abs()) => format!("≈{float:.3}"),
        float if float.is_normal() => format!("≈{float:.3e}"),
        _ => words::number(number),
    }
}

fn decimals(digits: &str) -> usize {
    digits.split_once('.').map_or(0, |(_, decimals)| decimals.len())
}

/// Pads `numbers` on the right, so that their points line up once they are aligned to the right.
fn aligned_at_points(numbers: &[String]) -> Vec<String> {
    let longest = numbers.iter().map(|number| length_from_point(number)).max().unwrap_or(0);
    let padded = numbers.iter().map(|number| {
        let padding = " ".repeat(longest - length_from_point(number));
        format!("{number}{padding}")
    });
    padded.collect()
}

fn length_from_point(number: &str) -> usize {
    number.find('.').map_or(0, |point| number.len() - point)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_marked_if_it_is_rounded() {
        let numbers = [Num::ratio(9, 2), Num::ratio(2, 3), Num::ratio(1, 3000), Num::Infinity];
        assert_eq!(numbers.each_ref().map(shown_number), ["4.5", "≈0.667", "≈3.333e-4", "∞"]);
    }
}
