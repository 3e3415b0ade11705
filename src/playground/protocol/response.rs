//! What the engine sends to the page.

use super::{
    BlankExercise, BoardView, EditedText, EngineThoughts, MarkedExercise, ReplState, TextFile,
    WatchableSearch, WatchedSearch, WordCompletions,
};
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
    Restore(ReplState),
    Enter(ReplState),
    ShowGame(()),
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
