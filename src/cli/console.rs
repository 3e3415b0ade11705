//! Standard output and standard error, and the ways in which a run can end early.

use crate::eval::Capacity;
use crate::render::error::{self, Place};
use crate::render::json;
use crate::render::page::Page;
use crate::render::style::unpainted;
use crate::report::Fields;
use crate::tree::{Cause, Fault, Span, guard};
use std::io::{self, IsTerminal, Write};

/// A screenful or two.
const LINES: usize = 100;

/// The width of text that goes to no terminal.
const COLUMNS: usize = 100;

/// JSON is for programs, which can take more.
const JSON_LINES: usize = 10_000;

/// Why a run ends before its input does.
pub enum Stop {
    Failed(Fault),
    /// Standard output cannot be written.
    Output(io::Error),
    /// The user has asked for the end.
    Quit,
    /// A search has answered Ctrl-C with what it had.
    Answered,
    /// Faults in the input have been told of, and the rest of it has been run.
    Told,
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

pub struct Console {
    pub is_json: bool,
    /// The most lines of one answer, if the user has chosen.
    pub lines: Option<u32>,
}

impl Console {
    pub fn new(is_json: bool, lines: Option<u32>) -> Console {
        Console { is_json, lines }
    }

    /// Whether a person sees the output as it comes.
    pub fn is_watched(&self) -> bool {
        !self.is_json && is_capable(&io::stdout())
    }

    pub fn page(&self) -> Page {
        let size = io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
        let columns = size.map(|(columns, _)| usize::from(columns)).filter(|columns| *columns > 0);
        Page { columns: columns.unwrap_or(COLUMNS), lines: self.most_lines() }
    }

    fn most_lines(&self) -> usize {
        self.lines.map_or(if self.is_json { JSON_LINES } else { LINES }, |lines| lines as usize)
    }

    /// How much of a value fills a page.
    pub fn capacity(&self) -> Capacity {
        let lines = self.most_lines();
        let (items, bytes) = if self.is_json { (100, 1600) } else { (20, 40) };
        Capacity {
            open_ended: lines,
            items: lines.saturating_mul(items),
            bytes: lines.saturating_mul(bytes),
        }
    }

    /// Prints lines of text, in colour where that is wanted, until Ctrl-C.
    #[expect(clippy::unused_self, reason = "all output goes through a console")]
    pub fn print(&self, lines: &[String]) -> Result<(), Stop> {
        let mut out = anstream::stdout().lock();
        for some in lines.chunks(64) {
            guard::poll()?;
            out.write_all((some.join("\n") + "\n").as_bytes())?;
        }
        Ok(out.flush()?)
    }

    /// Prints one JSON object.
    pub fn object(&self, fields: Fields) -> Result<(), Stop> {
        self.raw((json::line(fields) + "\n").as_bytes())
    }

    /// Prints what is meant for a person, which `--json` wraps in an object.
    pub fn say(&self, lines: &[String]) -> Result<(), Stop> {
        match self.is_json {
            true => self.object(vec![
                ("type", "text".into()),
                ("text", unpainted(&lines.join("\n")).into()),
            ]),
            false => self.print(lines),
        }
    }

    #[expect(clippy::unused_self, reason = "all output goes through a console")]
    pub fn raw(&self, bytes: &[u8]) -> Result<(), Stop> {
        let mut out = io::stdout().lock();
        Ok(out.write_all(bytes).and_then(|()| out.flush())?)
    }

    /// Tells of an error, and gives the exit status for it.
    pub fn complain(&self, fault: &Fault, place: Option<&Place>) -> u8 {
        if self.is_json {
            // Standard error still tells of it if this fails.
            self.object(error::fields(fault, place)).ok();
        }
        if fault.is(Cause::Interrupted) {
            warn("interrupted");
            return 130;
        }
        warn(&error::text(fault, place, self.page()).join("\n"));
        1
    }
}

/// Whether `stream` is a terminal that can move its cursor.
pub fn is_capable(stream: &impl IsTerminal) -> bool {
    let is_plain = |name: String| ["dumb", "cons25", "emacs"].contains(&&*name.to_lowercase());
    stream.is_terminal() && !std::env::var("TERM").is_ok_and(is_plain)
}

/// Writes a line to standard error, if that can be done.
pub fn warn(text: &str) {
    writeln!(anstream::stderr(), "{text}").ok();
}
