#![doc = include_str!("../../../docs/promises.md")]

// Where to start reading: `walk` plays random games and picks positions along them. `turn`, `keys`,
// `values`, `noisy` and `in_place` each check some promises there. `witness` is the plain search
// that they take values from.

mod failure;
mod in_place;
mod keys;
mod naming;
mod noisy;
mod rules;
mod trail;
mod turn;
mod values;
mod walk;
mod witness;

pub use failure::{Broken, Failure, Promise, Step};

use super::Estimate;
use super::engine::{Game, InPlace, Moves};
use naming::{ByIndex, ByMove, Naming};
use rules::{Estimator, Rules};
use std::fmt::{self, Debug};
use walk::{LineCheck, Walk};

const DEFAULT_NODES: u64 = 100_000;

/// Prepares a check of the promises that [`Engine::search`](super::engine::Engine::search) relies
/// on. A move is named by the index of its child.
pub fn check<G: Game<Value: Debug>>(root: &G) -> Check<'_, G> {
    Check::new(root, &ByIndex)
}

/// Prepares a check of the promises that
/// [`Engine::search_moves`](super::engine::Engine::search_moves) relies on.
pub fn check_moves<G: Moves<Value: Debug, Move: Debug>>(root: &G) -> Check<'_, G, G::Move> {
    Check::new(root, &ByMove)
}

/// As [`check_moves`], and also checks [`InPlace::make`] and [`InPlace::undo`].
pub fn check_in_place<G: InPlace<Value: Debug, Move: Debug>>(root: &G) -> Check<'_, G, G::Move> {
    Check { along_lines: Some(in_place::check_line), ..check_moves(root) }
}

/// A check that has not run yet. `M` names a move.
#[must_use = "a check does nothing until `for_solving` or `for_deepening` runs it"]
pub struct Check<'a, G: Game, M = usize> {
    root: &'a G,
    naming: &'a dyn Naming<G, M>,
    along_lines: Option<LineCheck<G, M>>,
    nodes: u64,
    seed: u64,
    collisions: usize,
}

impl<'a, G: Game<Value: Debug>, M: Clone + Debug> Check<'a, G, M> {
    fn new(root: &'a G, naming: &'a dyn Naming<G, M>) -> Self {
        Check { root, naming, along_lines: None, nodes: DEFAULT_NODES, seed: 0, collisions: 0 }
    }

    /// Sets the budget: about how many times a position is built or read. The default is 100,000.
    pub fn nodes(self, nodes: u64) -> Self {
        Check { nodes, ..self }
    }

    /// Plays other random games. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Check { seed, ..self }
    }

    /// Accepts up to this many keys that unlike positions share. The default is 0.
    pub fn collisions(self, collisions: usize) -> Self {
        Check { collisions, ..self }
    }

    /// Runs the check on a game without an [`Estimate`]. Values are those at the end of the game.
    pub fn for_solving(self) -> Result<Report<M>, Failure<M, G::Error>> {
        self.run(None)
    }

    /// Runs the check with values under a depth limit, as well as those at the end of the game.
    pub fn for_deepening(self) -> Result<Report<M>, Failure<M, G::Error>>
    where
        G: Estimate,
    {
        self.run(Some(Estimator { estimate: G::estimate, is_free: G::is_free }))
    }

    fn run(self, estimator: Option<Estimator<G>>) -> Result<Report<M>, Failure<M, G::Error>> {
        let rules = Rules::new(self.naming, estimator);
        Walk::new(&self, &rules).run()
    }
}

impl<G: Game, M> Debug for Check<'_, G, M> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Check")
            .field("nodes", &self.nodes)
            .field("seed", &self.seed)
            .field("collisions", &self.collisions)
            .finish_non_exhaustive()
    }
}

/// What a check saw of a game in which it found no broken promise.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report<M = usize> {
    /// How many random games it played.
    pub playouts: u64,
    /// How many of those reached the end of the game.
    pub finished: u64,
    /// The plies of the longest one.
    pub longest: usize,
    /// How many shared keys it accepted under [`Check::collisions`].
    pub collisions: usize,
    /// A line that returns to an earlier key, in a game that has no [`Game::repetition`]. Such a
    /// game can be deepened, but solving it may never end.
    pub cycle: Option<Vec<Step<M>>>,
}
