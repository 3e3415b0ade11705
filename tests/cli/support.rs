//! Running a session, or else the binary.

use itertools::Itertools;
use lazymax::session::{Host, Session};
use serde_json::Value;
use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::time::{Duration, Instant};

pub const FIRST: &str = "(max (min 3 12 8) (min 2 4 6))";

#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

fn parse_json(line: &str) -> Value {
    serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line}"))
}

impl Run {
    /// Each line of standard output, as JSON.
    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(parse_json).collect()
    }
}

/// The binary, with no colour settings from the environment.
pub fn lazymax() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lazymax"));
    command.env_remove("CLICOLOR_FORCE").env_remove("CLICOLOR").env_remove("NO_COLOR");
    command
}

/// Runs `command` to its end, with `input` on standard input.
pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let pipes = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = pipes.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let out = String::from_utf8(output.stdout).unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    Run { status: output.status.code().unwrap_or_else(|| panic!("killed: {err}")), out, err }
}

pub fn run(arguments: &[&str], input: &str) -> Run {
    feed(lazymax().args(arguments), input)
}

/// What a script that succeeds prints.
#[track_caller]
pub fn text(script: &str) -> String {
    Session::new().transcript(script).unwrap()
}

/// The last object that a script prints under `--json`: a result or an error.
#[track_caller]
pub fn json(script: &str) -> Value {
    let last = Session::new().run(script).pop().expect("there is no output");
    serde_json::from_str(last.json()).unwrap()
}

/// A host whose files are in memory, and which may interrupt work that has gone on for a while.
#[derive(Clone, Default)]
pub struct Desk {
    pub files: Rc<RefCell<HashMap<PathBuf, Vec<u8>>>>,
    pub deadline: Option<Instant>,
}

impl Desk {
    pub fn impatient(patience: Duration) -> Desk {
        Desk { deadline: Some(Instant::now() + patience), ..Desk::default() }
    }
}

impl Host for Desk {
    fn take_interrupt(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.borrow().get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        self.files.borrow_mut().insert(path.to_owned(), contents.to_owned());
        Ok(())
    }
}

/// What `work` gives. No watchdog ends a session, so one that does not poll fails here.
pub fn within_a_minute<R: Send + 'static>(work: impl FnOnce() -> R + Send + 'static) -> R {
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(work()));
    receiver.recv_timeout(Duration::from_mins(1)).expect("the work hangs or has panicked")
}

/// The message of the error that a script ends with.
#[track_caller]
pub fn error(script: &str) -> String {
    let last = json(script);
    assert_eq!(last["type"], "error", "{script} gave {last}");
    last["message"].as_str().unwrap().to_owned()
}

/// Does to `child` what Ctrl-C does.
#[cfg(unix)]
pub fn interrupt(child: &std::process::Child) {
    let line = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

/// The files in a folder of the project that have this extension.
pub fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).sorted().collect()
}
