//! Small trees and searches for the tests of this module.

use super::{Algorithm, Budget, Options, Record, Report, run};
use crate::base::{Num, Span};
use crate::search::Side;
use crate::tree::{GameTree, Path, Turn, Worth};

pub fn score(value: i64) -> Worth {
    Num::Int(value).into()
}

pub fn leaf(value: i64) -> GameTree {
    GameTree::leaf(score(value), Span::NOWHERE)
}

pub fn leaves<const N: usize>(values: [i64; N]) -> [GameTree; N] {
    values.map(leaf)
}

pub fn inner(turn: Turn, children: &[GameTree], estimate: Option<i64>) -> GameTree {
    GameTree::branch(turn, children.to_vec(), estimate.map(leaf), Span::NOWHERE).unwrap()
}

pub fn max(children: &[GameTree]) -> GameTree {
    inner(Side::Max.into(), children, None)
}

pub fn min(children: &[GameTree]) -> GameTree {
    inner(Side::Min.into(), children, None)
}

/// `(max (min 3 12 8) (min 2 4 6))`, in which alpha-beta skips the 4 and the 6.
pub fn textbook() -> GameTree {
    max(&[min(&leaves([3, 12, 8])), min(&leaves([2, 4, 6]))])
}

/// `(max (min :static 1 3 12) (min :static 5 8 6))`, which takes two passes of deepening.
pub fn estimated() -> GameTree {
    let first = inner(Side::Min.into(), &leaves([3, 12]), Some(1));
    let second = inner(Side::Min.into(), &leaves([8, 6]), Some(5));
    max(&[first, second])
}

pub fn search(tree: &GameTree, algorithm: Algorithm) -> Report {
    search_with(tree, algorithm, &Options::default())
}

pub fn search_with(tree: &GameTree, algorithm: Algorithm, options: &Options) -> Report {
    run(tree, algorithm, options, Budget::default()).unwrap()
}

pub fn record(tree: &GameTree, algorithm: Algorithm) -> Record {
    search(tree, algorithm).record().unwrap().clone()
}

/// The id of the node at `path`, whose places count from 0.
pub fn node_at(record: &Record, path: &[usize]) -> usize {
    path.iter().fold(0, |node, &index| record.child(node, index).unwrap())
}

pub fn paths(paths: &[&[usize]]) -> Vec<Path> {
    paths.iter().map(|path| Path(path.to_vec())).collect()
}
