//! The language and the `lazymax` command: in a session where that will do, and else as a process.

#![cfg(feature = "cli")]

#[cfg(unix)]
mod check;
mod class;
mod clojure;
mod compare;
mod faults;
mod figures;
mod fuzz;
mod import;
mod language;
mod laws;
mod laziness;
mod lessons;
mod limits;
mod lines;
mod links;
mod manual;
mod manual_json;
mod markdown;
mod mcts;
mod model;
mod notation;
mod oracle;
mod own;
mod play;
mod python_files;
mod questions;
mod quiz;
#[cfg(unix)]
mod repl;
mod scripts;
mod session;
mod snapshots;
mod solve;
mod support;
mod tables;
