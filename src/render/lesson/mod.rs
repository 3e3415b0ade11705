//! Explanations, marks and exercises, as text.

mod condition;
pub mod exercise;
mod mark;
mod what_if;
mod why;

#[cfg(feature = "playground")]
pub use mark::{MarkText, deciding_node, unreadable};
pub use mark::{departure, findings, mark, named, sentence};
pub use why::explanation;

use super::page::{Lines, Page};
use super::words::{self, counted, listed};
use crate::base::Fault;
use crate::lesson::Lesson;
use crate::tree::{Children, GameTree, Open, Path};

pub fn text(lesson: &Lesson, page: Page) -> Result<Lines, Fault> {
    match lesson {
        Lesson::Why(found) => why::why(found, page),
        Lesson::Condition(found) => condition::condition(found, page),
        Lesson::WhatIf(table) => Ok(what_if::what_if(table, page)),
        Lesson::Mark(marked) => mark(marked, page),
    }
}

/// What a node is called, whether a search has entered it or not: its label, or else its path. A
/// game's moves are labelled with numbers that come again at each ply, so those go by their paths.
pub fn called(tree: &GameTree, path: &Path) -> String {
    let label = tree.at(path).ok().and_then(|node| node.tag().label);
    match label.filter(|label| !label.starts_with(char::is_numeric)) {
        Some(label) => words::label(&label),
        None if path.0.is_empty() => "the root".to_owned(),
        None => path.to_string(),
    }
}

/// Like [`called`]. A node with no label also gets the labels of its first and last leaves, if they
/// have any: `[2 2] (M to P)`.
fn located(tree: &GameTree, path: &Path) -> String {
    let name = called(tree, path);
    let node = tree.at(path).ok().filter(|node| node.tag().label.is_none() && !path.0.is_empty());
    let Some(node) = node else { return name };
    let first = outermost_label(&node, |mut children| children.next());
    let last = outermost_label(&node, Iterator::last);
    match first.zip(last) {
        Some((first, last)) if first != last => format!("{name} ({first} to {last})"),
        _ => name,
    }
}

/// Picks the first or the last of some children.
type PickChild = fn(Children) -> Option<Result<GameTree, Fault>>;

/// The label of the leaf that is reached by picking again and again under `node`.
fn outermost_label(node: &GameTree, pick: PickChild) -> Option<String> {
    let way_down = std::iter::successors(written_child(node, pick), |it| written_child(it, pick));
    way_down.last()?.tag().label.map(|label| words::label(&label))
}

fn written_child(node: &GameTree, pick: PickChild) -> Option<GameTree> {
    match node.peek().filter(|_| node.is_written())? {
        Open::Inner(_, children) => pick(children)?.ok(),
        _ => None,
    }
}

/// `D, E and [3 2]`, with the first `most` by name.
fn all_called(tree: &GameTree, paths: &[Path], most: usize) -> String {
    let names = paths.iter().take(most).map(|path| located(tree, path));
    let rest = paths.len().checked_sub(most).filter(|rest| *rest > 0);
    listed(&names.chain(rest.map(|rest| counted(rest as u64, "more", "more"))).collect::<Vec<_>>())
}
