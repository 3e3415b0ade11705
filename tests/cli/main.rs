//! The `lazymax` command, run as its users run it.

#![cfg(feature = "cli")]

mod support;
