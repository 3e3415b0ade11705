//! `lazymax play`: people, engines and random movers at one board.

use super::console::Console;
use crate::report::Algorithm;
use crate::session::frontend::Stop;
use crate::session::play::{GAMES, Rules, Seat, Setup, talk};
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
pub struct Args {
    /// The game to play
    game: &'static Rules,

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
    compare: Option<Rivals>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Rivals {
    /// Plain and pruned max-n
    Pruned,
    /// Those two, and the unsound two-player rule
    Naive,
}

impl ValueEnum for &'static Rules {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: [&Rules; 3] = GAMES.each_ref();
        &ALL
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

pub fn run(args: &Args, console: &mut Console) -> Result<(), Stop> {
    let (rules, name, count) = (args.game, args.game.name, args.game.players.len());
    if args.compare.is_some() && !rules.engine.is_for_players() {
        refuse("--compare sets pruned beside plain max-n, and so is for ludo only");
    }
    let seats = match args.players.len() {
        0 => (0..count).map(|seat| if seat == 0 { Seat::Human } else { Seat::Ai }).collect(),
        given if given == count => args.players.clone(),
        given => refuse(&format!(
            "{name} has {count} players, not {given}: give a seat for each, as in --players human{}",
            ",ai".repeat(count - 1)
        )),
    };
    let depth = args.depth.unwrap_or(rules.depth);
    if depth > rules.max_depth {
        refuse(&format!("the --depth of {name} is {} at most", rules.max_depth));
    }
    if args.compare.is_some() && !seats.contains(&Seat::Ai) {
        refuse("--compare works at the turns of an engine, so one of the --players must be ai");
    }
    let seed =
        args.seed.or(args.compare.map(|_| COMPARED_SEED)).unwrap_or_else(super::args::fresh_seed);
    let rivals: &[Algorithm] = match args.compare {
        None => &[],
        Some(Rivals::Pruned) => &[Algorithm::MAX_N, Algorithm::PRUNED_MAX_N],
        Some(Rivals::Naive) => &[Algorithm::MAX_N, Algorithm::PRUNED_MAX_N, Algorithm::NAIVE_MAX_N],
    };
    talk::play(Setup { rivals, ..Setup::new(rules, seats, depth, seed) }, console)
}

/// Ends the process as any wrong usage does.
fn refuse(message: &str) -> ! {
    let mut command = super::args::Args::command();
    command.build();
    let mut play = command.find_subcommand("play").cloned().unwrap_or(command);
    play.error(ErrorKind::ValueValidation, message).exit()
}
