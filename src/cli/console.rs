//! The standard streams, as a session's front end.

use super::ansi::ansi;
use super::lines::LineReader;
use super::progress::Progress;
use super::stepper;
use crate::base::{Cause, Fault, Fields, guard};
use crate::eval::print::Kept;
use crate::render::error::{self, Place};
use crate::render::style::Styled;
use crate::render::words::harmless;
use crate::render::{Answer, json};
use crate::session::files::unreadable;
use crate::session::frontend::{Frontend, Stop};
use itertools::Itertools;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use std::io::{self, BufReader, ErrorKind, IsTerminal, Stdin, Write};
use std::rc::Rc;

pub struct Console {
    pub is_json: bool,
    pub progress: Rc<Progress>,
    /// Where replies come from, once one is asked for: a terminal, or anything else.
    editor: Option<DefaultEditor>,
    input: Option<LineReader<BufReader<Stdin>>>,
}

impl Console {
    pub fn new(is_json: bool) -> Console {
        Console { is_json, progress: Rc::new(Progress::new()), editor: None, input: None }
    }

    pub fn raw(&self, bytes: &[u8]) -> Result<(), Stop> {
        self.progress.make_way();
        let mut out = io::stdout().lock();
        Ok(out.write_all(bytes).and_then(|()| out.flush())?)
    }

    /// Shows text in colour where that is wanted. Beside JSON it goes to standard error.
    fn show(&self, text: &str) -> Result<(), Stop> {
        if self.is_json {
            self.progress.end();
            write!(anstream::stderr(), "{text}").ok();
            return Ok(());
        }
        self.progress.make_way();
        let mut out = anstream::stdout().lock();
        Ok(out.write_all(text.as_bytes()).and_then(|()| out.flush())?)
    }

    /// Tells of an error, and gives the exit status for it.
    pub fn complain(&mut self, fault: &Fault, place: Option<&Place>) -> u8 {
        self.progress.end();
        if self.is_json {
            // Standard error still tells of it if this fails.
            self.object(error::fields(fault, place)).ok();
        }
        if fault.is(Cause::Interrupted) {
            warn("interrupted");
            return 130;
        }
        warn(&error::text(fault, place, self.page(None)).iter().map(ansi).join("\n"));
        1
    }

    fn reply(&mut self, prompt: &Styled) -> Result<Option<String>, Stop> {
        let unread = |error| unreadable("standard input", &error);
        if self.is_interactive() && is_capable(&io::stdout()) && self.editor.is_none() {
            self.editor = DefaultEditor::new().ok();
        }
        if let Some(editor) = &mut self.editor {
            return editor.readline(&prompt.to_string()).map(Some).or_else(|error| match error {
                ReadlineError::Eof => Ok(None),
                ReadlineError::Interrupted => Err(Stop::Answered),
                ReadlineError::Io(error) if error.kind() == ErrorKind::InvalidData => {
                    Ok(Some("?".into()))
                }
                error => Err(unread(io::Error::other(error)).into()),
            });
        }
        self.show(&ansi(prompt))?;
        let line =
            self.input.get_or_insert_with(|| LineReader::new(BufReader::new(io::stdin()))).line();
        let line = line.map_err(unread)?;
        // A terminal has shown the reply and ended the line.
        if line.is_none() || !io::stdin().is_terminal() {
            self.show(&(harmless(line.as_deref().unwrap_or_default()) + "\n"))?;
        }
        Ok(line)
    }
}

impl Frontend for Console {
    fn is_json(&self) -> bool {
        self.is_json
    }

    fn columns(&self) -> Option<usize> {
        let (columns, _) = io::stdout().is_terminal().then(crossterm::terminal::size)?.ok()?;
        (columns > 0).then_some(columns.into())
    }

    fn print(&mut self, lines: &[Styled]) -> Result<(), Stop> {
        lines.chunks(64).try_for_each(|some| {
            guard::poll_now()?;
            self.show(&(some.iter().map(ansi).join("\n") + "\n"))
        })
    }

    fn object(&mut self, fields: Fields) -> Result<(), Stop> {
        self.raw((json::line(fields) + "\n").as_bytes())
    }

    fn take(&mut self, answer: &Kept) -> Result<bool, Stop> {
        match Answer::of(answer) {
            Some(Answer::Step(report)) if self.is_interactive() && is_capable(&io::stdout()) => {
                stepper::run(report, self).map(|()| true)
            }
            _ => Ok(false),
        }
    }

    fn is_interactive(&self) -> bool {
        !self.is_json && io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    fn ask(&mut self, prompt: &Styled) -> Result<Option<String>, Stop> {
        self.progress.end();
        let line = self.reply(prompt)?;
        self.progress.end();
        Ok(guard::poll_now().map(|()| line)?)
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
