//! Forms to lazy values.
//!
//! A form is compiled to an [`expr::Expr`], in which parameters and `let` names are slots. The
//! [`machine`] runs that by need, in a [`scope::Scope`] of definitions and built-ins.

mod assert;
pub mod builtin;
pub mod call;
pub mod compile;
mod definitions;
mod eager;
mod expr;
pub mod machine;
pub mod nodes;
pub mod print;
pub mod scope;
pub mod seq;
pub mod settle;
mod special;
pub mod thunk;
pub mod value;
mod vector;
