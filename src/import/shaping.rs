//! What the user says of a tree that its text does not say, and what a report says of the reading.

use crate::base::{Fault, Span, excerpt};
use crate::search::{Cut, Side};
use crate::tree::{Branching, Doubt, GameTree, Note, Provenance, Turn};

/// The options `:root` and `:branching`, or the flags of these names. They win over the text.
#[derive(Clone, Default)]
pub struct Shaping {
    pub root: Option<Side>,
    pub branching: Option<Branching>,
}

impl Shaping {
    pub fn is_given(&self) -> bool {
        self.root.is_some() || self.branching.is_some()
    }

    pub fn side(&self) -> Side {
        self.root.unwrap_or(Side::Max)
    }

    /// Fails if the text gives the root another `turn` than the user does.
    pub fn check_root(&self, turn: Option<Turn>) -> Result<(), Fault> {
        match self.root.zip(turn) {
            Some((side, turn)) if turn != Turn::Side(side) => Err(Fault::new(
                "this tree names its own turns, so :root and --root cannot change them",
            )
            .hint("give nested lists, as in [[3 12] [20 1]]")),
            _ => Ok(()),
        }
    }

    /// Fails if a branching is given, for a tree that is no flat row.
    pub fn check_no_branching(&self) -> Result<(), Fault> {
        match self.branching {
            Some(_) => Err(Fault::new(
                "this tree has its own shape, and :branching and --branching are for a flat row of leaves",
            )),
            None => Ok(()),
        }
    }
}

/// What a report says of how its tree was read.
#[derive(Clone)]
pub struct Account {
    notation: &'static str,
    /// The notation, in words that follow "read as".
    pub words: String,
    /// The name that the text gives the whole tree.
    pub name: Option<String>,
    pub doubt: Option<Doubt>,
    /// The search that the text asks for, and its rule for ties.
    pub rules: Option<(&'static str, Cut)>,
}

impl Account {
    pub fn new(notation: &'static str, words: impl Into<String>) -> Account {
        Account { notation, words: words.into(), name: None, doubt: None, rules: None }
    }

    /// `tree`, remembering this. `first` moves at its root, if the tree itself does not say who does.
    pub fn attach(self, tree: &GameTree, first: Option<Side>, span: Span) -> GameTree {
        let what = self.name.as_ref().map_or(String::new(), |name| format!(" `{}`", excerpt(name)));
        let turn = first.map(|side| Turn::Side(side).to_string().to_uppercase());
        let turns = turn.map_or(String::new(), |turn| format!(", with {turn} at the root"));
        tree.noted(Note::Imported(Provenance {
            notation: self.notation,
            name: self.name,
            text: format!("read{what} as {}{turns}", self.words),
            bytes: span.end - span.start,
            doubt: self.doubt,
            rules: self.rules,
        }))
    }
}
