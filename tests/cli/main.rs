//! The `lazymax` command, run as its users run it.

#![cfg(feature = "cli")]

mod faults;
mod figures;
mod fuzz;
mod import;
mod language;
mod laws;
mod lessons;
mod limits;
mod manual;
mod model;
mod notation;
mod play;
mod quiz;
#[cfg(unix)]
mod repl;
mod scripts;
mod solve;
mod support;
