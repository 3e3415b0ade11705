//! Monte Carlo tree search: good moves from random play, for a [`Tree`] with no estimate.
//!
//! It is UCT with proofs, for two sides or several players, with or without chance.
//!
//! ```
//! use lazymax::{games::ConnectFour, search::mcts::Mcts};
//!
//! let position: ConnectFour = "4455".parse()?;
//! let mut mcts = Mcts::new(position).wins_only().seed(7);
//! let Ok(outcome) = mcts.search().playouts(20_000).run();
//! let column = outcome.choice.and_then(|index| position.moves().nth(index));
//! assert!(matches!(column, Some(3 | 6)));
//! assert_eq!(outcome.proven, Some(i32::MAX));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![allow(clippy::inline_always, reason = "a call would cost more than a move of a quick game")]

mod arena;
mod outcome;
mod playout;
mod proof;
mod request;
mod reward;
mod scale;
mod uct;

pub use outcome::{Move, Outcome};
pub use request::Search;
pub use reward::Reward;
pub(crate) use {
    proof::{Exact, Interval},
    request::PLAYOUTS,
    reward::Amounts,
};

use super::{Node, Score, Tree};
use arena::{Arena, ROOT};
use std::cmp::Ordering;
use std::fmt;
use uct::Uct;

const MEMORY: usize = 64 << 20;
const EXPLORATION: f64 = 0.5;
pub(crate) const MAX_PLIES: u32 = 2000;

/// A position, what playouts have taught about it, and the way to start a [`Search`].
///
/// The tree must give the same children in the same order each time. Of a node with more than
/// 65,536 children, only so many are looked at.
pub struct Mcts<T: Tree<Value: Reward>> {
    root: T,
    uct: Uct<T>,
}

impl<T: Tree<Value: Reward>> Mcts<T> {
    /// Starts at `root`, and plays for the highest mean, whatever the scale of the leaves.
    ///
    /// ```
    /// use lazymax::{games::Ludo, search::mcts::Mcts};
    ///
    /// let game = Ludo::new([[46, 10, -1], [2, -1, -1], [-1, -1, -1]], 0, Some(6))?;
    /// let Ok(outcome) = Mcts::new(game).search().playouts(30).run();
    /// assert_eq!(outcome.moves.iter().map(|each| each.visits).sum::<u64>(), 30);
    /// assert_eq!(outcome.moves[0].mean.map(|payoff| payoff.len()), Some(3));
    /// # Ok::<(), lazymax::games::LudoError>(())
    /// ```
    pub fn new(root: T) -> Self {
        Mcts { root, uct: Uct::new(MEMORY, EXPLORATION, MAX_PLIES as usize) }
    }

    /// Plays to win, by any margin. A leaf above zero counts as infinity, and one below as minus
    /// that, so one winning move proves a turn. Means run from -1 to 1.
    ///
    /// It forgets what was learnt before.
    #[must_use]
    pub fn wins_only(mut self) -> Self
    where
        T::Value: Score,
    {
        self.uct.clear();
        self.uct.goal = |score| match score.cmp(&score.clone().negate()) {
            Ordering::Greater => T::Value::infinity(),
            Ordering::Equal => score,
            Ordering::Less => T::Value::infinity().negate(),
        };
        self
    }

    /// Draws the playouts from `seed`, in place of 0. The same seed and the same playouts give the
    /// same outcome on every platform.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.uct.rng = playout::PlayoutRng { seed, drawn: 0 };
        self
    }

    /// Lets the nodes take up to `bytes`, in place of 64 MiB. Once that is full, playouts go on and
    /// add no nodes. Any size works: the root and its children always have room.
    ///
    /// It forgets what was learnt before.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.uct.arena = Arena::new(bytes);
        self.uct.clear();
        self
    }

    /// Ends a playout so many plies below the root, in place of 2,000, and at least one. An
    /// unfinished game counts as zero, and proves nothing.
    #[must_use]
    pub fn max_plies(mut self, plies: u32) -> Self {
        self.uct.max_plies = plies.max(1) as usize;
        self
    }

    /// Sets the `c` of `mean + c × width × √(ln N / n)`, in place of 0.5. The width runs from the
    /// lowest leaf seen to the highest. A higher `c` spreads the playouts more evenly. It is held
    /// between 0 and 1,000.
    #[must_use]
    pub fn exploration(mut self, c: f64) -> Self {
        self.uct.exploration = if c > 0.0 { c.min(1000.0) } else { 0.0 };
        self
    }

    /// The position that searches start from.
    pub fn root(&self) -> &T {
        &self.root
    }

    /// Prepares a search, which adds to what is known.
    pub fn search(&mut self) -> Search<'_, T> {
        Search::new(self)
    }

    /// Moves the root to its child `index`, a move or an outcome of chance, and keeps what is known
    /// below it. If there is no such child, it says `false` and changes nothing.
    ///
    /// ```
    /// use lazymax::{games::ConnectFour, search::mcts::Mcts};
    ///
    /// let mut mcts = Mcts::new(ConnectFour::new());
    /// let Ok(_) = mcts.search().playouts(1000).run();
    /// assert_eq!(mcts.advance(0), Ok(true));
    /// let Ok(kept) = mcts.search().playouts(0).run();
    /// assert!(kept.moves.iter().all(|reply| reply.visits > 0));
    /// assert_eq!(mcts.advance(7), Ok(false));
    /// ```
    pub fn advance(&mut self, index: usize) -> Result<bool, T::Error> {
        let child = match self.root.node()? {
            Node::Leaf(_) => None,
            Node::Turn(_, mut children) | Node::Chance(mut children) => children.nth(index),
        };
        let Some(child) = child else { return Ok(false) };
        match self.uct.arena.nodes[ROOT].children().nth(index) {
            Some(node) => self.uct.arena.keep(node),
            None => self.uct.arena.clear(),
        }
        self.root = child;
        self.uct.playouts = 0;
        self.uct.unfinished = 0;
        Ok(true)
    }
}

impl<T: Tree<Value: Reward>> fmt::Debug for Mcts<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Mcts").finish_non_exhaustive()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/mcts.md")]
struct Manual;
