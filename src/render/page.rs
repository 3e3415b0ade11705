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
        let is_flowing = self.columns > u16::MAX.into();
        let widest = if is_flowing { self.columns } else { self.columns.min(PROSE) };
        let mut lines = Lines::new();
        for word in words(&text.into()) {
            let start = match lines.pop_if(|line| line.width() + word.width() < widest) {
                Some(line) => {
                    let space = space_between(&line, &word);
                    line.then(space)
                }
                None if lines.is_empty() => Styled::default(),
                None => "  ".into(),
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

/// Breaks a line that is wider than `columns` at its spaces. The lines after the first are indented
/// further than it is. A word that is wider than the screen is left whole.
pub fn fold(line: &Styled, columns: usize) -> Lines {
    if line.width() <= columns {
        return vec![line.clone()];
    }
    let chars: Vec<(Role, char)> = line.chars().collect();
    let own_indent = chars.iter().take_while(|(_, c)| *c == ' ').count();
    let indent = (own_indent + 2).min(columns / 2);
    let mut lines = Lines::new();
    let mut current = Styled::default();
    let mut used = 0;
    // Each piece is a word with the spaces before it.
    for piece in chars.chunk_by(|(_, left), (_, right)| *left == ' ' || *right != ' ') {
        let mut word: Styled = piece.iter().copied().collect();
        if used > 0 && used + word.width() > columns {
            word = piece.iter().copied().skip_while(|(_, c)| *c == ' ').collect();
            if word.width() == 0 {
                break;
            }
            used = indent.min(columns.saturating_sub(word.width()));
            lines.push(std::mem::replace(&mut current, " ".repeat(used).into()));
        }
        used += word.width();
        current = current.then(word);
    }
    lines.push(current);
    lines
}

/// Splits `text` at the spaces outside brackets, so that a path, a payoff or a call stays whole.
fn words(text: &Styled) -> Vec<Styled> {
    let chars: Vec<(Role, char)> = text.chars().collect();
    let mut open_brackets = 0_usize;
    let words = chars.split(|&(_, c)| {
        match c {
            '(' | '[' => open_brackets += 1,
            ')' | ']' => open_brackets = open_brackets.saturating_sub(1),
            _ => {}
        }
        c == ' ' && open_brackets == 0
    });
    words.map(|word| word.iter().copied().collect()).collect()
}

/// A space, in the role of its two neighbours if they have the same one.
fn space_between(before: &Styled, after: &Styled) -> Styled {
    match (before.spans().last(), after.spans().first()) {
        (Some((left, _)), Some((right, _))) if left == right => paint(*left, " "),
        _ => " ".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_folded_between_its_words() {
        let lines = fold(&" [100 200  300 4000000000 5]".into(), 10);
        let lines: Vec<String> = lines.iter().map(Styled::to_string).collect();
        assert_eq!(lines, [" [100 200", "   300", "4000000000", "   5]"]);
    }

    #[test]
    fn a_path_is_never_broken() {
        let lines = Page { columns: 12, lines: 100 }.wrap("skip the [1 2 3] node");
        let lines: Vec<String> = lines.iter().map(Styled::to_string).collect();
        assert_eq!(lines, ["skip the", "  [1 2 3]", "  node"]);
    }
}
