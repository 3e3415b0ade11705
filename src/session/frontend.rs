//! The front end of a session: what receives its events, and how a run may end early.

use super::event::{SessionEvent, UserReply};
use crate::base::{Fault, Span};
use crate::eval::print::Capacity;
use crate::render::page::Page;
use crate::render::style::Styled;
use std::io;

/// The width of a page where the front end does not know its own.
const DEFAULT_COLUMNS: usize = 100;

/// Why a run ends before its input does.
pub enum Stop {
    Failed(Fault),
    /// The output cannot be written.
    Output(io::Error),
    /// The user has asked for the end.
    Quit,
    /// The user has pressed Ctrl-C, and the work has ended in good order, as a search does when it
    /// gives its best move so far.
    Answered,
}

impl Stop {
    /// Points a fault at `span`, unless it points somewhere already.
    pub fn at(self, span: Span) -> Stop {
        match self {
            Stop::Failed(fault) => Stop::Failed(fault.at(span)),
            other => other,
        }
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Stop {
        Stop::Failed(fault)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Output(error)
    }
}

/// What a front end wants of a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunMode {
    /// It shows the events as text.
    Text,
    /// It writes the events as JSON. Programs can take longer answers than people can.
    Json,
    /// It only looks at the answers. No figure is written, and no game is played.
    Inspect,
}

impl RunMode {
    /// The most lines of one answer, unless the user has chosen a number.
    fn default_lines(self) -> u32 {
        if self == RunMode::Json { 10_000 } else { 100 }
    }

    /// How much of a value is printed on a page of so many lines.
    pub fn capacity(self, lines: Option<u32>) -> Capacity {
        let lines = lines.unwrap_or(self.default_lines()) as usize;
        let items_per_line = if self == RunMode::Json { 100 } else { 20 };
        let bytes_per_line = if self == RunMode::Json { 1600 } else { 40 };
        Capacity {
            open_ended: lines,
            items: lines.saturating_mul(items_per_line),
            bytes: lines.saturating_mul(bytes_per_line),
        }
    }
}

/// The receiver of a session's events: the terminal, the web page, or a collector.
pub trait Frontend {
    fn mode(&self) -> RunMode;

    /// Deals with one event. An error ends the run.
    fn handle(&mut self, event: SessionEvent) -> Result<(), Stop>;

    /// Is told the text of each form or command that is about to run.
    fn announce(&mut self, _written: &str) -> Result<(), Stop> {
        Ok(())
    }

    /// The width of the screen, if it is known.
    fn columns(&self) -> Option<usize> {
        None
    }

    /// Whether a person reads the output as it comes.
    fn is_interactive(&self) -> bool {
        false
    }
}

/// Short ways to lay out and send events.
impl dyn Frontend + '_ {
    /// The space for one answer. `lines` is the number that the user has chosen, if any.
    pub fn page(&self, lines: Option<u32>) -> Page {
        Page {
            columns: self.columns().unwrap_or(DEFAULT_COLUMNS),
            lines: lines.unwrap_or(self.mode().default_lines()) as usize,
        }
    }

    /// Sends text that is a result.
    pub fn say(&mut self, lines: &[Styled]) -> Result<(), Stop> {
        self.handle(SessionEvent::Printed(lines))
    }

    /// Sends text that is only for a person.
    pub fn print(&mut self, lines: &[Styled]) -> Result<(), Stop> {
        self.handle(SessionEvent::Message(lines))
    }

    /// Sends a question, and gives the reply.
    pub fn question(&mut self, prompt: &Styled) -> Result<UserReply, Stop> {
        let mut reply = UserReply::EndOfInput;
        self.handle(SessionEvent::Question { prompt, reply: &mut reply })?;
        Ok(reply)
    }

    /// Sends a question that cannot be put off, and gives the person's line if there is one.
    pub fn ask(&mut self, prompt: &Styled) -> Result<Option<String>, Stop> {
        Ok(match self.question(prompt)? {
            UserReply::Line(line) => Some(line),
            UserReply::EndOfInput | UserReply::Later => None,
        })
    }
}
