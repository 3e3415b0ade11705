//! Exercises, as a drill or as files.

pub mod drill;
pub mod exam;
pub mod key;
pub mod own_files;
mod reply;
pub mod sheets;
pub mod written;
