//! Forms to lazy values.
//!
//! A form is compiled to an [`expr::Expr`], in which parameters and `let` names are slots. The
//! [`machine`] runs that by need, and a [`Session`] turns the value into answers.

mod builtins;
mod call;
mod compile;
mod eager;
mod equal;
mod expr;
mod keywords;
mod machine;
mod nodes;
mod print;
mod probe;
mod scope;
mod seq;
mod session;
mod settings;
mod special;
mod specimen;
mod streams;
mod thunk;
mod unfold;
mod value;
mod vector;

pub use builtins::{Builtin, GROUPS, find as builtin, names as builtin_names};
pub use print::Capacity;
pub use scope::Texts;
pub use session::{Session, meaning};
