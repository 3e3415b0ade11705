//! Guided max-n against plain max-n, both the library's and a hand-written loop, on 1,000 seeded
//! Ludo positions with a real choice.
//!
//! `cargo bench --no-default-features --bench ludo` runs depths 3 and 5; other depths can follow
//! `--`. Each search is timed whole, with the making and dropping of its table.

use itertools::Itertools;
use lazymax::games::Ludo;
use lazymax::search::{Counts, Limit, Prunable, guided_max_n, max_n};
use std::array;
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
        "| play | depth | plain nodes | saved | loop | max_n | guided | against loop | against max_n |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    for (name, player) in [("engine", engine as Player), ("random", random)] {
        let positions = positions(player);
        for &depth in &depths {
            println!("| {name} | {depth} | {} |", measure(&positions, depth));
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

fn roll_die(seed: u64, game: Ludo, turn: u64) -> (Ludo, u64) {
    (game.child(Ludo::die(seed, turn) as usize - 1), turn)
}

/// Each position of one game after its roll, with the number of its turn.
fn turns_of_game(player: Player, seed: u64) -> impl Iterator<Item = (Ludo, u64)> {
    successors(Some(roll_die(seed, Ludo::start(), 0)), move |&(game, turn)| {
        let next = game.child(player(game, Ludo::die(!seed, turn)));
        next.winner().is_none().then(|| roll_die(seed, next, turn + 1))
    })
}

/// Positions with two different moves or more, from whole games.
fn positions(player: Player) -> Vec<Ludo> {
    let choices = (0..)
        .flat_map(|seed| turns_of_game(player, seed))
        .map(|turn| turn.0)
        .filter(|game| !game.moves().all_equal());
    choices.step_by(STRIDE).take(POSITIONS).collect()
}

#[allow(clippy::cast_precision_loss)]
fn measure(games: &[Ludo], depth: u32) -> String {
    let mut plain = Counts::default();
    let mut guided = Counts::default();
    for &game in games {
        let Ok(best) = max_n(&Limit::new(game, depth), &mut plain);
        assert_eq!(by_hand::search(game, depth), (best.value, best.choice), "{game:?}");
        assert_eq!(guided_max_n(&Limit::new(game, depth), &mut guided), Ok(best), "{game:?}");
    }
    let mut least = vec![[Duration::MAX; 3]; games.len().div_ceil(BATCH)];
    for _ in 0..ROUNDS {
        for (batch, least) in games.chunks(BATCH).zip(&mut least) {
            let times = [
                time(batch, |game| by_hand::search(game, depth)),
                time(batch, |game| max_n(&Limit::new(game, depth), &mut ())),
                time(batch, |game| guided_max_n(&Limit::new(game, depth), &mut ())),
            ];
            *least = array::from_fn(|search| least[search].min(times[search]));
        }
    }
    let [hand, generic, pruned]: [Duration; 3] =
        array::from_fn(|search| least.iter().map(|times| times[search]).sum());
    format!(
        "{} | {:.1}% | {hand:.2?} | {generic:.2?} | {pruned:.2?} | {:.1}× | {:.1}×",
        plain.nodes,
        100.0 * (1.0 - guided.nodes as f64 / plain.nodes as f64),
        hand.div_duration_f64(pruned),
        generic.div_duration_f64(pruned),
    )
}

fn time<R>(games: &[Ludo], search: impl Fn(Ludo) -> R) -> Duration {
    let start = Instant::now();
    for &game in games {
        black_box(search(black_box(game)));
    }
    start.elapsed()
}

/// Plain max-n written for Ludo alone. Like `max_n`, it tries every movable token and all six
/// rolls. It keeps the scores as it goes, divides nothing, and on the last turn makes only the
/// best move.
#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, clippy::inline_always)]
#[allow(clippy::many_single_char_names, clippy::needless_bitwise_bool)]
mod by_hand {
    use lazymax::games::Ludo;
    use std::array::from_fn;

    /// What a token is worth, by its progress plus one.
    const WORTH: [i64; 64] = {
        let mut worth = [0; 64];
        let mut progress = 0;
        while progress <= 52 {
            worth[progress as usize + 1] = match progress {
                ..50 => 100 + 5 * progress,
                50..52 => 1000 + 10 * progress,
                _ => 2000,
            };
            progress += 1;
        }
        worth
    };

    /// The mover comes first in both arrays, and each player's most advanced token first.
    #[derive(Clone, Copy)]
    struct Board {
        tokens: [[i8; 3]; 3],
        scores: [i64; 3],
        mover: u8,
    }

    pub fn search(game: Ludo, depth: u32) -> ([i64; 3], Option<usize>) {
        let mover = game.mover();
        let tokens = game.tokens();
        let scores = game.scores();
        let board = Board {
            tokens: from_fn(|seat| tokens[(mover + seat) % 3].map(|token| token as i8)),
            scores: from_fn(|seat| scores[(mover + seat) % 3].into()),
            mover: mover as u8,
        };
        let (sums, choice) =
            choose(&board, game.roll().expect("the mover has rolled") as i8, depth);
        let scale = Ludo::SCALE / 6_i64.pow(depth - 1);
        (from_fn(|player| sums[(player + 3 - mover) % 3] * scale), Some(choice))
    }

    #[inline(always)]
    fn worth(progress: i8) -> i64 {
        WORTH[(progress + 1) as usize % 64]
    }

    /// Where a roll takes a token, if it can move.
    #[inline(always)]
    fn step(from: i8, roll: i8) -> Option<i8> {
        if from < 0 { (roll == 6).then_some(0) } else { (from + roll <= 52).then_some(from + roll) }
    }

    /// Sends home the opposing tokens on the tile where the mover lands.
    #[inline(always)]
    fn capture(board: &mut Board, to: i8) {
        const AHEAD: [[i8; 2]; 4] = [[34, 18], [34, 16], [32, 16], [0, 0]];
        for seat in [1, 2] {
            let there = to + AHEAD[usize::from(board.mover) % 4][seat - 1];
            let there = if there < 50 { there } else { there - 50 };
            let [a, b, c] = board.tokens[seat];
            if (to < 50) & ((a == there) | (b == there) | (c == there)) {
                let left = [a, b, c].map(|token| if token == there { -1 } else { token });
                board.tokens[seat] = sorted(left);
                board.scores[seat] = left.map(worth).iter().sum();
            }
        }
    }

    #[inline(always)]
    fn sorted([a, b, c]: [i8; 3]) -> [i8; 3] {
        let high = a.max(b);
        let low = a.min(b);
        [high.max(c), high.min(c).max(low), low.min(c)]
    }

    /// The scores after the mover's best use of a roll, summed over all later rolls, and that move.
    #[inline(always)]
    fn choose(board: &Board, roll: i8, depth: u32) -> ([i64; 3], usize) {
        if depth == 1 {
            return last_move(board, roll);
        }
        let mut best = [-1; 3];
        let mut choice = 0;
        let mut index = 0;
        for token in 0..3 {
            let from = board.tokens[0][token];
            let Some(to) = step(from, roll) else { continue };
            let mut next = *board;
            next.tokens[0] = sorted(from_fn(|t| if t == token { to } else { board.tokens[0][t] }));
            next.scores[0] += worth(to) - worth(from);
            capture(&mut next, to);
            let sums = match next.scores[0] {
                6000 => next.scores.map(|score| score * 6_i64.pow(depth - 1)),
                _ => end_turn(&next, depth - 1),
            };
            if sums[0] > best[0] {
                best = sums;
                choice = index;
            }
            index += 1;
        }
        (if index == 0 { end_turn(board, depth - 1) } else { best }, choice)
    }

    #[inline(always)]
    fn last_move(board: &Board, roll: i8) -> ([i64; 3], usize) {
        let mut most = 0;
        let mut landing = 52;
        let mut choice = 0;
        let mut index = 0;
        for from in board.tokens[0] {
            let Some(to) = step(from, roll) else { continue };
            if worth(to) - worth(from) > most {
                most = worth(to) - worth(from);
                landing = to;
                choice = index;
            }
            index += 1;
        }
        let mut next = *board;
        next.scores[0] += most;
        capture(&mut next, landing);
        (next.scores, choice)
    }

    /// Hands the die to the next player, and sums over the six rolls.
    fn end_turn(board: &Board, depth: u32) -> [i64; 3] {
        let Board { tokens: [a, b, c], scores: [x, y, z], mover } = *board;
        let mover = if mover == 2 { 0 } else { mover + 1 };
        let next = Board { tokens: [b, c, a], scores: [y, z, x], mover };
        let [y, z, x] = match depth {
            1 => (1..7).map(|roll| last_move(&next, roll).0).fold([0; 3], add_scores),
            _ => (1..7).map(|roll| choose(&next, roll, depth).0).fold([0; 3], add_scores),
        };
        [x, y, z]
    }

    fn add_scores(sums: [i64; 3], more: [i64; 3]) -> [i64; 3] {
        from_fn(|seat| sums[seat] + more[seat])
    }
}
