//! Reading what a student types in the drill. An error is a sentence to show before asking again.

use crate::lesson::Exercise;
use crate::lesson::typed::{self, UnreadableNodes};
use crate::render::words::harmless;
use crate::tree::{Path, Worth};

const QUIT_WORDS: [&str; 5] = ["q", "quit", "exit", ":q", ":quit"];

pub fn is_quit(line: &str) -> bool {
    QUIT_WORDS.iter().any(|word| line.trim().eq_ignore_ascii_case(word))
}

pub fn value(line: &str) -> Result<Worth, String> {
    match typed::score(line) {
        Ok(score) => Ok(score.into()),
        Err(_) => Err("Type the value of the root, as in 7, or q to stop.".to_owned()),
    }
}

pub fn leaves(line: &str, exercise: &Exercise) -> Result<Vec<Path>, String> {
    let last = exercise.leaves.last().map_or("A", |(letter, _)| letter);
    let advice = format!("Type letters from A to {last}, or none, or q to stop.");
    match typed::read_nodes(line, &exercise.report.tree) {
        Ok(paths) => Ok(paths),
        Err(UnreadableNodes::NoSuchNode(word)) if !typed::is_blank(&word) => {
            Err(format!("There is no leaf {}. {advice}", harmless(&word.to_uppercase())))
        }
        Err(_) => Err(advice),
    }
}
