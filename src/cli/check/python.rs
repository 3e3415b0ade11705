//! A Python file that the harness has loaded. `python/lazymax_check/server.py` has the protocol.

use super::answer_line::{self, failure};
use super::harness::Harness;
use super::plan::{Plan, text};
use super::subprocess::{NoLine, Subprocess};
use crate::base::Fault;
use crate::lesson::{Failure, FailureKind, Family, Program, ProgramFacts, Reply, Specimen, Trial};
use crate::session::files::reason;
use itertools::Itertools;
use serde_json::{Value, json};
use std::cell::RefCell;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path};
use std::time::Duration;

/// Loading the file and finding a call may take this long, and this many timeouts more.
const PLANNING_TIME: Duration = Duration::from_secs(45);
const PLANNING_TIMEOUTS: u32 = 3;

/// The harness reports a timeout itself. It gets this much longer, before it counts as stuck.
const GRACE_TIME: Duration = Duration::from_secs(3);

pub struct Request<'a> {
    pub python: &'a OsStr,
    pub file: &'a Path,
    pub call: Option<&'a str>,
    pub family: Family,
    /// How long one answer may take.
    pub timeout: Duration,
}

pub struct PythonProgram {
    /// `None` once the process has ended or got stuck.
    process: RefCell<Option<Subprocess>>,
    timeout: Duration,
    facts: ProgramFacts,
    /// It is dropped after the process, which works in its folder.
    _harness: Harness,
}

impl PythonProgram {
    /// Loads the file. The inner error says why the harness has found no way to run its search.
    pub fn start(request: &Request) -> Result<Result<(PythonProgram, Plan), Failure>, Fault> {
        let cannot_prepare =
            |error| Fault::new(format!("cannot prepare the check: {}", reason(&error)));
        let harness = Harness::unpack().map_err(cannot_prepare)?;
        // `-B` keeps Python from writing `__pycache__` into the user's folder.
        let command = [interpreter(request.python), "-B".into(), harness.program().into()];
        let mut process = Subprocess::start(&command, Some(&harness.scratch()))?;
        let file = path::absolute(request.file).map_err(cannot_prepare)?;
        process.send(format!("{}\n", request_message(request, &file)));
        let patience = PLANNING_TIME + request.timeout * PLANNING_TIMEOUTS;
        let message = match next_message(&mut process, patience)? {
            Ok(message) => message,
            Err(failure) => return Ok(Err(failure)),
        };
        let Some(plan) = Plan::read(&message, request.family) else {
            return Ok(Err(failure_in(&message)));
        };
        let program = PythonProgram {
            process: RefCell::new(Some(process)),
            timeout: request.timeout,
            facts: plan.facts,
            _harness: harness,
        };
        Ok(Ok((program, plan)))
    }
}

/// A path such as `venv/bin/python` must hold in the scratch folder too.
fn interpreter(python: &OsStr) -> OsString {
    let is_path = Path::new(python).components().count() > 1;
    match path::absolute(python) {
        Ok(absolute) if is_path => absolute.into(),
        _ => python.to_owned(),
    }
}

fn request_message(request: &Request, file: &Path) -> Value {
    let family = request.family;
    json!({
        "file": file.to_string_lossy(),
        "call": request.call,
        "leaves": [family.leaves.0, family.leaves.1],
        "branching": family.branching,
        "depth": family.depth,
        "has_chance": family.has_chance,
        "timeout": request.timeout.as_secs(),
    })
}

/// Waits for the harness's next message. Python may print other lines as it starts.
fn next_message(
    process: &mut Subprocess,
    patience: Duration,
) -> Result<Result<Value, Failure>, Fault> {
    let deadline = process.age() + patience;
    let (kind, message) = loop {
        match process.next_line(deadline)? {
            Ok(line) => match serde_json::from_str::<Value>(&line) {
                Ok(message) if message["lazymax"].is_string() => return Ok(Ok(message)),
                _ => {}
            },
            Err(NoLine::Exited(status)) => {
                break (FailureKind::Crash, format!("Python ends with {status}"));
            }
            Err(NoLine::TimedOut | NoLine::TooMuchOutput) => {
                break (
                    FailureKind::Timeout,
                    format!("there is no answer in {} s", patience.as_secs()),
                );
            }
        }
    };
    Ok(Err(failure(kind, &message, &process.error_output())))
}

fn failure_in(message: &Value) -> Failure {
    let kind = FailureKind::ALL.into_iter().find(|kind| message["failure"] == kind.name());
    let field = |name: &str| message[name].as_str().unwrap_or_default();
    let mut found =
        failure(kind.unwrap_or(FailureKind::NoAnswer), field("message"), field("output"));
    if let Some(hint) = text(&message["hint"]) {
        found.fault = found.fault.hint(hint);
    }
    found
}

fn trial_in(message: &Value) -> Option<Trial> {
    match message["lazymax"].as_str()? {
        "unfit" => None,
        "answer" => Some(Ok(Reply {
            went_too_deep: message["too_deep"] == true,
            remark: text(&message["remark"]),
            ..answer_line::reply(message)
        })),
        _ => Some(Err(failure_in(message))),
    }
}

impl Program for PythonProgram {
    fn run(&self, trees: &[Specimen]) -> Result<Vec<Option<Trial>>, Fault> {
        let mut trials = Vec::new();
        let Some(mut process) = self.process.take() else { return Ok(trials) };
        process.send(format!("[{}]\n", trees.iter().format(",")));
        while trials.len() < trees.len() && !matches!(trials.last(), Some(Some(Err(_)))) {
            match next_message(&mut process, self.timeout + GRACE_TIME)? {
                Ok(message) => trials.push(trial_in(&message)),
                Err(failure) => {
                    trials.push(Some(Err(failure)));
                    return Ok(trials);
                }
            }
        }
        self.process.replace(Some(process));
        Ok(trials)
    }

    fn facts(&self) -> ProgramFacts {
        self.facts
    }
}
