//! Arbitrary bytes and mutated examples: a result or a pointed error, never a panic.
//!
//! `FUZZ_CASES=100000 FUZZ_SEED=2 cargo test --release --test cli fuzz` runs more of them.

use crate::manual::examples;
use crate::model::seeded;
use crate::support::{files, interrupt, lazymax};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use std::fs::{self, File};
use std::process::Stdio;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// A script may well never end. After this long it gets Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(200);

const ODDITIES: &str = "( ) [ ] #( % ? x it inf -inf 0 -1 1/3 1e999 4294967295 9223372036854775807 \
    -9223372036854775808 nil true [] [1] [[1]] \"\" \" \"é\": 1/2: : :static :depth :window :with \
    :from :right :cut :strict :bounds :sum :moves :all :seed :score :turn :chance (range) \
    (uniform 2 3) (chance 1 2) (player 3 [1 2 3]) (tic-tac-toe) (ludo) \n";

/// The words of each example.
static CORPUS: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
    let scripts =
        files("examples", "lmx").into_iter().map(|path| fs::read_to_string(path).unwrap());
    let words = |script: String| {
        let code = script.lines().filter_map(|line| line.split(';').next()).join(" ");
        let spaced =
            code.replace('(', "( ").replace(')', " ) ").replace('[', "[ ").replace(']', " ] ");
        spaced.split_whitespace().map(str::to_owned).collect()
    };
    scripts.chain(examples()).map(words).collect()
});

fn config() -> ProptestConfig {
    let setting = |name| std::env::var(name).ok().map(|number| number.parse::<u32>().unwrap());
    let rng_seed = RngSeed::Fixed(setting("FUZZ_SEED").unwrap_or(1).into());
    ProptestConfig { rng_seed, ..seeded(setting("FUZZ_CASES").unwrap_or(200)) }
}

/// The words of the form that starts at `at`.
fn form(words: &[String], at: usize) -> std::ops::Range<usize> {
    let depths = words[at..].iter().scan(0, |depth, word| {
        *depth += i32::from(word.ends_with(['(', '['])) - i32::from(word.ends_with([')', ']']));
        Some(*depth)
    });
    at..at + 1 + depths.into_iter().position(|depth| depth <= 0).unwrap_or(0)
}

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
        // A figure stays in the folder of its run.
        words.join(" ").replace("\"/", "\"")
    })
}

fn survives(script: &[u8], is_json: bool) -> Result<(), TestCaseError> {
    let folder = tempfile::tempdir()?;
    let (path, log) = (folder.path().join("script"), folder.path().join("log"));
    fs::write(&path, script)?;
    let mut command = lazymax();
    command.current_dir(&folder).args(is_json.then_some("--json")).arg(&path);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(&log)?);
    let (mut child, start) = (command.spawn()?, Instant::now());
    while child.try_wait()?.is_none() && start.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(1));
    }
    let is_stopped = child.try_wait()?.is_none();
    if is_stopped {
        interrupt(&child);
    }
    let (status, told) = (child.wait()?.code(), fs::read_to_string(&log)?);
    let is_sound = match status {
        Some(0) => told.is_empty(),
        Some(1) => told.contains("--> ") || told.contains("binary data"),
        // Ctrl-C may come before the program listens for it.
        Some(130) | None => is_stopped && matches!(told.as_str(), "" | "interrupted\n"),
        _ => false,
    };
    prop_assert!(is_sound, "{status:?} {told}\n{}", String::from_utf8_lossy(script));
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
