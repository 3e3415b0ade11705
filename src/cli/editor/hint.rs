//! The faint words after an entry: its value, the call that it is in, or what it lacks.

use super::PROMPT;
use crate::import::Need;
use crate::render::words::{clipped, counted, harmless};
use crate::session::typing::{ends_in_string, open_brackets};
use itertools::Itertools;
use rustyline::hint::Hint;
use unicode_width::UnicodeWidthStr;

/// How to leave an entry that goes on because a bracket or a string is open.
pub const WAY_OUT: &str = "Ctrl-C discards";

/// Words beside the cursor. Unlike other hints of the editor, no key inserts them into the line.
pub struct Advice(pub String);

impl Hint for Advice {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

/// How to end a tree that has a node on each line.
pub fn how_to_end(need: Need) -> Option<&'static str> {
    match need {
        Need::EmptyLine => Some("(an empty line ends the tree)"),
        Need::Nodes => Some("(the tree lacks nodes; two empty lines end it)"),
        Need::Nothing | Need::End => None,
    }
}

/// What is still open at the end of `entry`, if anything is.
pub fn unclosed(entry: &str) -> Option<String> {
    if ends_in_string(entry) {
        return Some("a string is open".to_owned());
    }
    let count = open_brackets(entry).len() as u64;
    (count > 0).then(|| counted(count, "bracket open", "brackets open"))
}

/// `remarks` as a comment, so that they cannot be taken for the entry where there are no colours.
pub fn comment(remarks: [Option<String>; 3]) -> Option<String> {
    let text = remarks.into_iter().flatten().join("; ");
    (!text.is_empty()).then(|| format!("; {}", harmless(&text)))
}

/// `text` after `entry` if it fits that line of the screen, and otherwise on the next line.
pub fn placed(text: &str, entry: &str, columns: usize) -> Advice {
    let used = match entry.rsplit_once('\n') {
        Some((_, last_line)) => last_line.width(),
        None => PROMPT.len() + entry.width(),
    };
    if used % columns + text.width() + 2 < columns {
        Advice(format!("  {text}"))
    } else {
        Advice(format!("\n{}", clipped(text, columns - 1)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_never_wraps() {
        assert_eq!(placed("⇒ 3", "(+ 1 2)", 20).0, "  ⇒ 3");
        assert_eq!(placed("⇒ [1 2 3 4 5]", "(range 1 6)", 12).0, "\n⇒ [1 2 3 4…");
    }
}
