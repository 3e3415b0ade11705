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
    let rows: Vec<Lines> =
        rows.iter().map(|row| row.iter().cloned().map_into().collect()).collect();
    let runs_on = |row: &[Styled], at: usize| row.len() < columns.len() && at + 1 == row.len();
    let head: Lines = columns.iter().map(|(title, _)| paint(Role::Strong, *title)).collect();
    let all = || [&head].into_iter().chain(&rows);
    let widest = |at: usize| {
        let cells = all().filter(|row| !runs_on(row, at)).filter_map(|row| row.get(at));
        cells.map(Styled::width).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..columns.len()).map(widest).collect();
    let line = |row: &Lines| {
        let padded = row.iter().enumerate().map(|(at, cell)| {
            let gap = " ".repeat(widths[at].saturating_sub(cell.width()));
            match columns[at].1 {
                Align::Right if !runs_on(row, at) => styled![gap, cell.clone()],
                _ => styled![cell.clone(), gap],
            }
        });
        Styled::join(padded, "  ").trim_end()
    };
    all().map(line).collect()
}
