//! The `lazymax` command, run as its users run it.

#![cfg(feature = "cli")]

mod faults;
mod fuzz;
mod language;
mod laws;
mod limits;
mod manual;
mod model;
mod notation;
#[cfg(unix)]
mod repl;
mod scripts;
mod support;
