//! Random play from a position to the end of the game.

use super::proof::NodeProof;
use super::reward::Reward;
use crate::search::random::{draw, pick};
use crate::search::{Node, Tree, Value};
use std::iter::empty;

/// The most children of one node that are looked at, since there may be no end to them.
pub const MAX_CHILDREN: usize = 1 << 16;

/// Who picks a child: a player, or else chance.
pub type Chooser<T> = Option<<<T as Tree>::Value as Value>::Player>;

/// The random numbers of one seed, in order.
#[derive(Clone, Copy, Default)]
pub struct PlayoutRng {
    pub seed: u64,
    pub drawn: u64,
}

impl PlayoutRng {
    #[inline]
    fn bits(&mut self) -> u64 {
        self.drawn += 1;
        draw(self.seed, self.drawn)
    }

    /// A number from 0 up to 1.
    #[inline]
    #[allow(clippy::cast_precision_loss, reason = "53 bits fit")]
    fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Any of `moves`, each as likely as the next.
    #[inline]
    fn any<T>(&mut self, moves: impl Iterator<Item = T>) -> Option<T> {
        match moves.size_hint() {
            (count, Some(most)) if count == most => {
                nth(moves, pick(self.bits(), count.min(MAX_CHILDREN)))
            }
            _ => self.pick_by_odds(moves, |_| 1.0).map(|(_, chosen)| chosen),
        }
    }

    /// An outcome of chance and its index, by weight.
    #[inline]
    pub fn outcome<T: Tree<Value: Reward>>(
        &mut self,
        outcomes: impl Iterator<Item = T>,
    ) -> Option<(usize, T)> {
        self.pick_by_odds(outcomes, |outcome| T::Value::odds(outcome.weight()))
    }

    /// One of `items` and its index, by their `odds`. This is reservoir sampling: each item replaces
    /// the one picked so far with a probability of its share of the odds so far.
    #[inline]
    fn pick_by_odds<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        odds: impl Fn(&T) -> f64,
    ) -> Option<(usize, T)> {
        let mut total = 0.0;
        let replacements = items.take(MAX_CHILDREN).enumerate().filter(|(_, item)| {
            let odds = odds(item);
            total += odds;
            self.fraction() * total < odds
        });
        replacements.last()
    }
}

/// As `Iterator::nth`. A loop of random length ends in a mispredicted branch, which costs more than
/// a move of a quick game. Skips of one, two and four can be compiled without any branch.
#[inline(always)]
pub fn nth<T>(mut items: impl Iterator<Item = T>, index: usize) -> Option<T> {
    if index >= 8 {
        return items.nth(index);
    }
    for stride in [1, 2, 4] {
        if index & stride != 0 {
            for _ in 0..stride {
                items.next();
            }
        }
    }
    items.next()
}

/// What `position` is worth where `mover` has no child to pick.
#[cold]
pub fn dead_end<T: Tree<Value: Reward>>(
    position: &T,
    mover: Chooser<T>,
) -> Result<T::Value, T::Error> {
    let lost = mover.and_then(<T::Value as Reward>::Proof::without_moves);
    lost.map_or_else(|| position.mean(empty()), Ok)
}

/// The value that random play reaches, or `None` if the game goes on after so many `plies`.
#[inline]
pub fn play_out<T: Tree<Value: Reward>>(
    mut position: T,
    plies: usize,
    rng: &mut PlayoutRng,
) -> Result<Option<T::Value>, T::Error> {
    for _ in 0..plies {
        let next = match position.node()? {
            Node::Leaf(value) => return Ok(Some(value)),
            Node::Turn(player, moves) => rng.any(moves).ok_or(Some(player)),
            Node::Chance(outcomes) => rng.outcome(outcomes).map(|(_, next)| next).ok_or(None),
        };
        match next {
            Ok(next) => position = next,
            Err(mover) => return dead_end(&position, mover).map(Some),
        }
    }
    leaf(&position)
}

/// The value of `position`, if it is a leaf.
#[inline]
pub fn leaf<T: Tree>(position: &T) -> Result<Option<T::Value>, T::Error> {
    Ok(if let Node::Leaf(value) = position.node()? { Some(value) } else { None })
}
