//! Columns of text.

use super::page::Lines;
use super::style::{BOLD, paint, width};
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// A row with fewer cells than there are columns lets its last cell run on.
pub fn table(columns: &[(&str, Align)], rows: &[Vec<String>]) -> Lines {
    let runs_on = |row: &[String], at: usize| row.len() < columns.len() && at + 1 == row.len();
    let head: Vec<String> = columns.iter().map(|(title, _)| paint(BOLD, title)).collect();
    let all = || [&head].into_iter().chain(rows);
    let widest = |at: usize| {
        let cells = all().filter(|row| !runs_on(row, at)).filter_map(|row| row.get(at));
        cells.map(|cell| width(cell)).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..columns.len()).map(widest).collect();
    let line = |row: &Vec<String>| {
        let padded = row.iter().enumerate().map(|(at, cell)| {
            let gap = " ".repeat(widths[at].saturating_sub(width(cell)));
            match columns[at].1 {
                Align::Right if !runs_on(row, at) => format!("{gap}{cell}"),
                _ => format!("{cell}{gap}"),
            }
        });
        padded.format("  ").to_string().trim_end().to_owned()
    };
    all().map(line).collect()
}
