//! The `lazymax` command, run as its users run it.

#![cfg(feature = "cli")]

mod figures;
mod lessons;
mod play;
mod quiz;
mod solve;
mod support;
