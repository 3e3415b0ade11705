//! Running a text: each of its forms and commands in turn, with each answer shown.

use super::args::Input;
use super::console::{Console, Stop, warn};
use super::progress::Progress;
use super::sources::Sources;
use super::{commands, export, files, stepper};
use crate::answer::Answer;
use crate::eval::Session;
use crate::import::{Piece, Script};
use crate::render::{self, error, json};
use crate::syntax::{Form, Item, Shape, decode};
use crate::tree::{Cause, Fault, guard};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;

/// The most scripts that may load one another in a row.
const MAX_LOADS: usize = 100;

pub struct Driver {
    pub session: Session,
    pub console: Console,
    sources: Rc<Sources>,
    progress: Progress,
    /// The scripts that are running, the outermost first.
    loading: Vec<PathBuf>,
}

impl Driver {
    pub fn new(console: Console) -> Driver {
        let (sources, progress) = (Rc::new(Sources::default()), Progress::new());
        Driver {
            session: Session::new(sources.clone()),
            console,
            sources,
            progress,
            loading: Vec::new(),
        }
    }

    pub fn input(&mut self, input: &Input) -> Result<(), Stop> {
        match input {
            Input::File(path) => self.load(path),
            Input::Text(text) => self.run("<-e>", decode(text.clone().into_bytes())?),
            Input::Standard => self.run("<stdin>", files::read_standard_input()?),
        }
    }

    /// Runs a script. A relative path starts at the folder of the script that names it.
    pub fn load(&mut self, path: &Path) -> Result<(), Stop> {
        let folder = self.loading.last().and_then(|script| script.parent());
        let path = folder.map_or(path.to_owned(), |folder| folder.join(path));
        let text = files::read(&path)?;
        let itself = path.canonicalize().ok();
        let is_itself = |other: &PathBuf| itself.is_some() && other.canonicalize().ok() == itself;
        if self.loading.iter().any(is_itself) {
            let fault = Fault::new(format!("`{}` loads itself", path.display()));
            return Err(fault.hint("move what the scripts share to a file of its own").into());
        }
        if self.loading.len() >= MAX_LOADS {
            return Err(Fault::new("scripts load one another past the limit of 100 deep").into());
        }
        let name = path.display().to_string();
        self.loading.push(path);
        let outcome = self.run(&name, text);
        self.loading.pop();
        outcome
    }

    /// Runs `text` up to its first error. Errors call it `name`.
    pub fn run(&mut self, name: &str, text: String) -> Result<(), Stop> {
        let text = Rc::new(text);
        let folder = self.loading.last().and_then(|script| script.parent());
        let mut script = Script::new(&text, self.sources.add(name, folder, text.clone()));
        while let Some(piece) = script.next(&|name| self.session.meaning(name))? {
            match piece {
                Piece::Trees(trees, span) => {
                    for tree in trees {
                        self.form(&Form { shape: Shape::Tree(tree), span })?;
                    }
                }
                Piece::Own(Item::Form(form)) => {
                    let written = &text[form.span.start as usize..form.span.end as usize];
                    self.form(&form).map_err(|stop| with_pasting_hint(stop, written))?;
                }
                Piece::Own(Item::Command(command)) => commands::run(self, &command, &text)?,
            }
            if guard::ANSWERED.swap(false, Relaxed) {
                return Err(Stop::Answered);
            }
        }
        Ok(())
    }

    pub fn form(&mut self, form: &Form) -> Result<(), Stop> {
        let capacity = self.console.capacity();
        let answers = self.progress.during(|| self.session.run(form, capacity))?;
        answers.iter().try_for_each(|answer| self.show(answer)).map_err(|stop| stop.at(form.span))
    }

    fn show(&self, answer: &Answer) -> Result<(), Stop> {
        let locate = |fault: &Fault| self.sources.locate(fault);
        if let Answer::Figure(figure) = answer {
            export::figure(figure)?;
        }
        match answer {
            Answer::Nothing => Ok(()),
            Answer::Step(report) if stepper::can_run(&self.console) => {
                stepper::run(report, &self.console)
            }
            _ if self.console.is_json => {
                let locate = |fault: &Fault| error::fields(fault, locate(fault).as_ref());
                self.console.object(json::fields(answer, self.console.page(), &locate)?)
            }
            _ => self.console.print(&render::text(answer, self.console.page(), &locate)?),
        }
    }

    /// Tells why a run has stopped, and gives the exit status for that.
    pub fn complain(&self, stop: Stop) -> u8 {
        match stop {
            Stop::Quit => 0,
            Stop::Answered => 130,
            Stop::Told => 1,
            Stop::Output(error) => unwritten(&error),
            Stop::Failed(fault) => {
                let place = self.sources.locate(&fault).filter(|_| !fault.is(Cause::Interrupted));
                self.console.complain(&fault, place.as_ref())
            }
        }
    }
}

/// Tells why standard output cannot be written, unless its reader has left, and gives the exit status.
pub fn unwritten(error: &io::Error) -> u8 {
    if error.kind() == ErrorKind::BrokenPipe {
        return 0;
    }
    warn(&format!("error: cannot write the output: {}", files::reason(error)));
    1
}

/// A pasted `max(…)` within a call reads as a name and a list, which is then the likely fault.
fn with_pasting_hint(stop: Stop, written: &str) -> Stop {
    match stop {
        Stop::Failed(fault)
            if written.starts_with('(')
                && [" max(", " min("].iter().any(|call| written.contains(call)) =>
        {
            fault
                .hint("max(…) is a tree only where it stands alone: enter it, and then use `it`")
                .into()
        }
        other => other,
    }
}
