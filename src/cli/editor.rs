//! The session's help while typing, as the line editor wants it.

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
const COLOURED: usize = 20_000;

/// A key that follows another within this time is pasted, not typed.
const PASTED: Duration = Duration::from_millis(25);

#[derive(Default)]
pub struct Assistant {
    vocabulary: Arc<Mutex<Vocabulary>>,
    /// Whether the line is drawn for the last time, when no bracket should stay lit.
    is_done: Cell<bool>,
    /// What the lines so far have been found to wait for.
    awaited: Cell<Option<Need>>,
}

impl Assistant {
    pub fn new(vocabulary: Arc<Mutex<Vocabulary>>) -> Assistant {
        Assistant { vocabulary, ..Assistant::default() }
    }

    /// A tree of a node a line has no last bracket. If it arrives line by line, an empty one ends it.
    pub fn awaited(&self, entry: &str) -> Option<Need> {
        let is_piecemeal = self.awaited.get().is_some() || !entry.trim_end().contains('\n');
        let empty_lines = entry[entry.trim_end().len()..].matches('\n').count();
        let awaited = Some(self.vocabulary.lock().ok()?.need(entry)).filter(|need| match need {
            Need::Nothing => false,
            Need::End => true,
            Need::EmptyLine => is_piecemeal && empty_lines < 1,
            Need::Nodes => is_piecemeal && empty_lines < 2,
        });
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
        let pair = |word: &str| Pair { display: word.to_owned(), replacement: word.to_owned() };
        Ok((start, words.into_iter().map(pair).collect()))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        if line.len() > COLOURED {
            return line.into();
        }
        ansi(&highlight(line, (!self.is_done.get()).then_some(cursor))).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        ansi(&paint(Role::Faint, hint)).into()
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        self.is_done.set(kind == CmdKind::ForcedRefresh);
        line.len() <= COLOURED
    }
}

/// Whether Tab after `before` asks for a completion. In a paste it is mostly white space.
fn completes(vocabulary: &Vocabulary, before: &str, is_pasted: bool) -> bool {
    let (start, words) = vocabulary.complete(before);
    let (start, word) = before.split_at(start);
    let is_head = start.ends_with(['(', ':']);
    match () {
        () if before.trim_start().starts_with(':') => true,
        () if word.is_empty() => !is_pasted && is_head,
        () if is_pasted && (word.len() < 3 || words.contains(&word) || !is_head) => false,
        () => !words.is_empty(),
    }
}

/// Makes Tab white space where there is nothing to complete. A terminal without bracketed paste
/// sends a pasted tab as that key.
pub struct Tab {
    pub vocabulary: Arc<Mutex<Vocabulary>>,
    pub last_key: Mutex<Instant>,
}

impl ConditionalEventHandler for Tab {
    fn handle(
        &self,
        event: &Event,
        _: RepeatCount,
        _: bool,
        context: &EventContext,
    ) -> Option<Cmd> {
        let last_key = std::mem::replace(&mut *self.last_key.lock().ok()?, Instant::now());
        event.get(0).filter(|key| key.0 == KeyCode::Tab)?;
        let completes = completes(
            &*self.vocabulary.lock().ok()?,
            &context.line()[..context.pos()],
            last_key.elapsed() < PASTED,
        );
        (!completes).then(|| Cmd::Insert(1, "\t".to_owned()))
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
        self.awaited.get().filter(|_| at == line.len() && line.ends_with('\n')).and_then(advice)
    }
}

/// Words beside the cursor, which no key takes into the line.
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
