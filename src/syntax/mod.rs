//! Text to forms with spans. `grammar/lazymax.ebnf` states what is read.

pub mod commas;
mod decode;
mod form;
mod marks;
mod number;
mod parser;
pub mod token;

pub use decode::{Decoded, MAX_SCRIPT, decode, normalized};
pub use form::{Dialect, Form, Shape, head_turn, items};
pub use number::{MINUS, number, weight};
pub use parser::{Command, Item, Parser};

#[cfg(test)]
mod tests;
