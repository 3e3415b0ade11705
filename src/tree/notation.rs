//! Writing a tree in the notation that reads back as the same tree.

use super::{GameTree, Open, Turn};
use crate::base::Fault;
use crate::base::guard::{self, max_depth};
use crate::search::Side;
use std::fmt::{self, Write};

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Turn::Side(Side::Max) => f.write_str("max"),
            Turn::Side(Side::Min) => f.write_str("min"),
            Turn::Chance => f.write_str("chance"),
            Turn::Player(player) => write!(f, "player {}", player + 1),
        }
    }
}

/// Characters that would move the cursor, change the colours or reorder a line.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// `text` as a string of the language.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

fn escaped(c: char) -> String {
    match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_owned(),
        '\r' => "\\r".to_owned(),
        '\t' => "\\t".to_owned(),
        _ if is_control(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    }
}

/// A label as it is written before its colon: bare only where it can be nothing but a word.
pub fn label(text: &str) -> String {
    let is_word = text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
        && !["inf", "infinity"].contains(&text.to_lowercase().as_str());
    if is_word { text.to_owned() } else { quote(text) }
}

/// A tree as text.
pub struct TreeText {
    pub text: String,
    /// Whether every node is in the text.
    pub is_whole: bool,
    /// Whether it has a generated node or a reshaping, whose work is never kept.
    pub has_generated: bool,
}

/// Writes up to `capacity` nodes, computing what it must.
pub fn write(tree: &GameTree, capacity: usize) -> Result<TreeText, Fault> {
    TreeWriter::run(tree, capacity, true)
}

/// Writes up to `capacity` nodes, with `_` for those that are not in memory.
pub fn peek(tree: &GameTree, capacity: usize) -> Result<TreeText, Fault> {
    TreeWriter::run(tree, capacity, false)
}

struct TreeWriter {
    written: TreeText,
    capacity: usize,
    computes: bool,
}

impl TreeWriter {
    fn run(tree: &GameTree, capacity: usize, computes: bool) -> Result<TreeText, Fault> {
        let written = TreeText { text: String::new(), is_whole: true, has_generated: false };
        let mut writer = TreeWriter { written, capacity, computes };
        writer.node(tree, false, 0)?;
        Ok(writer.written)
    }

    fn put(&mut self, text: impl fmt::Display) {
        // Writing to a string cannot fail.
        let _ = write!(self.written.text, "{text}");
    }

    fn node(&mut self, tree: &GameTree, is_outcome: bool, ply: usize) -> Result<(), Fault> {
        guard::check_stack()?;
        self.capacity = self.capacity.saturating_sub(1);
        // Reading the node may compute its tag, so it comes first.
        let open = if self.computes { Some(tree.open()?) } else { tree.peek() };
        self.written.has_generated |= tree.is_made_anew();
        let tag = tree.tag();
        if let Some(weight) = tag.weight.filter(|_| is_outcome) {
            self.put(format_args!("{}: ", weight.fraction()));
        }
        if let Some(text) = tag.label {
            self.put(format_args!("{}: ", label(&text)));
        }
        match open {
            None => self.put("_"),
            Some(Open::Leaf(worth)) => self.put(worth),
            Some(Open::Unknown(name)) => self.put(name.as_deref().unwrap_or("?")),
            Some(Open::Inner(turn, children)) => {
                self.put(format_args!("({turn}"));
                if let Some(estimate) = tree.written_estimate() {
                    self.put(" :static ");
                    self.node(&estimate, false, ply)?;
                }
                let is_generated = !self.computes && tree.generates();
                for child in children {
                    if self.capacity == 0 || ply >= max_depth() {
                        self.written.is_whole = false;
                        self.put(" …");
                        break;
                    }
                    self.put(" ");
                    if is_generated {
                        self.capacity -= 1;
                        self.put("_");
                    } else {
                        self.node(&child?, turn == Turn::Chance, ply + 1)?;
                    }
                }
                self.put(")");
            }
        }
        Ok(())
    }
}
