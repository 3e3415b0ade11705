//! Columns of text.

use super::page::Lines;
use super::style::{Role, Styled, paint, styled};
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// A row with fewer cells than there are columns lets its last cell run on.
pub fn table<C: Clone + Into<Styled>>(columns: &[(&str, Align)], rows: &[Vec<C>]) -> Lines {
    let titles: Lines = columns.iter().map(|(title, _)| paint(Role::Strong, *title)).collect();
    let body = rows.iter().map(|row| row.iter().cloned().map_into().collect());
    let rows: Vec<Lines> = [titles].into_iter().chain(body).collect();
    let mut widths = vec![0; columns.len()];
    for row in &rows {
        for (width, cell) in widths.iter_mut().zip(fitted_cells(row, columns.len())) {
            *width = cell.width().max(*width);
        }
    }
    rows.iter().map(|row| line(row, columns, &widths)).collect()
}

/// The cells of `row` that keep to their columns: all but the last one of a short row.
fn fitted_cells(row: &[Styled], columns: usize) -> &[Styled] {
    if row.len() < columns { &row[..row.len().saturating_sub(1)] } else { row }
}

fn line(row: &[Styled], columns: &[(&str, Align)], widths: &[usize]) -> Styled {
    let fitted = fitted_cells(row, columns.len()).len();
    let padded = row.iter().cloned().enumerate().map(|(at, cell)| {
        let gap = " ".repeat(widths[at].saturating_sub(cell.width()));
        match columns[at] {
            (_, Align::Right) if at < fitted => styled![gap, cell],
            _ => styled![cell, gap],
        }
    });
    Styled::join(padded, "  ").trim_end()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_cell_of_a_short_row_widens_no_column() {
        let columns = [("name", Align::Left), ("n", Align::Right), ("m", Align::Right)];
        let lines = table(&columns, &[vec!["a", "10", "2"], vec!["b", "failed"]]);
        let lines = lines.iter().map(Styled::to_string).collect_vec();
        assert_eq!(lines, ["name   n  m", "a     10  2", "b     failed"]);
    }
}
