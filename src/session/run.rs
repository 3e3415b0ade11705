//! Running a text: each of its forms and commands in turn, with each answer shown.

use super::frontend::{Frontend, Stop};
use super::play::{Setup, talk};
use super::{Host, Session, commands};
use crate::base::{Cause, Fault, Span, guard};
use crate::builtins::{self, written_tree};
use crate::eval::print::Kept;
use crate::eval::scope::Texts;
use crate::import::{Language, Piece, Script, Text};
use crate::render::error::{self, Place};
use crate::render::words::harmless;
use crate::render::{self, Answer, json};
use crate::search::Side;
use crate::syntax::{Dialect, Form, Item, Shape, normalized};
use crate::tree::{GameTree, Placing};
use itertools::Itertools;
use std::path::Path;
use std::rc::Rc;

/// The most scripts that may load one another in a row.
const MAX_LOADS: usize = 100;

const CLOJURE_FILES: [&str; 3] = ["clj", "cljc", "cljs"];

/// The steps that a form gets when it is run again for the sake of `it`.
const RESTORING: u64 = 200_000;

impl Session {
    /// Runs `text` up to its first error, which calls it `name`. If it fails, all of it is undone.
    pub(crate) fn enter(
        &mut self,
        name: &str,
        text: String,
        to: &mut dyn Frontend,
    ) -> Result<(), Stop> {
        guard::hosted(&self.host(), || {
            let before = (self.scope.clone(), self.lines);
            let text = Rc::new(normalized(text)?);
            let source = self.files.keep(name, text.clone());
            let outcome = self.source(Text::whole(&text, source), None, to);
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
        // A file has its own dialect, and leaves that of its caller as it was.
        let (outer, is_clojure) = (
            self.scope.dialect(),
            path.extension().is_some_and(|end| {
                CLOJURE_FILES.iter().any(|known| end.eq_ignore_ascii_case(known))
            }),
        );
        self.scope =
            self.scope.with_dialect(if is_clojure { Dialect::Clojure } else { Dialect::Lazymax });
        let outcome = self.source(Text::whole(&text, source), Language::of_file(path), to);
        self.scope = self.scope.with_dialect(outer);
        self.loading.pop();
        outcome
    }

    /// Keeps figures from being written over the script at `path`.
    pub(crate) fn protect(&self, path: &Path) {
        self.files.scripts.borrow_mut().insert(self.files.host.canonical(path));
    }

    fn source(
        &mut self,
        text: Text,
        language: Option<Language>,
        to: &mut dyn Frontend,
    ) -> Result<(), Stop> {
        let mut script = Script::new(text, language, self.shaping.clone());
        let text = text.all;
        self.scope = builtins::before_running(text, &self.scope);
        while let Some(piece) = script.next(self.scope.dialect(), &|name| self.meaning(name))? {
            match piece {
                Piece::Trees(trees, span) => {
                    self.has_shaped = true;
                    for tree in trees {
                        self.form(&keeping_its_turn(&tree, span), to)?;
                    }
                }
                Piece::Own(Item::Form(form)) => {
                    let written = &text[form.span.start as usize..form.span.end as usize];
                    let form = self.shaped(form)?;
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

    /// `form` with the root and the branching that the user has given, if it is a written tree. They
    /// cannot reach a tree within a call, so calls may only follow such a tree.
    fn shaped(&mut self, form: Form) -> Result<Form, Fault> {
        if !self.shaping.is_given() || form.name().is_some() {
            return Ok(form);
        }
        match written_tree(&form, &self.shaping, &self.scope)? {
            Some(tree) => {
                self.has_shaped = true;
                Ok(keeping_its_turn(&tree, form.span))
            }
            None if self.has_shaped => Ok(form),
            None => Err(Fault::new(
                "--root and --branching are for trees that stand alone, and this is a script",
            )
            .hint("in a script, write (tree LISTS :root :min :branching [2 3])")
            .at(form.span)),
        }
    }

    pub(super) fn form(&mut self, form: &Form, to: &mut dyn Frontend) -> Result<(), Stop> {
        let capacity = to.capacity(self.lines);
        if to.is_restoring() {
            guard::with_fuel(RESTORING, || self.answers(form, capacity)).ok();
            guard::take_printed();
            return Ok(());
        }
        let answers = self.answers(form, capacity);
        let printed = guard::take_printed().lines().map(|line| harmless(line).into()).collect_vec();
        if !printed.is_empty() {
            to.say(&printed)?;
        }
        let answers = answers?;
        let shown = self.scope.as_latest(|| answers.iter().try_for_each(|one| self.show(one, to)));
        shown.map_err(|stop| stop.at(form.span))
    }

    fn show(&self, answer: &Kept, to: &mut dyn Frontend) -> Result<(), Stop> {
        let (Some(answer), false) = (Answer::of(answer), to.take(answer)?) else { return Ok(()) };
        let (page, locate) = (to.page(self.lines), |fault: &Fault| self.locate(fault));
        if let Answer::Play { tree, seats, options } = answer {
            return talk::play(Setup::of(tree, seats.clone(), options)?, to);
        }
        if let Answer::Figure(figure) = answer {
            self.files.write(&figure.file, &render::figure::document(figure)?)?;
        }
        if to.is_json() {
            let locate = |fault: &Fault| error::fields(fault, locate(fault).as_ref());
            return to.object(json::fields(answer, page, &locate)?);
        }
        to.print(&render::text(answer, page, &locate)?)
    }

    /// Where in the texts so far a fault lies.
    pub(crate) fn locate(&self, fault: &Fault) -> Option<Place> {
        self.files.locate(fault).filter(|_| !fault.is(Cause::Interrupted))
    }
}

/// `tree` as a form. As a bare list it would be given to MAX, so one that MIN starts is none.
fn keeping_its_turn(tree: &GameTree, span: Span) -> Form {
    let tree = match tree.placing() {
        Some((Side::Min, _)) => tree.placed(Side::Min, Placing::Fixed),
        _ => tree.clone(),
    };
    Form { shape: Shape::Tree(tree), span }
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
