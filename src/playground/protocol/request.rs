//! What the page asks of the engine.

use super::{NodePath, TextFile};
use serde::Deserialize;

/// A request. Its answer is the variant of `PageResponse` that has the same name.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PageRequest {
    /// Lists the searches that can be watched.
    Searches(()),
    /// Draws a search, step by step.
    Watch(WatchRequest),
    /// Explains why a node is read or pruned.
    Why { subject: SubjectSource, path: NodePath },
    /// Makes the text of a figure's file.
    Figure(FigureRequest),
    /// Changes a tree's text as it was changed on the drawing.
    Edit(EditRequest),
    /// Makes the text of a random tree.
    Exercise(ExerciseRequest),
    /// Draws a tree for a student to fill in.
    Question { subject: SubjectSource },
    /// Marks what a student has filled in.
    Mark(MarkRequest),
    /// Gives the position of a game.
    Board(GameRequest),
    /// Gives the engine's move in a game.
    Think(GameRequest),
    /// Reads the bytes of a file as text.
    Decode { bytes: Vec<u8> },
    /// Runs a text in a fresh session, and gives the lines that `--json` prints.
    Run { text: String },
    /// Gives the REPL files, and runs earlier entries again for their definitions.
    Restore { files: Vec<TextFile>, entries: Vec<String> },
    /// Runs an entry of the REPL, and says whether to keep it for `restore`.
    Enter(EnterRequest),
    /// Completes the last word of a text.
    Complete { text: String },
    /// Says whether an entry still lacks a closing bracket.
    Awaits { text: String },
}

impl PageRequest {
    /// Whether the user has asked for this work and can stop it, so that it needs no time limit.
    pub fn may_take_long(&self) -> bool {
        matches!(self, Self::Enter(_) | Self::Restore { .. } | Self::Run { .. } | Self::Think(_))
    }

    /// The text in the page's editor, if the request is about that.
    pub fn edited_text(&self) -> Option<&str> {
        let subject = match self {
            Self::Edit(request) => return Some(&request.subject.text),
            Self::Watch(WatchRequest { subject, .. })
            | Self::Why { subject, .. }
            | Self::Figure(FigureRequest { subject, .. })
            | Self::Question { subject }
            | Self::Mark(MarkRequest { subject, .. }) => subject,
            _ => return None,
        };
        match subject {
            SubjectSource::Text(subject) => Some(&subject.text),
            SubjectSource::Repl { .. } => None,
        }
    }
}

/// Where the tree of a request comes from.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum SubjectSource {
    Text(TextSubject),
    /// An answer in the REPL, by the number that came with its output.
    Repl {
        answer: u64,
    },
}

/// The last tree of a text, and how to search it. The page files a student's answers under the JSON
/// of this, so a change to the fields loses the answers that browsers have stored.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TextSubject {
    pub text: String,
    /// The arguments of a `:set` that runs before the text.
    pub settings: String,
    /// The name of a search. With any other name, the text decides.
    pub search: String,
    pub order: ChildOrder,
    /// The seed of the random order.
    pub seed: u64,
}

/// The order into which the children of each node are put before the search.
#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ChildOrder {
    #[default]
    #[serde(rename = "")]
    AsWritten,
    Best,
    /// The order in which the fewest leaves are read.
    Fewest,
    Worst,
    Random,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WatchRequest {
    pub subject: SubjectSource,
    /// The name of a second search, to be drawn beside the first.
    pub beside: Option<String>,
    /// Whether to make a question for each step.
    pub predicts: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FigureRequest {
    pub subject: SubjectSource,
    /// Its extension chooses the format.
    pub file: String,
    /// Whether to draw the tree without its search.
    pub blank: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EditRequest {
    pub subject: TextSubject,
    pub path: NodePath,
    pub change: NodeChange,
}

/// A change to one node of a drawing.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum NodeChange {
    /// Makes it a leaf with the value that is typed, or an unknown for `?`.
    SetLeaf(String),
    SetMover(NodeMover),
    AddChild,
    Remove,
    MoveLeft,
    MoveRight,
}

/// Who moves at a node.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum NodeMover {
    Max,
    Min,
    Chance,
    /// Counted from 0.
    Player(usize),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExerciseRequest {
    pub seed: u64,
    pub branching: u8,
    pub depth: u8,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MarkRequest {
    pub subject: SubjectSource,
    /// The nodes that the student has struck.
    pub pruned: Vec<NodePath>,
    pub entries: Vec<FilledBox>,
}

/// What a student has typed in one box at a node.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FilledBox {
    pub path: NodePath,
    pub field: BoxKind,
    pub text: String,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum BoxKind {
    Value,
    Alpha,
    Beta,
}

/// A game so far. The engine keeps no game, and plays the moves again for each request.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameRequest {
    /// The name of a built-in game.
    pub game: String,
    pub seed: u64,
    /// Monte Carlo search ignores it.
    pub depth: u32,
    pub opponent: Opponent,
    /// The labels of the moves.
    pub moves: Vec<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Opponent {
    Ai,
    Mcts,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EnterRequest {
    pub text: String,
    /// The width of the REPL.
    pub columns: usize,
    /// How many entries the page has sent before this one.
    pub number: u64,
}
