//! The persistent tree that the language works on, and paths into it.

mod ambiguity;
mod branch;
mod equal;
mod labels;
mod lazy;
mod list;
mod native;
mod node;
pub mod notation;
mod note;
pub mod order;
mod path;
mod promises;
mod reading;
pub mod reshape;
mod row;
mod sampled;
mod size;
mod value;
mod view;
mod weights;
mod worth;

pub use branch::{no_children, probabilities};
pub use lazy::LazyNode;
pub use list::{Placing, Spelling};
pub use native::{Native, Position};
pub use node::{Children, GameTree, Open, Tag, Turn, unknown_leaf};
pub use note::{Doubt, LOOKED_THROUGH, Note, Provenance};
pub use path::Path;
pub use reading::{Reading, Reads, Sum};
pub use row::Branching;
pub use sampled::Sampled;
pub use size::Size;
pub use value::with_pruning;
pub use view::{View, too_deep};
pub use worth::{Entries, Worth};
