//! Help while typing: completion, colour, matching brackets, and entries over several lines.

use super::commands::COMMANDS;
use super::help::{self, OPTIONS};
use crate::eval::{builtin, builtin_names, meaning};
use crate::import::{Meaning, Need, need};
use crate::render::style::{CURRENT, DIM, LITERAL, NAME, PLAIN, paint};
use crate::syntax::number;
use crate::syntax::token::{Token, is_word, skip, token};
use itertools::Itertools;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{
    Cmd, ConditionalEventHandler, Context, Event, EventContext, Helper, KeyCode, RepeatCount,
};
use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub const PROMPT: &str = "> ";

/// Longer entries are pasted, not typed, and go uncoloured.
const COLOURED: usize = 20_000;

/// A key that follows another within this time is pasted, not typed.
const PASTED: Duration = Duration::from_millis(25);

pub struct Assistant {
    defined: Vec<String>,
    /// Whether the line is drawn for the last time, when no bracket should stay lit.
    is_done: Cell<bool>,
    /// What the lines so far have been found to wait for.
    awaited: Cell<Option<Need>>,
}

impl Assistant {
    pub fn new<'a>(defined: impl Iterator<Item = &'a str>) -> Assistant {
        Assistant {
            defined: defined.map(str::to_owned).collect(),
            is_done: Cell::new(false),
            awaited: Cell::new(None),
        }
    }

    /// The words that may follow `before`.
    fn words(&self, before: &str) -> Vec<&str> {
        match before.trim_start() {
            ":" => COMMANDS.map(|(name, ..)| name).into(),
            ":help " | ":help :" => help::topics().collect(),
            ":set " | ":set :" => OPTIONS.map(|(name, ..)| name).into(),
            _ if before.ends_with(':') => keywords().collect(),
            _ => self
                .defined
                .iter()
                .map(String::as_str)
                .chain(builtin_names().collect_vec())
                .collect(),
        }
    }
}

/// Every keyword that the help mentions.
fn keywords() -> impl Iterator<Item = &'static str> {
    let usages = builtin_names().filter_map(builtin).map(|builtin| builtin.usage);
    let options = OPTIONS.into_iter().flat_map(|(_, usage, purpose)| [usage, purpose]);
    let words = usages.chain(options).flat_map(|text| text.split([' ', '|', ')', ',']));
    words.filter_map(|word| word.strip_prefix(':')).filter(|word| *word != "set")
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
        let before = line[..at].trim_end_matches(is_word);
        let fitting = |word: &&str| word.starts_with(&line[before.len()..at]);
        let words = self.words(before).into_iter().filter(fitting).sorted().dedup();
        let pair = |word: &str| Pair { display: word.to_owned(), replacement: word.to_owned() };
        Ok((before.len(), words.map(pair).collect()))
    }
}

/// The tokens of `line`, each with its bytes.
fn tokens(line: &str) -> impl Iterator<Item = (Token<'_>, Range<usize>)> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let start = skip(rest);
        let (after, token) = token(start)?;
        rest = after;
        Some((token, line.len() - start.len()..line.len() - after.len()))
    })
}

/// Where the partner of the bracket at or just before the cursor starts.
fn partner(line: &str, cursor: usize) -> Option<usize> {
    let mut open = Vec::new();
    let pairs = tokens(line).filter_map(|(token, bytes)| match token {
        Token::Open(_) | Token::OpenFunction => {
            open.push(bytes.start);
            None
        }
        Token::Close(_) => Some((open.pop()?, bytes.start)),
        _ => None,
    });
    pairs
        .filter_map(|(opener, closer)| match () {
            () if cursor == closer + 1 => Some((0, opener)),
            () if cursor == closer => Some((1, opener)),
            () => (cursor == opener).then_some((2, closer)),
        })
        .min()
        .map(|(_, start)| start)
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        if line.len() > COLOURED {
            return line.into();
        }
        let lit = partner(line, cursor).filter(|_| !self.is_done.get());
        let gap = |text: &str| paint(if text.contains(';') { DIM } else { PLAIN }, text);
        let (mut painted, mut end) = (String::new(), 0);
        for (token, bytes) in tokens(line) {
            let style = match token {
                _ if lit == Some(bytes.start) => CURRENT,
                Token::Word(word) if number(word).is_some() => LITERAL,
                Token::Word(word) if builtin(word).is_some() => NAME.bold(),
                Token::Text(_) | Token::Unclosed => LITERAL,
                Token::Keyword(_) => NAME,
                _ => PLAIN,
            };
            painted.extend([gap(&line[end..bytes.start]), paint(style, &line[bytes.clone()])]);
            end = bytes.end;
        }
        (painted + &gap(&line[end..])).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        paint(DIM, hint).into()
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        self.is_done.set(kind == CmdKind::ForcedRefresh);
        line.len() <= COLOURED
    }
}

impl Assistant {
    /// What `entry` waits for. Any other error is shown when it runs.
    ///
    /// A tree of a node a line has no last bracket. If it arrives line by line, an empty one ends it.
    pub fn awaited(&self, entry: &str) -> Option<Need> {
        let meaning = |name: &str| match self.defined.iter().any(|defined| defined == name) {
            true => Meaning::Defined,
            false => meaning(name),
        };
        let is_piecemeal = self.awaited.get().is_some() || !entry.trim_end().contains('\n');
        let empty_lines = entry[entry.trim_end().len()..].matches('\n').count();
        let awaited = Some(need(entry, &meaning)).filter(|need| match need {
            Need::Nothing => false,
            Need::End => true,
            Need::EmptyLine => is_piecemeal && empty_lines < 1,
            Need::Nodes => is_piecemeal && empty_lines < 2,
        });
        self.awaited.set(awaited);
        awaited
    }

    /// Whether Tab after `before` asks for a completion. In a `paste` it is mostly white space.
    fn completes(&self, before: &str, is_pasted: bool) -> bool {
        let start = before.trim_end_matches(is_word);
        let (word, words) = (&before[start.len()..], self.words(start));
        match before.trim_start().starts_with(':') {
            true => true,
            false if word.is_empty() => !is_pasted && start.ends_with(['(', ':']),
            false
                if is_pasted
                    && (word.len() < 3
                        || words.contains(&word)
                        || !start.ends_with(['(', ':'])) =>
            {
                false
            }
            false => words.iter().any(|candidate| candidate.starts_with(word)),
        }
    }
}

/// Makes Tab white space where there is nothing to complete. A terminal without bracketed paste
/// sends a pasted tab as that key.
pub struct Tab {
    pub defined: Arc<Mutex<Vec<String>>>,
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
        let assistant = Assistant::new(self.defined.lock().ok()?.iter().map(String::as_str));
        let completes =
            assistant.completes(&context.line()[..context.pos()], last_key.elapsed() < PASTED);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_in_strings_and_comments_have_no_partner() {
        let line = "(max \")\": [1 2] ; )\n)";
        assert_eq!(partner(line, line.len()), Some(0));
        assert_eq!(partner(line, 10), Some(14));
        assert_eq!(partner(line, 7), None);
    }
}
