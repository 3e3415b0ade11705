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
pub mod equal;
pub mod expand;
mod expr;
mod functions;
pub mod library;
pub mod machine;
pub mod map;
pub mod nodes;
mod patterns;
pub mod print;
pub mod scope;
pub mod seq;
pub mod settle;
mod shortcut;
mod special;
pub mod thunk;
pub mod unfold;
pub mod value;
pub mod vector;
pub mod walk;
