//! Forms to lazy values.
//!
//! A form takes two steps. [`compile`] turns it into an [`expr::Expr`], in which it is settled what
//! each name means. [`machine`] then evaluates that by need: an argument, a binding or an item
//! becomes a [`thunk::Lazy`], which is computed when it is first used.
//!
//! | to learn | read |
//! |---|---|
//! | how a top-level form is run | [`top_level`], then [`definitions`] and [`scope`] |
//! | what a name means | [`compile::names`], then [`library`] and [`global`] |
//! | what the values are | [`value`], then [`vector`], [`map`] and [`seq`] |
//! | how a value becomes a tree | [`nodes`], and [`unfold`] for a game |
//! | how to write a built-in | [`builtin`] and [`call`]. The tables of them are in `builtins` |

pub mod builtin;
pub mod call;
pub mod compile;
pub mod comprehension;
mod definitions;
mod describe;
pub mod effects;
pub mod equal;
mod expr;
mod global;
pub mod library;
pub mod machine;
pub mod map;
pub mod nodes;
pub mod print;
pub mod scope;
pub mod seq;
pub mod settle;
#[cfg(test)]
mod testing;
pub mod thunk;
mod top_level;
pub mod unfold;
pub mod value;
pub mod vector;
mod written_table;
