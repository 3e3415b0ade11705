//! The engine beside the `minimax` and `connect-four-ai` crates, in one run.
//!
//! ```text
//! cargo bench --no-default-features --bench engine -- [PART…] [--first N] [--alone] [FILE…]
//! ```
//!
//! The parts are `plain`, `deepen`, `solve` and `threads`; the default is all of them, on seeded
//! positions. A file has a position on each line: its columns, and then perhaps its score, which is
//! checked. With files, the default part is `solve`. `--first` takes so many positions of each set,
//! and `--alone` solves without the peer.

#[allow(dead_code, clippy::inline_always)]
#[path = "../../src/games/connect_four/board.rs"]
mod board;
mod deepening;
mod peer;
mod plain;
#[allow(dead_code, clippy::inline_always)]
#[path = "../../src/games/connect_four/position.rs"]
mod position;
mod positions;
mod solving;

use positions::Set;
use std::time::{Duration, Instant};
use std::{env, error::Error};

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

const PARTS: [&str; 4] = ["plain", "deepen", "solve", "threads"];
const TABLE_BYTES: usize = 64 << 20;

/// Whether to run `part`, given the parts and the files that the command line names.
fn is_wanted(parts: &[String], files: &[String], part: &str) -> bool {
    match parts {
        [] => files.is_empty() || part == "solve",
        parts => parts.iter().any(|named| named == part),
    }
}

fn main() -> Fallible {
    let mut parts = Vec::new();
    let mut files = Vec::new();
    let mut first = usize::MAX;
    let mut alone = false;
    let mut arguments = env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--bench" => {}
            "--alone" => alone = true,
            "--first" => first = arguments.next().ok_or("--first needs a number")?.parse()?,
            part if PARTS.contains(&part) => parts.push(argument),
            _ => files.push(argument),
        }
    }
    if cfg!(debug_assertions) {
        println!("This measures only an optimised build: run it with `cargo bench`.");
        return Ok(());
    }
    if is_wanted(&parts, &files, "plain") {
        plain::run();
    }
    if is_wanted(&parts, &files, "deepen") {
        deepening::run(&Set::openings(first.min(8)))?;
    }
    if !is_wanted(&parts, &files, "solve") && !is_wanted(&parts, &files, "threads") {
        return Ok(());
    }
    let sets = match files.as_slice() {
        [] => Set::seeded(first)?,
        files => files.iter().map(|file| Set::read(file, first)).collect::<Fallible<_>>()?,
    };
    if is_wanted(&parts, &files, "solve") {
        solving::solve(&sets, alone)?;
    }
    if is_wanted(&parts, &files, "threads") {
        solving::threads(&sets[if files.is_empty() { sets.len() - 1 } else { 0 }..])?;
    }
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (start.elapsed(), result)
}

#[allow(clippy::cast_precision_loss)]
fn millions_a_second(nodes: u64, time: Duration) -> f64 {
    nodes as f64 / time.as_secs_f64() / 1e6
}
