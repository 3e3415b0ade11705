//! What the engine sends to the page.

use super::{NodePath, TextFile};
use crate::render::style::{Role, Styled};
use serde::Serialize;

/// A message of the engine. Each request ends with exactly one `answer` or `fault`, and any number
/// of the others may come before that.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum EngineMessage {
    Answer(PageResponse),
    Fault(PageFault),
    Progress {
        nodes: u64,
        status: String,
    },
    /// Lines for the REPL. If they tell of a search that can be watched, `watch` is its number.
    Output {
        lines: Vec<StyledLine>,
        watch: Option<u64>,
    },
    /// A file that a script has written.
    File(TextFile),
}

/// The answer to the variant of `PageRequest` that has the same name.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PageResponse {
    Searches(Vec<WatchableSearch>),
    Watch(WatchedSearch),
    Why(Vec<StyledLine>),
    Figure(String),
    Edit(EditedText),
    Exercise(String),
    Question(BlankExercise),
    Mark(MarkedExercise),
    Board(BoardView),
    Think(EngineThoughts),
    Decode(String),
    Run(Vec<String>),
    Restore(()),
    Enter(bool),
    Complete(WordCompletions),
    Awaits(bool),
}

/// Why a request has no answer.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields = nullable))]
pub struct PageFault {
    pub message: String,
    pub hint: Option<String>,
    /// Where the fault starts and ends in the editor's text, in UTF-16 units as JavaScript counts.
    pub place: Option<[usize; 2]>,
}

/// A line as spans, each of which is a CSS class and a text.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StyledLine(Vec<(String, String)>);

impl From<&Styled> for StyledLine {
    fn from(line: &Styled) -> StyledLine {
        let spans = line.spans().iter().map(|(role, text)| (css_class(*role), text.clone()));
        StyledLine(spans.collect())
    }
}

fn css_class(role: Role) -> String {
    let class = match role {
        Role::Player(colour) => format!("{colour:?}"),
        Role::Token(colour) => format!("{colour:?} token"),
        _ => format!("{role:?}"),
    };
    class.to_lowercase()
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WatchableSearch {
    pub name: &'static str,
    pub about: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WatchedSearch {
    /// The search, and the one beside it if one is asked for.
    pub drawings: Vec<PageDrawing>,
    pub summary: String,
    pub notes: Vec<String>,
    /// If questions are asked for, an entry for each step. Not every step has a question.
    pub questions: Option<Vec<Option<StepQuestion>>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageDrawing {
    pub svg: String,
    /// The search, in the form that the replay in `player.js` reads.
    #[cfg_attr(test, ts(type = "Replay.Search"))]
    pub search: serde_json::Value,
    /// One for each node of `search`.
    pub places: Vec<DrawnNode>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrawnNode {
    pub path: NodePath,
    /// Who moves there, such as `max` or `player 2`, unless it is a leaf.
    pub turn: Option<String>,
    /// A leaf as it would be typed.
    pub leaf: Option<String>,
}

/// A question on what the search does in its next step.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StepQuestion {
    pub text: String,
    pub choices: Vec<StepChoice>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StepChoice {
    pub text: String,
    pub right: bool,
    /// What to tell a student who picks it, if a known mistake leads to it.
    pub advice: Option<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EditedText {
    pub text: String,
    /// The node to select next.
    pub path: NodePath,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BlankExercise {
    pub task: String,
    /// Whether the search has an α and a β.
    pub has_window: bool,
    pub from_right: bool,
    pub drawing: PageDrawing,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MarkedExercise {
    pub correct: bool,
    pub sentences: Vec<StyledLine>,
    /// The nodes that the search prunes and the student has not struck.
    pub missed: Vec<NodePath>,
    /// The nodes that the student has struck and the search does not prune.
    pub extra: Vec<NodePath>,
    /// Whether each entry of the request is right.
    pub entries: Vec<bool>,
    /// The first step of the search that contradicts the student, counted from 1.
    pub step: Option<usize>,
}

/// The position of a game. Players are counted from 0.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoardView {
    pub players: Vec<&'static str>,
    /// The owner of each cell, in tic-tac-toe and Connect Four.
    pub cells: Vec<Option<usize>>,
    /// The tokens of Ludo.
    pub tokens: Vec<TokenView>,
    /// The tile on which each player of Ludo comes out.
    pub entries: Vec<Option<usize>>,
    /// The next turn, unless the game is over.
    pub turn: Option<TurnView>,
    pub winner: Option<usize>,
    pub log: Vec<LoggedMove>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TokenView {
    pub player: usize,
    pub progress: i32,
    /// Its tile, if it is on the shared track.
    pub tile: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TurnView {
    pub mover: usize,
    pub roll: Option<u32>,
    pub moves: Vec<OfferedMove>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OfferedMove {
    pub label: String,
    /// What the move does, in words that follow the player's name.
    pub told: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LoggedMove {
    pub mover: usize,
    /// False for a pass, about which nobody is asked.
    pub asked: bool,
    pub told: StyledLine,
}

/// The engine's move, and its reasons.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EngineThoughts {
    pub mover: usize,
    /// The label of the chosen move.
    pub best: String,
    pub moves: Vec<MoveOpinion>,
    /// How much work the search was, in a sentence or two.
    pub work: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MoveOpinion {
    pub label: String,
    pub name: String,
    pub opinion: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WordCompletions {
    /// The start of the word, as far as it is typed.
    pub typed: String,
    pub words: Vec<String>,
}
