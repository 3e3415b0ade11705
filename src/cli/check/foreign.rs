//! A program in another language: a tree a line goes in, and an answer a line comes out.

use super::child::{Child, End};
use crate::base::{Fault, Num};
use crate::lesson::{Failure, Program, Reply, Specimen, Trial};
use crate::syntax::number;
use crate::tree::Path;
use itertools::Itertools;
use serde_json::Value;
use std::ffi::OsString;
use std::time::{Duration, Instant};

/// The time for all the trees is so many times that for one.
const WHOLE: u32 = 12;

pub struct Foreign {
    pub command: Vec<OsString>,
    /// How long an answer may take.
    pub patience: Duration,
}

impl Foreign {
    /// All that it prints when it is given nothing. What it complains of is an error.
    pub fn say(&self) -> Result<String, Fault> {
        let (mut child, mut said) = (Child::start(&self.command, String::new())?, String::new());
        let deadline = Instant::now() + self.patience;
        loop {
            match child.line(deadline)? {
                Ok(line) => said += &line,
                Err(End::Exited(status)) if status.success() => return Ok(said),
                Err(_) => {
                    let errors = child.errors();
                    return Err(Fault::new(
                        errors.lines().last().unwrap_or("Python gives no answer"),
                    ));
                }
            }
        }
    }

    /// One process for all of `trees`, whose input then ends, so that it need not flush its output.
    fn batch(&self, trees: &[Specimen]) -> Result<Vec<Trial>, Fault> {
        let mut child =
            Child::start(&self.command, trees.iter().map(|tree| format!("{tree}\n")).join(""))?;
        let (mut trials, mut last, start) = (Vec::new(), None, Instant::now());
        let mut deadline = start + self.patience;
        while trials.len() < trees.len() && trials.last().is_none_or(Result::is_ok) {
            let (kind, message) = match child.line(deadline)? {
                Ok(line) => {
                    if let Some(trial) = trial(&line) {
                        trials.push(trial);
                        deadline =
                            (Instant::now() + self.patience).min(start + self.patience * WHOLE);
                    } else {
                        let line = line.trim_end();
                        last = Some(format!("its last line is no such JSON: {line:.200}"));
                    }
                    continue;
                }
                Err(End::Late) if start.elapsed() > self.patience * WHOLE => (
                    "timeout",
                    format!(
                        "the trees take more than {} s in all",
                        (self.patience * WHOLE).as_secs()
                    ),
                ),
                Err(End::Late) => {
                    ("timeout", format!("there is no answer in {} s", self.patience.as_secs()))
                }
                Err(End::Flooded) => {
                    ("no-answer", "its output passes the limit of 256 MiB".to_owned())
                }
                Err(End::Exited(status)) if status.success() => {
                    ("no-answer", "it ends without an answer".to_owned())
                }
                Err(End::Exited(status)) => ("crash", format!("it ends with {status}")),
            };
            let fault = match kind {
                "no-answer" => {
                    Fault::new(message).hint(r#"answer each line with one such as {"value": 3}"#)
                }
                "timeout" => Fault::new(message).hint("if it is merely slow, raise --timeout"),
                _ => Fault::new(message),
            };
            let output = Some(child.errors()).filter(|errors| !errors.is_empty());
            let output = output.or(last.take()).unwrap_or_default();
            trials.push(Err(Failure { kind, fault, output }));
        }
        Ok(trials)
    }
}

impl Program for Foreign {
    fn run(&self, trees: &[Specimen]) -> Result<Vec<Trial>, Fault> {
        if trees.is_empty() {
            return Ok(Vec::new());
        }
        let mut trials = self.batch(trees)?;
        // A crash may take unflushed answers with it, and then the tree to blame is a later one.
        let blamed = trials.len() - 1;
        let is_crash = matches!(&trials[blamed], Err(failure) if failure.kind == "crash");
        if is_crash && trees.len() > 1 && self.batch(&trees[blamed..=blamed])?[0].is_ok() {
            let (first, second) = trees[blamed..].split_at((trees.len() - blamed) / 2);
            let mut again = self.run(first)?;
            if again.last().is_none_or(Result::is_ok) && !first.is_empty() {
                again.extend(self.run(second)?);
            }
            // If no part crashes, it takes the trees together to do that.
            if again.last().is_some_and(Result::is_err) {
                trials.splice(blamed.., again);
            }
        }
        Ok(trials)
    }
}

/// What `line` says, if it is an answer.
fn trial(line: &str) -> Option<Trial> {
    let object = line.get(line.find('{')?..)?;
    let lenient = || object.replace("Infinity", "1e300").replace("NaN", "null").replace('\'', "\"");
    let answer: Value =
        serde_json::from_str(object).or_else(|_| serde_json::from_str(&lenient())).ok()?;
    let failed = |kind, message: &str, output: &str| {
        Some(Err(Failure {
            kind,
            fault: Fault::new(message),
            output: output.trim_end().to_owned(),
        }))
    };
    // The harness for Python says more than an exit status can.
    if let Some(kind) =
        ["crash", "timeout", "no-answer"].into_iter().find(|kind| answer["lazymax"] == *kind)
    {
        return failed(kind, answer["message"].as_str()?, answer["output"].as_str()?);
    }
    let value = match answer.get("value")? {
        Value::String(text) => number(text).and_then(Result::ok),
        value => value.as_f64().and_then(|float| match float {
            1e299.. => Some(Num::Infinity),
            ..-1e299 => Some(Num::NegInfinity),
            // The `MIN_VALUE` of floats in Java and JavaScript, which people take for -∞.
            0.0..1e-40 => Some(Num::ZERO),
            _ => number(&float.to_string())?.ok(),
        }),
    };
    let index = |number: &Value| usize::try_from(number.as_u64()?.checked_sub(1)?).ok();
    let path = |steps: &Value| steps.as_array()?.iter().map(index).collect::<Option<_>>().map(Path);
    let read = answer.get("read").filter(|read| !read.is_null());
    let read = read.map(|read| read.as_array()?.iter().map(path).collect::<Option<Vec<_>>>());
    match (value, read) {
        (None, _) => failed("no-answer", "its value is not a number", object),
        (_, Some(None)) => {
            failed("no-answer", "`read` is not a list of paths counted from 1", object)
        }
        (Some(value), read) => {
            let read = read.flatten().map(|paths| paths.into_iter().sorted().dedup().collect());
            Some(Ok(Reply { value, choice: answer.get("move").map(index), read }))
        }
    }
}
