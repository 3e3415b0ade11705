//! Trees in other people's notations. `grammar/literals.ebnf` and `grammar/lines.ebnf` state them.
//!
//! Each notation gives [`graph::Node`]s, and one builder makes a tree of those. [`Script`] tells
//! which parts of a text are in such a notation, and which in ours.

mod cs188;
mod data;
mod graph;
mod lines;
mod literal;
mod outline;
mod script;
mod shape;
mod source;
mod stated;

pub use script::{Meaning, Need, Piece, Script, need};

use crate::search::Side;
use crate::tree::{Branching, Doubt, Fault, GameTree, Note, Provenance, Span, Turn, excerpt};
use itertools::Itertools;

/// The hint for text in which no tree can be found.
pub const NOTATIONS: &str =
    "`:help notations` and docs/notation.md list the notations that can be read";

/// What a caller knows of a tree that its text does not say.
#[derive(Clone, Default)]
pub struct Shaping {
    pub root: Option<Side>,
    pub branching: Option<Branching>,
}

impl Shaping {
    pub fn side(&self) -> Side {
        self.root.unwrap_or(Side::Max)
    }

    /// Fails if the text gives the root another `turn` than the caller does.
    pub fn check_root(&self, turn: Option<Turn>) -> Result<(), Fault> {
        match self.root.zip(turn) {
            Some((side, turn)) if turn != Turn::Side(side) => {
                Err(Fault::new("this tree names its own turns, so :root cannot change them")
                    .hint("give nested lists, as in [[3 12] [20 1]]"))
            }
            _ => Ok(()),
        }
    }
}

/// The end of a source from byte `start` on.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub all: &'a str,
    pub start: usize,
    pub source: u32,
}

impl<'a> Text<'a> {
    pub fn whole(all: &'a str, source: u32) -> Text<'a> {
        Text { all, start: 0, source }
    }

    fn body(self) -> &'a str {
        &self.all[self.start..]
    }

    /// Where `part`, a slice of this text, stands.
    fn span(self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.all.as_ptr().addr();
        let [start, end] =
            [start, start + part.len()].map(|at| u32::try_from(at).unwrap_or(u32::MAX));
        Span { source: self.source, start, end }
    }

    /// The lines that hold more than a comment or a fence of Markdown, each without its comment.
    fn lines(self) -> impl Iterator<Item = &'a str> + Clone {
        let bare = |line: &'a str| {
            let comments = ["#", "//", ";", "```"].into_iter().filter_map(|mark| line.find(mark));
            line[..comments.min().unwrap_or(line.len())].trim_end()
        };
        self.body().lines().map(bare).filter(|line| !line.is_empty())
    }
}

/// The trees of `text` in their order, or `None` if it is in our own notation or in none that can
/// be told. `meaning` says what a name means to a script.
pub fn read(
    text: Text,
    shaping: &Shaping,
    meaning: &dyn Fn(&str) -> Meaning,
) -> Option<Result<Vec<GameTree>, Fault>> {
    if script::is_plainly_ours(text.body()) {
        return None;
    }
    if let Some(tree) = data::labelled_row(text, shaping) {
        return Some(tree.map(|tree| vec![tree]));
    }
    let one = |read: fn(Text, &Shaping) -> Option<Result<GameTree, Fault>>| {
        read(text, shaping).map(|tree| tree.map(|tree| vec![tree]))
    };
    let found = (one(cs188::read).or_else(|| one(lines::read)).or_else(|| one(outline::read)))
        .or_else(|| data::read(text, shaping));
    match found {
        Some(found) if script::is_ours(text, &found, meaning) => None,
        None => script::refusal(text, meaning).map(Err),
        found => found,
    }
}

/// A row of leaves as a tree: by `shaping`, or else of the smallest branching that they fill.
pub fn row(
    leaves: Vec<GameTree>,
    shaping: &Shaping,
    name: Option<&str>,
    span: Span,
) -> Result<GameTree, Fault> {
    let (count, first) =
        (leaves.len(), leaves.iter().take(4).filter_map(GameTree::plain_score).join(" "));
    let spelled = |branching: &dyn std::fmt::Display| {
        format!(
            "(tree [{} …] :branching {branching}), or (load-tree FILE :branching {branching})",
            excerpt(&first)
        )
    };
    let mut fitting = Branching::fitting(count).filter(|_| shaping.branching.is_none());
    let branching =
        shaping.branching.clone().or(fitting.next().map(Branching::Even)).ok_or_else(|| {
            Fault::new(format!(
                "a row of {count} does not fill a tree of one branching, so it needs :branching"
            ))
            .hint(format!("give one number a level, as in {}", spelled(&Branching::example(count))))
            .at(span)
        })?;
    let doubt = fitting.next().map(|other| Doubt {
        kind: "branching",
        text: format!(
            "{count} leaves also fill a tree of branching {other}. For that, write {}",
            spelled(&other)
        ),
    });
    let tree = GameTree::from_row(leaves, &branching, shaping.side(), span)
        .map_err(|fault| fault.at(span))?;
    let told = Told {
        doubt,
        ..Told::new("row", format!("a row of {count} leaves of branching {branching}"))
    };
    Ok(told.about(&tree, name, Some(shaping.side()), span))
}

/// What a report says of how its tree was read.
struct Told {
    notation: &'static str,
    /// The notation, in words that follow "read as".
    words: String,
    doubt: Option<Doubt>,
    rules: Option<(&'static str, crate::search::Cut)>,
}

impl Told {
    fn new(notation: &'static str, words: impl Into<String>) -> Told {
        Told { notation, words: words.into(), doubt: None, rules: None }
    }

    /// `tree`, remembering this. `guessed` moves at the root, if the text does not say who does.
    fn about(
        self,
        tree: &GameTree,
        name: Option<&str>,
        guessed: Option<Side>,
        span: Span,
    ) -> GameTree {
        let what = name.map_or(String::new(), |name| format!(" `{}`", excerpt(name)));
        let turn = guessed.map(|side| Turn::Side(side).to_string().to_uppercase());
        let turns = turn.map_or(String::new(), |turn| format!(", with {turn} at the root"));
        tree.noted(Note::Imported(Provenance {
            notation: self.notation,
            name: name.map(str::to_owned),
            text: format!("read{what} as {}{turns}", self.words),
            bytes: span.end - span.start,
            doubt: self.doubt,
            rules: self.rules,
        }))
    }
}
