//! Monte Carlo tree search against that of the `minimax` crate, at Connect Four on one thread.
//!
//! `cargo bench --no-default-features --bench mcts` measures both. After `--`, `speed` or `match`
//! runs one part, and `options` plays the peer's settings against each other.

#![allow(clippy::cast_precision_loss, clippy::inline_always)]

#[allow(dead_code)]
#[path = "../src/games/connect_four/board.rs"]
mod board;
#[allow(dead_code)]
#[path = "engine/peer.rs"]
mod peer;
#[allow(dead_code)]
#[path = "../src/games/connect_four/position.rs"]
mod position;

use board::{Bitboard, CELLS, CentreFirst};
use itertools::Itertools;
use lazymax::games::ConnectFour;
use lazymax::search::mcts::{Mcts, Reward};
use lazymax::search::{Node, Score, Side, Tree};
use minimax::{MCTSOptions, MonteCarloTreeSearch, Strategy};
use peer::{Rules, State};
use std::convert::Infallible;
use std::hint::black_box;
use std::time::{Duration, Instant};

const PLAYOUTS: u32 = 20_000;
const THINKING: Duration = Duration::from_millis(3);

/// The peer's one setting that matters here: the playouts from a node before it gets children.
const WAITS: [u32; 5] = [0, 2, 4, 8, 16];
/// The one that scores best under `options`, where the differences are within the noise.
const BEST_WAIT: u32 = 8;

/// The very state and rules that the peer has. The built-in game also keeps track of threats, which
/// a playout pays for and does not use.
struct Bare(Bitboard);

impl Tree for Bare {
    type Value = i8;
    type Error = Infallible;

    #[inline(always)]
    fn node(&self) -> Result<Node<i8, impl Iterator<Item = Self>>, Infallible> {
        let Bare(board) = *self;
        let mover = if board.stones().is_multiple_of(2) { Side::Max } else { Side::Min };
        Ok(match board.is_lost() {
            true => Node::Leaf(mover.view(-1)),
            false if board.stones() == CELLS => Node::Leaf(0),
            false => Node::Turn(
                mover,
                CentreFirst::new(board.playable()).map(move |cell| Bare(board.play(cell))),
            ),
        })
    }
}

fn main() {
    let asked = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    match asked.as_deref() {
        Some("speed") => speed(),
        Some("match") => contest(),
        Some("options") => options(),
        _ => {
            speed();
            contest();
        }
    }
}

/// The processor time of all threads, since the peer searches on one of its own.
fn processor_time() -> Duration {
    cpu_time::ProcessTime::now().as_duration()
}

fn timed<R>(work: impl FnOnce() -> R) -> (R, Duration) {
    let start = processor_time();
    (black_box(work()), processor_time().saturating_sub(start))
}

fn position(columns: &str) -> ConnectFour {
    columns.parse().expect("the moves are legal")
}

fn peer(wait: u32) -> MonteCarloTreeSearch<Rules<Bitboard>> {
    let options = MCTSOptions::default().with_num_threads(1);
    MonteCarloTreeSearch::new(options.with_rollouts_before_expanding(wait))
}

fn median(numbers: impl Iterator<Item = f64>) -> f64 {
    let sorted = numbers.sorted_by(f64::total_cmp).collect_vec();
    sorted[sorted.len() / 2]
}

/// The seconds that our search takes for its playouts.
fn our_seconds(root: impl Tree<Value: Reward + Score, Error = Infallible>) -> f64 {
    let (Ok(outcome), time) =
        timed(|| Mcts::new(root).wins_only().search().playouts(PLAYOUTS.into()).run());
    assert_eq!(outcome.playouts, u64::from(PLAYOUTS));
    time.as_secs_f64()
}

fn peer_seconds(opening: &str, wait: u32) -> f64 {
    let mut peer = peer(wait);
    peer.set_max_rollouts(PLAYOUTS);
    timed(|| peer.choose_move(&Bitboard::opening(opening))).1.as_secs_f64()
}

/// The seconds of our two searches from `opening`, and those of the peer for each wait.
fn time_opening(opening: &str) -> ([f64; 2], [f64; WAITS.len()]) {
    let ours = [our_seconds(Bare(Bitboard::opening(opening))), our_seconds(position(opening))];
    (ours, WAITS.map(|wait| peer_seconds(opening, wait)))
}

fn playouts_per_second(seconds: f64) -> f64 {
    f64::from(PLAYOUTS) / seconds
}

/// All take turns on the same openings, so that a busy machine slows them alike.
fn speed() {
    let rounds = openings(2).map(|opening| time_opening(&opening)).collect_vec();
    let [bare, built_in] =
        [0, 1].map(|at| median(rounds.iter().map(|(ours, _)| playouts_per_second(ours[at]))));
    println!("playouts a second, the median of {} searches of {PLAYOUTS}", rounds.len());
    println!("  lazymax: {bare:.0} on the bare board, {built_in:.0} on the built-in game");
    for (index, wait) in WAITS.into_iter().enumerate() {
        let own = median(rounds.iter().map(|(_, theirs)| playouts_per_second(theirs[index])));
        let [bare, built_in] =
            [0, 1].map(|at| median(rounds.iter().map(|(ours, theirs)| theirs[index] / ours[at])));
        println!(
            "  minimax waiting {wait:>2}: {own:>7.0}; ours {bare:.2} and {built_in:.2} times that"
        );
    }
}

/// The columns that the digits of `code` name, in base 7.
fn opening_columns(moves: u32, code: u32) -> String {
    (0..moves).map(|at| code / 7_u32.pow(at) % 7 + 1).join("")
}

/// Every opening of so many moves, in an order that spreads them over the board.
fn openings(moves: u32) -> impl Iterator<Item = String> {
    let all = 7_u32.pow(moves);
    (0..all).map(move |index| opening_columns(moves, index * 100 % all))
}

#[derive(Clone, Copy)]
enum Player {
    Lazymax,
    Peer(u32),
}

/// Gives the column to play after those played so far.
type Thinker = Box<dyn FnMut(&str) -> u8>;

impl Player {
    fn seated(self, seed: u64) -> Thinker {
        match self {
            Player::Lazymax => {
                let mut mcts = Mcts::new(position("")).wins_only().seed(seed);
                let mut followed = 0;
                Box::new(move |columns| {
                    // Following the game is part of the time for a move.
                    let start = Instant::now();
                    for digit in columns[followed..].bytes() {
                        let index = mcts.root().moves().position(|column| column == digit - b'0');
                        assert_eq!(index.map(|index| mcts.advance(index)), Some(Ok(true)));
                    }
                    followed = columns.len();
                    let left = THINKING.saturating_sub(start.elapsed());
                    let Ok(outcome) = mcts.search().time(left).run();
                    let chosen = outcome.choice.and_then(|index| mcts.root().moves().nth(index));
                    chosen.expect("there is a move")
                })
            }
            Player::Peer(wait) => {
                let mut peer = peer(wait);
                peer.set_timeout(THINKING);
                Box::new(move |columns| {
                    peer.choose_move(&Bitboard::opening(columns)).expect("there is a move") / 7 + 1
                })
            }
        }
    }
}

/// The points of the first of `players`, who has `side`. Adds their processor time to `spent`.
fn game(mut players: [Thinker; 2], side: Side, opening: &str, spent: &mut [Duration; 2]) -> f64 {
    let mut columns = opening.to_owned();
    while position(&columns).moves().len() > 0 {
        let mover = usize::from(position(&columns).mover() != side);
        let (column, time) = timed(|| players[mover](&columns));
        spent[mover] += time;
        columns.push(char::from(b'0' + column));
    }
    position(&columns).winner().map_or(0.5, |winner| f64::from(winner == side))
}

fn play_both_sides(
    players: [Player; 2],
    opening: &str,
    seed: u64,
    spent: &mut [Duration; 2],
) -> [f64; 2] {
    [Side::Max, Side::Min].map(|side| {
        let seated = players.map(|player| player.seated(seed));
        game(seated, side, opening, spent)
    })
}

fn games_scoring(points: &[[f64; 2]], wanted: f64) -> usize {
    points.as_flattened().iter().filter(|got| got.total_cmp(&wanted).is_eq()).count()
}

/// Plays each opening with both colours. The two games are one sample for the interval.
fn play(players: [Player; 2], pairs: usize) {
    let mut spent = [Duration::ZERO; 2];
    let points = openings(3)
        .zip(0..)
        .take(pairs)
        .map(|(opening, seed)| play_both_sides(players, &opening, seed, &mut spent))
        .collect_vec();
    let shares = points.iter().map(|[first, second]| first.midpoint(*second));
    let mean = shares.clone().sum::<f64>() / pairs as f64;
    let variance = shares.map(|share| (share - mean).powi(2)).sum::<f64>() / (pairs - 1) as f64;
    let margin = 1.96 * (variance / pairs as f64).sqrt();
    println!(
        "  {} won, {} drawn, {} lost: {:.1}% ± {:.1} (95%); processor time {:.1?} against {:.1?}",
        games_scoring(&points, 1.0),
        games_scoring(&points, 0.5),
        games_scoring(&points, 0.0),
        100.0 * mean,
        100.0 * margin,
        spent[0],
        spent[1],
    );
}

fn contest() {
    println!("lazymax against minimax waiting {BEST_WAIT}, {THINKING:?} a move");
    play([Player::Lazymax, Player::Peer(BEST_WAIT)], 200);
}

fn options() {
    for wait in &WAITS[1..] {
        println!("minimax waiting {wait} against its default of 0, {THINKING:?} a move");
        play([Player::Peer(*wait), Player::Peer(0)], 100);
    }
}
