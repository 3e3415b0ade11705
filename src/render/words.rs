//! Numbers and names as they stand in sentences.

use super::style::Styled;
use crate::base::Num;
use crate::report::{Bound, Record};
use crate::search::Cut;
use crate::tree::Worth;
use crate::tree::notation::is_control;
use itertools::Itertools;
use std::time::Duration;

pub use crate::base::grouped;

/// `1 leaf`, `2 leaves`.
pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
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
    let spell = |c: char| if is_control(c) { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(spell).collect()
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
        _ => Some(number.to_string())
            .filter(|digits| digits.len() <= 40)
            .unwrap_or_else(|| format!("≈{}", roughly(number))),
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
pub fn pass(record: &Record, step: usize) -> String {
    record.pass_at(step).map_or(String::new(), |depth| format!(", in the pass to depth {depth}"))
}

/// What a node is called: its label, or else its path, or the end of a long one.
pub fn name(record: &Record, node: usize) -> String {
    match (&record.nodes[node].tag.label, node) {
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
