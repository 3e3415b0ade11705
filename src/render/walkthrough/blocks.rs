//! Arranging blocks of lines on a screen.

use crate::render::page::Lines;
use crate::render::style::{Styled, styled};
use itertools::Itertools;

pub fn width(lines: &[Styled]) -> usize {
    lines.iter().map(Styled::width).max().unwrap_or(0)
}

/// `left` in so many `columns`, then `divider`, then `right`.
pub fn beside(left: &[Styled], columns: usize, divider: &str, right: &[Styled]) -> Lines {
    let rows = left.iter().cloned().zip_longest(right.iter().cloned());
    rows.map(|row| {
        let (left, right) = row.or_default();
        let left = left.clipped(columns);
        let padding = " ".repeat(columns.saturating_sub(left.width()));
        styled![left, padding, divider, right].trim_end()
    })
    .collect()
}

/// Exactly so many `rows` of `lines`, scrolled so that line `focus` stays near the middle.
pub fn scrolled(lines: &[Styled], focus: usize, rows: usize) -> Lines {
    let top = focus.saturating_sub(rows / 2).min(lines.len().saturating_sub(rows));
    lines.iter().skip(top).cloned().chain(std::iter::repeat(Styled::default())).take(rows).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str) -> Lines {
        text.split(' ').map(Styled::from).collect()
    }

    #[test]
    fn the_right_block_starts_in_one_column() {
        let both = beside(&lines("a 漢 b"), 3, "|", &lines("x y"));
        assert_eq!(both.iter().join("\n"), "a  |x\n漢 |y\nb  |");
    }

    #[test]
    fn scrolling_stops_at_both_ends() {
        let shown = [0, 2, 4].map(|focus| scrolled(&lines("a b c d e"), focus, 3).iter().join(""));
        assert_eq!(shown, ["abc", "bcd", "cde"]);
    }
}
