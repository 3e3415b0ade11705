//! The look of each role on a terminal.

use crate::render::style::{Colour, Role, Styled};
use anstyle::{AnsiColor, Style};
use itertools::Itertools;

pub fn ansi(text: &Styled) -> String {
    let span = |(role, text): &(Role, String)| format!("{0}{text}{0:#}", style(*role));
    text.spans().iter().map(span).join("")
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
