//! What is said at the board, and what a person answers.

use crate::cli::console::{Console, Stop, warn};
use crate::cli::files::unreadable;
use crate::cli::lines::LineReader;
use crate::render::words::harmless;
use crate::report::Fields;
use crate::tree::guard;
use std::io::{IsTerminal, StdinLock, Write, stdin};

/// Under `--json`, standard output has the objects, and text goes to standard error if a person
/// plays.
pub struct Talk<'a> {
    console: &'a Console,
    has_human: bool,
    input: LineReader<StdinLock<'static>>,
}

impl<'a> Talk<'a> {
    pub fn new(console: &'a Console, has_human: bool) -> Self {
        Talk { console, has_human, input: LineReader::new(stdin().lock()) }
    }

    pub fn show(&self, lines: &[String]) -> Result<(), Stop> {
        if !self.console.is_json {
            return self.console.print(lines);
        }
        if self.has_human {
            warn(&lines.join("\n"));
        }
        Ok(guard::poll()?)
    }

    pub fn say(&self, sentence: &str) -> Result<(), Stop> {
        self.show(&self.console.page().wrap(sentence))
    }

    pub fn record(&self, fields: Fields) -> Result<(), Stop> {
        if self.console.is_json { self.console.object(fields) } else { Ok(()) }
    }

    /// The answer in lower case, or `None` at the end of the input.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>, Stop> {
        self.write(prompt)?;
        let answer = self.input.line();
        guard::poll()?;
        let answer = answer.map_err(|error| unreadable("standard input", &error))?;
        // A terminal has shown the answer and ended the line.
        if answer.is_none() || !stdin().is_terminal() {
            self.write(&format!("{}\n", harmless(answer.as_deref().unwrap_or_default())))?;
        }
        Ok(answer.map(|answer| answer.trim().to_lowercase()))
    }

    fn write(&self, text: &str) -> Result<(), Stop> {
        if self.console.is_json {
            write!(anstream::stderr(), "{text}").ok();
            return Ok(());
        }
        let mut out = anstream::stdout().lock();
        Ok(out.write_all(text.as_bytes()).and_then(|()| out.flush())?)
    }
}
