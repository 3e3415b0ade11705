//! `lazymax play`: people, engines and random movers at one board.

mod compare;
mod rules;
mod sitting;
mod talk;

use super::console::{Console, Stop};
use crate::games::{ConnectFour, Ludo, TicTacToe};
use clap::error::ErrorKind;
use clap::{CommandFactory, ValueEnum, value_parser};
use compare::Rivals;
use rules::Playable;
use sitting::Setup;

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
    game: Game,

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

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Game {
    Ludo,
    TicTacToe,
    ConnectFour,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Seat {
    Human,
    Ai,
    Random,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Stop> {
    if args.compare.is_some() && args.game != Game::Ludo {
        refuse("--compare sets pruned beside plain max-n, and so is for ludo only");
    }
    match args.game {
        Game::Ludo => sitting::play(Ludo::start(), &setup::<Ludo>(args), console),
        Game::TicTacToe => sitting::play(TicTacToe::new(), &setup::<TicTacToe>(args), console),
        Game::ConnectFour => {
            sitting::play(ConnectFour::new(), &setup::<ConnectFour>(args), console)
        }
    }
}

fn setup<G: Playable>(args: &Args) -> Setup {
    let (name, count) = (G::NAME, G::PLAYERS.len());
    let seats = match args.players.len() {
        0 => (0..count).map(|seat| if seat == 0 { Seat::Human } else { Seat::Ai }).collect(),
        given if given == count => args.players.clone(),
        given => refuse(&format!(
            "{name} has {count} players, not {given}: give a seat for each, as in --players human{}",
            ",ai".repeat(count - 1)
        )),
    };
    let depth = args.depth.unwrap_or(G::DEPTH);
    if depth > G::MAX_DEPTH {
        refuse(&format!("the --depth of {name} is {} at most", G::MAX_DEPTH));
    }
    if args.compare.is_some() && !seats.contains(&Seat::Ai) {
        refuse("--compare works at the turns of an engine, so one of the --players must be ai");
    }
    let seed =
        args.seed.or(args.compare.map(|_| COMPARED_SEED)).unwrap_or_else(super::args::fresh_seed);
    Setup { seats, depth, seed, rivals: args.compare }
}

/// Ends the process as any wrong usage does.
fn refuse(message: &str) -> ! {
    let mut command = super::args::Args::command();
    command.build();
    let mut play = command.find_subcommand("play").cloned().unwrap_or(command);
    play.error(ErrorKind::ValueValidation, message).exit()
}
