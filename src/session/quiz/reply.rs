//! Reading what a student types. An error is a sentence to show before asking again.

use crate::lesson::{Exercise, typed};
use crate::render::words::harmless;
use crate::tree::{Path, Worth};

pub fn is_quit(line: &str) -> bool {
    ["q", "quit", "exit", ":q", ":quit"].iter().any(|word| line.trim().eq_ignore_ascii_case(word))
}

pub fn value(line: &str) -> Result<Worth, String> {
    let value = typed::value(line).ok().filter(|value| value.score().is_some());
    value.ok_or_else(|| "Type the value of the root, as in 7, or q to stop.".to_owned())
}

pub fn leaves(line: &str, exercise: &Exercise) -> Result<Vec<Path>, String> {
    typed::nodes(line, &exercise.report.tree).map_err(|fault| {
        let last = exercise.leaves.last().map_or("A", |(letter, _)| letter);
        let how = format!("Type letters from A to {last}, or none, or q to stop.");
        match fault.details().message.split('`').nth(1).filter(|word| !typed::is_blank(word)) {
            Some(word) => format!("There is no leaf {}. {how}", harmless(&word.to_uppercase())),
            None => how,
        }
    })
}
