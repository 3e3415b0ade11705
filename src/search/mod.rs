//! The algorithms, generic over [`Tree`].

mod alpha_beta;
mod depth;
pub mod engine;
mod fold;
mod limit;
pub mod mcts;
mod minimax;
mod observer;
mod players;
pub(crate) mod random;
mod tree;
mod value;
mod variant;
mod window;

pub use alpha_beta::alpha_beta;
pub(crate) use depth::Depth;
pub use fold::lazy_negamax;
pub use limit::{Estimate, Limit};
pub use minimax::minimax;
#[cfg(feature = "session")]
pub(crate) use observer::Held;
pub use observer::{Counts, Observer, Remark};
pub use players::{Hint, Payoff, Prunable, guided_max_n, max_n, pruned_max_n};
#[cfg(feature = "session")]
pub(crate) use players::{naive_max_n, thrifty_max_n};
pub use tree::{Node, Tree};
pub use value::{Best, Score, Side, Value};
pub use window::{Cut, Window};

/// The value and the best move of a node, unless the search failed.
type Found<T> = Result<Best<<T as Tree>::Value>, <T as Tree>::Error>;
/// The value alone.
type Valued<T> = Result<<T as Tree>::Value, <T as Tree>::Error>;

// Searches that are there to be watched, which only a session does.
#[cfg(feature = "session")]
pub(crate) mod clamped;
#[cfg(feature = "session")]
pub(crate) mod null_window;
#[cfg(feature = "session")]
pub(crate) mod progressive;
#[cfg(feature = "session")]
pub(crate) mod star1;
#[cfg(feature = "session")]
pub(crate) mod take_while;
