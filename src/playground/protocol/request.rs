//! What the page asks of the engine.

use super::{
    EditRequest, EnterRequest, ExerciseRequest, FigureRequest, GameRequest, MarkRequest, NodePath,
    SubjectSource, TextFile, WatchRequest,
};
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
    /// Gives the REPL files, and runs a script silently for its definitions.
    Restore { files: Vec<TextFile>, script: String },
    /// Runs an entry of the REPL.
    Enter(EnterRequest),
    /// Shows the game that waits for a move in the REPL.
    ShowGame(()),
    /// Completes the last word of a text.
    Complete { text: String },
    /// Says whether an entry still lacks a closing bracket.
    Awaits { text: String },
}

impl PageRequest {
    /// Whether the user has asked for this work and can stop it, so that it needs no time limit.
    pub fn may_take_long(&self) -> bool {
        matches!(
            self,
            Self::Enter(_)
                | Self::Restore { .. }
                | Self::ShowGame(())
                | Self::Run { .. }
                | Self::Think(_)
        )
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
