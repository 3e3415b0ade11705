//! Text as spans with roles. A front end gives each role its look, which only repeats what the text
//! says.

use itertools::Itertools;
use std::fmt;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    Strong,
    Faint,
    Best,
    Cut,
    Error,
    Current,
    Name,
    Builtin,
    Literal,
    Player(Colour),
    /// A player's piece on a track.
    Token(Colour),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Red,
    Green,
    Blue,
    Yellow,
}

/// One line or less. It displays as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Styled(Vec<(Role, String)>);

/// Joins its arguments, each plain or styled, into one [`Styled`].
macro_rules! styled {
    ($($part:expr),* $(,)?) => { $crate::render::style::Styled::default()$(.then($part))* };
}
pub(crate) use styled;

pub fn paint(role: Role, text: impl Into<String>) -> Styled {
    let text = text.into();
    Styled(if text.is_empty() { Vec::new() } else { vec![(role, text)] })
}

impl Styled {
    /// No two neighbours have the same role, and none is empty.
    pub fn spans(&self) -> &[(Role, String)] {
        &self.0
    }

    pub fn then(mut self, more: impl Into<Styled>) -> Styled {
        for (role, text) in more.into().0 {
            match self.0.last_mut() {
                Some((last, before)) if *last == role => *before += &text,
                _ => self.0.push((role, text)),
            }
        }
        self
    }

    pub fn join<T: Into<Styled>>(parts: impl IntoIterator<Item = T>, gap: &str) -> Styled {
        Itertools::intersperse(parts.into_iter().map(Into::into), gap.into()).collect()
    }

    pub fn chars(&self) -> impl Iterator<Item = (Role, char)> {
        self.0.iter().flat_map(|(role, text)| text.chars().map(|c| (*role, c)))
    }

    /// The columns that it takes on a terminal.
    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).sum()
    }

    /// This text in so many columns at most, with `…` at its end if it was longer.
    pub fn clipped(&self, columns: usize) -> Styled {
        if self.width() <= columns {
            return self.clone();
        }
        // The `…` takes one column.
        let mut used = 1;
        let start = self.chars().take_while(|(_, c)| {
            used += c.width().unwrap_or(0);
            used <= columns
        });
        start.collect::<Styled>().then("…")
    }

    pub fn trim_end(&self) -> Styled {
        self.chars().take(self.to_string().trim_end().chars().count()).collect()
    }
}

impl<T: Into<String>> From<T> for Styled {
    fn from(text: T) -> Styled {
        paint(Role::Plain, text)
    }
}

impl FromIterator<Styled> for Styled {
    fn from_iter<I: IntoIterator<Item = Styled>>(parts: I) -> Styled {
        parts.into_iter().fold(Styled::default(), Styled::then)
    }
}

impl FromIterator<(Role, char)> for Styled {
    fn from_iter<I: IntoIterator<Item = (Role, char)>>(chars: I) -> Styled {
        let runs = chars.into_iter().chunk_by(|(role, _)| *role);
        Styled(runs.into_iter().map(|(role, run)| (role, run.map(|(_, c)| c).collect())).collect())
    }
}

impl fmt::Display for Styled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(_, text)| f.write_str(text))
    }
}
