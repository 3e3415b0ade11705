//! The `lazymax` command against the library and against Python. It needs Linux and `python3`.
//!
//! The command is timed from its start to its answer; Python's start-up is left out. Rivals take
//! turns, and each counts with its best time. Names after `--` choose rows.

use itertools::Itertools;
use lazymax::games::Uniform;
use lazymax::search::{Window, lazy_negamax};
use serde_json::Value;
use std::fs;
use std::hint::black_box;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUNDS: usize = 9;

const GAME: &str = "(def game (unfold 1
  :moves (fn [n] [(mod (+ (* n 31) 1) 1000003) (mod (+ (* n 37) 2) 1000003)
                  (mod (+ (* n 41) 3) 1000003) (mod (+ (* n 43) 4) 1000003)])
  :score (fn [n] (mod n 101))))";

#[derive(Clone, Copy)]
struct Run {
    value: i64,
    seconds: f64,
    /// The most memory that the process has held, where that is measured.
    megabytes: f64,
}

fn main() {
    let rows: [(&str, fn()); 4] =
        [("typed", typed), ("written", written), ("json", json), ("unfold", unfold)];
    let asked = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect_vec();
    for (name, row) in rows {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            row();
        }
    }
}

fn command(arguments: &[&str]) -> Run {
    let start = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_lazymax"));
    // It waits on standard input at the end, so that its memory can be read.
    command.arg("--json").args(arguments).arg("-").stdin(Stdio::piped()).stdout(Stdio::piped());
    let (mut child, mut line) = (command.spawn().unwrap(), String::new());
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let seconds = start.elapsed().as_secs_f64();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    assert!(child.wait().unwrap().success());
    let value = serde_json::from_str::<Value>(&line).unwrap()["value"].as_i64().unwrap();
    Run { value, seconds, megabytes: peak.parse::<f64>().unwrap() * 1024.0 / 1e6 }
}

fn python(arguments: [&str; 2]) -> Run {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/language/peer.py");
    let output = Command::new("python3").arg(script).args(arguments).output().unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    let (value, seconds) = output.split_whitespace().collect_tuple().unwrap();
    Run { value: value.parse().unwrap(), seconds: seconds.parse().unwrap(), megabytes: f64::NAN }
}

/// The best run of each rival. They must find the same value.
fn race<const N: usize>(rivals: [&dyn Fn() -> Run; N]) -> [Run; N] {
    let rounds = (0..ROUNDS).map(|_| rivals.map(|rival| rival())).collect_vec();
    assert!(rounds.iter().flatten().map(|run| run.value).all_equal());
    let runs = |rival: usize| rounds.iter().map(move |round| round[rival]);
    std::array::from_fn(|rival| runs(rival).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap())
}

fn typed() {
    for depth in [12, 13] {
        let library = || {
            let (tree, start) = (black_box(Uniform::new(8, depth)), Instant::now());
            let Ok(best) = lazy_negamax(&tree, Window::full(), &mut ());
            Run { value: best.value, seconds: start.elapsed().as_secs_f64(), megabytes: f64::NAN }
        };
        let call = format!("(lazy-negamax (uniform 8 {depth}))");
        let [library, typed] = race([&library, &|| command(&["-e", &call])]);
        println!(
            "{call}: library {:.3} s, typed {:.3} s: {:.2} of its speed; {:.1} MB",
            library.seconds,
            typed.seconds,
            library.seconds / typed.seconds,
            typed.megabytes
        );
    }
}

/// A tree of so many leaves, with the brackets of `marks` for MAX and for MIN and its separator.
fn text(leaves: std::ops::Range<u64>, branching: u64, marks: [&str; 4]) -> String {
    let count = leaves.end - leaves.start;
    if count == 1 {
        return ((leaves.start.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) % 1000).to_string();
    }
    let (share, [open, other, gap, close]) = (branching.pow((count - 1).ilog(branching)), marks);
    let starts = leaves.clone().step_by(share.try_into().unwrap());
    let child =
        |start| text(start..leaves.end.min(start + share), branching, [other, open, gap, close]);
    format!("{open}{}{close}", starts.map(child).join(gap))
}

fn written() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: String| {
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        path.to_str().unwrap().to_owned()
    };
    for branching in [4, 10] {
        let notation = |leaves| text(0..leaves, branching, ["(max ", "(min ", " ", ")"]);
        let (small, large) = (file("small", notation(100_000)), file("large", notation(1_000_000)));
        let lists = file("lists", text(0..1_000_000, branching, ["[", "[", ",", "]"]));
        let [large, python] = race([&|| command(&[&large]), &|| python(["written", &lists])]);
        let [small] = race([&|| command(&[&small])]);
        println!(
            "1,000,000 leaves, branching {branching}: Python {:.3} s, lazymax {:.3} s: {:.2}×; \
             {:.0} MB; {:.1} times as long as 100,000",
            python.seconds,
            large.seconds,
            python.seconds / large.seconds,
            large.megabytes,
            large.seconds / small.seconds
        );
    }
}

fn json() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tree.json");
    let path = path.to_str().unwrap();
    for branching in [4, 10] {
        let lists = text(0..1_000_000, branching, ["[", "[", ", ", "]"]);
        let object = |part: &str| match part.trim_end_matches([']', ',', ' ']) {
            "[" => r#"{"children": ["#.to_owned(),
            leaf => format!(r#"{{"value": {leaf}}}{}"#, part[leaf.len()..].replace(']', "]}")),
        };
        let objects = lists.split_inclusive(['[', ' ']).map(object).collect();
        for (name, work, json) in [("lists", "written", lists), ("objects", "objects", objects)] {
            fs::write(path, json).unwrap();
            let [ours, python] = race([&|| command(&[path]), &|| python([work, path])]);
            println!(
                "JSON {name}, branching {branching}: Python {:.3} s, lazymax {:.3} s: {:.2}×; {:.0} MB",
                python.seconds,
                ours.seconds,
                python.seconds / ours.seconds,
                ours.megabytes
            );
        }
    }
}

fn unfold() {
    for depth in ["11", "14"] {
        let script = format!("{GAME} (lazy-negamax game :depth {depth})");
        let [ours, python] = race([&|| command(&["-e", &script]), &|| python(["unfold", depth])]);
        println!(
            "unfold to depth {depth}: Python {:.3} s, lazymax {:.3} s: {:.2}×; {:.1} MB",
            python.seconds,
            ours.seconds,
            python.seconds / ours.seconds,
            ours.megabytes
        );
    }
}
