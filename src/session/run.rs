//! Running a text: each of its forms and commands in turn, with an event for each answer.

use super::event::{Answered, SessionEvent};
use super::forms::Evaluated;
use super::frontend::{Frontend, RunMode, Stop};
use super::journal::Origin;
use super::play::{GameSetup, talk};
use super::typing::{bare_command, without_prompts};
use super::{Host, Session, commands};
use crate::answer::Answer;
use crate::base::{Fault, Span, guard};
use crate::builtins::written_tree;
use crate::eval::scope::Texts;
use crate::import::{Language, Piece, Script, Text};
use crate::render;
use crate::render::error::Place;
use crate::render::words::harmless;
use crate::search::Side;
use crate::syntax::{Command, Dialect, Form, Item, Shape, normalized};
use crate::tree::{GameTree, Placing};
use itertools::Itertools;
use std::path::Path;
use std::rc::Rc;

/// The most scripts that may load one another in a row.
const MAX_LOADS: usize = 100;

const CLOJURE_EXTENSIONS: [&str; 3] = ["clj", "cljc", "cljs"];

impl Session {
    /// Runs `text` up to its first error. Errors call the text `name`. If it fails, the definitions
    /// and settings are put back as they were.
    pub(crate) fn enter(
        &mut self,
        name: &str,
        text: String,
        to: &mut dyn Frontend,
    ) -> Result<(), Stop> {
        guard::hosted(&self.host(), || {
            let scope_before = self.scope.clone();
            let lines_before = self.lines;
            let records_before = self.journal.len();
            let outcome = self.run_text(name, text, to);
            if let Err(Stop::Failed(_)) = outcome {
                self.scope = scope_before;
                self.lines = lines_before;
                self.journal.roll_back(records_before);
            }
            outcome
        })
    }

    /// Runs `text` as a script is run: what it has defined before an error stays defined.
    pub(crate) fn run_text(
        &mut self,
        name: &str,
        text: String,
        to: &mut dyn Frontend,
    ) -> Result<(), Stop> {
        let text = without_prompts(normalized(text)?);
        let text = Rc::new(bare_command(&text, &|name| self.scope.defines(name)).unwrap_or(text));
        let source = self.files.keep(name, text.clone());
        self.run_source(Text::whole(&text, source), None, to)
    }

    pub(crate) fn host(&self) -> Rc<dyn Host> {
        self.files.host.clone()
    }

    /// Runs a script.
    pub(crate) fn load(&mut self, path: &Path, to: &mut dyn Frontend) -> Result<(), Stop> {
        let (source, text) = self.files.read(path)?;
        let canonical = self.files.host.canonical(path);
        if self.loading.contains(&canonical) {
            let fault = Fault::new(format!("`{}` loads itself", path.display()));
            return Err(fault.hint("move what the scripts share to a file of its own").into());
        }
        if self.loading.len() >= MAX_LOADS {
            return Err(Fault::new("scripts load one another past the limit of 100 deep").into());
        }
        self.protect(path);
        self.loading.push(canonical);
        // A file has its own dialect, and leaves that of its caller as it was.
        let outer_dialect = self.scope.dialect();
        self.scope = self.scope.with_dialect(dialect_of(path));
        let outcome = self.run_source(Text::whole(&text, source), Language::of_file(path), to);
        self.scope = self.scope.with_dialect(outer_dialect);
        self.loading.pop();
        outcome
    }

    /// Keeps figures from being written over the script at `path`.
    pub(crate) fn protect(&self, path: &Path) {
        self.files.protect(path);
    }

    fn run_source(
        &mut self,
        text: Text,
        language: Option<Language>,
        to: &mut dyn Frontend,
    ) -> Result<(), Stop> {
        let mut script = Script::new(text, language, self.shaping.clone());
        let text = text.all;
        while let Some(piece) = script.next(self.scope.dialect(), &|name| self.meaning(name))? {
            match piece {
                Piece::Trees(trees, span) => {
                    to.announce(written_at(text, span))?;
                    self.imported_trees(&trees, span, language.is_some(), to)?;
                }
                Piece::Own(Item::Form(form)) => {
                    to.announce(written_at(text, form.span))?;
                    self.written_form(form, text, to)?;
                }
                Piece::Own(Item::Command(command)) => {
                    to.announce(written_at(text, command.span.to(command.argument_span)))?;
                    commands::run(self, &command, text, to)?;
                }
            }
            if guard::finish() {
                return Err(Stop::Answered);
            }
        }
        Ok(())
    }

    /// Searches the trees that the text at `span` holds in another notation.
    fn imported_trees(
        &mut self,
        trees: &[GameTree],
        span: Span,
        has_language: bool,
        to: &mut dyn Frontend,
    ) -> Result<(), Stop> {
        self.has_shaped = true;
        for (index, tree) in trees.iter().enumerate() {
            let origin = if has_language || self.shaping.is_given() {
                Origin::Shaped
            } else {
                Origin::Passage((trees.len() > 1).then_some(index + 1))
            };
            self.form(&keeping_its_turn(tree, span), origin, to)?;
        }
        Ok(())
    }

    /// Runs a form that stands in `text`.
    fn written_form(&mut self, form: Form, text: &str, to: &mut dyn Frontend) -> Result<(), Stop> {
        let span = form.span;
        if let Some(name) = form.name()
            && bare_command(name, &|name| self.scope.defines(name)).is_some()
        {
            let command = Command { name, span, argument: "", argument_span: span };
            return commands::run(self, &command, text, to);
        }
        let form = self.shaped(form)?;
        let is_shaped = self.shaping.is_given() && matches!(form.shape, Shape::Tree(_));
        let origin = if is_shaped { Origin::Shaped } else { Origin::Written(span) };
        self.form(&form, origin, to).map_err(|stop| with_pasting_hint(stop, written_at(text, span)))
    }

    /// Applies `--root` and `--branching` to `form`, if it is a written tree. They cannot reach a tree
    /// within a call, so a call is refused unless a tree has been shaped before it.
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

    /// Runs one form, sends what it prints and what it answers, and notes it in the journal.
    pub(super) fn form(
        &mut self,
        form: &Form,
        origin: Origin,
        to: &mut dyn Frontend,
    ) -> Result<(), Stop> {
        // The journal must learn of each name that this form looks up, so none may be cached.
        self.scope = self.scope.renewed();
        let before = self.scope.clone();
        let capacity = to.mode().capacity(self.lines);
        let evaluated = self.evaluate_top_level(form, capacity);
        let sent = self.send(&guard::take_printed(), &evaluated, to);
        let outcome = evaluated.as_ref().ok().map(|done| (done.kind, done.answers.as_slice()));
        self.record_form(form, origin, &before, outcome);
        sent.map_err(|stop| stop.at(form.span))
    }

    /// Sends what a form has printed, even if it has failed, and then its answers.
    fn send(
        &mut self,
        printed: &str,
        evaluated: &Result<Evaluated, Fault>,
        to: &mut dyn Frontend,
    ) -> Result<(), Stop> {
        // A trace shows among its steps what its search has printed.
        let within = match evaluated.as_ref().map(|done| done.answers.as_slice()) {
            Ok([answer]) if to.mode() == RunMode::Text => answer.printed_within(),
            _ => String::new(),
        };
        let printed = printed.strip_suffix(&within).unwrap_or(printed);
        let printed = printed.lines().map(|line| harmless(line).into()).collect_vec();
        if !printed.is_empty() {
            to.say(&printed)?;
        }
        let scope = self.scope.clone();
        for answer in &evaluated.as_ref().map_err(Fault::clone)?.answers {
            scope.as_latest(|| self.deliver(answer.clone(), to))?;
        }
        Ok(())
    }

    /// Sends `answer`. If it asks for a game or a figure, the session plays or writes that.
    fn deliver(&mut self, answer: Rc<Answer>, to: &mut dyn Frontend) -> Result<(), Stop> {
        match &*answer {
            _ if to.mode() == RunMode::Inspect => {}
            Answer::Play { tree, seats, options } => {
                let setup = GameSetup::of(tree, seats.clone(), options)?;
                self.waiting_game = talk::play(setup, to)?;
                return Ok(());
            }
            Answer::Figure(figure) => {
                self.files.write(&figure.file, &render::figure::document(figure)?)?;
            }
            _ => {}
        }
        let page = to.page(self.lines);
        to.handle(SessionEvent::Answer(Answered { answer, page, files: &self.files }))
    }

    /// Whether a game waits for a line that the front end has put off.
    pub(crate) fn has_waiting_game(&self) -> bool {
        self.waiting_game.is_some()
    }

    /// Shows the board and the legal moves of the game that waits, if there is one.
    #[cfg(feature = "playground")]
    pub(crate) fn show_waiting_game(&self, to: &mut dyn Frontend) -> Result<(), Stop> {
        let Some(game) = &self.waiting_game else { return Ok(()) };
        self.scope.as_latest(|| game.show(to))
    }

    /// Gives a person's `line` to the game that waits for it, and plays on.
    pub(crate) fn continue_game(&mut self, line: &str, to: &mut dyn Frontend) -> Result<(), Stop> {
        if let Some(game) = self.waiting_game.take() {
            self.waiting_game = self.scope.as_latest(|| talk::resume(game, line, to))?;
        }
        Ok(())
    }

    /// Where in the texts so far a fault lies.
    pub(crate) fn locate(&self, fault: &Fault) -> Option<Place> {
        self.files.locate(fault)
    }
}

fn written_at(text: &str, span: Span) -> &str {
    &text[span.start as usize..span.end as usize]
}

/// The dialect of the script at `path`, going by its extension.
pub(super) fn dialect_of(path: &Path) -> Dialect {
    let extension = path.extension().unwrap_or_default();
    let is_clojure = CLOJURE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
    if is_clojure { Dialect::Clojure } else { Dialect::Lazymax }
}

/// `tree` as a form. MAX moves first in a bare list, so a tree that MIN starts has its turn fixed.
fn keeping_its_turn(tree: &GameTree, span: Span) -> Form {
    let tree = match tree.placing() {
        Some((Side::Min, _)) => tree.placed(Side::Min, Placing::Fixed),
        _ => tree.clone(),
    };
    Form { shape: Shape::Tree(tree), span }
}

/// Within a call, a pasted `max(…)` reads as a name and then a list. If the form that is `written`
/// has one and fails, that is the likely cause.
fn with_pasting_hint(stop: Stop, written: &str) -> Stop {
    let Stop::Failed(fault) = stop else { return stop };
    let has_pasted_tree = written.contains(" max(") || written.contains(" min(");
    if written.starts_with('(') && has_pasted_tree {
        let hint = "max(…) is a tree only where it stands alone: enter it, and then use `it`";
        return fault.hint(hint).into();
    }
    fault.into()
}
