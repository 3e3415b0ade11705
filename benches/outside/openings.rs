//! Seeded positions to start from. Plain alpha-beta plays the good moves, so that no change to the
//! engine changes them.

use crate::Outside;
use itertools::Itertools;
use lazymax::search::{Best, Limit, Window, lazy_negamax};

/// A position is level if its value is nearer to zero than this.
const LEVEL: i16 = 60;

fn search<G: Outside>(board: &G, depth: u32) -> Best<i16> {
    let Ok(best) = lazy_negamax(&Limit::new(board.clone(), depth), Window::full(), &mut ());
    best
}

/// Plays `random` random moves, then `good` good ones. Gives `None` unless the game is level.
fn next_opening<G: Outside>(random: usize, good: usize, seed: &mut u64) -> Option<G> {
    let mut board = G::start();
    for _ in 0..random {
        *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let place = usize::try_from(*seed >> 48).ok()?.checked_rem(board.moves().count())?;
        let next = board.moves().nth(place)?;
        board = board.play(next);
    }
    for _ in 0..good {
        let next = board.moves().nth(search(&board, 2).choice?)?;
        board = board.play(next);
    }
    let outlook = [1, 2].map(|depth| search(&board, depth).value);
    (outlook[0].midpoint(outlook[1]).abs() < LEVEL).then_some(board)
}

/// Distinct positions that are about level, after `random` seeded plies and `good` searched ones.
pub fn openings<G: Outside>(random: usize, good: usize) -> impl Iterator<Item = G> {
    let mut seed = 1;
    (0..).filter_map(move |_| next_opening::<G>(random, good, &mut seed)).unique_by(G::key)
}
