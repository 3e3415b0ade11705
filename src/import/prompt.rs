//! Whether an entry at a prompt is complete, in whatever notation it is.

use super::notation::{Meaning, Meanings};
use super::{Piece, Script, Shaping, Text, lines, outline};
use crate::base::Cause;
use crate::syntax::{Dialect, Form, Item, Shape, head_turn};
use itertools::Itertools;

/// What an entry at a prompt needs before it is run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Nothing,
    /// It ends within brackets or quotes.
    End,
    /// It is a tree that more lines may add to, so an empty line ends it.
    EmptyLine,
    /// It lacks some of its nodes, which may follow after an empty line too.
    Nodes,
}

pub fn need(entry: &str, dialect: Dialect, meaning: Meanings) -> Need {
    let text = Text::whole(entry, 0);
    let mut script = Script::new(text, None, Shaping::default());
    let pieces = std::iter::from_fn(|| script.next(dialect, meaning).transpose());
    let last = pieces.take_while_inclusive(Result::is_ok).last();
    match last {
        Some(Err(fault)) if fault.is(Cause::Unfinished) && !entry.trim_end().ends_with(':') => {
            Need::End
        }
        Some(Err(fault)) if fault.is(Cause::Incomplete) || fault.is(Cause::Unfinished) => {
            Need::Nodes
        }
        Some(Ok(Piece::Trees(trees, _))) => match trees[0].provenance().map(|from| from.notation) {
            Some("lines" | "outline") => Need::EmptyLine,
            _ => Need::Nothing,
        },
        Some(Err(_) | Ok(Piece::Own(Item::Form(Form { shape: Shape::Name(_), .. }))))
            if starts_tree_of_lines(entry, text, meaning) =>
        {
            Need::EmptyLine
        }
        _ => Need::Nothing,
    }
}

/// Whether `word` could be the first line of an outline.
fn may_be_root(word: &str, meaning: &dyn Fn(&str) -> Meaning) -> bool {
    let is_name =
        word.starts_with(char::is_uppercase) || word == "root" || head_turn(word).is_some();
    is_name && meaning(word) != Meaning::Defined && word != "player"
}

/// Whether `entry` begins a tree that takes a line for each node.
fn starts_tree_of_lines(entry: &str, text: Text, meaning: &dyn Fn(&str) -> Meaning) -> bool {
    let first = entry.split_whitespace().find(|word| word.starts_with(char::is_alphanumeric));
    let is_outline =
        first.map(|word| word.trim_end_matches(':')).is_some_and(|word| may_be_root(word, meaning))
            && outline::is_started(text);
    is_outline || (entry.contains('=') && lines::is_started(text))
}
