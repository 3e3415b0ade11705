//! Exercises, as a drill or as files.

pub mod drill;
pub mod exam;
mod reply;
pub mod sheets;
