//! The JSON, and all that a seed generates, stay as they are.
//!
//! `BLESS=1 cargo test --test cli snapshots` rewrites the files from the program's output.

use crate::support::{feed, files, lazymax};
use itertools::Itertools;
use serde_json::Value;
use std::fs;
use std::path::Path;

const SEEDED: [&str; 7] = [
    "quiz --count 3 --seed 7 --out plain",
    "quiz --count 3 --seed 7 --fair --branching 3 --out fair",
    "quiz --count 2 --seed 1 --deep --tie --cut strict --from right --root min --out deep",
    "quiz --count 2 --seed 3 --chance --out chance",
    "play tic-tac-toe --players random,mcts --seed 5",
    "play connect-four --players ai,random --depth 4 --seed 5",
    "play ludo --players random,ai,random --depth 1 --seed 5",
];

/// The first objects that the command prints, one a line, with no times in them.
fn printed(arguments: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let ran = feed(lazymax().arg("--json").args(arguments).current_dir(&folder), "");
    let mut objects = ran.objects();
    objects.iter_mut().for_each(steady);
    objects.iter().take(40).map(|object| object.to_string() + "\n").join("")
}

/// Replaces what differs from run to run, or from machine to machine.
fn steady(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(steady),
        Value::Object(fields) => {
            for (name, field) in fields {
                match (name.as_str(), field.as_str()) {
                    ("seconds", _) => *field = 0.into(),
                    ("file", Some(file)) => {
                        *field = Path::new(file).file_name().unwrap().to_str().into();
                    }
                    _ => steady(field),
                }
            }
        }
        _ => {}
    }
}

#[track_caller]
fn assert_snapshot(path: &Path, found: &str) {
    if std::env::var_os("BLESS").is_some() {
        fs::write(path, found).unwrap();
    }
    let expected = fs::read_to_string(path).unwrap();
    for (number, pair) in (1..).zip(expected.lines().zip_longest(found.lines())) {
        let (expected, found) = pair.left_and_right();
        assert_eq!(found, expected, "line {number} of {}", path.display());
    }
}

#[test]
fn each_script_prints_its_json() {
    for script in files("tests/cli/snapshots", "lmx") {
        assert_snapshot(&script.with_extension("jsonl"), &printed(&[script.to_str().unwrap()]));
    }
}

#[test]
fn a_seed_gives_the_same_exercises_and_games() {
    let found = SEEDED.map(|command| printed(&command.split(' ').collect_vec())).concat();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/snapshots");
    assert_snapshot(&folder.join("seeded.jsonl"), &found);
}
