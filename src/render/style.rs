//! The colours. Each only repeats what the text says.

use anstream::adapter::strip_str;
use anstyle::{AnsiColor, Reset, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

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

/// `text` in `columns` of a terminal at most, with its colours.
pub fn clipped(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.to_owned();
    }
    let (mut used, mut is_code) = (1, false);
    let fits = |c: &char| {
        is_code |= *c == '\x1b';
        used += if is_code { 0 } else { c.width().unwrap_or(0) };
        is_code &= *c != 'm';
        used <= columns
    };
    let kept: String = text.chars().take_while(fits).collect();
    if kept.contains('\x1b') { format!("{kept}{Reset}…") } else { kept + "…" }
}

pub fn unpainted(text: &str) -> String {
    strip_str(text).to_string()
}
