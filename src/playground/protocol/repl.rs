//! The REPL.

use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct EnterRequest {
    pub text: String,
    /// The width of the REPL.
    pub columns: usize,
    /// How many entries the page has sent before this one.
    pub number: u64,
    /// Whether the text is an example, which runs in a session of its own.
    pub is_example: bool,
}

/// How the REPL's session stands after a request.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ReplState {
    /// The names that the user has defined.
    pub names: Vec<String>,
    /// Each default that `:set` has given, such as `cut :strict`.
    pub settings: Vec<String>,
    /// A script that defines them again, for an engine that cannot take over this one's memory.
    pub script: String,
    /// A sentence for each reason why that script may give other values.
    pub gaps: Vec<String>,
    /// Whether a game waits for a move.
    pub is_playing: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WordCompletions {
    /// The start of the word, as far as it is typed.
    pub typed: String,
    pub words: Vec<String>,
}
