//! How a search ends.

use super::monitor::Monitor;
use super::plan::PassResult;
use crate::search::Counts;
use std::time::Duration;
use std::{error, fmt};

/// What a search found. A move is an index into the children of
/// [`Tree::node`](crate::search::Tree::node), or the game's own [`Move`](super::Moves::Move).
/// A value is from MAX's side.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome<V, M = usize> {
    /// The value of the root. A mean is rounded once, after the moves have been compared.
    pub value: V,
    /// Best play from the root, up to a leaf, a chance node or the depth limit.
    pub line: Vec<M>,
    /// The value of each move, if [`Search::all_moves`](super::Search::all_moves) asked for them.
    pub moves: Vec<V>,
    /// The move that has each of those values.
    pub choices: Vec<M>,
    /// The last depth that was finished; `None` from [`Search::solve`](super::Search::solve).
    pub depth: Option<u32>,
    /// Whether the value rests on no estimate, so that no deeper search can change it.
    pub proven: bool,
    /// Whether a limit on time, nodes or the stack, or the interrupt, ended the search.
    pub stopped: bool,
    /// The work so far, of all depths and all threads.
    pub counts: Counts,
    /// The time so far.
    pub elapsed: Duration,
}

impl<V, M: Clone> Outcome<V, M> {
    /// The move to play; `None` only where the root offers none.
    #[must_use]
    pub fn choice(&self) -> Option<M> {
        self.line.first().cloned()
    }
}

impl<V, M> PassResult<V, M> {
    /// The outcome of a search that ends with this pass.
    pub(super) fn into_outcome(self, depth: Option<u32>, monitor: &Monitor) -> Outcome<V, M> {
        let (choices, moves) = self.moves.into_iter().unzip();
        Outcome {
            value: self.value,
            line: self.line.into_iter().map(|next| next.name).collect(),
            moves,
            choices,
            depth,
            proven: !self.uses_estimate,
            stopped: false,
            counts: monitor.counts,
            elapsed: monitor.elapsed(),
        }
    }
}

/// Why a search has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Halt<E> {
    /// The time or the nodes ran out, or the interrupt was raised.
    Stopped,
    /// A node could not be read.
    Failed(E),
    /// A line is longer than this thread's stack can hold.
    TooDeep,
}

impl<E> From<E> for Halt<E> {
    #[inline]
    fn from(error: E) -> Self {
        Halt::Failed(error)
    }
}

impl<E: fmt::Display> fmt::Display for Halt<E> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Halt::Stopped => formatter.write_str("the search was stopped before it had an answer"),
            Halt::Failed(error) => error.fmt(formatter),
            Halt::TooDeep => formatter.write_str("a line of play is too long for the stack"),
        }
    }
}

impl<E: error::Error> error::Error for Halt<E> {}
