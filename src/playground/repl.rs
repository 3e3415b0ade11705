//! The page's REPL: a session that lasts, and the front end that sends its events to the page.

use super::host::WorkerHost;
use super::protocol::{EngineMessage, EnterRequest, ReplState, TextFile, WordCompletions};
use super::subject::SubjectTree;
use crate::answer::Answer;
use crate::base::Fault;
use crate::import::Need;
use crate::render::error;
use crate::render::style::Styled;
use crate::session::event::{SessionEvent, UserReply};
use crate::session::frontend::{Frontend, RunMode, Stop};
use crate::session::{Session, set};
use itertools::Itertools;
use std::collections::VecDeque;
use std::rc::Rc;

/// How many earlier searches can still be watched, besides the latest.
const MAX_WATCHABLE: usize = 100;

/// Each entry numbers its searches from its own multiple of this. So when a worker is replaced, the
/// number of an old search cannot come to mean a new one.
const NUMBERS_PER_ENTRY: u64 = 1 << 20;

pub struct PageRepl {
    session: Session,
    /// The session of the last example. It is kept so that its searches can be watched.
    example: Option<Session>,
    screen: ReplScreen,
}

impl PageRepl {
    pub fn new(host: &WorkerHost) -> PageRepl {
        let screen = ReplScreen {
            host: host.clone(),
            mode: RunMode::Text,
            columns: None,
            watchable: VecDeque::new(),
            next_number: 0,
            is_example: false,
        };
        PageRepl { session: Session::with_host(host.clone()), example: None, screen }
    }

    /// Takes in `files`, and runs `script` silently for what it defines.
    pub fn restore(&mut self, files: &[TextFile], script: &str) -> Result<ReplState, Fault> {
        for file in files {
            self.screen.host.keep(file.name.as_ref(), file.text.as_bytes());
        }
        self.screen.mode = RunMode::Inspect;
        let outcome = self.session.enter("<repl>", script.to_owned(), &mut self.screen);
        self.screen.mode = RunMode::Text;
        match outcome {
            Err(Stop::Failed(fault)) => Err(fault),
            _ => Ok(self.state()),
        }
    }

    /// Runs an entry. While a game waits, an entry that is no code is a move in it.
    pub fn enter(&mut self, request: &EnterRequest) -> ReplState {
        let PageRepl { session, example, screen } = self;
        screen.columns = Some(request.columns);
        screen.next_number = request.number.wrapping_mul(NUMBERS_PER_ENTRY);
        screen.is_example = request.is_example;
        let session = if request.is_example {
            screen.watchable.retain(|kept| !kept.is_of_example);
            example.insert(Session::with_host(screen.host.clone()))
        } else {
            session
        };
        let is_code = request.text.starts_with(['(', ':', ';']);
        let outcome = if session.has_waiting_game() && !is_code {
            session.continue_game(&request.text, screen)
        } else {
            session.enter("<repl>", request.text.clone(), screen)
        };
        if let Err(Stop::Failed(fault)) = outcome {
            let page = <dyn Frontend>::page(screen, None);
            screen.send(&error::text(&fault, session.locate(&fault).as_ref(), page), None);
        }
        self.state()
    }

    /// Sends the board and the legal moves of the game that waits, if there is one.
    pub fn show_game(&mut self) -> Result<(), Fault> {
        match self.session.show_waiting_game(&mut self.screen) {
            Err(Stop::Failed(fault)) => Err(fault),
            _ => Ok(()),
        }
    }

    fn state(&self) -> ReplState {
        let Session { journal, files, scope, .. } = &self.session;
        let (script, gaps) = match journal.script_to_resume(files, scope.dialect()) {
            Ok(script) => (script.text, script.gaps),
            Err(fault) => {
                let why = &fault.details().message;
                (String::new(), vec![format!("No definition could be saved: {why}.")])
            }
        };
        let names = journal.signatures().map(|(name, _)| name.to_owned()).unique().collect();
        let settings = set::settings(&self.session).unwrap_or_default();
        let settings = settings.iter().map(Styled::to_string).collect();
        ReplState { names, settings, script, gaps, is_playing: self.session.has_waiting_game() }
    }

    pub fn complete(&self, text: &str) -> WordCompletions {
        let (start, words) = self.session.vocabulary().complete(text);
        WordCompletions { typed: text[start..].to_owned(), words }
    }

    pub fn awaits_bracket(&self, text: &str) -> bool {
        self.session.vocabulary().need(text) == Need::End
    }

    /// Runs `work` on the tree of the search that has this `number`.
    pub fn with_tree_of<R>(
        &self,
        number: u64,
        work: impl FnOnce(&SubjectTree) -> Result<R, Fault>,
    ) -> Result<R, Fault> {
        let Some(kept) = self.screen.watchable.iter().find(|kept| kept.number == number) else {
            return Err(Fault::new("this search is no longer kept").hint("enter it again"));
        };
        let session = self.example.as_ref().filter(|_| kept.is_of_example).unwrap_or(&self.session);
        session.scope.as_latest(|| work(&SubjectTree::of(&kept.answer, session)?))
    }
}

struct NumberedAnswer {
    number: u64,
    answer: Rc<Answer>,
    is_of_example: bool,
}

struct ReplScreen {
    host: WorkerHost,
    mode: RunMode,
    columns: Option<usize>,
    /// The searches that can be watched, the latest first.
    watchable: VecDeque<NumberedAnswer>,
    next_number: u64,
    /// Whether the entry that is running is an example.
    is_example: bool,
}

impl ReplScreen {
    fn send(&self, lines: &[Styled], watch: Option<u64>) {
        let lines = lines.iter().map(Into::into).collect();
        self.host.emit(&EngineMessage::Output { lines, watch });
    }

    /// Keeps `answer` and gives its number, if it has a search whose every step is recorded.
    fn keep_if_watchable(&mut self, answer: &Rc<Answer>) -> Option<u64> {
        answer.report()?.whole_record()?;
        let number = self.next_number;
        self.next_number += 1;
        self.watchable.truncate(MAX_WATCHABLE);
        self.watchable.push_front(NumberedAnswer {
            number,
            answer: answer.clone(),
            is_of_example: self.is_example,
        });
        Some(number)
    }
}

impl Frontend for ReplScreen {
    fn mode(&self) -> RunMode {
        self.mode
    }

    fn handle(&mut self, mut event: SessionEvent) -> Result<(), Stop> {
        if self.mode == RunMode::Inspect {
            return Ok(());
        }
        let mut watch = None;
        match &mut event {
            SessionEvent::Answer(answered) => watch = self.keep_if_watchable(&answered.answer),
            // A worker cannot wait for the user, so the next entry is taken as the reply.
            SessionEvent::Question { reply, .. } => {
                **reply = UserReply::Later;
                self.send(&["Enter your move below.".into()], None);
            }
            _ => {}
        }
        if let Some(lines) = event.into_lines()? {
            self.send(&lines, watch);
        }
        Ok(())
    }

    fn columns(&self) -> Option<usize> {
        self.columns
    }
}
