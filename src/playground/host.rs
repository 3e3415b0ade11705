//! A browser's worker as a session's host. It cannot be interrupted, only ended.

use crate::session::{Host, Limits};
use serde_json::{Value, json};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

/// What fits the stack of a browser's worker. Searches that nest within searches take more of it
/// than their calls count for, and the page then restarts the worker.
const LIMITS: Limits = Limits { depth: 500, calls: 800 };

/// The clock is a call out of the module, so it is read at one poll in so many.
const STRIDE: u32 = 16;

const TICK: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub struct Page(Rc<Shared>);

struct Shared {
    now: fn() -> f64,
    emit: fn(&str),
    files: RefCell<HashMap<PathBuf, Vec<u8>>>,
    polls: Cell<u32>,
    last_tick: Cell<Duration>,
    deadline: Cell<Option<Duration>>,
}

impl Page {
    pub fn new(now: fn() -> f64, emit: fn(&str)) -> Page {
        let (files, polls, last_tick, deadline) = Default::default();
        Page(Rc::new(Shared { now, emit, files, polls, last_tick, deadline }))
    }

    /// Starts a request, which is interrupted once `patience` is used up.
    pub fn begin(&self, patience: Option<Duration>) {
        self.0.last_tick.set(self.now());
        self.0.deadline.set(patience.map(|patience| self.now() + patience));
    }

    pub fn emit(&self, message: &Value) {
        (self.0.emit)(&message.to_string());
    }

    pub fn keep(&self, name: &Path, contents: &[u8]) {
        self.0.files.borrow_mut().insert(name.to_owned(), contents.to_owned());
    }
}

impl Host for Page {
    fn now(&self) -> Duration {
        Duration::try_from_secs_f64((self.0.now)() / 1000.0).unwrap_or_default()
    }

    fn take_interrupt(&self) -> bool {
        self.0.deadline.get().is_some_and(|deadline| self.0.last_tick.get() > deadline)
    }

    fn progress(&self, nodes: u64, status: &str) {
        self.0.polls.update(|polls| (polls + 1) % STRIDE);
        if self.0.polls.get() == 0 && self.now() > self.0.last_tick.get() + TICK {
            self.0.last_tick.set(self.now());
            self.emit(&json!({ "progress": { "nodes": nodes, "status": status } }));
        }
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.files.borrow().get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let (name, text) = (path.to_string_lossy(), String::from_utf8_lossy(contents));
        self.emit(&json!({ "file": { "name": name, "text": text } }));
        self.keep(path, contents);
        Ok(())
    }

    fn limits(&self) -> Limits {
        LIMITS
    }
}
