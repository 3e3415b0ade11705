//! Columns of text.

use super::page::{Lines, Page};
use super::style::{Role, Styled, paint, styled};
use itertools::Itertools;

/// The space between two columns.
pub const GAP: &str = "  ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// A row with fewer cells than there are columns lets its last cell run on.
pub fn table<C: Clone + Into<Styled>>(columns: &[(&str, Align)], rows: &[Vec<C>]) -> Lines {
    let body = rows.iter().map(|row| row.iter().cloned().map_into().collect());
    let rows: Vec<Lines> = [titles(columns)].into_iter().chain(body).collect();
    let widths = widths(&rows, columns.len());
    rows.iter().map(|row| line(row, columns, &widths)).collect()
}

/// The same within the width of the page. The columns that do not fit go to
/// further tables below, each of which repeats the first column.
pub fn folded_table(columns: &[(&str, Align)], rows: &[Lines], page: Page) -> Lines {
    let widths = widths(&[&[titles(columns)], rows].concat(), columns.len());
    let parts = column_groups(&widths, page.columns).into_iter().map(|group| {
        let rows = rows.iter().map(|row| picked(row, &group)).collect_vec();
        table(&picked(columns, &group), &rows)
    });
    parts.collect_vec().join(&Styled::default())
}

/// The indices of the columns of each part of a table that has `room` for its lines.
fn column_groups(widths: &[usize], room: usize) -> Vec<Vec<usize>> {
    let mut groups = Vec::new();
    let mut group = vec![0];
    for (column, width) in widths.iter().enumerate().skip(1) {
        let used: usize = group.iter().map(|&earlier| widths[earlier] + GAP.len()).sum();
        if group.len() > 1 && used + width > room {
            groups.push(std::mem::replace(&mut group, vec![0]));
        }
        group.push(column);
    }
    groups.push(group);
    groups
}

fn picked<T: Clone>(items: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().filter_map(|&index| items.get(index).cloned()).collect()
}

fn titles(columns: &[(&str, Align)]) -> Lines {
    columns.iter().map(|(title, _)| paint(Role::Strong, *title)).collect()
}

fn widths(rows: &[Lines], columns: usize) -> Vec<usize> {
    let mut widths = vec![0; columns];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(fitted_cells(row, columns)) {
            *width = cell.width().max(*width);
        }
    }
    widths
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
    Styled::join(padded, GAP).trim_end()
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

    #[test]
    fn each_part_of_a_wide_table_has_the_first_column_and_one_more() {
        assert_eq!(column_groups(&[4, 3, 3, 30], 14), [vec![0, 1, 2], vec![0, 3]]);
        assert_eq!(column_groups(&[4, 3, 3], 13), [[0, 1], [0, 2]]);
    }
}
