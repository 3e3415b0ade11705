//! The rules of Ludo, as a tree.

use super::hand::{Hand, TRACK, step};
use super::{ENTRY, Ludo};
use crate::search::{Estimate, Node, Tree};
use std::array;
use std::convert::Infallible;

impl Ludo {
    /// The mover's tokens.
    #[inline]
    pub(super) fn hand(&self) -> Hand {
        self.hands[self.mover()]
    }

    /// How many children an unfinished game has: six rolls, a move for each token, or a pass.
    #[inline]
    pub(super) fn children(&self) -> usize {
        if self.roll == 0 { 6 } else { self.hand().movable(self.roll).len().max(1) }
    }

    /// Which of the mover's tokens move `index` takes; none for a pass.
    #[inline]
    pub(super) fn token(&self, index: usize) -> Option<usize> {
        self.hand().movable(self.roll).nth(index)
    }

    /// The position after roll or move `index`.
    #[inline]
    pub(super) fn after(&self, index: usize) -> Self {
        if self.roll == 0 {
            return Ludo { roll: [1, 2, 3, 4, 5, 6][index.min(5)], ..*self };
        }
        let hands = self.token(index).map_or(self.hands, |token| self.advance(token));
        Ludo { hands, mover: if self.mover == 2 { 0 } else { self.mover + 1 }, roll: 0 }
    }

    /// Everyone's tokens once this one of the mover's has used the roll.
    #[inline]
    fn advance(&self, token: usize) -> [Hand; 3] {
        let landing = step(self.hand().tokens()[token], self.roll);
        array::from_fn(|player| {
            let hand = self.hands[player];
            // The progress with which this player's tokens stand on the same tile.
            let there = (landing + ENTRY[self.mover()] - ENTRY[player]).rem_euclid(TRACK);
            if player == self.mover() {
                hand.advance(token, self.roll)
            } else if landing < TRACK && hand.tokens().contains(&there) {
                hand.lose(there)
            } else {
                hand
            }
        })
    }

    #[inline]
    fn payoff(&self) -> [i64; 3] {
        self.scores().map(|score| i64::from(score) * Ludo::SCALE)
    }
}

impl Tree for Ludo {
    type Value = [i64; 3];
    type Error = Infallible;

    #[inline]
    fn node(&self) -> Result<Node<[i64; 3], impl Iterator<Item = Self>>, Infallible> {
        let children = (0..self.children()).map(|index| self.after(index));
        Ok(match (self.winner(), self.roll) {
            (Some(_), _) => Node::Leaf(self.payoff()),
            (None, 0) => Node::Chance(children),
            (None, _) => Node::Turn(self.mover(), children),
        })
    }

    /// Six payoffs add up within `i64`, which is quicker than the default's `i128`.
    #[inline]
    fn mean(&self, rolls: impl Iterator<Item = (u32, [i64; 3])>) -> Result<[i64; 3], Infallible> {
        let (sums, odds) = rolls.fold(([0_i64; 3], 0), |(sums, odds), (weight, value)| {
            let weight = i64::from(weight);
            let add = |player: usize| sums[player].wrapping_add(weight.wrapping_mul(value[player]));
            (array::from_fn(add), odds + weight)
        });
        Ok(sums.map(|sum| if odds == 6 { sum / 6 } else { sum / odds.max(1) }))
    }
}

impl Estimate for Ludo {
    #[inline]
    fn estimate(&self) -> Result<[i64; 3], Infallible> {
        Ok(self.payoff())
    }

    #[inline]
    fn is_free(&self) -> bool {
        self.roll == 0
    }
}
