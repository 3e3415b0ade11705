//! The keys whose meaning depends on the entry: Tab, Enter and Alt-Enter.

use super::PROMPT;
use super::entry::{EntryState, SharedEntry};
use crate::import::Need;
use crate::session::typing::{Vocabulary, indentation};
use rustyline::{
    Cmd, ConditionalEventHandler, Event, EventContext, KeyCode, KeyEvent, Modifiers, RepeatCount,
};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// A key that follows another within this time is pasted, not typed.
pub const PASTE_GAP: Duration = Duration::from_millis(25);

/// A line is indented by no more than this, however far in its bracket stands.
const MAX_INDENTATION: usize = 40;

struct LastKey {
    time: Instant,
    /// Whether the line has nothing yet but the indentation that it was given.
    has_indented: bool,
}

pub struct Keys {
    entry: SharedEntry,
    last: Mutex<LastKey>,
}

impl Keys {
    pub fn new(entry: SharedEntry) -> Keys {
        Keys { entry, last: Mutex::new(LastKey { time: Instant::now(), has_indented: false }) }
    }
}

impl ConditionalEventHandler for Keys {
    /// `None` leaves the key its usual meaning.
    fn handle(
        &self,
        event: &Event,
        _: RepeatCount,
        _: bool,
        context: &EventContext,
    ) -> Option<Cmd> {
        let mut last = self.last.lock().ok()?;
        let is_pasted = std::mem::replace(&mut last.time, Instant::now()).elapsed() < PASTE_GAP;
        let has_indented = std::mem::take(&mut last.has_indented);
        let mut entry = self.entry.state();
        let before = &context.line()[..context.pos()];
        match *event.get(0)? {
            // A terminal without bracketed paste sends a pasted line's own indentation as keys.
            KeyEvent(KeyCode::Char(' ') | KeyCode::Tab, _) if is_pasted && has_indented => {
                last.has_indented = true;
                Some(Cmd::Noop)
            }
            KeyEvent(KeyCode::Tab, _) if !completes(&entry.vocabulary, before, is_pasted) => {
                Some(Cmd::Insert(1, "\t".to_owned()))
            }
            KeyEvent(KeyCode::Enter, Modifiers::ALT) => Some(new_line(before)),
            KeyEvent(KeyCode::Enter, _) | KeyEvent(KeyCode::Char('J'), Modifiers::CTRL)
                if continues_in_brackets(&mut entry, context.line(), before) =>
            {
                last.has_indented = true;
                Some(new_line(before))
            }
            _ => None,
        }
    }
}

/// Whether Enter after `before` starts an indented line of `text`.
fn continues_in_brackets(entry: &mut EntryState, text: &str, before: &str) -> bool {
    let continues = indentation(before, PROMPT.len()) > 0
        && entry.vocabulary.split_at_command(text).is_none()
        && entry.vocabulary.need(text) == Need::End;
    if continues {
        entry.awaited = Some(Need::End);
    }
    continues
}

fn new_line(before: &str) -> Cmd {
    let spaces = indentation(before, PROMPT.len()).min(MAX_INDENTATION);
    Cmd::Insert(1, format!("\n{}", " ".repeat(spaces)))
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
        return !is_pasted && (expects_name || vocabulary.expects_value(lead));
    }
    let is_whole = completions.iter().any(|completion| completion == word);
    let looks_unfinished = expects_name && word.len() >= 3 && !is_whole;
    !completions.is_empty() && (looks_unfinished || !is_pasted)
}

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
            ("(pvs t :cut ", true, false),
            (":comp", true, true),
        ] {
            assert_eq!(completes(&vocabulary, before, false), if_typed, "{before}");
            assert_eq!(completes(&vocabulary, before, true), if_pasted, "{before}");
        }
    }
}
