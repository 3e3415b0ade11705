//! The REPL.

use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EnterRequest {
    pub text: String,
    /// The width of the REPL.
    pub columns: usize,
    /// How many entries the page has sent before this one.
    pub number: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WordCompletions {
    /// The start of the word, as far as it is typed.
    pub typed: String,
    pub words: Vec<String>,
}
