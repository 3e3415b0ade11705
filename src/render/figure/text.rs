//! Text in a figure: how it is spelled, and how much room it needs.

use crate::base::Num;
use crate::render::words;
use crate::tree::Worth;
use unicode_width::UnicodeWidthChar;

/// The most characters of a label that are drawn.
const LONGEST: usize = 120;

/// A user's text, with whatever no file or font can hold spelled out.
pub fn label(text: &str) -> String {
    let start: String = text.chars().take(LONGEST + 1).collect();
    let spelled = words::harmless(&start);
    match spelled.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &spelled[..end]),
        None => spelled,
    }
}

pub fn number(number: &Num) -> String {
    words::number(number).replace('-', "−")
}

pub fn worth(worth: &Worth) -> String {
    words::worth(worth).replace('-', "−")
}

/// `text` as the content of an element or the value of an attribute.
pub fn xml(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            // XML has no way to hold these two.
            '\u{FFFE}' | '\u{FFFF}' => escaped.push('\u{FFFD}'),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// The room for `text` in a font of `size`. The reader's font is not known, so this allows for the
/// widest of the usual ones without serifs.
pub fn width(text: &str, size: i32) -> i32 {
    (text.chars().map(hundredths).sum::<i32>() * size + 99) / 100
}

/// The width of `c`, in hundredths of the font's size.
fn hundredths(c: char) -> i32 {
    match c {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '/' | '\\' | '|' => 34,
        'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '-' | '!' => 42,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 100,
        'a'..='z' | '0'..='9' | 'α' | 'β' | '?' => 65,
        _ if c.is_ascii() || "−≤≥≈∞".contains(c) => 84,
        _ if c.width() == Some(2) => 130,
        _ => 110,
    }
}
