//! Trees, paths and searches for the unit tests of the lessons.

use crate::base::Fault;
use crate::report::{self, Algorithm, Budget, Options, Report};
use crate::syntax::{Parser, Shape};
use crate::tree::{GameTree, Path};

/// The tree of Russell and Norvig, with letters. It is worth 3, and E and F are pruned.
pub const TEXTBOOK: &str = "(max (min A: 3 B: 12 C: 8) (min D: 2 E: 4 F: 6) (min G: 14 H: 5 I: 2))";

/// The tree that `text` writes with literals alone.
pub fn tree(text: &str) -> GameTree {
    match Parser::new(text, 1).next_form().unwrap().unwrap().shape {
        Shape::Tree(tree) => tree,
        _ => panic!("{text} is not a literal tree"),
    }
}

pub fn search(tree: &GameTree) -> Report {
    report::run(tree, Algorithm::LAZY_NEGAMAX, &Options::default(), Budget::default()).unwrap()
}

/// A path as people write it, counted from 1.
pub fn path(steps: &[usize]) -> Path {
    Path(steps.iter().map(|step| step - 1).collect())
}

#[track_caller]
pub fn message<T>(result: Result<T, Fault>) -> String {
    result.err().expect("an error").details().message.clone()
}
