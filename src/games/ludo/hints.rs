//! What Ludo knows of a move or a roll without making it.
//!
//! The others can only take points from a player. So what the player could score with the board to
//! themselves is a ceiling, and on the last turn of a search it is exact.

use super::Ludo;
use super::hand::{GOAL, Hand, SIX, TRACK, gain, points};
use crate::search::{Hint, Prunable};
use std::ops::Range;

impl Prunable for Ludo {
    type Key = Ludo;

    /// Only positions before the roll are stored: any transposition is found there first.
    #[inline]
    fn key(&self) -> Option<Ludo> {
        (self.roll == 0).then_some(*self)
    }

    #[inline(always)]
    fn child(&self, index: usize) -> Self {
        self.after(index)
    }

    #[inline(always)]
    fn ceilings(&self, depth: u32) -> impl Iterator<Item = Hint<i64>> {
        Ceilings {
            hand: self.hand(),
            roll: self.roll,
            score: self.scores.of(self.mover()),
            later_turns: depth.saturating_sub(1) / 3,
            movable: self.hand().movable(self.roll),
            indices: 0..self.children(),
        }
    }

    #[inline(always)]
    fn greedy_move(&self) -> Option<usize> {
        let (token, _) = self.hand().greediest(self.roll);
        Some(token.saturating_sub(self.hand().movable(self.roll).start))
    }

    /// All the rolls that force a pass are alike.
    #[inline]
    fn odds(&self) -> impl Iterator<Item = Hint<u32>> {
        let passes = self.hand().passes();
        let first = passes.trailing_zeros() as usize;
        (0..6).map(move |index| match passes >> index & 1 {
            0 => Hint::Distinct(1),
            _ if index == first => Hint::Distinct(passes.count_ones()),
            _ => Hint::Like(first),
        })
    }
}

/// The ceilings of the moves with these `indices`.
struct Ceilings {
    hand: Hand,
    roll: i8,
    score: i32,
    /// How many more turns the mover has within the depth limit.
    later_turns: u32,
    movable: Range<usize>,
    indices: Range<usize>,
}

impl Iterator for Ceilings {
    type Item = Hint<i64>;

    #[inline(always)]
    fn next(&mut self) -> Option<Hint<i64>> {
        let index = self.indices.next()?;
        let Ceilings { hand, roll, score, later_turns, .. } = *self;
        if self.movable.is_empty() {
            return Some(Hint::Distinct(ceiling(score, hand, later_turns)));
        }
        let token = self.movable.start + index;
        let from = hand.progress(token);
        if index > 0 && hand.progress(token - 1) == from {
            return Some(Hint::Like(usize::from(hand.progress(self.movable.start) != from)));
        }
        let score = score + i32::from(gain(from, roll));
        Some(Hint::Distinct(ceiling(score, hand.advance(token, roll), later_turns)))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

/// The most that a player with this hand can expect after so many more turns of their own.
#[inline(always)]
fn ceiling(score: i32, hand: Hand, turns: u32) -> i64 {
    i64::from(score) * Ludo::SCALE + if turns == 0 { 0 } else { later_gain(hand, turns) }
}

/// The most that so many turns add to a hand on average, scaled.
fn later_gain(hand: Hand, turns: u32) -> i64 {
    let sixths = match turns {
        // A token captured meanwhile loses at least what it gains by coming out again.
        1 => (1..=SIX).map(|roll| i64::from(hand.greediest(roll).1)).sum(),
        _ => 6 * max_gain(hand, turns),
    };
    sixths * (Ludo::SCALE / 6)
}

/// The most that so many turns add to a hand, whatever the rolls.
fn max_gain(hand: Hand, turns: u32) -> i64 {
    let turns = i64::from(turns);
    let home = hand
        .tokens()
        .into_iter()
        .filter(|token| could_get_home(*token, turns))
        .map(|t| points(GOAL) - points(t));
    let on_the_way = turns * i64::from(points(0));
    (i64::from(home.sum::<i16>()) + on_the_way).min((3 * points(GOAL) - hand.score()).into())
}

fn could_get_home(token: i8, turns: i64) -> bool {
    i64::from(token) + i64::from(SIX) * turns >= TRACK.into()
}
