//! The exit statuses of the command. Wrong usage has the status 2, which `clap` gives.

pub const SUCCESS: u8 = 0;

pub const FAILURE: u8 = 1;

/// The status of any Rust program that panics.
pub const PANIC: u8 = 101;

/// The status that shells give a program ended by Ctrl-C.
pub const INTERRUPTED: u8 = 130;
