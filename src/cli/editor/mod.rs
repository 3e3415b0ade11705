//! Help while typing in the line editor: completion, colours, hints, and the meaning of keys.

mod entry;
mod hint;
mod keys;
mod previewer;

pub use entry::SharedEntry;
pub use hint::{WAY_OUT, how_to_end, unclosed};
pub use keys::Keys;

use super::ansi::ansi;
use super::console::terminal_columns;
use crate::render::style::{Role, paint};
use crate::session::preview::Snapshot;
use crate::session::typing::highlight;
use hint::Advice;
use previewer::Previewer;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper};
use std::borrow::Cow;
use std::cell::Cell;

pub const PROMPT: &str = "> ";

/// Longer entries are pasted, not typed. They have no colours and no hints.
const MAX_TYPED_BYTES: usize = 20_000;

/// The commands whose argument is a file.
const FILE_COMMANDS: [&str; 3] = [":load ", ":save ", ":save! "];

/// Erases the screen from the cursor on.
const ERASE_BELOW: &str = "\x1b[J";

/// The helper of the line editor.
pub struct Assistant {
    entry: SharedEntry,
    previewer: Previewer,
    /// The session as it stands at this prompt, if it can have previews.
    pub snapshot: Option<Snapshot>,
    /// Whether the line is drawn for the last time, when no bracket should stay lit.
    is_done: Cell<bool>,
}

impl Assistant {
    pub fn new(entry: SharedEntry) -> Assistant {
        Assistant { entry, previewer: Previewer::start(), snapshot: None, is_done: false.into() }
    }

    fn preview(&self, line: &str) -> Option<String> {
        let value = self.previewer.value(|| self.snapshot.as_ref()?.job(line))?;
        Some(format!("⇒ {value}"))
    }
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        if FILE_COMMANDS.iter().any(|command| line.trim_start().starts_with(command)) {
            let (start, files) = FilenameCompleter::new().complete_path(line, at)?;
            return Ok((start, files.into_iter().map(erasing).collect()));
        }
        let (start, words) = self.entry.state().vocabulary.complete(&line[..at]);
        let pairs = words.into_iter().map(|word| Pair { display: word.clone(), replacement: word });
        Ok((start, pairs.map(erasing).collect()))
    }
}

/// The editor lists completions below the entry, over any hint that is there. So each one first
/// erases what follows it. They all do, because the editor then still lines them up.
fn erasing(completion: Pair) -> Pair {
    Pair { display: format!("{ERASE_BELOW}{}", completion.display), ..completion }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        if line.len() > MAX_TYPED_BYTES {
            return line.into();
        }
        let cursor = if self.is_done.get() { None } else { Some(cursor) };
        ansi(&highlight(line, cursor)).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        ansi(&paint(Role::Faint, hint)).into()
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        self.is_done.set(kind == CmdKind::ForcedRefresh);
        line.len() <= MAX_TYPED_BYTES
    }
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(match self.entry.state().on_enter(context.input()) {
            Some(_) => ValidationResult::Incomplete,
            None => ValidationResult::Valid(None),
        })
    }
}

impl Hinter for Assistant {
    type Hint = Advice;

    fn hint(&self, line: &str, at: usize, _: &Context) -> Option<Advice> {
        let entry = self.entry.state();
        let is_on_new_line = at == line.len() && line.ends_with('\n');
        if let Some(advice) = entry.awaited.and_then(how_to_end) {
            return is_on_new_line.then(|| Advice(advice.to_owned()));
        }
        if line.len() > MAX_TYPED_BYTES {
            return None;
        }
        let unclosed = unclosed(line);
        let preview = if unclosed.is_none() { self.preview(line) } else { None };
        let is_continued = unclosed.is_some() && line.contains('\n');
        let way_out = is_continued.then(|| WAY_OUT.to_owned());
        let text = preview.or_else(|| {
            hint::comment([unclosed, way_out, entry.vocabulary.signature(&line[..at])])
        })?;
        Some(hint::placed(&text, line, terminal_columns().unwrap_or(80)))
    }
}

impl Helper for Assistant {}
