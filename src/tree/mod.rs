//! Exact numbers, paths, and the persistent tree that the language works on.

mod branch;
mod datum;
mod doubt;
mod equal;
mod fault;
pub mod guard;
mod list;
mod native;
mod node;
pub mod notation;
mod num;
pub mod order;
mod path;
mod reading;
pub mod reshape;
mod row;
mod size;
mod value;
mod view;
mod worth;

pub use branch::{no_children, probabilities};
pub use datum::{Datum, Fields};
pub use doubt::{Doubt, Note, Provenance};
pub use fault::{Cause, Fault, Span, attempt, excerpt};
pub use list::{Placing, Spelling};
pub use native::{Native, Position};
pub use node::{Children, GameTree, LazyNode, Open, Tag, Turn, unknown_leaf};
pub use num::Num;
pub use path::Path;
pub use reading::{Reading, Reads};
pub use row::Branching;
pub use size::Size;
pub use value::with_pruning;
pub use view::View;
pub use worth::{Entries, Worth};
