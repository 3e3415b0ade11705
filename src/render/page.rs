//! The room that an answer has on a terminal.

use super::style::{DIM, paint, width};

/// Lines of text, with the escape codes of their colours.
pub type Lines = Vec<String>;

#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub columns: usize,
    /// The most lines of one tree, trace or table.
    pub lines: usize,
}

impl Page {
    /// Breaks a sentence at spaces, and indents the lines after the first.
    pub fn wrap(self, text: &str) -> Lines {
        let mut lines: Lines = Vec::new();
        let mut is_in_brackets = false;
        // A path or a payoff stays on one line.
        let is_gap = move |c: char| {
            is_in_brackets = c == '[' || is_in_brackets && c != ']';
            c == ' ' && !is_in_brackets
        };
        for word in text.split(is_gap) {
            match lines.last_mut() {
                Some(line) if width(line) + 1 + width(word) <= self.columns => {
                    line.extend([" ", word]);
                }
                Some(_) => lines.push(format!("  {word}")),
                None => lines.push(word.to_owned()),
            }
        }
        lines
    }

    /// A remark that stands beside an answer.
    pub fn aside(self, text: &str) -> Lines {
        self.wrap(text).iter().map(|line| paint(DIM, line)).collect()
    }

    /// Says that something was left out, and how to see it.
    pub fn more(self, what: &str) -> Lines {
        self.aside(&format!("… {what}, and `:set lines N` or `--lines N` allows more lines"))
    }
}
