//! What every part of a session needs: errors, exact numbers, plain data, the host and the guard.

mod datum;
mod fault;
pub mod guard;
mod host;
mod num;
mod text;

pub use datum::{Datum, Fields};
pub use fault::{Cause, Fault, Span, attempt};
pub use host::{Host, Limits};
pub use num::Num;
pub use text::{excerpt, grouped};
