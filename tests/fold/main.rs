//! The fold, and the searches that are built on it, through the library's public interface.

mod exact;
mod laws;
mod laziness;
mod manual;
mod written;
