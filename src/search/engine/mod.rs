//! The fold at full speed: iterative deepening and exact solving for any [`Game`].
//!
//! ```
//! use lazymax::games::ConnectFour;
//! use lazymax::search::engine::Engine;
//! use std::time::Duration;
//!
//! let position: ConnectFour = "4455".parse()?;
//! let mut engine = Engine::new();
//! let Ok(outcome) = engine.search(&position).time(Duration::from_secs(5)).deepen(20);
//! assert_eq!(outcome.value, 18 * ConnectFour::POINT);
//! assert_eq!(position.moves().nth(outcome.line[0]), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Where to start reading: `request` takes the options, `deepening` runs a pass to each depth, and
// `root` runs one pass. The recursion is `Worker::value` in `worker`. It goes on in `turn` and
// `expand` for a turn, in `chance` for chance, and in `quiescence` at the depth limit. Moves are put
// in order by `scoring` where the game ranks them, and by `unranked` where it does not.

#![allow(
    clippy::inline_always,
    reason = "calls between the steps of a node cost up to 12% more instructions"
)]

mod abdada;
mod access;
mod chance;
mod deepening;
mod entry;
mod estimates;
mod expand;
mod experience;
mod findings;
mod game;
mod history;
mod horizon;
mod in_place;
mod line;
mod memory;
mod monitor;
mod move_loop;
mod moves;
mod naming;
mod order;
mod outcome;
mod passes;
mod path;
mod plan;
mod quiescence;
mod request;
mod root;
mod root_moves;
mod schedule;
mod scoring;
mod selective;
mod shared_board;
mod soonest;
mod table;
mod threads;
mod thrift;
mod turn;
mod unranked;
mod unrounded;
mod waiting;
mod win_search;
mod worker;

pub use access::ByUndo;
pub use game::{Compact, Game};
pub use in_place::InPlace;
pub use moves::Moves;
pub use naming::{ByIndex, ByMove};
pub use outcome::{Halt, Outcome};
pub use request::Search;
pub use selective::Selective;
pub use table::TableError;

use experience::Experience;
use std::fmt;
use std::marker::PhantomData;
use table::TranspositionTable;

/// What searches have learnt about one game, and the way to start a [`Search`].
///
/// What one search learns speeds up the next, and never changes an exact value.
pub struct Engine<G> {
    table: TranspositionTable,
    experience: Option<Box<Experience>>,
    /// What it took the last selective search to find a forced win, or 0.
    nodes_of_last_win: u64,
    game: PhantomData<fn(&G)>,
}

impl<G: Game> Engine<G> {
    /// An engine whose table may grow to 64 MiB, or that has none if so much cannot be had.
    #[must_use]
    pub fn new() -> Self {
        Engine {
            table: TranspositionTable::new(64 << 20).unwrap_or_default(),
            experience: None,
            nodes_of_last_win: 0,
            game: PhantomData,
        }
    }

    /// An engine whose table may grow to `bytes`. Any size works, 0 too. The memory is reserved
    /// now, and touched only as searches fill it.
    ///
    /// ```
    /// use lazymax::{games::TicTacToe, search::engine::Engine};
    ///
    /// assert!(Engine::<TicTacToe>::with_table(1000).is_ok());
    /// assert!(Engine::<TicTacToe>::with_table(usize::MAX).is_err());
    /// ```
    pub fn with_table(bytes: usize) -> Result<Self, TableError> {
        Ok(Engine {
            table: TranspositionTable::new(bytes)?,
            experience: None,
            nodes_of_last_win: 0,
            game: PhantomData,
        })
    }

    /// Prepares a search from `root`.
    pub fn search<'a>(&'a mut self, root: &'a G) -> Search<'a, G> {
        Search::new(self, root)
    }

    /// Prepares a search that builds a position only to enter it, and answers with moves.
    pub fn search_moves<'a>(&'a mut self, root: &'a G) -> Search<'a, G, ByMove>
    where
        G: Moves,
    {
        Search::new(self, root)
    }

    /// Prepares a search that makes and undoes moves on one clone of `root`, and answers with moves.
    pub fn search_in_place<'a>(&'a mut self, root: &'a G) -> Search<'a, G, ByUndo>
    where
        G: InPlace,
    {
        Search::new(self, root)
    }

    /// Forgets everything, in a time that does not depend on the table's size. The next search enters
    /// the same nodes as that of a new engine.
    pub fn clear(&mut self) {
        self.table.clear();
        self.experience = None;
        self.nodes_of_last_win = 0;
    }
}

impl<G: Game> Default for Engine<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G> fmt::Debug for Engine<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Engine").finish_non_exhaustive()
    }
}
