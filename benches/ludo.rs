//! Guided against plain max-n on 1,000 seeded Ludo positions with a real choice.
//!
//! `cargo bench --no-default-features --bench ludo` runs depths 3 and 5; other depths can follow
//! `--`. Each search is timed whole, with the making and dropping of its table.

use itertools::Itertools;
use lazymax::games::Ludo;
use lazymax::search::{Counts, Limit, Prunable, guided_max_n, max_n};
use std::hint::black_box;
use std::iter::successors;
use std::time::{Duration, Instant};

const POSITIONS: usize = 1000;
/// One position in this many is taken, so that the sample spans many games.
const STRIDE: usize = 7;
/// The searches take turns on batches of this size, and each batch counts with its best time.
const BATCH: usize = 20;
const ROUNDS: usize = 7;

fn main() {
    let asked: Vec<u32> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    let depths = if asked.is_empty() { vec![3, 5] } else { asked };
    println!(
        "| play | depth | identical | plain nodes | guided nodes | saved | plain | guided | speed |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    for (name, player) in [("engine", engine as Player), ("random", random)] {
        let positions = positions(player);
        for &depth in &depths {
            let games = positions.iter().map(|&game| Limit::new(game, depth)).collect_vec();
            println!("| {name} | {depth} | {} |", measure(&games));
        }
    }
}

/// Picks a move, with a die of its own to use.
type Player = fn(Ludo, u32) -> usize;

fn engine(game: Ludo, _: u32) -> usize {
    let Ok(best) = max_n(&Limit::new(game, 3), &mut ());
    best.choice.expect("the mover has rolled")
}

fn random(game: Ludo, die: u32) -> usize {
    die as usize % game.moves().count()
}

/// Positions with two different moves or more, from whole games.
fn positions(player: Player) -> Vec<Ludo> {
    let turns = |seed: u64| {
        let roll = move |game: Ludo, turn| (game.child(Ludo::die(seed, turn) as usize - 1), turn);
        successors(Some(roll(Ludo::start(), 0)), move |&(game, turn)| {
            let next = game.child(player(game, Ludo::die(!seed, turn)));
            next.winner().is_none().then(|| roll(next, turn + 1))
        })
    };
    let choices = (0..).flat_map(turns).map(|turn| turn.0).filter(|game| !game.moves().all_equal());
    choices.step_by(STRIDE).take(POSITIONS).collect()
}

#[allow(clippy::cast_precision_loss)]
fn measure(games: &[Limit<Ludo>]) -> String {
    let (mut plain, mut guided) = (Counts::default(), Counts::default());
    for game in games {
        assert_eq!(guided_max_n(game, &mut guided), max_n(game, &mut plain), "{game:?}");
    }
    let mut times = vec![(Duration::MAX, Duration::MAX); games.len().div_ceil(BATCH)];
    for _ in 0..ROUNDS {
        for (batch, (slow, fast)) in games.chunks(BATCH).zip(&mut times) {
            *slow = time(batch, |game| max_n(game, &mut ())).min(*slow);
            *fast = time(batch, |game| guided_max_n(game, &mut ())).min(*fast);
        }
    }
    let slow: Duration = times.iter().map(|time| time.0).sum();
    let fast: Duration = times.iter().map(|time| time.1).sum();
    format!(
        "{} | {} | {} | {:.1}% | {slow:.2?} | {fast:.2?} | {:.1}×",
        games.len(),
        plain.nodes,
        guided.nodes,
        100.0 * (1.0 - guided.nodes as f64 / plain.nodes as f64),
        slow.div_duration_f64(fast),
    )
}

fn time<R>(games: &[Limit<Ludo>], search: impl Fn(&Limit<Ludo>) -> R) -> Duration {
    let start = Instant::now();
    for game in games {
        black_box(search(black_box(game)));
    }
    start.elapsed()
}
