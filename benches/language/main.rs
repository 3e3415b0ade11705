//! The `lazymax` command against the library and against Python. It needs Linux, `python3` and `clojure`.
//!
//! The command is timed from its start to its answer; Python's start-up is left out. Rivals take
//! turns, and each counts with its best time. Names after `--` choose rows.

mod scaling;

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

const WITH_NUMBERS: &str = "(defn moves [n]
  [(mod (+ (* n 31) 1) 1000003) (mod (+ (* n 37) 2) 1000003)
   (mod (+ (* n 41) 3) 1000003) (mod (+ (* n 43) 4) 1000003)])
(defn score [n] (mod n 101))
(def start 1)";

/// A race of two counters, in a form that Clojure runs too.
const WITH_MAPS: &str = "(defn moves [{:keys [me you seed]}]
  (for [step [1 2 3 4]]
    {:me you, :you (+ me step), :seed (mod (+ (* seed 31) step) 1000003)}))
(defn score [{:keys [me you seed]}] (+ (- me you) (mod seed 101)))
(def start {:me 0, :you 0, :seed 1})";

/// Clojure has no `unfold`, so it searches by the same loops as Python.
const ALPHA_BETA: &str = "(defn search [state depth alpha beta max?]
  (if (zero? depth)
    (score state)
    (loop [left (seq (moves state)), best (if max? -1000000 1000000)]
      (if (or (nil? left) (if max? (>= best beta) (<= best alpha)))
        best
        (recur (next left)
               (if max?
                 (max best (search (first left) (dec depth) (max alpha best) beta false))
                 (min best (search (first left) (dec depth) alpha (min beta best) true))))))))";

#[derive(Clone, Copy)]
struct Run {
    value: i64,
    seconds: f64,
    /// The most memory that the process has held, where that is measured.
    megabytes: f64,
}

fn main() {
    let rows: [(&str, fn()); 5] = [
        ("typed", typed),
        ("written", written),
        ("json", json),
        ("unfold", unfold),
        ("scaling", scaling::compare_pairs),
    ];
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
    let mut child = command.spawn().unwrap();
    let mut line = String::new();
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
    std::array::from_fn(|rival| {
        rounds
            .iter()
            .map(|round| round[rival])
            .min_by(|a, b| a.seconds.total_cmp(&b.seconds))
            .unwrap()
    })
}

/// Times the search of a uniform tree through the library.
fn library_run(depth: u32) -> Run {
    let tree = black_box(Uniform::new(8, depth));
    let start = Instant::now();
    let Ok(best) = lazy_negamax(&tree, Window::full(), &mut ());
    Run { value: best.value, seconds: start.elapsed().as_secs_f64(), megabytes: f64::NAN }
}

fn typed() {
    for depth in [12, 13] {
        let call = format!("(lazy-negamax (uniform 8 {depth}))");
        let [library, typed] = race([&|| library_run(depth), &|| command(&["-e", &call])]);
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
    let share = branching.pow((count - 1).ilog(branching));
    let [open, other, gap, close] = marks;
    let starts = leaves.clone().step_by(share.try_into().unwrap());
    let mut children = starts.map(|start| {
        text(start..leaves.end.min(start + share), branching, [other, open, gap, close])
    });
    format!("{open}{}{close}", children.join(gap))
}

/// Writes `text` to a file in `folder`, and returns its path.
fn write_file(folder: &Path, name: &str, text: String) -> String {
    let path = folder.join(name);
    fs::write(&path, text).unwrap();
    path.to_str().unwrap().to_owned()
}

fn tree_notation(branching: u64, leaves: u64) -> String {
    text(0..leaves, branching, ["(max ", "(min ", " ", ")"])
}

fn written() {
    let folder = tempfile::tempdir().unwrap();
    for branching in [4, 10] {
        let small = write_file(folder.path(), "small", tree_notation(branching, 100_000));
        let large = write_file(folder.path(), "large", tree_notation(branching, 1_000_000));
        let lists =
            write_file(folder.path(), "lists", text(0..1_000_000, branching, ["[", "[", ",", "]"]));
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

/// Rewrites an opening bracket or a leaf of nested lists for a tree of JSON objects.
fn as_json_object(part: &str) -> String {
    match part.trim_end_matches([']', ',', ' ']) {
        "[" => r#"{"children": ["#.to_owned(),
        leaf => format!(r#"{{"value": {leaf}}}{}"#, part[leaf.len()..].replace(']', "]}")),
    }
}

fn json() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tree.json");
    let path = path.to_str().unwrap();
    for branching in [4, 10] {
        let lists = text(0..1_000_000, branching, ["[", "[", ", ", "]"]);
        let objects = lists.split_inclusive(['[', ' ']).map(as_json_object).collect();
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

/// From its start to its answer, as the command is timed.
fn clojure(script: &str) -> Run {
    let start = Instant::now();
    let output = Command::new("clojure").args(["-e", script]).output().unwrap();
    let value = String::from_utf8(output.stdout).unwrap().lines().last().unwrap().parse().unwrap();
    Run { value, seconds: start.elapsed().as_secs_f64(), megabytes: f64::NAN }
}

fn unfold() {
    let numbers = ("numbers", WITH_NUMBERS);
    let maps = ("maps", WITH_MAPS);
    for ((state, game), depth) in [(numbers, "11"), (numbers, "14"), (maps, "10"), (maps, "12")] {
        let script = format!(
            "{game} (lazy-negamax (unfold start :moves moves :score score) :depth {depth})"
        );
        let by_loops = format!("{game} {ALPHA_BETA} (search start {depth} -1000000 1000000 true)");
        let [ours, python, clojure] =
            race([&|| command(&["-e", &script]), &|| python([state, depth]), &|| {
                clojure(&by_loops)
            }]);
        println!(
            "unfold with {state} to depth {depth}: lazymax {:.3} s, {:.1} MB; Python {:.3} s: {:.2}×; Clojure {:.3} s: {:.2}×",
            ours.seconds,
            ours.megabytes,
            python.seconds,
            python.seconds / ours.seconds,
            clojure.seconds,
            clojure.seconds / ours.seconds,
        );
    }
}
