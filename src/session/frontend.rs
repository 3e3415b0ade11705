//! Where a session's output goes, and where a person's answers come from.

use crate::base::{Fault, Fields, Span};
use crate::eval::print::{Capacity, Kept};
use crate::render::json;
use crate::render::page::{Lines, Page};
use crate::render::style::Styled;
use itertools::Itertools;
use std::io;

/// A screenful or two.
const LINES: u32 = 100;

/// JSON is for programs, which can take more.
const JSON_LINES: u32 = 10_000;

/// Why a run ends before its input does.
pub enum Stop {
    Failed(Fault),
    /// The output cannot be written.
    Output(io::Error),
    /// The user has asked for the end.
    Quit,
    /// Ctrl-C has been answered, as by a search with what it had.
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

pub trait Frontend {
    /// Whether results are wanted as objects, and not as text.
    fn is_json(&self) -> bool;

    fn columns(&self) -> Option<usize> {
        None
    }

    /// Shows text to a person.
    fn print(&mut self, lines: &[Styled]) -> Result<(), Stop>;

    fn object(&mut self, fields: Fields) -> Result<(), Stop>;

    /// Sees an answer before it is shown, and says whether it has dealt with it in a way of its own.
    fn take(&mut self, _answer: &Kept) -> Result<bool, Stop> {
        Ok(false)
    }

    /// Whether the text has run before, and runs now only for what it defines. Then a form that
    /// takes long is passed over.
    fn is_restoring(&self) -> bool {
        false
    }

    /// Whether a person answers as the output comes.
    fn is_interactive(&self) -> bool {
        false
    }

    /// A person's next line, or `None` once there are no more.
    fn ask(&mut self, _prompt: &Styled) -> Result<Option<String>, Stop> {
        Ok(None)
    }

    /// The page, with as many `lines` as the user has chosen.
    fn page(&self, lines: Option<u32>) -> Page {
        let lines = lines.unwrap_or(if self.is_json() { JSON_LINES } else { LINES });
        Page { columns: self.columns().unwrap_or(100), lines: lines as usize }
    }

    /// How much of a value fills such a page.
    fn capacity(&self, lines: Option<u32>) -> Capacity {
        let lines = self.page(lines).lines;
        let (items, bytes) = if self.is_json() { (100, 1600) } else { (20, 40) };
        let (items, bytes) = (lines.saturating_mul(items), lines.saturating_mul(bytes));
        Capacity { open_ended: lines, items, bytes }
    }

    /// Gives text as a result, which JSON wraps in an object.
    fn say(&mut self, lines: &[Styled]) -> Result<(), Stop> {
        match self.is_json() {
            true => {
                self.object(vec![("type", "text".into()), ("text", lines.iter().join("\n").into())])
            }
            false => self.print(lines),
        }
    }
}

/// Keeps all that it is given.
pub struct Collector {
    is_json: bool,
    pub objects: Vec<String>,
    pub lines: Lines,
}

impl Collector {
    pub fn new(is_json: bool) -> Collector {
        Collector { is_json, objects: Vec::new(), lines: Vec::new() }
    }
}

impl Frontend for Collector {
    fn is_json(&self) -> bool {
        self.is_json
    }

    fn print(&mut self, lines: &[Styled]) -> Result<(), Stop> {
        self.lines.extend_from_slice(lines);
        Ok(())
    }

    fn object(&mut self, fields: Fields) -> Result<(), Stop> {
        self.objects.push(json::line(fields));
        Ok(())
    }
}
