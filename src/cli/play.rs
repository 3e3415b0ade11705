//! `lazymax play`: people, engines and random movers at one board.

use super::console::Console;
use crate::report::{Algorithm, Seat};
use crate::session::frontend::Stop;
use crate::session::play::{GAMES, GameRules, GameSetup, talk};
use clap::builder::PossibleValue;
use clap::error::ErrorKind;
use clap::{CommandFactory, ValueEnum, value_parser};

/// The seed of a comparison, which should come out the same for everyone.
const COMPARED_SEED: u64 = 42;

const ABOUT: &str = "\
At the prompt, type a move, or hint, undo or quit.

Examples:
  lazymax play ludo                              you are Red, against two engines
  lazymax play connect-four --players ai,human   the engine moves first
  lazymax play ludo --players ai,ai,ai --compare what pruning saves in a whole game";

#[derive(clap::Args)]
#[command(after_help = ABOUT)]
pub struct PlayArgs {
    /// The game to play
    game: &'static GameRules,

    /// Who sits where, in the order of play [default: a human first, then engines]
    #[arg(long, value_name = "SEATS", value_delimiter = ',', ignore_case = true)]
    players: Vec<Seat>,

    /// The turns that the engine looks ahead [default: 3 for ludo, 9 for tic-tac-toe, 14 for connect-four]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,

    /// Fixes the dice and every other random choice [default: a new one, or 42 with --compare]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// In ludo, sets pruned beside plain max-n at each turn of an engine
    #[arg(long, value_name = "WITH", num_args = 0..=1, require_equals = true, default_missing_value = "pruned")]
    compare: Option<ComparedSearches>,
}

#[derive(Clone, Copy, ValueEnum)]
enum ComparedSearches {
    /// Plain and pruned max-n
    Pruned,
    /// Those two, and the unsound two-player rule
    Naive,
}

impl ComparedSearches {
    fn algorithms(self) -> &'static [Algorithm] {
        match self {
            Self::Pruned => &[Algorithm::MAX_N, Algorithm::PRUNED_MAX_N],
            Self::Naive => &[Algorithm::MAX_N, Algorithm::PRUNED_MAX_N, Algorithm::NAIVE_MAX_N],
        }
    }
}

impl ValueEnum for &'static GameRules {
    fn value_variants<'a>() -> &'a [Self] {
        &GAMES
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name.into())
    }
}

impl ValueEnum for Seat {
    fn value_variants<'a>() -> &'a [Seat] {
        &Seat::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}

pub fn run(args: &PlayArgs, console: &mut Console) -> Result<(), Stop> {
    let rules = args.game;
    if args.compare.is_some() && !rules.engine.is_for_players() {
        refuse("--compare sets pruned beside plain max-n, and so is for ludo only");
    }
    let seats = seats(args);
    let depth = args.depth.unwrap_or(rules.depth);
    if depth > rules.max_depth {
        refuse(&format!("the --depth of {} is {} at most", rules.name, rules.max_depth));
    }
    if args.compare.is_some() && !seats.contains(&Seat::Ai) {
        refuse("--compare works at the turns of an engine, so one of the --players must be ai");
    }
    let seed = match args.seed {
        Some(seed) => seed,
        None if args.compare.is_some() => COMPARED_SEED,
        None => super::args::fresh_seed(),
    };
    let mut setup = GameSetup::new(rules, seats, depth, seed);
    setup.compared = args.compare.map_or(&[], ComparedSearches::algorithms);
    // A console answers each question at once, so no game is left waiting.
    talk::play(setup, console)?;
    Ok(())
}

fn seats(args: &PlayArgs) -> Vec<Seat> {
    let name = args.game.name;
    let count = args.game.players.len();
    match args.players.len() {
        0 => Seat::usual(count),
        given if given == count => args.players.clone(),
        given => refuse(&format!(
            "{name} has {count} players, not {given}: give a seat for each, as in --players human{}",
            ",ai".repeat(count - 1)
        )),
    }
}

/// Ends the process with `message`, as `clap` does for any wrong usage.
fn refuse(message: &str) -> ! {
    let mut command = super::args::Args::command();
    command.build();
    let mut play = command.find_subcommand("play").cloned().unwrap_or(command);
    play.error(ErrorKind::ValueValidation, message).exit()
}
