//! Generated trees. Each makes its children again at every visit, so memory is O(depth).

mod ludo;
mod uniform;

pub use ludo::{Ludo, LudoError, LudoMove};
pub use uniform::{Order, Uniform};
