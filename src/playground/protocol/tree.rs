//! Watching a search, and changing its tree.

use super::{NodePath, StepQuestion};
use serde::{Deserialize, Serialize};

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
#[derive(Clone, Default, Deserialize)]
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

impl TextSubject {
    /// The same search of a `text` that has its children in the order that was shown already.
    pub fn with_text_as_shown(&self, text: String) -> TextSubject {
        TextSubject { text, order: ChildOrder::AsWritten, ..self.clone() }
    }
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
    /// Whether to draw the tree without its search. A blank script has no options either.
    pub blank: bool,
    /// The step to draw in the place of the result. A replay opens at that step.
    pub step: Option<usize>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EditRequest {
    pub subject: TextSubject,
    pub path: NodePath,
    pub change: NodeChange,
}

/// A change to one node of a drawing, or to the options that come with its root.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum NodeChange {
    /// Makes it a leaf with the value that is typed, or an unknown for `?`.
    SetLeaf(String),
    SetMover(NodeMover),
    /// Gives an outcome of a chance node the probability that is typed.
    SetWeight(String),
    /// Takes the option of this name out of the text.
    RemoveOption(String),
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
    /// What the user may not expect: that a part of the text, or an option, goes unused.
    pub warnings: Vec<String>,
    pub options: Vec<OptionInForce>,
    /// If questions are asked for, an entry for each step. Not every step has a question.
    pub questions: Option<Vec<Option<StepQuestion>>>,
}

/// An option that is not at its default, such as `:bounds [0 2]`.
#[derive(Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct OptionInForce {
    pub name: &'static str,
    /// As it is written after the name.
    pub value: String,
    /// Whether the text gives it, and not the page's controls.
    pub is_from_text: bool,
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
    /// Its probability, if it is an outcome of a chance node.
    pub weight: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EditedText {
    pub text: String,
    /// The node to select next.
    pub path: NodePath,
    /// The page asks before it takes a text that has lost anything.
    pub losses: Vec<EditLoss>,
}

/// Something that the old text had and the new one lacks, although the change was not about it.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum EditLoss {
    OtherTrees,
    Comments,
    /// The whole text is written again, with nothing but the tree and its options.
    Notation,
    /// The probabilities of a chance node's outcomes.
    Weights,
}
