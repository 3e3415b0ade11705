//! Exercises, as a drill or as files.

pub mod drill;
pub mod exam;
pub mod key;
mod reply;
pub mod sheets;
pub mod written;
