//! `lazymax quiz`: a drill on the terminal, or exercises as files or JSON.

use super::console::Console;
use super::files;
use crate::lesson::{Setter, Wishes};
use crate::render::words::{counted, harmless};
use crate::session::frontend::{Frontend, Stop};
use crate::session::quiz::drill;
use crate::session::quiz::sheets::{FORMATS, sheets};
use clap::{ValueHint, value_parser};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// How many exercises [default: 1, and no end in the drill]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    count: Option<u16>,

    /// The same seed and options always give the same exercises [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The children of each node
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u16).range(2..))]
    branching: u16,

    /// The plies of each tree [default: 4 at branching 2 or with --deep, 3 at branching 3, else 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,

    /// Exactly so many cutoffs [default: two thirds of the most that the shape allows]
    #[arg(long, value_name = "N")]
    cutoffs: Option<u64>,

    /// At least one cutoff by a bound from above the parent
    #[arg(long)]
    deep: bool,

    /// At least one cutoff with alpha equal to beta; without this there is none
    #[arg(long)]
    tie: bool,

    /// Write a question, an answer key and a script for each exercise into this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: Option<PathBuf>,

    /// The format of the questions and keys
    #[arg(long, value_parser = FORMATS, ignore_case = true, default_value = "svg", requires = "out")]
    format: String,

    /// Overwrite files that exist
    #[arg(long, requires = "out")]
    force: bool,
}

pub fn run(args: &Args, console: &mut Console) -> Result<(), Stop> {
    let seed = args.seed.unwrap_or_else(super::args::fresh_seed);
    let wishes = Wishes {
        branching: args.branching.into(),
        depth: args.depth,
        cutoffs: args.cutoffs,
        is_deep: args.deep,
        has_tie: args.tie,
    };
    let mut setter = Setter::new(wishes, seed)?;
    if !console.is_json && args.out.is_none() {
        return drill::run(&mut setter, seed, args.count, console);
    }
    let count = args.count.unwrap_or(1);
    let exercises: Vec<_> = (0..count).map(|_| setter.set()).collect::<Result<_, _>>()?;
    if let Some(folder) = &args.out {
        let format = args.format.to_lowercase();
        files::write_all(folder, &sheets(&exercises, &format), args.force)?;
    }
    match &args.out {
        Some(folder) if !console.is_json => console.print(&[format!(
            "wrote {} of seed {seed} to {}, with {} each",
            counted(count.into(), "exercise", "exercises"),
            harmless(&folder.to_string_lossy()),
            counted(exercises[0].report.counts.cutoffs, "cutoff", "cutoffs"),
        )
        .into()]),
        _ => exercises.iter().try_for_each(|exercise| console.object(exercise.fields())),
    }
}
