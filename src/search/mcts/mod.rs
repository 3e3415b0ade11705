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

mod advance;
mod arena;
mod naming;
mod outcome;
mod playout;
mod proof;
mod random;
mod request;
mod reward;
mod scale;
mod uct;

pub use outcome::{Move, Outcome};
pub use random::Random;
pub use request::Search;
pub use reward::Reward;
pub(crate) use {
    proof::{Exact, Interval},
    request::PLAYOUTS,
    reward::Amounts,
};

use super::engine::{ByIndex, ByMove, Moves};
use super::{Score, Tree};
use arena::Arena;
use naming::Naming;
use playout::Policy;
use std::cmp::Ordering;
use std::fmt;
use uct::Uct;

const MEMORY: usize = 64 << 20;
const EXPLORATION: f64 = 0.5;
pub(crate) const MAX_PLIES: u32 = 2000;

/// A position, what playouts have taught about it, and the way to start a [`Search`].
///
/// The tree must give the same children in the same order each time, but for the turns of a search
/// [`with_moves`](Self::with_moves). Of a node with more than 65,536 children, only so many are
/// looked at.
///
/// `N` is [`ByIndex`] or [`ByMove`], and `P` is the type of the [`policy`](Self::policy).
pub struct Mcts<T: Tree<Value: Reward>, N: Naming<T> = ByIndex, P = ()> {
    root: T,
    uct: Uct<T, N>,
    policy: P,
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
        Mcts { root, uct: Uct::new(MEMORY, EXPLORATION, MAX_PLIES as usize), policy: () }
    }
}

impl<T: Moves<Value: Reward>> Mcts<T, ByMove> {
    /// As [`new`](Mcts::new), for a game that names its moves. The search keeps the moves and
    /// answers with them, so their order may change. A playout builds only the positions that it
    /// enters.
    pub fn with_moves(root: T) -> Self {
        Mcts { root, uct: Uct::new(MEMORY, EXPLORATION, MAX_PLIES as usize), policy: () }
    }
}

impl<T: Tree<Value: Reward>, N: Naming<T>, P> Mcts<T, N, P> {
    /// Lets `policy` play the turns of each playout. It gives one of the position's children, or
    /// after [`with_moves`](Self::with_moves) one of its moves. If it gives `None`, all are equally
    /// likely. It must give `None` at a turn without moves.
    ///
    /// A seed repeats its search if the policy takes all its randomness from the [`Random`]. What
    /// is proven does not depend on the policy being good.
    ///
    /// ```
    /// use lazymax::games::ConnectFour;
    /// use lazymax::search::mcts::{Mcts, Random};
    /// use lazymax::search::{Node, Tree};
    ///
    /// fn win_at_once(position: &ConnectFour, _: &mut Random) -> Option<ConnectFour> {
    ///     let Ok(Node::Turn(_, mut children)) = position.node() else { return None };
    ///     children.find(|child| child.winner().is_some())
    /// }
    ///
    /// let mut mcts = Mcts::new(ConnectFour::new()).wins_only().policy(win_at_once);
    /// let Ok(outcome) = mcts.search().playouts(2000).run();
    /// assert_eq!(outcome.choice, Some(0)); // the centre comes first
    /// ```
    pub fn policy<F>(self, policy: F) -> Mcts<T, N, F>
    where
        F: FnMut(&T, &mut Random) -> Option<N::Choice>,
    {
        Mcts { root: self.root, uct: self.uct, policy }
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
        self.uct.random = Random::new(seed);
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
    pub fn search(&mut self) -> Search<'_, T, N, P>
    where
        P: Policy<T, N::Choice>,
    {
        Search::new(self)
    }
}

impl<T: Tree<Value: Reward>, N: Naming<T>, P> fmt::Debug for Mcts<T, N, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Mcts").finish_non_exhaustive()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/mcts.md")]
struct Manual;
