//! Reads one line of a checked program's output, such as `{"value": 3, "move": 1, "read": [[1]]}`.

use crate::base::{Fault, Num};
use crate::lesson::{Failure, FailureKind, Reply, Trial};
use crate::syntax::number;
use crate::tree::Path;
use itertools::Itertools;
use serde_json::Value;

/// The answer or the failure on `line`. `None` means that the line is other output, to be ignored.
pub fn parse(line: &str) -> Option<Trial> {
    let object = line.get(line.find('{')?..)?;
    let answer = parse_leniently(object)?;
    answer.get("value")?;
    let reply = reply(&answer);
    let complaint = if reply.value.is_none() {
        "its value is not a number"
    } else if reply.read.is_none() && !answer["read"].is_null() {
        "`read` is not a list of paths counted from 1"
    } else {
        return Some(Ok(reply));
    };
    Some(Err(failure(FailureKind::NoAnswer, complaint, object)))
}

/// The value, the move and the reads of an answer, as far as it has them.
pub fn reply(answer: &Value) -> Reply {
    Reply {
        value: exact_value(&answer["value"]),
        choice: answer.get("move").map(index),
        read: distinct_paths(&answer["read"]),
        ..Reply::default()
    }
}

/// Accepts JSON, and also what programs often print in its place: `Infinity`, `NaN` and `'`.
fn parse_leniently(object: &str) -> Option<Value> {
    serde_json::from_str(object).ok().or_else(|| {
        let mended = object.replace("Infinity", "1e300").replace("NaN", "null").replace('\'', "\"");
        serde_json::from_str(&mended).ok()
    })
}

pub fn failure(kind: FailureKind, message: &str, output: &str) -> Failure {
    Failure { kind, fault: Fault::new(message), output: output.trim_end().to_owned() }
}

/// Reads a JSON number, or a string such as `"1/3"` or `"inf"`.
fn exact_value(value: &Value) -> Option<Num> {
    if let Value::String(text) = value {
        return number(text)?.ok();
    }
    match value.as_f64()? {
        1e299.. => Some(Num::Infinity),
        ..-1e299 => Some(Num::NegInfinity),
        // In Java and JavaScript, the `MIN_VALUE` of floats is a tiny positive number, which people
        // mistake for -∞. Such a program behaves like one that starts from 0.
        0.0..1e-40 => Some(Num::ZERO),
        float => number(&float.to_string())?.ok(),
    }
}

/// Turns a child's number, counted from 1, into its index, counted from 0.
fn index(child_number: &Value) -> Option<usize> {
    usize::try_from(child_number.as_u64()?.checked_sub(1)?).ok()
}

fn path(steps: &Value) -> Option<Path> {
    steps.as_array()?.iter().map(index).collect::<Option<_>>().map(Path)
}

/// The paths in a list, from left to right and without repeats.
fn distinct_paths(list: &Value) -> Option<Vec<Path>> {
    let paths: Vec<Path> = list.as_array()?.iter().map(path).collect::<Option<_>>()?;
    Some(paths.into_iter().sorted().dedup().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reply(line: &str) -> Reply {
        parse(line).and_then(Result::ok).expect("the line holds an answer")
    }

    fn failure_kind(line: &str) -> Option<FailureKind> {
        Some(parse(line)?.err()?.kind)
    }

    #[test]
    fn moves_and_paths_count_from_one() {
        let found = reply(r#"answer: {"value": 3, "move": 2, "read": [[2], [1, 2], [2]]}"#);
        assert_eq!(found.value, Some(Num::from(3_i64)));
        assert_eq!(found.choice, Some(Some(1)));
        assert_eq!(found.read, Some(vec![Path(vec![0, 1]), Path(vec![1])]));
    }

    #[test]
    fn the_extreme_floats_of_other_languages_are_understood() {
        assert_eq!(reply("{'value': -Infinity}").value, Some(Num::NegInfinity));
        assert_eq!(reply(r#"{"value": "inf"}"#).value, Some(Num::Infinity));
        assert_eq!(reply(r#"{"value": 4.9e-324}"#).value, Some(Num::ZERO));
    }

    #[test]
    fn other_output_is_ignored_and_a_malformed_answer_fails() {
        assert!(parse("searching...").is_none());
        assert!(parse(r#"{"depth": 3}"#).is_none());
        assert_eq!(failure_kind(r#"{"value": NaN}"#), Some(FailureKind::NoAnswer));
        assert_eq!(failure_kind(r#"{"value": 1, "read": [[0]]}"#), Some(FailureKind::NoAnswer));
    }
}
