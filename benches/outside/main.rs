//! Games that are not built in, on the engine and on the `minimax` crate.
//!
//! ```text
//! cargo bench --no-default-features --bench outside -- [GAME]… [race|match|ways|peers]…
//!     [--games N] [--ms N] [--peer MIX]
//! ```
//!
//! The games are `othello` and `chess` from `examples`, which rank their moves, and `ataxx`,
//! `ultimate`, `amazons` and `oware`, which do not. The default is all of them.
//!
//! `race` is the time to a depth, and the default. `match` plays the peer, and `ways` plays each
//! kind of selective search against the exact one. `peers` plays the peer's options against those
//! of its near mixes.

#[path = "../../examples/chess/board.rs"]
mod chess;
mod duel;
mod entrants;
mod games;
mod openings;
#[allow(dead_code)]
#[path = "../../examples/othello/board.rs"]
mod othello;
mod peer;
mod player;
mod race;

use duel::Terms;
use entrants::Outside;
use games::{amazons::Amazons, ataxx::Ataxx, oware::Oware, ultimate::Ultimate};
use openings::openings;
use std::{env, error::Error, time::Duration};

type Fallible = Result<(), Box<dyn Error>>;

const FINE_70: &str = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1";

struct Arguments(Vec<String>);

impl Arguments {
    fn has(&self, word: &str) -> bool {
        self.0.iter().any(|argument| argument == word)
    }

    fn value(&self, flag: &str) -> Option<&str> {
        self.0.iter().skip_while(|word| *word != flag).nth(1).map(String::as_str)
    }

    fn wants_race(&self) -> bool {
        self.has("race") || !["match", "ways", "peers"].iter().any(|part| self.has(part))
    }
}

/// Three positions from each of four stages of the game.
fn race_positions<G: Outside>() -> Vec<G> {
    (0..4).flat_map(|stage| openings(4, 2 + G::STAGE * stage).take(3)).collect()
}

fn run<G: Outside>(arguments: &Arguments) -> Fallible {
    if arguments.wants_race() {
        race::run(&race_positions::<G>());
    }
    if !["match", "ways", "peers"].iter().any(|part| arguments.has(part)) {
        return Ok(());
    }
    let pairs = arguments.value("--games").map_or(Ok(400), str::parse::<usize>)? / 2;
    let time = Duration::from_millis(arguments.value("--ms").map_or(Ok(8), str::parse)?);
    let terms = Terms::<G> { openings: openings(4, 2).take(pairs).collect(), time };
    if arguments.has("match") {
        terms.against_peer(arguments.value("--peer"));
    }
    if arguments.has("peers") {
        terms.among_peers(arguments.value("--peer"));
    }
    if arguments.has("ways") {
        terms.against_exact(G::WAYS);
    }
    Ok(())
}

fn run_chess(arguments: &Arguments) -> Fallible {
    run::<chess::Board>(arguments)?;
    if arguments.wants_race() {
        race::builds(&race_positions());
        race::cycles(&FINE_70.parse()?);
    }
    Ok(())
}

fn main() -> Fallible {
    type Run = fn(&Arguments) -> Fallible;

    if cfg!(debug_assertions) {
        println!("This measures only an optimised build: run it with `cargo bench`.");
        return Ok(());
    }
    let arguments = Arguments(env::args().skip(1).collect());
    let games: [(&str, Run); 6] = [
        (othello::Board::NAME, run::<othello::Board>),
        (chess::Board::NAME, run_chess),
        (Ataxx::NAME, run::<Ataxx>),
        (Ultimate::NAME, run::<Ultimate>),
        (Amazons::NAME, run::<Amazons>),
        (Oware::NAME, run::<Oware>),
    ];
    let names_none = !games.iter().any(|(name, _)| arguments.has(name));
    let mut wanted = games.iter().filter(|(name, _)| names_none || arguments.has(name));
    wanted.try_for_each(|(_, run)| run(&arguments))
}
