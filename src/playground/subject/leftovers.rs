//! What a text holds besides the tree that is drawn. A misplaced bracket leaves such things.

use super::TEXT_SOURCE;
use crate::answer::Answer;
use crate::base::excerpt;
use crate::tree::GameTree;
use itertools::Itertools;
use std::rc::Rc;

const ADVICE: &str = "If you meant one tree, check its brackets.";

/// How many different trees `answers` are about.
pub fn tree_count(answers: &[Rc<Answer>]) -> usize {
    let trees = answers.iter().filter_map(|answer| answer.tree());
    trees.map(GameTree::as_written).unique_by(GameTree::address).count()
}

/// A sentence on what `text` gives besides the tree that is `drawn`, if it gives anything.
pub fn note(text: &str, answers: &[Rc<Answer>], drawn: &GameTree) -> Option<String> {
    let count = tree_count(answers);
    if count > 1 {
        let line = line_of(text, drawn).map(|line| format!(", on line {line},"));
        let line = line.unwrap_or_default();
        return Some(format!("The text has {count} trees. Only the last{line} is drawn. {ADVICE}"));
    }
    let stray = excerpt(answers.iter().find_map(|answer| stray_leaves(answer))?);
    Some(format!("The text also has {stray}, which is outside the tree. {ADVICE}"))
}

/// The text of an answer that is a number or a row of them.
fn stray_leaves(answer: &Answer) -> Option<&str> {
    let Answer::Value(printed) = answer else { return None };
    let is_leaves = printed.text.trim_start_matches(['[', '-']).starts_with(char::is_numeric);
    (is_leaves && printed.tree.is_none()).then_some(printed.text.as_str())
}

/// The line of `text` on which `tree` starts, counted from 1.
fn line_of(text: &str, tree: &GameTree) -> Option<usize> {
    let span = Some(tree.as_written().span()).filter(|span| span.source == TEXT_SOURCE)?;
    Some(text.get(..span.start as usize)?.matches('\n').count() + 1)
}
