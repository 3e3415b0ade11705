//! The rules of Ludo, as a tree.

use super::hand::{Hand, SIX, Scores, TRACK, gain, step, table_index};
use super::{ENTRY, Ludo};
use crate::search::{Estimate, Node, Tree};
use std::array;
use std::convert::Infallible;

/// Where the other two players would be captured: for each, the progress of a token on the tile
/// that `mover` reaches at progress `landing`. Off the track, it is a progress that no token has.
#[inline]
fn same_tile(mover: usize, landing: i8) -> [i8; 2] {
    static SAME_TILE: [[[i8; 2]; 64]; 4] = {
        let mut table = [[[i8::MAX; 2]; 64]; 4];
        let mut mover = 0;
        while mover < 3 {
            let mut landing = 0;
            while landing < TRACK {
                let tile = ENTRY[mover] + landing;
                table[mover][table_index(landing)] = [
                    (tile - ENTRY[(mover + 1) % 3]).rem_euclid(TRACK),
                    (tile - ENTRY[(mover + 2) % 3]).rem_euclid(TRACK),
                ];
                landing += 1;
            }
            mover += 1;
        }
        table
    };
    SAME_TILE[mover % 4][table_index(landing) % 64]
}

/// The player whose turn comes after this one's.
#[inline]
fn following(player: u8) -> u8 {
    if player == 2 { 0 } else { player + 1 }
}

impl Ludo {
    /// The mover's tokens.
    #[inline]
    pub(super) fn hand(&self) -> Hand {
        self.hands[0]
    }

    /// How many children an unfinished game has: six rolls, a move for each token, or a pass.
    #[inline]
    pub(super) fn children(&self) -> usize {
        if self.roll == 0 { 6 } else { self.hand().movable(self.roll).len().max(1) }
    }

    /// Which of the mover's tokens move `index` takes; none for a pass.
    #[inline]
    pub(super) fn token(&self, index: usize) -> Option<usize> {
        self.hand().nth_movable(self.roll, index)
    }

    /// The position after roll or move `index`.
    #[inline(always)]
    pub(super) fn after(&self, index: usize) -> Self {
        if self.roll == 0 {
            return Ludo {
                roll: i8::try_from(index.min(5)).map_or(SIX, |index| index + 1),
                ..*self
            };
        }
        let [own, next, last] = self.hands;
        let mover = following(self.mover);
        let Some(token) = self.token(index) else {
            return Ludo { hands: [next, last, own], mover, roll: 0, ..*self };
        };
        let from = own.progress(token);
        let [a, b] = same_tile(self.mover(), step(from, self.roll));
        let scores = self.scores.add(self.mover(), gain(from, self.roll));
        let own = own.advance(token, self.roll);
        if next.has(a) || last.has(b) {
            let ([next, last], scores) = capture([next, last], [a, b], mover, scores);
            return Ludo { hands: [next, last, own], scores, mover, roll: 0 };
        }
        Ludo { hands: [next, last, own], scores, mover, roll: 0 }
    }

    #[inline]
    fn payoff(&self) -> [i64; 3] {
        self.scores().map(|score| i64::from(score) * Ludo::SCALE)
    }
}

/// The hands of player `first` and the next, and the scores, once they lose the tokens `at` this
/// progress.
#[cold]
#[inline(never)]
fn capture(hands: [Hand; 2], at: [i8; 2], first: u8, scores: Scores) -> ([Hand; 2], Scores) {
    let (next, lost_by_next) = hands[0].lose(at[0]);
    let (last, lost_by_last) = hands[1].lose(at[1]);
    let scores =
        scores.add(first.into(), -lost_by_next).add(following(first).into(), -lost_by_last);
    ([next, last], scores)
}

/// The children of `game`, from `index` on.
struct LudoChildren {
    game: Ludo,
    index: usize,
}

impl Iterator for LudoChildren {
    type Item = Ludo;

    #[inline(always)]
    fn next(&mut self) -> Option<Ludo> {
        if self.index >= self.game.children() {
            return None;
        }
        self.index += 1;
        Some(self.game.after(self.index - 1))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.game.children() - self.index;
        (left, Some(left))
    }
}

impl Tree for Ludo {
    type Value = [i64; 3];
    type Error = Infallible;

    #[inline(always)]
    fn node(&self) -> Result<Node<[i64; 3], impl Iterator<Item = Self>>, Infallible> {
        let children = LudoChildren { game: *self, index: 0 };
        Ok(match (self.scores.have_winner(), self.roll) {
            (true, _) => Node::Leaf(self.payoff()),
            (false, 0) => Node::Chance(children),
            (false, _) => Node::Turn(self.mover(), children),
        })
    }

    /// Six payoffs add up within `i64`, which is quicker than the default's `i128`.
    #[inline(always)]
    fn mean(&self, rolls: impl Iterator<Item = (u32, [i64; 3])>) -> Result<[i64; 3], Infallible> {
        let mut sums = [0_i64; 3];
        let mut odds = 0;
        for (weight, value) in rolls {
            let weight = i64::from(weight);
            sums = array::from_fn(|p| sums[p].wrapping_add(weight.wrapping_mul(value[p])));
            odds += weight;
        }
        Ok(if odds == 6 { sums.map(|sum| sum / 6) } else { divide(sums, odds) })
    }

    #[inline]
    fn has_whole_means(&self, depth: Option<u32>) -> bool {
        depth.is_some_and(|depth| depth <= Ludo::MAX_DEPTH)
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

/// The mean of fewer than six rolls. It is a separate function so that the compiler can still turn
/// the usual division by six into a multiplication.
#[cold]
#[inline(never)]
fn divide(sums: [i64; 3], odds: i64) -> [i64; 3] {
    sums.map(|sum| sum / odds.max(1))
}
