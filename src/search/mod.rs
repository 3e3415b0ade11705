//! The algorithms, generic over [`Tree`]. [`lazy_negamax`] is the one to read first.

#![cfg_attr(
    not(feature = "session"),
    allow(dead_code, unused_imports, reason = "a few private items serve a session alone")
)]

mod alpha_beta;
mod clock;
mod counts;
mod depth;
pub mod engine;
mod exact;
mod float;
mod fold;
mod limit;
pub mod mcts;
mod minimax;
mod null_window;
mod observer;
mod players;
pub(crate) mod random;
mod remark;
mod stack;
mod star1;
mod tree;
mod value;
#[cfg(feature = "session")]
pub(crate) mod watched;
mod window;

pub use alpha_beta::alpha_beta;
pub use counts::Counts;
pub(crate) use depth::Depth;
pub use float::Float;
pub use fold::lazy_negamax;
pub use limit::{Estimate, Limit};
pub use minimax::minimax;
pub use null_window::{mtdf, pvs};
pub use observer::Observer;
pub(crate) use players::pruned_max_n_by;
pub use players::{Hint, Payoff, Prunable, guided_max_n, max_n, pruned_max_n};
pub(crate) use remark::Held;
pub use remark::Remark;
pub use star1::star1;
pub use tree::{Node, Tree};
pub use value::{Best, Score, Side, Value};
pub use window::{Cut, Window};

/// The value and the best move of a node, unless the search failed.
type SearchResult<T> = Result<Best<<T as Tree>::Value>, <T as Tree>::Error>;

/// The value of a node, unless the search failed.
type ValueResult<T> = Result<<T as Tree>::Value, <T as Tree>::Error>;
