//! The drill: a tree, the student's value and cuts, the marking, and the next tree.

use super::reply;
use crate::cli::console::{Console, Stop};
use crate::cli::files::reason;
use crate::lesson::{Attempt, Exercise, Mark, Setter};
use crate::render::lesson::{self, exercise};
use crate::render::style::{BOLD, paint};
use crate::tree::Fault;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use std::io::{self, BufRead, ErrorKind, IsTerminal, Read};

/// The most bytes of one reply from a pipe.
const LINE: u64 = 1 << 16;

struct Drill<'a> {
    console: &'a Console,
    /// `None` off a terminal.
    editor: Option<DefaultEditor>,
    marked: u32,
    correct: u32,
}

pub fn run(
    setter: &mut Setter,
    seed: u64,
    count: Option<u16>,
    console: &Console,
) -> Result<(), Stop> {
    let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let editor = is_terminal.then(DefaultEditor::new).and_then(Result::ok);
    let mut drill = Drill { console, editor, marked: 0, correct: 0 };
    let opening = [exercise::TASK, &format!("Type q to stop. The seed is {seed}.")];
    console.print(&opening.map(|text| console.page().wrap(text)).concat())?;
    let rounds = count.map_or(usize::MAX, usize::from);
    let outcome = (1..=rounds).try_for_each(|round| drill.round(&setter.set()?, round == rounds));
    if drill.marked > 0 && matches!(outcome, Ok(()) | Err(Stop::Quit | Stop::Answered)) {
        console
            .print(&[String::new(), format!("{} of {} correct.", drill.correct, drill.marked)])?;
    }
    outcome
}

impl Drill<'_> {
    fn round(&mut self, set: &Exercise, is_last: bool) -> Result<(), Stop> {
        let title = vec![String::new(), paint(BOLD, &format!("Exercise {}", set.number))];
        self.console.print(&[title, exercise::question(set, self.console.page())?].concat())?;
        let value = self.ask("Value: ", reply::value)?;
        let pruned = self.ask("Leaves never read: ", |line| reply::leaves(line, set))?;
        let page = self.console.page();
        let mark =
            Mark::new(set.recorded()?, Attempt { value: Some(value), pruned: Some(pruned) })?;
        self.marked += 1;
        self.correct += u32::from(mark.is_correct());
        if mark.is_correct() {
            return self.console.print(&lesson::mark(&mark, page)?);
        }
        self.console
            .print(&[exercise::solution(set, page)?, lesson::mark(&mark, page)?].concat())?;
        // The next tree would push the marking off the screen.
        if self.editor.is_some() && !is_last {
            self.ask("Press Enter for the next tree. ", |_| Ok(()))?;
        }
        Ok(())
    }

    /// Asks until `read` takes the reply.
    fn ask<T>(
        &mut self,
        prompt: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T, Stop> {
        loop {
            let line = self.line(prompt)?;
            if reply::is_quit(&line) {
                return Err(Stop::Quit);
            }
            match read(&line) {
                Ok(reply) => return Ok(reply),
                Err(again) => self.console.print(&self.console.page().wrap(&again))?,
            }
        }
    }

    fn line(&mut self, prompt: &str) -> Result<String, Stop> {
        let unreadable = |why: String| Fault::new(format!("cannot read the reply: {why}")).into();
        if let Some(editor) = &mut self.editor {
            return editor.readline(prompt).or_else(|error| match error {
                ReadlineError::Eof => Err(Stop::Quit),
                ReadlineError::Interrupted => Err(Stop::Answered),
                ReadlineError::Io(error) if error.kind() == ErrorKind::InvalidData => {
                    Ok(String::new())
                }
                error => Err(unreadable(error.to_string())),
            });
        }
        self.console.raw(prompt.as_bytes())?;
        let mut bytes = Vec::new();
        let read = io::stdin().lock().take(LINE).read_until(b'\n', &mut bytes);
        self.console.raw(b"\n")?;
        match read.map_err(|error| unreadable(reason(&error)))? {
            0 => Err(Stop::Quit),
            _ => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        }
    }
}
