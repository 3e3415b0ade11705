//! The algorithms, generic over [`Tree`].

mod alpha_beta;
mod depth;
pub mod engine;
mod float;
mod fold;
mod limit;
pub mod mcts;
mod minimax;
mod null_window;
mod observer;
mod players;
pub(crate) mod random;
mod star1;
mod tree;
mod value;
mod variant;
#[cfg(feature = "session")]
pub(crate) mod watched;
mod window;

pub use alpha_beta::alpha_beta;
pub(crate) use depth::Depth;
pub use float::Float;
pub use fold::lazy_negamax;
pub use limit::{Estimate, Limit};
pub use minimax::minimax;
pub use null_window::{mtdf, pvs};
#[cfg(feature = "session")]
pub(crate) use observer::Held;
pub use observer::{Counts, Observer, Remark};
#[cfg(feature = "session")]
pub(crate) use players::thrifty_max_n;
pub use players::{Hint, Payoff, Prunable, guided_max_n, max_n, pruned_max_n};
pub use star1::star1;
pub use tree::{Node, Tree};
pub use value::{Best, Score, Side, Value};
pub use window::{Cut, Window};

/// The value and the best move of a node, unless the search failed.
type Found<T> = Result<Best<<T as Tree>::Value>, <T as Tree>::Error>;
/// The value alone.
type Valued<T> = Result<<T as Tree>::Value, <T as Tree>::Error>;
