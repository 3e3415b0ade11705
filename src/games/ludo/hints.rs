//! What Ludo knows of a move or a roll without making it.
//!
//! The others can only take points from a player. So what the player could score with the board to
//! themselves is a ceiling, and on the last turn of a search it is exact.

use super::Ludo;
use super::hand::{GOAL, Hand, SIX, TRACK, gain, worth};
use crate::search::{Hint, Prunable};

impl Prunable for Ludo {
    type Key = Ludo;

    /// Different rolls never lead to one position after the roll, unless they did before it.
    #[inline]
    fn key(&self) -> Option<Ludo> {
        (self.roll == 0).then_some(*self)
    }

    #[inline]
    fn child(&self, index: usize) -> Self {
        self.after(index)
    }

    #[inline]
    fn ceilings(&self, depth: u32) -> impl Iterator<Item = Hint<i64>> {
        let (hand, roll) = (self.hand(), self.roll);
        let (tokens, first) = (hand.tokens(), hand.movable(roll).start);
        let later_turns = depth.saturating_sub(1) / 3;
        (0..self.children()).map(move |index| {
            let Some(token) = self.token(index) else {
                return Hint::Distinct(ceiling(hand, later_turns));
            };
            match tokens[..token].iter().position(|&other| other == tokens[token]) {
                Some(twin) => Hint::Like(twin - first),
                None => Hint::Distinct(ceiling(hand.advance(token, roll), later_turns)),
            }
        })
    }

    /// All the rolls that force a pass are alike.
    #[inline]
    fn odds(&self) -> impl Iterator<Item = Hint<u32>> {
        let hand = self.hand();
        let passes = (1..=SIX)
            .rev()
            .fold(0_u8, |set, roll| set << 1 | u8::from(hand.movable(roll).is_empty()));
        let first = passes.trailing_zeros() as usize;
        (0..6).map(move |index| match passes >> index & 1 {
            0 => Hint::Distinct(1),
            _ if index == first => Hint::Distinct(passes.count_ones()),
            _ => Hint::Like(first),
        })
    }
}

/// The most that a player with this hand can expect after so many more turns of their own.
#[inline]
fn ceiling(hand: Hand, turns: u32) -> i64 {
    let sixths = match turns {
        0 => 0,
        // A token captured meanwhile loses at least what it gains by coming out again.
        1 => (1..=SIX).map(|roll| i64::from(best_gain(hand, roll))).sum(),
        _ => 6 * i64::from(reach(hand, turns)),
    };
    (6 * i64::from(hand.score()) + sixths) * (Ludo::SCALE / 6)
}

/// The most that one roll adds to a hand.
#[inline]
fn best_gain(hand: Hand, roll: i8) -> i32 {
    hand.movable(roll).map(|token| gain(hand.tokens()[token], roll)).max().unwrap_or(0)
}

/// The most that so many turns add to a hand, whatever the rolls.
fn reach(hand: Hand, turns: u32) -> i32 {
    let turns = i32::try_from(turns.min(99)).unwrap_or(0);
    let could_get_home = |&token: &i8| i32::from(token) + i32::from(SIX) * turns >= TRACK.into();
    let home = hand.tokens().into_iter().filter(could_get_home).map(|t| worth(GOAL) - worth(t));
    let on_the_way = turns * worth(0);
    (home.sum::<i32>() + on_the_way).min(3 * worth(GOAL) - hand.score())
}
