//! The language of the `lazymax` command, with no terminal.
//!
//! ```
//! let mut session = lazymax::session::Session::new();
//! for output in session.run("(max (min 3 12 8) (min 2 4 6))") {
//!     assert!(output.json().starts_with(r#"{"type":"search","algorithm":"lazy-negamax","value":3,"#));
//! }
//! ```

mod commands;
pub(crate) mod files;
mod forms;
pub(crate) mod frontend;
mod help;
pub(crate) mod play;
pub(crate) mod quiz;
mod run;
pub(crate) mod typing;

pub use crate::base::{Host, Limits};

use crate::base::guard;
use crate::builtins::LIBRARY;
use crate::eval::scope::Scope;
use crate::import::Shaping;
use crate::render::{error, json};
use files::Files;
use frontend::{Collector, Stop};
use itertools::Itertools;
use std::fmt;
use std::path::PathBuf;
use std::rc::Rc;

/// Definitions and settings, which last from one text to the next. Sessions share nothing, and each
/// stays on the thread that made it.
pub struct Session {
    pub(crate) files: Rc<Files>,
    pub(crate) scope: Scope,
    /// The most lines of one answer, if the user has chosen.
    pub(crate) lines: Option<u32>,
    /// The root and the branching that the user has given for the trees of the texts that are run.
    pub(crate) shaping: Shaping,
    /// Whether `shaping` has been applied to a tree yet.
    has_shaped: bool,
    /// The bytes of the longest form so far, which no written tree has more nodes than.
    longest: u32,
    /// The scripts that are running, the outermost first.
    loading: Vec<PathBuf>,
}

/// One result, or an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output(String);

impl Output {
    /// The line that `lazymax --json` prints.
    #[must_use]
    pub fn json(&self) -> &str {
        &self.0
    }
}

struct Bare;

impl Host for Bare {}

impl Session {
    /// A session with no files, which nothing interrupts.
    #[must_use]
    pub fn new() -> Session {
        Session::with_host(Bare)
    }

    /// A session whose clock, interrupt, files and limits are those of `host`.
    pub fn with_host(host: impl Host + 'static) -> Session {
        let files = Rc::new(Files::new(Rc::new(host)));
        let scope = Scope::new(&LIBRARY, files.clone());
        Session {
            files,
            scope,
            lines: None,
            shaping: Shaping::default(),
            has_shaped: false,
            longest: 0,
            loading: Vec::new(),
        }
    }

    /// Runs `text` up to its first error, which is then the last output. A text that fails leaves
    /// the definitions and settings as they were.
    pub fn run(&mut self, text: &str) -> Vec<Output> {
        let mut outputs = Collector::new(true);
        if let Err(Stop::Failed(fault)) = self.enter("<text>", text.into(), &mut outputs) {
            outputs.objects.push(json::line(error::fields(&fault, self.locate(&fault).as_ref())));
        }
        outputs.objects.into_iter().map(Output).collect()
    }

    /// What the command prints for `text`, as a failure if it ends in an error. This serves the
    /// tests, and is no part of the library's interface.
    #[doc(hidden)]
    pub fn transcript(&mut self, text: &str) -> Result<String, String> {
        let mut outputs = Collector::new(false);
        let outcome = self.enter("<text>", text.into(), &mut outputs);
        let printed = outputs.lines.iter().map(|line| line.clone().then("\n")).join("");
        match outcome {
            Err(Stop::Failed(fault)) => Err(printed + &fault.details().message),
            _ => Ok(printed),
        }
    }
}

impl Default for Session {
    fn default() -> Session {
        Session::new()
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}

impl Drop for Session {
    /// Compiled forms nest deeper than a thread's own stack allows for.
    fn drop(&mut self) {
        guard::with_stack(|| self.scope = self.scope.emptied());
    }
}
