//! Help while typing in the line editor: completion, colours, and knowing when an entry is complete.

use super::ansi::ansi;
use crate::import::Need;
use crate::render::style::{Role, paint};
use crate::session::typing::{Vocabulary, highlight};
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{
    Cmd, ConditionalEventHandler, Context, Event, EventContext, Helper, KeyCode, RepeatCount,
};
use std::borrow::Cow;
use std::cell::Cell;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub const PROMPT: &str = "> ";

/// Longer entries are pasted, not typed, and go uncoloured.
const MAX_COLOURED_BYTES: usize = 20_000;

/// A key that follows another within this time is pasted, not typed.
const PASTE_GAP: Duration = Duration::from_millis(25);

/// The names that the session knows. `rustyline` wants its key handlers to be `Sync`, hence the lock.
pub type SharedVocabulary = Arc<Mutex<Vocabulary>>;

/// The helper of the line editor, for one entry.
#[derive(Default)]
pub struct Assistant {
    vocabulary: SharedVocabulary,
    /// Whether the line is drawn for the last time, when no bracket should stay lit.
    is_done: Cell<bool>,
    /// What the entry lacked when Enter was last pressed.
    awaited: Cell<Option<Need>>,
}

impl Assistant {
    pub fn new(vocabulary: SharedVocabulary) -> Assistant {
        Assistant { vocabulary, ..Assistant::default() }
    }

    /// What `entry` still lacks, or `None` if it is complete.
    ///
    /// A tree that is written with a node on each line has no closing bracket. If it is pasted at
    /// once, it is complete. If it arrives line by line, an empty line ends it.
    pub fn awaited(&self, entry: &str) -> Option<Need> {
        let content = entry.trim_end();
        let comes_line_by_line = self.awaited.get().is_some() || !content.contains('\n');
        let empty_lines = entry[content.len()..].matches('\n').count();
        let need = self.vocabulary.lock().ok()?.need(entry);
        let waits = match need {
            Need::Nothing => false,
            Need::End => true,
            Need::EmptyLine => comes_line_by_line && empty_lines < 1,
            Need::Nodes => comes_line_by_line && empty_lines < 2,
        };
        let awaited = waits.then_some(need);
        self.awaited.set(awaited);
        awaited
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
        if line.trim_start().starts_with(":load ") {
            return FilenameCompleter::new().complete_path(line, at);
        }
        let Ok(vocabulary) = self.vocabulary.lock() else { return Ok((at, Vec::new())) };
        let (start, words) = vocabulary.complete(&line[..at]);
        let pairs = words
            .into_iter()
            .map(|word| Pair { display: word.to_owned(), replacement: word.to_owned() });
        Ok((start, pairs.collect()))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        if line.len() > MAX_COLOURED_BYTES {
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
        line.len() <= MAX_COLOURED_BYTES
    }
}

/// Whether Tab after `before` asks for a completion. A pasted tab is usually just white space.
fn completes(vocabulary: &Vocabulary, before: &str, is_pasted: bool) -> bool {
    let is_command = before.trim_start().starts_with(':');
    if is_command {
        return true;
    }
    let (start, completions) = vocabulary.complete(before);
    let (lead, word) = before.split_at(start);
    // A name is most likely after an opening bracket or a colon.
    let expects_name = lead.ends_with(['(', ':']);
    if word.is_empty() {
        return expects_name && !is_pasted;
    }
    let looks_unfinished = expects_name && word.len() >= 3 && !completions.contains(&word);
    !completions.is_empty() && (looks_unfinished || !is_pasted)
}

/// Makes Tab white space where there is nothing to complete. A terminal without bracketed paste
/// sends a pasted tab as that key.
pub struct TabKey {
    vocabulary: SharedVocabulary,
    /// When the last key of any kind came.
    last_key: Mutex<Instant>,
}

impl TabKey {
    pub fn new(vocabulary: SharedVocabulary) -> TabKey {
        TabKey { vocabulary, last_key: Mutex::new(Instant::now()) }
    }
}

impl ConditionalEventHandler for TabKey {
    /// `None` leaves the key its usual meaning.
    fn handle(
        &self,
        event: &Event,
        _: RepeatCount,
        _: bool,
        context: &EventContext,
    ) -> Option<Cmd> {
        let last_key = std::mem::replace(&mut *self.last_key.lock().ok()?, Instant::now());
        if event.get(0)?.0 != KeyCode::Tab {
            return None;
        }
        let before = &context.line()[..context.pos()];
        let is_pasted = last_key.elapsed() < PASTE_GAP;
        if completes(&*self.vocabulary.lock().ok()?, before, is_pasted) {
            return None;
        }
        Some(Cmd::Insert(1, "\t".to_owned()))
    }
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(match self.awaited(context.input()) {
            Some(_) => ValidationResult::Incomplete,
            None => ValidationResult::Valid(None),
        })
    }
}

impl Hinter for Assistant {
    type Hint = Advice;

    fn hint(&self, line: &str, at: usize, _: &Context) -> Option<Advice> {
        let is_on_new_line = at == line.len() && line.ends_with('\n');
        if is_on_new_line { advice(self.awaited.get()?) } else { None }
    }
}

/// Words beside the cursor. Unlike other hints of the editor, no key inserts them into the line.
pub struct Advice(pub &'static str);

pub fn advice(need: Need) -> Option<Advice> {
    match need {
        Need::EmptyLine => Some(Advice("(an empty line ends the tree)")),
        Need::Nodes => Some(Advice("(the tree lacks nodes; two empty lines end it)")),
        Need::Nothing | Need::End => None,
    }
}

impl Hint for Advice {
    fn display(&self) -> &str {
        self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Helper for Assistant {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::Session;

    #[test]
    fn a_pasted_tab_completes_only_an_unfinished_name_of_a_call() {
        let vocabulary = Session::new().vocabulary();
        for (before, if_typed, if_pasted) in [
            ("(alpha-b", true, true),
            ("(max", true, false),
            ("(", true, false),
            ("(max 3 ", false, false),
            (":comp", true, true),
        ] {
            assert_eq!(completes(&vocabulary, before, false), if_typed, "{before}");
            assert_eq!(completes(&vocabulary, before, true), if_pasted, "{before}");
        }
    }
}
