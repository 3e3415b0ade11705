//! A search in another language. It reads one tree a line, and prints one answer a line.

use super::answer_line;
use super::subprocess::{NoLine, Subprocess};
use crate::base::Fault;
use crate::lesson::{Failure, FailureKind, Program, Specimen, Trial};
use itertools::Itertools;
use std::ffi::OsString;
use std::time::Duration;

/// All the trees together may take this many times as long as one answer may.
const TOTAL_TIMEOUT_FACTOR: u32 = 12;

/// A program that lazymax starts and checks.
pub struct ExternalProgram {
    /// The program and its arguments.
    pub command: Vec<OsString>,
    /// How long one answer may take.
    pub timeout: Duration,
}

impl ExternalProgram {
    fn total_timeout(&self) -> Duration {
        self.timeout * TOTAL_TIMEOUT_FACTOR
    }

    /// The answers up to the first failure, which is pinned on the tree that causes it.
    fn run_to_first_failure(&self, trees: &[Specimen]) -> Result<Vec<Trial>, Fault> {
        if trees.is_empty() {
            return Ok(Vec::new());
        }
        let mut trials = self.run_batch(trees)?;
        // A program that crashes loses the answers that it has not flushed, so the first tree
        // without an answer need not be the cause. If that tree works alone, bisect the rest.
        let suspect = trials.len() - 1;
        let is_crash =
            matches!(&trials[suspect], Err(failure) if failure.kind == FailureKind::Crash);
        if is_crash && trees.len() > 1 && self.run_batch(&trees[suspect..=suspect])?[0].is_ok() {
            let unanswered = &trees[suspect..];
            let (first_half, second_half) = unanswered.split_at(unanswered.len() / 2);
            let mut retried = self.run_to_first_failure(first_half)?;
            if retried.last().is_none_or(Result::is_ok) && !first_half.is_empty() {
                retried.extend(self.run_to_first_failure(second_half)?);
            }
            // If neither half fails, the crash needs the trees together, and the first result stands.
            if retried.last().is_some_and(Result::is_err) {
                trials.splice(suspect.., retried);
            }
        }
        Ok(trials)
    }

    /// Gives all of `trees` to one process, and collects the answers up to the first failure. The
    /// input is closed after the last tree, so the program does not have to flush each answer.
    fn run_batch(&self, trees: &[Specimen]) -> Result<Vec<Trial>, Fault> {
        let input = trees.iter().map(|tree| format!("{tree}\n")).join("");
        let mut process = Subprocess::start(&self.command, None)?;
        process.send(input);
        process.close_input();
        let mut trials = Vec::new();
        let mut last_ignored_line = None;
        let mut deadline = self.timeout;
        while trials.len() < trees.len() && trials.last().is_none_or(Result::is_ok) {
            match process.next_line(deadline)? {
                Ok(line) => match answer_line::parse(&line) {
                    Some(trial) => {
                        trials.push(trial);
                        deadline = (process.age() + self.timeout).min(self.total_timeout());
                    }
                    None => last_ignored_line = Some(line),
                },
                Err(reason) => {
                    let output = evidence(process.error_output(), last_ignored_line.as_deref());
                    trials.push(Err(self.failure(&reason, process.age(), output)));
                }
            }
        }
        Ok(trials)
    }

    /// Explains why an answer is missing, after the program has run for `elapsed`.
    fn failure(&self, reason: &NoLine, elapsed: Duration, output: String) -> Failure {
        const FORMAT_HINT: &str = r#"answer each line with one such as {"value": 3}"#;
        match reason {
            NoLine::TimedOut => {
                let message = if elapsed > self.total_timeout() {
                    format!("the trees take more than {} s in all", self.total_timeout().as_secs())
                } else {
                    format!("there is no answer in {} s", self.timeout.as_secs())
                };
                let fault = Fault::new(message).hint("if it is merely slow, raise --timeout");
                Failure { kind: FailureKind::Timeout, fault, output }
            }
            NoLine::TooMuchOutput => {
                let fault = Fault::new("its output passes the limit of 256 MiB").hint(FORMAT_HINT);
                Failure { kind: FailureKind::NoAnswer, fault, output }
            }
            NoLine::Exited(status) if status.success() => {
                let fault = Fault::new("it ends without an answer").hint(FORMAT_HINT);
                Failure { kind: FailureKind::NoAnswer, fault, output }
            }
            NoLine::Exited(status) => {
                let fault = Fault::new(format!("it ends with {status}"));
                Failure { kind: FailureKind::Crash, fault, output }
            }
        }
    }
}

/// What to show of a failed program's output: its standard error, or else its last ignored line.
fn evidence(error_output: String, last_ignored_line: Option<&str>) -> String {
    match last_ignored_line {
        Some(line) if error_output.is_empty() => {
            format!("its last line is no such JSON: {:.200}", line.trim_end())
        }
        _ => error_output,
    }
}

impl Program for ExternalProgram {
    fn run(&self, trees: &[Specimen]) -> Result<Vec<Option<Trial>>, Fault> {
        Ok(self.run_to_first_failure(trees)?.into_iter().map(Some).collect())
    }
}
