//! The search that is judged, and what it answers.

use super::Specimen;
use crate::base::{Fault, Num};
use crate::tree::Path;

pub trait Program {
    /// What the program answers for each tree, up to the first on which it fails. `None` stands for
    /// a tree that could not be given to it, as when its own game has too few moves.
    fn run(&self, trees: &[Specimen]) -> Result<Vec<Option<Trial>>, Fault>;

    fn facts(&self) -> ProgramFacts {
        ProgramFacts::default()
    }
}

/// What is known of a program before it answers.
#[derive(Clone, Copy, Default)]
pub struct ProgramFacts {
    /// It reports the leaves that it reads, even if it never answers.
    pub tells_reads: bool,
    /// `None` if its code has not been seen.
    pub is_negamax: Option<bool>,
    /// It is told each tree's depth, and the game goes on below the deepest leaves.
    pub has_depth_limit: bool,
}

/// What a program has made of one tree.
pub type Trial = Result<Reply, Failure>;

#[derive(Clone, Default)]
pub struct Reply {
    /// `None` if the program gives only a move.
    pub value: Option<Num>,
    /// The move, counted from 0. `None` if the program reports no moves, and `Some(None)` if it
    /// reports that it has found none.
    #[expect(clippy::option_option, reason = "the two kinds of none differ")]
    pub choice: Option<Option<usize>>,
    /// The leaves, each once and from the left, if the program reports them.
    pub read: Option<Vec<Path>>,
    /// It has read a leaf below its depth limit.
    pub went_too_deep: bool,
    /// How the tree was given to it, if there are several ways: "with two ghosts".
    pub remark: Option<String>,
}

#[derive(Clone)]
pub struct Failure {
    pub kind: FailureKind,
    pub fault: Fault,
    /// The last output of the program before it failed.
    pub output: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FailureKind {
    Crash,
    NoAnswer,
    Timeout,
}

impl FailureKind {
    pub const ALL: [FailureKind; 3] = [Self::Crash, Self::NoAnswer, Self::Timeout];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            FailureKind::Crash => "crash",
            FailureKind::NoAnswer => "no-answer",
            FailureKind::Timeout => "timeout",
        }
    }
}
