//! Reading what a student types. An error is a sentence to show before asking again.

use crate::lesson::Exercise;
use crate::render::words::label;
use crate::syntax::{MINUS, number};
use crate::tree::{Path, Worth};

pub fn is_quit(line: &str) -> bool {
    ["q", "quit", "exit", ":q", ":quit"].iter().any(|word| line.trim().eq_ignore_ascii_case(word))
}

pub fn value(line: &str) -> Result<Worth, String> {
    let word = line.trim().trim_start_matches(['=', ' ']).trim_end_matches(['.', ',']);
    let value = number(word).and_then(Result::ok);
    value
        .map(Worth::Score)
        .ok_or_else(|| "Type the value of the root, as in 7, or q to stop.".to_owned())
}

/// Letters in any case and order, among them ranges such as `E-H`; or `none`.
pub fn leaves(line: &str, exercise: &Exercise) -> Result<Vec<Path>, String> {
    let all = &exercise.leaves;
    let line = line.to_uppercase().replace(MINUS, "-").replace(" - ", "-");
    let words = line.split(|c: char| !c.is_alphanumeric() && c != '-');
    let words: Vec<&str> = words.filter(|word| !["", "AND"].contains(word)).collect();
    let how = format!("Type letters from A to {}, or none, or q to stop.", all[all.len() - 1].0);
    let place = |word: &str| all.iter().position(|(letter, _)| letter == word);
    let run = |word: &&str| {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        let ends = place(first).zip(place(last));
        let (first, last) =
            ends.ok_or_else(|| format!("There is no leaf {}. {how}", label(word)))?;
        Ok(&all[first.min(last)..=first.max(last)])
    };
    match words.as_slice() {
        [] => Err(how),
        ["NONE" | "NOTHING" | "-" | "0"] => Ok(Vec::new()),
        words => {
            let runs: Vec<_> = words.iter().map(run).collect::<Result<_, String>>()?;
            Ok(runs.into_iter().flatten().map(|(_, path)| path.clone()).collect())
        }
    }
}
