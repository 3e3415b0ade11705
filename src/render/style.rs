//! The colours. Each only repeats what the text says.

use anstream::adapter::strip_str;
use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const BEST: Style = AnsiColor::Green.on_default().bold();
pub const CUT: Style = AnsiColor::Red.on_default();
pub const CURRENT: Style = Style::new().bold().invert();
pub const NAME: Style = AnsiColor::Cyan.on_default();
pub const LITERAL: Style = AnsiColor::Yellow.on_default();

pub fn paint(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

/// The columns that `text` takes, its colours apart.
pub fn width(text: &str) -> usize {
    strip_str(text).map(UnicodeWidthStr::width).sum()
}

pub fn unpainted(text: &str) -> String {
    strip_str(text).to_string()
}
