//! Exercises, as a drill or as files.

pub mod drill;
mod reply;
pub mod sheets;
