//! Exercises, and predictions of steps.

use super::{NodePath, PageDrawing, StyledLine, SubjectSource};
use serde::{Deserialize, Serialize};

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
#[serde(rename_all = "camelCase")]
pub struct BlankExercise {
    /// The same for each text that has this tree and these conventions. Answers are saved under it.
    pub key: String,
    pub task: String,
    /// Whether the search has an α and a β.
    pub has_window: bool,
    /// The inner nodes, by their places in the drawing, each after its children.
    pub solving_order: Vec<usize>,
    pub drawing: PageDrawing,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MarkedExercise {
    pub correct: bool,
    /// The verdict and the first wrong step, or else why a box cannot be read.
    pub sentences: Vec<StyledLine>,
    /// All that is wrong, and advice.
    pub details: Vec<StyledLine>,
    /// The nodes that the search prunes and the student has not struck.
    pub missed: Vec<NodePath>,
    /// The nodes that the student has struck and the search does not prune.
    pub extra: Vec<NodePath>,
    /// Whether each entry of the request is right.
    pub entries: Vec<bool>,
    /// The entries of the request that cannot be read. If there are any, nothing is marked.
    pub unreadable: Vec<usize>,
    /// The nodes at which the sentences find fault.
    pub named: Vec<NamedNode>,
    /// The first step of the search that contradicts the student, counted from 1.
    pub step: Option<usize>,
    /// The node that takes that step.
    pub first_wrong: Option<NodePath>,
}

/// A node, and what the sentences of a mark call it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NamedNode {
    pub path: NodePath,
    pub name: String,
}
