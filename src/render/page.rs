//! The space that an answer has on a terminal.

use super::style::{Role, Styled, paint, styled};

/// The longest line of a sentence, however wide the terminal.
const PROSE: usize = 80;

pub type Lines = Vec<Styled>;

#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub columns: usize,
    /// The most lines of one tree, trace or table.
    pub lines: usize,
}

impl Page {
    /// For a front end that breaks sentences itself.
    pub const FLOWING: Page = Page { columns: usize::MAX, lines: 100 };

    /// Breaks a sentence at spaces, and indents the lines after the first.
    pub fn wrap(self, text: impl Into<Styled>) -> Lines {
        let (chars, mut open): (Vec<_>, usize) = (text.into().chars().collect(), 0);
        // A path, a payoff or a call stays on one line.
        let is_gap = move |&(_, c): &(Role, char)| {
            open = (open + usize::from("([".contains(c))).saturating_sub(")]".contains(c).into());
            c == ' ' && open == 0
        };
        let widest =
            if self.columns > u16::MAX.into() { self.columns } else { self.columns.min(PROSE) };
        let mut lines = Lines::new();
        for word in chars.split(is_gap).map(|word| word.iter().copied().collect::<Styled>()) {
            let fits = |line: &mut Styled| line.width() + word.width() < widest;
            let start = match lines.pop_if(fits) {
                Some(line) => {
                    let ends = line.spans().last().zip(word.spans().first());
                    let role =
                        ends.filter(|(last, first)| last.0 == first.0).map(|(last, _)| last.0);
                    line.then(paint(role.unwrap_or(Role::Plain), " "))
                }
                None => (if lines.is_empty() { "" } else { "  " }).into(),
            };
            lines.push(styled![start, word]);
        }
        lines
    }

    /// A remark that stands beside an answer.
    pub fn aside(self, text: impl Into<String>) -> Lines {
        self.wrap(paint(Role::Faint, text))
    }

    /// Says that something was left out, and how to see it.
    pub fn more(self, what: &str) -> Lines {
        self.aside(format!("… {what}. For more: `:set lines N`, or `--lines N`"))
    }
}
