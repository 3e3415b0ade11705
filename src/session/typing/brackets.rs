//! The brackets that are open at the end of a text, and how far they indent the next line.

use super::tokens;
use crate::syntax::head_turn;
use crate::syntax::token::Token;
use unicode_width::UnicodeWidthStr;

/// A bracket that is not closed yet, or the whole of a text.
#[derive(Default)]
pub struct OpenBracket<'a> {
    /// `(`, `[` or `{`. The whole of a text has none.
    pub bracket: Option<char>,
    /// The whole of the text that it stands in.
    text: &'a str,
    /// The byte after the bracket.
    end: usize,
    /// The first token of each item so far, and the byte where it starts.
    pub items: Vec<(Token<'a>, usize)>,
}

impl<'a> OpenBracket<'a> {
    /// The name of the function, if this is a call.
    pub fn head(&self) -> Option<&'a str> {
        match self.items.first() {
            Some((Token::Word(name), _)) if self.bracket == Some('(') => Some(name),
            _ => None,
        }
    }

    /// The name of the function that item number `index` calls, if that item is a call.
    pub fn head_of_item(&self, index: usize) -> Option<&'a str> {
        let (_, start) = self.items.get(index)?;
        match tokens(self.text[*start..].strip_prefix('(')?).next()? {
            (Token::Word(name), _) => Some(name),
            _ => None,
        }
    }
}

/// The whole of `text`, and then each bracket that is open at its end, the outermost first.
pub(super) fn levels(text: &str) -> Vec<OpenBracket<'_>> {
    let mut levels = vec![OpenBracket::default()];
    for (token, bytes) in tokens(text) {
        let bracket = match token {
            Token::Close(_) => {
                levels.pop_if(|level| level.bracket.is_some());
                continue;
            }
            Token::Open(bracket) => Some(bracket),
            Token::OpenFunction => Some('('),
            Token::OpenSet => Some('{'),
            _ => None,
        };
        if let Some(level) = levels.last_mut() {
            level.items.push((token, bytes.start));
        }
        if bracket.is_some() {
            levels.push(OpenBracket { bracket, text, end: bytes.end, items: Vec::new() });
        }
    }
    levels
}

/// The brackets that are open at the end of `text`, the outermost first.
pub fn open_brackets(text: &str) -> Vec<OpenBracket<'_>> {
    levels(text).split_off(1)
}

/// Whether `text` ends within a string.
pub fn ends_in_string(text: &str) -> bool {
    tokens(text).any(|(token, _)| token == Token::Unclosed)
}

/// The spaces that start a new line after `before`, whose first line follows a prompt of `margin`
/// columns. The children of a node line up, and other lines go just inside their bracket.
pub fn indentation(before: &str, margin: usize) -> usize {
    if ends_in_string(before) {
        return 0;
    }
    let Some(open) = open_brackets(before).pop() else { return 0 };
    match (open.head(), open.items.get(1)) {
        (Some(head), Some((_, first_child))) if head_turn(head).is_some() => {
            column(&before[..*first_child], margin)
        }
        (Some(_), _) => column(&before[..open.end], margin) + 1,
        (None, _) => column(&before[..open.end], margin),
    }
}

/// The column of the screen at the end of `text`.
fn column(text: &str, margin: usize) -> usize {
    match text.rsplit_once('\n') {
        Some((_, last_line)) => last_line.width(),
        None => margin + text.width(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_in_strings_and_comments_are_not_open() {
        assert_eq!(open_brackets("(f \"(\" [1 (g) ; (").len(), 2);
        assert_eq!(open_brackets("1))").len(), 0);
    }

    #[test]
    fn children_line_up_and_a_body_is_indented() {
        for (before, spaces) in [
            ("(max (min 3 12)", 7),
            ("(max 1\n       (min 2", 12),
            ("(defn f [x]", 4),
            ("[[3 12]", 3),
            ("(str \"a", 0),
            ("(max 1 2)", 0),
        ] {
            assert_eq!(indentation(before, 2), spaces, "{before}");
        }
    }
}
