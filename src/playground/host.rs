//! A browser's worker as a session's host. The page cannot interrupt a worker, only end it, so the
//! only interrupt here is a time limit.

use super::protocol::{EngineMessage, TextFile};
use crate::session::{Host, Limits};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

/// Limits that fit the stack of a browser's worker. Searches that nest within searches can still
/// overflow it, and the page then restarts the worker.
const LIMITS: Limits = Limits { depth: 500, calls: 800 };

/// Reading the clock is a call from WebAssembly to JavaScript, so it is done once in this many
/// polls.
const POLLS_PER_CLOCK_READ: u32 = 16;

/// The time between two messages of progress.
const TICK: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub struct WorkerHost(Rc<WorkerState>);

struct WorkerState {
    now: fn() -> f64,
    emit: fn(&str),
    /// The files that the page has sent or that scripts have written.
    files: RefCell<HashMap<PathBuf, Vec<u8>>>,
    polls: Cell<u32>,
    /// When progress was last sent. It serves as a cheap clock for the deadline.
    last_tick: Cell<Duration>,
    deadline: Cell<Option<Duration>>,
}

impl WorkerHost {
    pub fn new(now: fn() -> f64, emit: fn(&str)) -> WorkerHost {
        WorkerHost(Rc::new(WorkerState {
            now,
            emit,
            files: RefCell::default(),
            polls: Cell::default(),
            last_tick: Cell::default(),
            deadline: Cell::default(),
        }))
    }

    /// Starts a request, which is interrupted once it passes `time_limit`.
    pub fn begin(&self, time_limit: Option<Duration>) {
        self.0.last_tick.set(self.now());
        self.0.deadline.set(time_limit.map(|limit| self.now() + limit));
    }

    pub fn emit(&self, message: &EngineMessage) {
        let json = serde_json::to_string(message).expect("messages have only strings as keys");
        (self.0.emit)(&json);
    }

    /// Makes a file known to `:load` and `load-tree`.
    pub fn keep(&self, name: &Path, contents: &[u8]) {
        self.0.files.borrow_mut().insert(name.to_owned(), contents.to_owned());
    }
}

impl Host for WorkerHost {
    fn now(&self) -> Duration {
        Duration::try_from_secs_f64((self.0.now)() / 1000.0).unwrap_or_default()
    }

    fn take_interrupt(&self) -> bool {
        self.0.deadline.get().is_some_and(|deadline| self.0.last_tick.get() > deadline)
    }

    fn progress(&self, nodes: u64, status: &str) {
        self.0.polls.update(|polls| (polls + 1) % POLLS_PER_CLOCK_READ);
        if self.0.polls.get() == 0 && self.now() > self.0.last_tick.get() + TICK {
            self.0.last_tick.set(self.now());
            self.emit(&EngineMessage::Progress { nodes, status: status.to_owned() });
        }
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.files.borrow().get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let name = path.to_string_lossy().into_owned();
        let text = String::from_utf8_lossy(contents).into_owned();
        self.emit(&EngineMessage::File(TextFile { name, text }));
        self.keep(path, contents);
        Ok(())
    }

    fn limits(&self) -> Limits {
        LIMITS
    }
}
