//! The standard streams, as a session's front end.

use super::ansi::ansi;
use super::editor::PROMPT;
use super::lines::LineReader;
use super::progress::Progress;
use super::{status, stepper};
use crate::answer::Answer;
use crate::base::{Cause, Fault, Fields, guard};
use crate::render::error::{self, Place};
use crate::render::json;
use crate::render::page::{Page, fold};
use crate::render::style::{Role, Styled, paint};
use crate::render::words::harmless;
use crate::session::event::{SessionEvent, UserReply};
use crate::session::files::unreadable;
use crate::session::frontend::{Frontend, RunMode, Stop};
use crate::session::typing::highlight;
use itertools::Itertools;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use std::io::{self, BufReader, ErrorKind, IsTerminal, Stdin, Write};
use std::rc::Rc;

/// The lines that are written between two checks for Ctrl-C.
const LINES_PER_WRITE: usize = 64;

pub struct Console {
    pub is_json: bool,
    /// Whether each form is shown before it runs.
    pub echoes: bool,
    pub progress: Rc<Progress>,
    /// Reads replies on a terminal. It is made when the first question is asked.
    editor: Option<DefaultEditor>,
    /// Reads replies where there is no line editor.
    input: Option<LineReader<BufReader<Stdin>>>,
}

impl Console {
    pub fn new(is_json: bool) -> Console {
        Console {
            is_json,
            echoes: false,
            progress: Rc::new(Progress::new()),
            editor: None,
            input: None,
        }
    }

    /// Writes `bytes` to standard output as they are.
    pub fn raw(&self, bytes: &[u8]) -> Result<(), Stop> {
        self.progress.make_way();
        let mut out = io::stdout().lock();
        Ok(out.write_all(bytes).and_then(|()| out.flush())?)
    }

    /// Writes a JSON object on a line of its own.
    pub fn object(&self, fields: Fields) -> Result<(), Stop> {
        self.raw((json::line(fields) + "\n").as_bytes())
    }

    /// Shows lines to a person.
    pub fn print(&self, lines: &[Styled]) -> Result<(), Stop> {
        let columns = self.columns();
        for batch in lines.chunks(LINES_PER_WRITE) {
            guard::poll_now()?;
            self.show(&(fitted(batch, columns) + "\n"))?;
        }
        Ok(())
    }

    /// Tells a person something that is no part of the output.
    pub fn remark(&self, line: &Styled) {
        self.progress.end();
        warn(&fitted(std::slice::from_ref(line), error_columns()));
    }

    /// The space for one answer. `lines` is the number that the user has chosen, if any.
    pub fn page(&self, lines: Option<u32>) -> Page {
        <dyn Frontend>::page(self, lines)
    }

    /// Shows text, in colour where that is wanted. With `--json`, the text goes to standard error.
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
            return status::INTERRUPTED;
        }
        let columns = error_columns();
        let page = self.page(None);
        let page = Page { columns: columns.unwrap_or(page.columns), ..page };
        warn(&fitted(&error::text(fault, place, page), columns));
        status::FAILURE
    }

    /// Whether a person is at a terminal that can edit lines and be drawn on.
    fn has_screen(&self) -> bool {
        self.is_interactive() && is_capable(&io::stdout())
    }

    fn ask(&mut self, prompt: &Styled) -> Result<UserReply, Stop> {
        self.progress.end();
        if self.has_screen() && self.editor.is_none() {
            self.editor = DefaultEditor::new().ok();
        }
        let line = match &mut self.editor {
            Some(editor) => read_edited_line(editor, prompt)?,
            None => self.read_plain_line(prompt)?,
        };
        // The time that the person has taken does not count as work.
        self.progress.end();
        guard::poll_now()?;
        Ok(line.map_or(UserReply::EndOfInput, UserReply::Line))
    }

    fn read_plain_line(&mut self, prompt: &Styled) -> Result<Option<String>, Stop> {
        self.show(&ansi(prompt))?;
        let input = self.input.get_or_insert_with(|| LineReader::new(BufReader::new(io::stdin())));
        let line = input.line().map_err(|error| unreadable_input(&error))?;
        // A terminal has already echoed the reply and ended the line.
        if line.is_none() || !io::stdin().is_terminal() {
            self.show(&(harmless(line.as_deref().unwrap_or_default()) + "\n"))?;
        }
        Ok(line)
    }

    /// Writes an event as JSON or as text, if it has that form.
    fn write_event(&self, event: SessionEvent) -> Result<(), Stop> {
        if self.is_json {
            event.into_fields()?.map_or(Ok(()), |fields| self.object(fields))
        } else {
            event.into_lines()?.map_or(Ok(()), |lines| self.print(&lines))
        }
    }
}

impl Frontend for Console {
    fn mode(&self) -> RunMode {
        if self.is_json { RunMode::Json } else { RunMode::Text }
    }

    fn handle(&mut self, event: SessionEvent) -> Result<(), Stop> {
        match event {
            SessionEvent::Question { prompt, reply } => {
                *reply = self.ask(prompt)?;
                Ok(())
            }
            SessionEvent::Message(lines) => self.print(lines),
            SessionEvent::Answer(ref answered)
                if let Answer::Step(first, second) = &*answered.answer
                    && self.has_screen() =>
            {
                stepper::run(first, second.as_deref(), self)
            }
            result => self.write_event(result),
        }
    }

    fn announce(&mut self, written: &str) -> Result<(), Stop> {
        if !self.echoes {
            return Ok(());
        }
        let prompts = std::iter::once(PROMPT).chain(std::iter::repeat("  "));
        let lines = prompts.zip(written.trim_end().lines());
        self.print(&lines.map(|(prompt, line)| echoed(prompt, line)).collect_vec())
    }

    fn columns(&self) -> Option<usize> {
        io::stdout().is_terminal().then(terminal_columns).flatten()
    }

    fn is_interactive(&self) -> bool {
        !self.is_json && io::stdin().is_terminal() && io::stdout().is_terminal()
    }
}

pub fn terminal_columns() -> Option<usize> {
    let (columns, _) = crossterm::terminal::size().ok()?;
    (columns > 0).then_some(columns.into())
}

/// The width of standard error, if that is a terminal.
fn error_columns() -> Option<usize> {
    io::stderr().is_terminal().then(terminal_columns).flatten()
}

/// `lines` with their colours. A terminal would break a line that is wider than its `columns` in
/// the middle of a word, so such a line is broken at spaces first.
fn fitted(lines: &[Styled], columns: Option<usize>) -> String {
    match columns {
        Some(columns) => {
            lines.iter().flat_map(|line| fold(line, columns)).map(|line| ansi(&line)).join("\n")
        }
        None => lines.iter().map(ansi).join("\n"),
    }
}

fn echoed(prompt: &str, line: &str) -> Styled {
    paint(Role::Faint, prompt).then(highlight(&harmless(&line.replace('\t', "    ")), None))
}

fn read_edited_line(editor: &mut DefaultEditor, prompt: &Styled) -> Result<Option<String>, Stop> {
    match editor.readline(&prompt.to_string()) {
        Ok(line) => Ok(Some(line)),
        Err(ReadlineError::Eof) => Ok(None),
        Err(ReadlineError::Interrupted) => Err(Stop::Answered),
        // Bytes that are not UTF-8 count as a request for help, after which the question comes again.
        Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
            Ok(Some("?".into()))
        }
        Err(error) => Err(unreadable_input(&io::Error::other(error)).into()),
    }
}

fn unreadable_input(error: &io::Error) -> Fault {
    unreadable("standard input", error)
}

/// Whether `stream` is a terminal that can move its cursor.
pub fn is_capable(stream: &impl IsTerminal) -> bool {
    const PLAIN_TERMINALS: [&str; 3] = ["dumb", "cons25", "emacs"];
    if !stream.is_terminal() {
        return false;
    }
    let name = std::env::var("TERM").unwrap_or_default().to_lowercase();
    !PLAIN_TERMINALS.contains(&name.as_str())
}

/// Writes a line to standard error, if that can be done.
pub fn warn(text: &str) {
    writeln!(anstream::stderr(), "{text}").ok();
}
