//! The value of a tree, as a student types it.

use super::plain;
use crate::base::{Fault, Num, excerpt};
use crate::syntax::number;
use crate::tree::Worth;
use itertools::Itertools;

/// `7`, `v = 7`, `2/3`, `2,5` with a decimal comma, or a payoff such as `(6, 2, 2)`.
pub fn value(text: &str) -> Result<Worth, Fault> {
    let typed = plain(text);
    let typed = without_name(typed.trim_end_matches(['.', ',']));
    if let Some(entries) = typed.strip_prefix(['(', '[']).and_then(|t| t.strip_suffix([')', ']'])) {
        let words = entries.split([',', ' ']).filter(|word| !word.is_empty());
        let entries: Vec<Num> = words.map(|word| number_in(text, word)).try_collect()?;
        return Ok(match &entries[..] {
            [one] => one.clone().into(),
            _ => Worth::payoff(entries),
        });
    }
    if let Some((whole, part)) = typed.split_once(',')
        && part.len() == 3
        && number_in(text, whole)? != Num::ZERO
    {
        let message = format!("the comma in `{}` may mark thousands or decimals", excerpt(typed));
        return Err(Fault::new(message).hint("leave it out, or write a point"));
    }
    number_in(text, &typed.replace(',', ".")).map(Worth::Score)
}

/// The `7` of `v = 7` or `value: 7`.
fn without_name(typed: &str) -> &str {
    match typed.split_once(['=', ':']) {
        Some((name, rest)) if name.chars().all(|c| c.is_alphabetic() || c == ' ') => rest.trim(),
        _ => typed,
    }
}

/// The number that `word` is. An error quotes the whole `answer`.
fn number_in(answer: &str, word: &str) -> Result<Num, Fault> {
    let has_zero_below = word.split_once('/').is_some_and(|(_, below)| below.parse() == Ok(0));
    let hint = match number(word) {
        Some(Err(_)) if has_zero_below => "a fraction cannot have 0 below the line",
        Some(read) => return read,
        None => "write one number, as in 7, -2.5 or 2/3",
    };
    Err(Fault::new(format!("`{}` is not a value", excerpt(answer.trim()))).hint(hint))
}
