//! Answers as students type them: in the drill, in a spreadsheet, in the REPL and on the web page.

mod choice;
mod names;
mod nodes;
mod value;

pub use choice::choice;
pub use nodes::{UnreadableNodes, nodes, read_nodes};
#[allow(unused_imports, reason = "only the playground asks for the sign")]
pub use value::{TypedSign, signed_value};
pub use value::{score, value};

use crate::syntax::MINUS;

/// The dashes that keyboards and word processors make, besides those that a number may start with.
const LONG_DASHES: [char; 7] = ['—', '―', '⁃', '⸺', '﹘', '﹣', '─'];

/// The distance from a full-width character, such as `５`, down to the same one in ASCII.
const FULL_WIDTH_OFFSET: u32 = 0xFEE0;

/// Whether `text` is empty or holds only dashes. Course platforms write a dash for no answer.
pub fn is_blank(text: &str) -> bool {
    plain(text).chars().all(|c| matches!(c, '-' | 'ー') || c.is_whitespace())
}

/// `text` with a hyphen for each dash, ASCII for each full-width character, and nothing invisible.
fn plain(text: &str) -> String {
    text.chars().filter_map(plain_character).collect::<String>().trim().to_owned()
}

fn plain_character(c: char) -> Option<char> {
    match c {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '！'..='～' => char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET),
        '、' => Some(','),
        _ if MINUS.contains(&c) || LONG_DASHES.contains(&c) => Some('-'),
        _ if c.is_whitespace() && c != '\n' => Some(' '),
        _ => Some(c),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dash_of_any_kind_is_blank() {
        for text in ["", " ", "-", "--", "–", "—", "−", "－", " - ", "\u{200b}-\u{a0}"] {
            assert!(is_blank(text), "{text}");
        }
        for text in ["-5", "0", "none", "G-H", "?"] {
            assert!(!is_blank(text), "{text}");
        }
    }
}
