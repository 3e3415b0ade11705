//! The REPL's session.

use super::host::Page;
use super::subject::Subject;
use super::{list, spans, text};
use crate::base::{Fault, Fields};
use crate::eval::print::Kept;
use crate::import::Need;
use crate::render::style::Styled;
use crate::render::{Answer, error};
use crate::session::Session;
use crate::session::frontend::{Frontend, Stop};
use crate::session::play::Setup;
use crate::session::play::talk::Game;
use itertools::Itertools;
use serde_json::{Value, json};
use std::collections::VecDeque;

/// The latest searches that can still be watched.
const KEPT: usize = 100;

pub struct Console {
    session: Session,
    screen: Screen,
}

struct Screen {
    page: Page,
    columns: Option<usize>,
    is_restoring: bool,
    /// Answers with a tree, each under its number.
    kept: VecDeque<(u64, Kept)>,
    next: u64,
    /// The number of the answer that is printed next, if it can be watched.
    watchable: Option<u64>,
    /// The game that the next entry is a move of, unless that is a form or a command.
    game: Option<Game>,
}

impl Console {
    pub fn new(page: &Page) -> Console {
        let (columns, is_restoring, kept, next, watchable, game) = Default::default();
        let screen =
            Screen { page: page.clone(), columns, is_restoring, kept, next, watchable, game };
        Console { session: Session::with_host(page.clone()), screen }
    }

    pub fn answer(&mut self, op: &str, request: &Value) -> Result<Value, Fault> {
        let Console { session, screen } = self;
        let typed = text(&request["text"]);
        screen.is_restoring = op == "restore";
        Ok(match op {
            "restore" => {
                for file in list(&request["files"]) {
                    screen.page.keep(text(&file["name"]).as_ref(), text(&file["text"]).as_bytes());
                }
                for entry in list(&request["entries"]) {
                    session.enter("<repl>", text(entry).to_owned(), screen).ok();
                }
                Value::Null
            }
            "enter" => {
                screen.columns = serde_json::from_value(request["columns"].clone()).ok();
                screen.next = request["number"].as_u64().unwrap_or(0) << 20;
                let game = screen.game.take_if(|_| !typed.starts_with(['(', ':', ';']));
                let (is_move, outcome) = match game {
                    Some(game) => (
                        true,
                        session
                            .scope
                            .as_latest(|| game.answer(typed, screen))
                            .and_then(|game| screen.sit(game)),
                    ),
                    None => (false, session.enter("<repl>", typed.to_owned(), screen)),
                };
                // The page keeps an entry to run it again, unless it has failed or was a move.
                let Err(Stop::Failed(fault)) = outcome else { return Ok((!is_move).into()) };
                screen.watchable = None;
                screen
                    .print(&error::text(&fault, session.locate(&fault).as_ref(), screen.page(None)))
                    .ok();
                false.into()
            }
            "complete" => {
                let vocabulary = session.vocabulary();
                let (start, words) = vocabulary.complete(typed);
                json!({ "typed": typed[start..], "words": words })
            }
            "awaits" => (session.vocabulary().need(typed) == Need::End).into(),
            _ => return Err(Fault::new(format!("there is no request `{op}`"))),
        })
    }

    pub fn with_subject<R>(
        &self,
        number: u64,
        work: impl FnOnce(&Subject) -> Result<R, Fault>,
    ) -> Result<R, Fault> {
        let kept = self.screen.kept.iter().find(|(own, _)| *own == number);
        let answer = kept.and_then(|(_, kept)| Answer::of(kept));
        let answer = answer
            .ok_or_else(|| Fault::new("this search is no longer kept").hint("enter it again"))?;
        self.session.scope.as_latest(|| work(&Subject::of(answer, &self.session)?))
    }
}

impl Screen {
    fn sit(&mut self, game: Option<Game>) -> Result<(), Stop> {
        self.game = game;
        if self.game.is_some() { self.print(&["Enter your move below.".into()]) } else { Ok(()) }
    }
}

impl Frontend for Screen {
    fn is_json(&self) -> bool {
        false
    }

    fn columns(&self) -> Option<usize> {
        self.columns
    }

    fn is_restoring(&self) -> bool {
        self.is_restoring
    }

    fn print(&mut self, lines: &[Styled]) -> Result<(), Stop> {
        if !self.is_restoring {
            let (lines, watch) = (lines.iter().map(spans).collect_vec(), self.watchable.take());
            self.page.emit(&json!({ "output": { "lines": lines, "watch": watch } }));
        }
        Ok(())
    }

    fn object(&mut self, _: Fields) -> Result<(), Stop> {
        Ok(())
    }

    fn take(&mut self, kept: &Kept) -> Result<bool, Stop> {
        if let Some(Answer::Play { tree, seats, options }) = Answer::of(kept) {
            let game = Game::open(Setup::of(tree, seats.clone(), options)?, self)?;
            return self.sit(game).map(|()| true);
        }
        let report = Answer::of(kept).and_then(Answer::report);
        self.watchable = report.and_then(|report| report.whole_record()).map(|_| self.next);
        if self.watchable.is_some() {
            self.kept.truncate(KEPT);
            self.kept.push_front((self.next, kept.clone()));
            self.next += 1;
        }
        Ok(false)
    }
}
