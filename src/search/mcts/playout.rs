//! Play from a position to the end of the game.

use super::naming::Naming;
use super::proof::NodeProof;
use super::random::Random;
use super::reward::Reward;
use crate::search::{Node, Tree, Value};
use std::iter::empty;

/// The most children of one node that are looked at, since there may be no end to them.
pub const MAX_CHILDREN: usize = 1 << 16;

/// Who picks a child: a player, or else chance.
pub type Chooser<T> = Option<<<T as Tree>::Value as Value>::Player>;

/// Picks what a playout does at a turn, or leaves it to uniform chance. `()` always leaves it.
pub trait Policy<T, Choice> {
    fn choose(&mut self, turn: &T, random: &mut Random) -> Option<Choice>;
}

impl<T, Choice> Policy<T, Choice> for () {
    #[inline(always)]
    fn choose(&mut self, _: &T, _: &mut Random) -> Option<Choice> {
        None
    }
}

impl<T, Choice, F: FnMut(&T, &mut Random) -> Option<Choice>> Policy<T, Choice> for F {
    #[inline(always)]
    fn choose(&mut self, turn: &T, random: &mut Random) -> Option<Choice> {
        self(turn, random)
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

/// The value that a playout reaches, or `None` if the game goes on after so many `plies`.
#[inline]
pub fn play_out<T: Tree<Value: Reward>, N: Naming<T>>(
    mut position: T,
    plies: usize,
    policy: &mut impl Policy<T, N::Choice>,
    random: &mut Random,
) -> Result<Option<T::Value>, T::Error> {
    for _ in 0..plies {
        let next = match position.node()? {
            Node::Leaf(value) => return Ok(Some(value)),
            Node::Turn(player, children) => {
                let choice = match policy.choose(&position, random) {
                    None => random.pick(N::choices(&position, children)),
                    chosen => chosen,
                };
                choice.map(|choice| N::enter(&position, choice)).ok_or(Some(player))
            }
            Node::Chance(outcomes) => random.outcome(outcomes).map(|(_, next)| next).ok_or(None),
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
