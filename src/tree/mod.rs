//! Exact numbers, paths, and the persistent tree that the language works on.

mod branch;
mod equal;
mod fault;
pub mod guard;
mod node;
pub mod notation;
mod num;
pub mod order;
mod path;
mod reading;
pub mod reshape;
mod size;
mod value;
mod view;
mod worth;

pub use branch::{no_children, probabilities};
pub use fault::{Cause, Fault, Span, attempt, excerpt};
pub use node::{Children, Lazy, Open, Tag, Tree, Turn, unknown_leaf};
pub use num::Num;
pub use path::Path;
pub use reading::{Reading, Reads};
pub use size::Size;
pub use value::with_pruning;
pub use view::View;
pub use worth::{Entries, Worth};
