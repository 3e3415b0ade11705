//! Generated trees. Each makes its children again at every visit, so memory is O(depth).

mod uniform;

pub use uniform::{Order, Uniform};
