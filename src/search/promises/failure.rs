//! What a check says when it fails.

use itertools::Itertools;
use std::error::Error;
use std::fmt::{self, Debug, Display, Formatter};

/// Why a check failed. `M` names a move, and `E` is the game's error.
///
/// Its `Debug` form is the same plain text as its `Display` form, so `unwrap` prints that.
#[derive(Clone, PartialEq, Eq)]
pub enum Failure<M, E> {
    /// The game broke a promise.
    Broken(Broken<M>),
    /// The game could not give a node, an estimate or a mean.
    Game(E),
}

/// A broken promise, with its position.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Broken<M = usize> {
    /// Which promise it is.
    pub promise: Promise,
    /// The steps from the root to the position.
    pub line: Vec<Step<M>>,
    /// The steps to a second position, if the fault lies between two.
    pub other_line: Option<Vec<Step<M>>>,
    /// What was seen there, in words. The wording may change between releases.
    pub evidence: String,
}

/// One step of a line from the root.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step<M = usize> {
    /// A player's move.
    Move(M),
    /// The outcome of chance with this index.
    Chance(usize),
    /// The pass that [`Game::null_move`](crate::search::engine::Game::null_move) gives.
    NullMove,
}

/// Something that the engine takes on trust.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Promise {
    /// Positions with equal keys have the same mover.
    KeyMover,
    /// Positions with equal keys have the same value at every depth.
    KeyValue,
    /// A turn's value lies within its `bounds`.
    Bounds,
    /// The `candidates` are children, and a best child is among them.
    Candidates,
    /// The `size_hint` of the candidates and of the noisy moves is true.
    SizeHint,
    /// Noisy moves are legal.
    NoisyIsLegal,
    /// Noisy moves run out.
    NoisyRunsOut,
    /// The id of a move is below 4096.
    MoveId,
    /// `repetition` is one value for the whole game, and its turns have keys.
    Repetition,
    /// `null_move` gives the turn to the other side.
    NullMove,
    /// No leaf or estimate is below the negation of infinity, as `i32::MIN` is.
    Negation,
    /// A position has the same children each time that it is asked.
    SameChildren,
    /// Where a move is an index, the children keep their order.
    ChildOrder,
    /// `moves` has one move for each child.
    Moves,
    /// `make` gives the position that `play` gives.
    Make,
    /// `undo` restores the position.
    Undo,
}

impl Display for Promise {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Promise::KeyMover => "positions with equal keys must have the same mover",
            Promise::KeyValue => "positions with equal keys must have the same value",
            Promise::Bounds => "a turn's value must lie within its `bounds`",
            Promise::Candidates => "`candidates` must be children, with a best one among them",
            Promise::SizeHint => "an iterator's `size_hint` must be true",
            Promise::NoisyIsLegal => "noisy moves must be legal",
            Promise::NoisyRunsOut => "noisy moves must run out",
            Promise::MoveId => "the id of a move must be below 4096",
            Promise::Repetition => "`repetition` must be one value for all turns, which need keys",
            Promise::NullMove => "`null_move` must give the turn to the other side",
            Promise::Negation => "a value must have a negation",
            Promise::SameChildren => "a position must have the same children each time",
            Promise::ChildOrder => "children must keep their order where a move is an index",
            Promise::Moves => "`moves` must have one move for each child",
            Promise::Make => "`make` must give the position that `play` gives",
            Promise::Undo => "`undo` must restore the position",
        })
    }
}

impl<M: Debug> Display for Step<M> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Step::Move(next) => write!(formatter, "{next:?}"),
            Step::Chance(index) => write!(formatter, "outcome {index}"),
            Step::NullMove => formatter.write_str("null move"),
        }
    }
}

/// The position at the end of `line`, in words.
fn position_after<M: Debug>(line: &[Step<M>]) -> String {
    match line {
        [] => "the root".to_owned(),
        _ => format!("after {}", line.iter().format(", ")),
    }
}

impl<M: Debug> Display for Broken<M> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "broken promise: {}", self.promise)?;
        writeln!(formatter, "  position: {}", position_after(&self.line))?;
        if let Some(line) = &self.other_line {
            writeln!(formatter, "  other position: {}", position_after(line))?;
        }
        write!(formatter, "  evidence: {}", self.evidence)
    }
}

impl<M: Debug> Debug for Broken<M> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}

impl<M: Debug> Error for Broken<M> {}

impl<M: Debug, E: Display> Display for Failure<M, E> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Broken(broken) => Display::fmt(broken, formatter),
            Failure::Game(error) => write!(formatter, "the game failed: {error}"),
        }
    }
}

impl<M: Debug, E: Debug> Debug for Failure<M, E> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Broken(broken) => Display::fmt(broken, formatter),
            Failure::Game(error) => write!(formatter, "the game failed: {error:?}"),
        }
    }
}

impl<M: Debug, E: Error> Error for Failure<M, E> {}

impl<M, E> From<E> for Failure<M, E> {
    fn from(error: E) -> Self {
        Failure::Game(error)
    }
}
