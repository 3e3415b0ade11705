//! The games of `examples/othello` and `examples/chess`, on the engine and on the `minimax` crate.
//!
//! ```text
//! cargo bench --no-default-features --bench outside -- [othello|chess] [race|match|ways|peers]…
//!     [--games N] [--ms N] [--peer MIX]
//! ```
//!
//! `race` is the time to a depth, and the default. `match` plays the peer, and `ways` plays each
//! kind of selective search against the exact one. `peers` plays the peer's options against those
//! of its near mixes.

#[path = "../../examples/chess/board.rs"]
mod chess;
mod duel;
#[allow(dead_code)]
#[path = "../../examples/othello/board.rs"]
mod othello;
mod peer;
mod player;
mod race;

use duel::Terms;
use lazymax::search::engine::{Engine, Moves, Selective};
use lazymax::search::{Estimate, Tree};
use std::{convert::Infallible, env, error::Error, time::Duration};

trait Outside:
    Tree<Value = i16, Error = Infallible> + Moves<Move: Copy + Eq> + Estimate + Clone + 'static
{
    const NAME: &str;
    /// The plies of quiescence that the peer is allowed.
    const NOISE: u8;
    /// The peer's options in a match.
    const PEER: &str;

    /// Whether there is a null move. The peer asks at every node, so it must be cheap.
    fn may_pass(&self) -> bool {
        false
    }
}

impl Outside for othello::Board {
    const NAME: &str = "Othello";
    const NOISE: u8 = 0;
    const PEER: &str = "unranked, aspiration";
}

impl Outside for chess::Board {
    const NAME: &str = "Chess";
    const NOISE: u8 = 16;
    const PEER: &str = "ranked, pvs, null move, extension";

    fn may_pass(&self) -> bool {
        self.may_pass()
    }
}

const FINE_70: &str = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1";

/// Plays `random` random moves, then `good` good ones. Gives `None` unless the game is level.
fn next_opening<G: Outside>(
    start: &G,
    random: usize,
    good: usize,
    seed: &mut u64,
    engine: &mut Engine<G>,
) -> Option<G> {
    let mut board = start.clone();
    for _ in 0..random {
        *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let place = usize::from(seed.to_be_bytes()[0]).checked_rem(board.moves().count())?;
        let next = board.moves().nth(place)?;
        board = board.play(next);
    }
    for _ in 0..good {
        board = board.play(engine.search_moves(&board).deepen(2).ok()?.choice()?);
    }
    let value = engine.search_moves(&board).deepen(3).ok()?.value;
    (value.abs() < 60).then_some(board)
}

/// Distinct positions that are about level, after `random` seeded plies and `good` searched ones.
fn openings<G: Outside>(start: &G, random: usize, good: usize) -> impl Iterator<Item = G> {
    let mut seed = 1_u64;
    let mut engine = Engine::new();
    let boards =
        (0..).filter_map(move |_| next_opening(start, random, good, &mut seed, &mut engine));
    itertools::Itertools::unique_by(boards, G::key)
}

fn has_word(arguments: &[String], word: &str) -> bool {
    arguments.iter().any(|argument| argument == word)
}

fn flag_value<'a>(arguments: &'a [String], flag: &str) -> Option<&'a String> {
    arguments.iter().skip_while(|word| *word != flag).nth(1)
}

fn main() -> Result<(), Box<dyn Error>> {
    if cfg!(debug_assertions) {
        println!("This measures only an optimised build: run it with `cargo bench`.");
        return Ok(());
    }
    let arguments: Vec<_> = env::args().skip(1).collect();
    let pairs =
        flag_value(&arguments, "--games").map_or(Ok(400), |games| games.parse::<usize>())? / 2;
    let time =
        Duration::from_millis(flag_value(&arguments, "--ms").map_or(Ok(8), |ms| ms.parse())?);
    let mix = flag_value(&arguments, "--peer").map(String::as_str);
    let races = has_word(&arguments, "race")
        || !(has_word(&arguments, "match")
            || has_word(&arguments, "ways")
            || has_word(&arguments, "peers"));

    if has_word(&arguments, "othello") || !has_word(&arguments, "chess") {
        let start = othello::Board::default();
        let terms = Terms { openings: openings(&start, 6, 0).take(pairs).collect(), time };
        if races {
            let boards = (0..4).flat_map(|stage| openings(&start, 4 + stage, 8 * stage).take(2));
            race::run(&boards.collect::<Vec<_>>(), 10);
        }
        if has_word(&arguments, "match") {
            terms.against_peer(mix);
        }
        if has_word(&arguments, "peers") {
            terms.among_peers(mix);
        }
        if has_word(&arguments, "ways") {
            terms.against_exact(&[Selective::Reductions]);
        }
    }
    if has_word(&arguments, "chess") || !has_word(&arguments, "othello") {
        let start = chess::Board::from(shakmaty::Chess::new());
        let terms = Terms { openings: openings(&start, 4, 2).take(pairs).collect(), time };
        if races {
            let boards = (0..4).flat_map(|stage| openings(&start, 4, 2 + 12 * stage).take(2));
            let boards: Vec<_> = boards.collect();
            race::run(&boards, 6);
            race::builds(&boards, 6);
            race::cycles(&FINE_70.parse()?);
        }
        if has_word(&arguments, "match") {
            terms.against_peer(mix);
        }
        if has_word(&arguments, "peers") {
            terms.among_peers(mix);
        }
        if has_word(&arguments, "ways") {
            terms.against_exact(Selective::ALL);
        }
    }
    Ok(())
}
