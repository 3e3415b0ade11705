//! Text to forms with spans. `grammar/lazymax.ebnf` states what is read.
//!
//! [`decode`] turns bytes into text, [`token`] cuts that into tokens, and the [`Parser`] makes a
//! [`Form`] of those. [`Dialect`] lists where lazymax and Clojure give a text different meanings.

pub mod commas;
mod decode;
mod dialect;
mod form;
mod literal;
mod number;
mod parser;
pub mod token;

pub use decode::{Decoded, MAX_SCRIPT, decode, normalized};
pub use dialect::Dialect;
pub use form::{Form, Shape, head_turn};
pub use number::{MINUS, number, weight};
pub use parser::{Command, Item, Parser};

#[cfg(test)]
mod tests;
