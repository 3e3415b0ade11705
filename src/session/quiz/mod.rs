//! Exercises, as a drill or as files.

pub mod drill;
pub mod exam;
pub mod key;
mod old_page;
pub mod own_files;
mod reply;
mod seal;
pub mod sheets;
pub mod written;
