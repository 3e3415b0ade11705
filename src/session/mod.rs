//! The language of the `lazymax` command, with no terminal.
//!
//! ```
//! let mut session = lazymax::session::Session::new();
//! for output in session.run("(max (min 3 12 8) (min 2 4 6))") {
//!     assert!(output.json().starts_with(r#"{"type":"search","algorithm":"lazy-negamax","value":3,"#));
//! }
//! ```

mod collect;
mod commands;
pub(crate) mod event;
pub(crate) mod files;
mod forms;
pub(crate) mod frontend;
mod help;
mod journal;
pub(crate) mod play;
#[cfg(feature = "cli")]
pub(crate) mod preview;
pub(crate) mod quiz;
mod run;
mod save;
pub(crate) mod set;
mod signature;
pub(crate) mod typing;

pub use crate::base::{Host, Limits};

use crate::base::{Fields, guard};
use crate::builtins::LIBRARY;
use crate::eval::scope::Scope;
use crate::import::Shaping;
use crate::render::style::Styled;
use crate::render::{error, json};
use collect::Collected;
use files::Files;
use frontend::RunMode;
use itertools::Itertools;
use journal::Journal;
use play::talk::WaitingGame;
use std::fmt;
use std::path::PathBuf;
use std::rc::Rc;

/// Definitions and settings, which last from one text to the next. Sessions share nothing, and each
/// stays on the thread that made it.
pub struct Session {
    pub(crate) files: Rc<Files>,
    pub(crate) scope: Scope,
    pub(crate) journal: Journal,
    /// The most lines of one answer, if the user has chosen.
    pub(crate) lines: Option<u32>,
    /// The root and the branching that the user has given for the trees of the texts that are run.
    pub(crate) shaping: Shaping,
    /// Whether `shaping` has been applied to a tree yet.
    has_shaped: bool,
    /// The length in bytes of the longest form so far. No written tree has more nodes than this.
    longest_form: u32,
    /// The scripts that are running, the outermost first.
    loading: Vec<PathBuf>,
    /// The game whose question the front end has put off.
    waiting_game: Option<WaitingGame>,
}

/// One result, or an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output(String);

impl Output {
    fn new(fields: Fields) -> Output {
        Output(json::line(fields))
    }

    /// The line that `lazymax --json` prints.
    #[must_use]
    pub fn json(&self) -> &str {
        &self.0
    }
}

/// A host with no files and no interrupt.
struct DefaultHost;

impl Host for DefaultHost {}

impl Session {
    /// A session with no files, which nothing interrupts.
    #[must_use]
    pub fn new() -> Session {
        Session::with_host(DefaultHost)
    }

    /// A session whose clock, interrupt, files and limits are those of `host`.
    pub fn with_host(host: impl Host + 'static) -> Session {
        let files = Rc::new(Files::new(Rc::new(host)));
        let scope = Scope::new(&LIBRARY, files.clone());
        Session {
            files,
            scope,
            journal: Journal::default(),
            lines: None,
            shaping: Shaping::default(),
            has_shaped: false,
            longest_form: 0,
            loading: Vec::new(),
            waiting_game: None,
        }
    }

    /// Runs `text` up to its first error, which is then the last output. A text that fails leaves
    /// the definitions and settings as they were.
    pub fn run(&mut self, text: &str) -> Vec<Output> {
        let Collected { mut items, failure } =
            self.collect("<text>", text.into(), RunMode::Json, |event| {
                Ok(event.into_fields()?.map(Output::new))
            });
        if let Some(fault) = failure {
            items.push(Output::new(error::fields(&fault, self.locate(&fault).as_ref())));
        }
        items
    }

    /// What the command prints for `text`, as a failure if it ends in an error. This serves the
    /// tests, and is no part of the library's interface.
    #[doc(hidden)]
    pub fn transcript(&mut self, text: &str) -> Result<String, String> {
        let Collected { items, failure } =
            self.collect("<text>", text.into(), RunMode::Text, |event| {
                Ok(event.into_lines()?.as_deref().map(plain_text))
            });
        let printed = items.concat();
        match failure {
            Some(fault) => Err(printed + &fault.details().message),
            None => Ok(printed),
        }
    }
}

fn plain_text(lines: &[Styled]) -> String {
    lines.iter().map(|line| format!("{line}\n")).join("")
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
    /// Dropping the definitions recurses as deep as their forms nest, so it gets a larger stack.
    fn drop(&mut self) {
        guard::with_stack(|| {
            self.scope = self.scope.emptied();
            self.journal = Journal::default();
        });
    }
}
