//! `lazymax quiz`: a drill on the terminal, or exercises as files or JSON.

mod drill;
mod reply;

use super::console::{Console, Stop};
use crate::lesson::{Setter, Wishes};
use clap::value_parser;
use std::hash::{BuildHasher, RandomState};

/// A seed that is drawn is below this, so that it is easy to type again.
const SEEDS: u64 = 1_000_000;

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

    /// At least one cutoff with alpha equal to beta
    #[arg(long)]
    tie: bool,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Stop> {
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % SEEDS);
    let wishes = Wishes {
        branching: args.branching.into(),
        depth: args.depth,
        cutoffs: args.cutoffs,
        is_deep: args.deep,
        has_tie: args.tie,
    };
    let mut setter = Setter::new(wishes, seed)?;
    if !console.is_json {
        return drill::run(&mut setter, seed, args.count, console);
    }
    let exercises: Vec<_> =
        (0..args.count.unwrap_or(1)).map(|_| setter.set()).collect::<Result<_, _>>()?;
    exercises.iter().try_for_each(|exercise| console.object(exercise.fields()))
}
