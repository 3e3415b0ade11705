//! Running a text: each of its forms and commands in turn, with each answer shown.

use super::frontend::{Frontend, Stop};
use super::{Host, Session, commands};
use crate::eval::scope::Texts;
use crate::import::{Piece, Script};
use crate::render::error::{self, Place};
use crate::render::{self, Answer, json};
use crate::syntax::{Form, Item, Shape, decode};
use crate::tree::{Cause, Fault, guard};
use std::path::Path;
use std::rc::Rc;

/// The most scripts that may load one another in a row.
const MAX_LOADS: usize = 100;

impl Session {
    /// Runs `text` up to its first error, which calls it `name`. If it fails, all of it is undone.
    pub(crate) fn enter(
        &mut self,
        name: &str,
        text: String,
        to: &mut dyn Frontend,
    ) -> Result<(), Stop> {
        guard::hosted(&self.host(), || {
            let (before, text) =
                ((self.scope.clone(), self.lines), Rc::new(decode(text.into_bytes())?));
            let outcome = self.source(self.files.keep(name, text.clone()), &text, to);
            if let Err(Stop::Failed(_)) = outcome {
                (self.scope, self.lines) = before;
            }
            outcome
        })
    }

    pub(crate) fn host(&self) -> Rc<dyn Host> {
        self.files.host.clone()
    }

    /// Runs a script.
    pub(crate) fn load(&mut self, path: &Path, to: &mut dyn Frontend) -> Result<(), Stop> {
        let (source, text) = self.files.read(path)?;
        let itself = self.files.host.canonical(path);
        if self.loading.contains(&itself) {
            let fault = Fault::new(format!("`{}` loads itself", path.display()));
            return Err(fault.hint("move what the scripts share to a file of its own").into());
        }
        if self.loading.len() >= MAX_LOADS {
            return Err(Fault::new("scripts load one another past the limit of 100 deep").into());
        }
        self.protect(path);
        self.loading.push(itself);
        let outcome = self.source(source, &text, to);
        self.loading.pop();
        outcome
    }

    /// Keeps figures from being written over the script at `path`.
    pub(crate) fn protect(&self, path: &Path) {
        self.files.scripts.borrow_mut().insert(self.files.host.canonical(path));
    }

    fn source(&mut self, source: u32, text: &str, to: &mut dyn Frontend) -> Result<(), Stop> {
        let mut script = Script::new(text, source);
        while let Some(piece) = script.next(&|name| self.meaning(name))? {
            match piece {
                Piece::Trees(trees, span) => {
                    for tree in trees {
                        self.form(&Form { shape: Shape::Tree(tree), span }, to)?;
                    }
                }
                Piece::Own(Item::Form(form)) => {
                    let written = &text[form.span.start as usize..form.span.end as usize];
                    self.form(&form, to).map_err(|stop| with_pasting_hint(stop, written))?;
                }
                Piece::Own(Item::Command(command)) => commands::run(self, &command, text, to)?,
            }
            if guard::finish() {
                return Err(Stop::Answered);
            }
        }
        Ok(())
    }

    pub(super) fn form(&mut self, form: &Form, to: &mut dyn Frontend) -> Result<(), Stop> {
        let answers = self.answers(form, to.capacity(self.lines))?;
        let mut answers = answers.iter().filter_map(Answer::of);
        let shown = self.scope.as_latest(|| answers.try_for_each(|answer| self.show(answer, to)));
        shown.map_err(|stop| stop.at(form.span))
    }

    fn show(&self, answer: &Answer, to: &mut dyn Frontend) -> Result<(), Stop> {
        let (page, locate) = (to.page(self.lines), |fault: &Fault| self.locate(fault));
        if let Answer::Figure(figure) = answer {
            self.files.write(&figure.file, &render::figure::document(figure)?)?;
        }
        match answer {
            Answer::Step(report) if to.step(report)? => Ok(()),
            _ if to.is_json() => {
                let locate = |fault: &Fault| error::fields(fault, locate(fault).as_ref());
                to.object(json::fields(answer, page, &locate)?)
            }
            _ => to.print(&render::text(answer, page, &locate)?),
        }
    }

    /// Where in the texts so far a fault lies.
    pub(crate) fn locate(&self, fault: &Fault) -> Option<Place> {
        self.files.locate(fault).filter(|_| !fault.is(Cause::Interrupted))
    }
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
