//! Numbers and names as they stand in sentences.

use super::style::Styled;
use crate::base::Num;
use crate::report::{Bound, Record};
use crate::search::{Cut, Side};
use crate::tree::Worth;
use crate::tree::notation::is_control;
use itertools::Itertools;
use std::time::Duration;

pub use crate::base::grouped;

/// `1 leaf`, `2 leaves`.
pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// `3 more`, for the end of a list.
pub fn more(count: usize) -> String {
    format!("{} more", grouped(count as u64))
}

/// How α compares with β at a cutoff.
pub fn closing(cut: Cut) -> &'static str {
    if cut == Cut::Strict { ">" } else { "≥" }
}

/// Seconds to six decimals.
pub fn seconds(time: Duration) -> String {
    format!("{:.6}", time.as_secs_f64())
}

/// The share of `all` that a search of so many `nodes` saved, as in `22.2%`. It is rounded towards 0.
pub fn saved(nodes: u64, all: u64) -> String {
    let tenths = u128::from(all.abs_diff(nodes)) * 1000 / u128::from(all.max(1));
    format!("{}{}.{}%", if nodes > all { "-" } else { "" }, tenths / 10, tenths % 10)
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.join(""),
    }
}

/// A user's text with its control characters spelled out, so that it cannot drive a terminal.
pub fn harmless(text: &str) -> String {
    let mut spelled = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) {
            spelled.extend(c.escape_default());
        } else {
            spelled.push(c);
        }
    }
    spelled
}

/// `text` in so many columns at most.
pub fn clipped(text: &str, columns: usize) -> String {
    Styled::from(text).clipped(columns).to_string()
}

/// A label, harmless and short.
pub fn label(text: &str) -> String {
    clipped(&harmless(text), 40)
}

/// A number as a book prints it, and short.
pub fn number(number: &Num) -> String {
    match number {
        Num::Infinity => "∞".to_owned(),
        Num::NegInfinity => "-∞".to_owned(),
        _ => {
            let digits = number.to_string();
            if digits.len() <= 40 { digits } else { format!("≈{}", roughly(number)) }
        }
    }
}

fn roughly(number: &Num) -> String {
    match number.to_f64() {
        float if float.is_normal() => format!("{float:.6e}"),
        _ => clipped(&number.to_string(), 24),
    }
}

pub fn worth(worth: &Worth) -> String {
    match worth {
        Worth::Score(score) => number(score),
        Worth::Payoff(entries) => {
            clipped(&format!("[{}]", entries.0.iter().map(number).format(" ")), 120)
        }
    }
}

/// `= 3`, `≤ 2`.
pub fn result((bound, value): &(Bound, Worth)) -> String {
    format!("{} {}", bound.sign(), worth(value))
}

/// `, in the pass to depth 2`, or nothing.
pub fn pass(depth: Option<u32>) -> String {
    depth.map_or(String::new(), |depth| format!(", in the pass to depth {depth}"))
}

pub fn side_name(side: Side) -> &'static str {
    if side == Side::Max { "MAX" } else { "MIN" }
}

/// The letter of the bound that `side` is sure of.
pub fn bound_letter(side: Side) -> char {
    if side == Side::Max { 'α' } else { 'β' }
}

/// What a node is called: its label, or else its path, or the end of a long one.
pub fn name(record: &Record, node: usize) -> String {
    match (&record.nodes[node].tag.label, node) {
        // Quotes keep a label such as 4 from being taken for a value.
        (Some(text), _) if text.starts_with(char::is_numeric) => format!("\"{}\"", label(text)),
        (Some(text), _) => label(text),
        (None, 0) => "the root".to_owned(),
        (None, _) if record.nodes[node].ply > 24 => {
            let last = record.ancestry(node).take(8).map(|node| record.nodes[node].index + 1);
            format!("[… {}]", last.collect_vec().iter().rev().format(" "))
        }
        (None, _) => record.path(node).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saving_is_rounded_towards_zero_and_may_be_negative() {
        assert_eq!(saved(7, 9), "22.2%");
        assert_eq!(saved(11, 9), "-22.2%");
    }

    #[test]
    fn an_escape_cannot_reach_the_terminal() {
        assert_eq!(harmless("a\u{1b}[2J"), "a\\u{1b}[2J");
    }
}
