//! Trees in other people's notations. `grammar/literals.ebnf` and `grammar/lines.ebnf` state them.
//!
//! A text is read in three steps:
//!
//! 1. [`Notation::of`] tells its notation, once.
//! 2. The reader of that notation parses it into [`graph::GraphNode`]s.
//! 3. [`build`] makes a tree of the nodes.
//!
//! Each step accounts for all of its input. What it does not understand, and could change the tree,
//! is an error that points at the place.

mod build;
mod commas;
mod cs188;
mod data;
mod doubts;
mod graph;
mod lexical;
mod lines;
mod literal;
mod notation;
mod outline;
mod passage;
mod program;
mod prompt;
mod row;
mod shaping;
mod stated;
#[cfg(test)]
mod tests;
mod text;
mod title;
mod words;

pub use doubts::doubts;
pub use notation::{Meaning, NOTATIONS};
pub use passage::{Piece, Script};
pub use program::Language;
pub use prompt::{Need, need};
pub use row::row;
pub use shaping::Shaping;
pub use text::Text;

use crate::base::Fault;
use crate::tree::GameTree;
use notation::{Meanings, Notation};

/// The trees of `text` in their order, or `None` if it is a script. `language` is that of its file's
/// extension, and `meaning` says what a name means to a script.
pub fn read(
    text: Text,
    language: Option<Language>,
    shaping: &Shaping,
    meaning: Meanings,
) -> Result<Option<Vec<GameTree>>, Fault> {
    let trees = match Notation::of(text, language, meaning)? {
        Notation::Script => return Ok(None),
        Notation::Cs188 => vec![cs188::read(text, shaping)?],
        Notation::Lines => vec![lines::read(text, shaping)?],
        Notation::Outline => vec![outline::read(text, shaping)?],
        Notation::Program(language) => data::trees(program::read(text, language)?, text, shaping)?,
    };
    Ok(Some(trees))
}
