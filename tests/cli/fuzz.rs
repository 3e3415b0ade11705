//! Arbitrary bytes and mutated examples: a result or a pointed error, never a panic.
//!
//! `FUZZ_CASES=100000 FUZZ_SEED=2 cargo test --release --test cli fuzz` runs more of them.

use crate::manual::examples;
use crate::model::seeded;
use crate::support::{Desk, files, within_a_minute};
use itertools::Itertools;
use lazymax::session::Session;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::Value;
use std::fs;
use std::sync::LazyLock;
use std::time::Duration;

/// A script may well never end. After this long it is interrupted.
const TIME_LIMIT: Duration = Duration::from_millis(200);

/// Words that are likely to break a script when they are put into it.
const ODDITIES: &str = "( ) [ ] #( % ? x it inf -inf 0 -1 1/3 1e999 4294967295 9223372036854775807 \
    -9223372036854775808 nil true [] [1] [[1]] \"\" \" \"é\": 1/2: : :static :depth :window :with \
    :from :right :cut :strict :bounds :sum :moves :all :seed :score :turn :chance (range) \
    (uniform 2 3) (chance 1 2) (player 3 [1 2 3]) (tic-tac-toe) (ludo) \n";

fn words_of(script: &str) -> Vec<String> {
    let code = script.lines().filter_map(|line| line.split(';').next()).join(" ");
    let spaced = code.replace('(', "( ").replace(')', " ) ").replace('[', "[ ").replace(']', " ] ");
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// The words of each example.
static CORPUS: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
    let scripts =
        files("examples", "lmx").into_iter().map(|path| fs::read_to_string(path).unwrap());
    scripts.chain(examples()).map(|script| words_of(&script)).collect()
});

fn number_from_environment(name: &str) -> Option<u32> {
    std::env::var(name).ok().map(|number| number.parse::<u32>().unwrap())
}

fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(number_from_environment("FUZZ_SEED").unwrap_or(1).into());
    ProptestConfig { rng_seed, ..seeded(number_from_environment("FUZZ_CASES").unwrap_or(200)) }
}

/// The words of the form that starts at `at`.
fn form(words: &[String], at: usize) -> std::ops::Range<usize> {
    let depths = words[at..].iter().scan(0, |depth, word| {
        *depth += i32::from(word.ends_with(['(', '['])) - i32::from(word.ends_with([')', ']']));
        Some(*depth)
    });
    at..at + 1 + depths.into_iter().position(|depth| depth <= 0).unwrap_or(0)
}

/// Examples in which up to three forms are replaced, followed by another form, or removed.
fn mutants() -> impl Strategy<Value = String> {
    let oddities: Vec<String> = ODDITIES.split(' ').map(str::to_owned).collect();
    let changes = prop::collection::vec((0..8, any::<[Index; 3]>()), 1..4);
    (select(&CORPUS[..]), changes).prop_map(move |(mut words, changes)| {
        for (kind, [at, example, word]) in changes {
            let donor = if kind % 2 == 0 { example.get(&CORPUS) } else { &oddities };
            let new = &donor[form(donor, word.index(donor.len()))];
            let old = form(&words, at.index(words.len()));
            let (old, new) = match kind {
                0..5 => (old, new),
                5 | 6 => (old.end..old.end, new),
                _ => (old, &oddities[..0]),
            };
            words.splice(old, new.iter().cloned());
            words.push(String::new());
        }
        words.join(" ")
    })
}

fn needs_no_place(message: &str) -> bool {
    message == "interrupted" || message.contains("binary data")
}

/// Checks that `script` neither panics nor hangs, and that any error points at a line of it.
fn survives(script: &[u8], is_json: bool) -> Result<(), TestCaseError> {
    let contents = script.to_owned();
    let last_output = within_a_minute(move || {
        let host = Desk::impatient(TIME_LIMIT);
        host.files.borrow_mut().insert("script".into(), contents);
        let mut session = Session::with_host(host);
        if is_json {
            return session.run(":load script").pop().map(|last| last.json().to_owned());
        }
        session.transcript(":load script").ok().and(None)
    });
    let last: Value = last_output.map_or(Ok(Value::Null), |json| serde_json::from_str(&json))?;
    let message = last["message"].as_str().filter(|_| last["type"] == "error");
    let is_pointed = message.is_none_or(|message| {
        last["file"] != "<text>" && last["line"].is_u64() || needs_no_place(message)
    });
    prop_assert!(is_pointed, "{last}\n{}", String::from_utf8_lossy(script));
    Ok(())
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_bytes(bytes in any::<Vec<u8>>(), is_json: bool) {
        survives(&bytes, is_json)?;
    }

    #[test]
    fn any_marks(text in r#"([()\[\]:;,#"%?\\ \n.eE/−1-3é-]|max|inf|chance|fn){0,30}"#, is_json: bool) {
        survives(text.as_bytes(), is_json)?;
    }

    #[test]
    fn any_mutated_example(script in mutants(), is_json: bool) {
        survives(script.as_bytes(), is_json)?;
    }
}
