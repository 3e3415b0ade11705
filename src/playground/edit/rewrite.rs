//! Writing a changed tree into its old text, and saying what of that text is lost.

use super::NodeReplacement;
use crate::base::{Fault, Span};
use crate::playground::host::WorkerHost;
use crate::playground::protocol::{EditLoss, TextSubject};
use crate::playground::subject::{SubjectTree, TEXT_SOURCE, options, with_tree_of};
use crate::playground::tree_text::{flat, indented};

/// How a comment starts, in any of the notations.
const COMMENT_MARKS: [&str; 4] = [";", "#", "//", "/*"];

pub struct RewrittenText {
    pub text: String,
    pub losses: Vec<EditLoss>,
}

/// The text of `old` after the replacement. As little as possible is rewritten, so that its comments
/// and its notation stay: the node if that works, or else the tree, or else all.
pub fn rewritten(
    host: &WorkerHost,
    old: &TextSubject,
    subject: &SubjectTree,
    NodeReplacement { at, node, .. }: &NodeReplacement,
) -> Result<RewrittenText, Fault> {
    let tree = &subject.tree;
    let new_tree = tree.edit(at, |_| Ok(node.clone()))?;
    let wanted = flat(&new_tree)?;
    for (span, part) in [(tree.at(at)?.span(), node), (tree.span(), &new_tree)] {
        let Some([before, replaced, after]) = split(&old.text, span) else { continue };
        let column = before.chars().rev().take_while(|c| *c != '\n').count();
        let text = [before, &indented(&part.resolved(), column)?, after].concat();
        let new = old.with_text_as_shown(text);
        let read = with_tree_of(host, &new, |read| Ok((flat(&read.tree)?, read.text.trees)));
        if let Ok((found, trees)) = read
            && found == wanted
        {
            let losses = losses(replaced, trees < subject.text.trees);
            return Ok(RewrittenText { text: new.text, losses });
        }
    }
    // The options that the old text gave still hold.
    let settings = options::set_line(subject.text.options.iter().filter(|it| it.is_from_text));
    let mut losses = losses(&old.text, subject.text.trees > 1);
    losses.push(EditLoss::Notation);
    Ok(RewrittenText { text: settings + &indented(&new_tree, 0)?, losses })
}

/// What stands before `span`, in it and after it, if it lies in `text`.
fn split(text: &str, span: Span) -> Option<[&str; 3]> {
    if span.source != TEXT_SOURCE {
        return None;
    }
    let start = span.start as usize;
    let end = span.end as usize;
    Some([text.get(..start)?, text.get(start..end)?, text.get(end..)?])
}

/// A label that looks like a comment counts as one. That costs only a needless question.
fn losses(replaced: &str, drops_trees: bool) -> Vec<EditLoss> {
    let mut losses = Vec::new();
    if drops_trees {
        losses.push(EditLoss::OtherTrees);
    }
    if COMMENT_MARKS.iter().any(|mark| replaced.contains(mark)) {
        losses.push(EditLoss::Comments);
    }
    losses
}
