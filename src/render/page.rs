//! The room that an answer has on a terminal.

use super::style::{DIM, paint, width};

/// The longest line of a sentence, however wide the terminal.
const PROSE: usize = 80;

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
        let (mut open, mut last) = (0_usize, ' ');
        // A path, a payoff or a call stays on one line. The bracket of a colour code opens nothing.
        let is_gap = move |c: char| {
            let opens = "([".contains(c) && last != '\x1b';
            (open, last) = ((open + usize::from(opens)).saturating_sub(")]".contains(c).into()), c);
            c == ' ' && open == 0
        };
        for word in text.split(is_gap) {
            match lines.last_mut() {
                Some(line) if width(line) + 1 + width(word) <= self.columns.min(PROSE) => {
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
        self.aside(&format!("… {what}. For more: `:set lines N`, or `--lines N`"))
    }
}
