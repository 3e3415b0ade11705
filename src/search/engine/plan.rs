//! What a pass is asked, and what it answers.

use super::horizon::MoveName;
use super::line::LineMove;
use crate::search::exact::Exact;
use crate::search::{Score, Tree};

/// What one pass over the root is to find, and what the last pass found.
#[derive(Clone, Default)]
pub(super) struct PassPlan {
    pub depth: u32,
    /// Find the value and nothing else.
    pub value_only: bool,
    pub all_moves: bool,
    pub seed: Option<u64>,
    /// What MAX's value is likely to be, by an earlier pass.
    pub expected: Option<i32>,
    /// How far the last pass was from what was expected of it.
    pub prediction_error: u32,
    /// The move of the last pass, which only a better one displaces.
    pub pv_move: Option<usize>,
    /// The moves that tied for best in the last pass.
    pub ties: Vec<usize>,
    /// MAX's value in the last pass, if it is finite.
    pub last_value: Option<i32>,
}

/// What a pass found. Values are MAX's.
pub(super) struct PassResult<V, M> {
    pub value: V,
    pub line: Vec<LineMove<M>>,
    /// Each move with its value, if the plan asked for them.
    pub moves: Vec<(M, V)>,
    pub ties: Vec<usize>,
    pub uses_estimate: bool,
    /// Whether the value is a mean that has been rounded.
    pub is_rounded: bool,
}

pub(super) type PassResultOf<G, H> = PassResult<<G as Tree>::Value, MoveName<G, H>>;

impl<V, M> PassResult<V, M> {
    pub fn new(value: V, line: Vec<LineMove<M>>, uses_estimate: bool) -> Self {
        let is_rounded = false;
        PassResult { value, line, moves: Vec::new(), ties: Vec::new(), uses_estimate, is_rounded }
    }

    /// The place of the best move among those of the root.
    pub fn choice(&self) -> Option<usize> {
        self.line.first().map(|first| first.index)
    }
}

impl<V: Score, M> PassResult<Exact<V>, M> {
    pub fn rounded(self) -> PassResult<V, M> {
        PassResult {
            value: self.value.rounded(),
            line: self.line,
            moves: self.moves.into_iter().map(|(name, value)| (name, value.rounded())).collect(),
            ties: self.ties,
            uses_estimate: self.uses_estimate,
            is_rounded: self.value.is_rounded(),
        }
    }
}
