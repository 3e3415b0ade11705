//! The look of each role on a terminal.

use crate::render::style::{Colour, Role, Styled};
use anstyle::{AnsiColor, Style};
use itertools::Itertools;

/// `text` with the escape codes of its colours.
pub fn ansi(text: &Styled) -> String {
    text.spans().iter().map(|(role, text)| painted(style(*role), text)).join("")
}

fn painted(style: Style, text: &str) -> String {
    format!("{}{text}{}", style.render(), style.render_reset())
}

fn style(role: Role) -> Style {
    match role {
        Role::Plain => Style::new(),
        Role::Strong => Style::new().bold(),
        Role::Faint => Style::new().dimmed(),
        Role::Current => Style::new().bold().invert(),
        Role::Cut => AnsiColor::Red.on_default(),
        Role::Name => AnsiColor::Cyan.on_default(),
        Role::Literal => AnsiColor::Yellow.on_default(),
        Role::Builtin => style(Role::Name).bold(),
        Role::Error | Role::Player(Colour::Red) => style(Role::Cut).bold(),
        Role::Best | Role::Player(Colour::Green) => AnsiColor::Green.on_default().bold(),
        Role::Player(Colour::Blue) => AnsiColor::BrightBlue.on_default().bold(),
        Role::Player(Colour::Yellow) => style(Role::Literal).bold(),
        Role::Token(colour) => style(Role::Player(colour)).invert(),
    }
}
