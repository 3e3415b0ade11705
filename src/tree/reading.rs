//! The two kinds of value that a search can have, and the checks on each leaf read.

use super::{Entries, Turn, Worth};
use crate::base::{Fault, Num};
use crate::search::engine::Compact;
use crate::search::{Payoff, Side, Value};
use itertools::Itertools;
use std::cell::{Cell, RefCell};
use std::fmt;

/// How a search is to read a tree.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub from_right: bool,
    /// Every score must lie within these.
    pub bounds: Option<(Num, Num)>,
    pub sum: Option<Sum>,
    /// The value of every unknown leaf.
    pub unknown: Option<Num>,
    /// Whether only the value is wanted. Then a node that remembers its value is not searched again.
    pub recalls: bool,
    /// The length of the payoffs that have been read, if any has.
    pub payoff_length: Cell<Option<usize>>,
    /// The highest player that has been met.
    pub highest_player: Cell<usize>,
    /// Why a game could not give the key of a position.
    pub failed_key: RefCell<Option<Fault>>,
}

/// What the entries of every payoff add up to.
#[derive(Clone, Debug)]
pub enum Sum {
    /// No entry is negative.
    AtMost(Num),
    /// An entry may be anything within the bounds on the leaves.
    Within(Num, Num),
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Sum::AtMost(most) => write!(f, "{most}"),
            Sum::Within(least, most) => write!(f, "[{least} {most}]"),
        }
    }
}

impl Reading {
    /// The most that so many `players` of `all` can have between them.
    pub fn most_for(&self, players: usize, all: usize) -> Num {
        match &self.sum {
            Some(Sum::AtMost(most)) => most.clone(),
            Some(Sum::Within(_, most)) => {
                let least = self.bounds.as_ref().map_or(Num::NegInfinity, |(low, _)| low.clone());
                most.minus(&least.times(&all.saturating_sub(players).into()))
            }
            None => Num::Infinity,
        }
    }

    /// Fails if a leaf breaks `:bounds` or `:sum`.
    pub(super) fn check_promises(&self, leaf: Worth) -> Result<(), Fault> {
        match &leaf {
            Worth::Score(_) => checked_score(leaf, self).map(drop),
            Worth::Payoff(entries) => self.check_sum(&entries.0, &leaf),
        }
    }

    fn check_sum(&self, entries: &[Num], payoff: &Worth) -> Result<(), Fault> {
        let (sum, hint) = match &self.sum {
            Some(sum @ Sum::AtMost(_)) if entries.iter().any(|entry| *entry < Num::ZERO) => (
                sum,
                "where entries may be negative, give the range of their sum, as in :sum [-1 1]",
            ),
            Some(sum @ Sum::AtMost(most)) if total(entries) > *most => {
                (sum, "entries must add up to the sum at most")
            }
            Some(sum @ Sum::Within(least, most)) if !(least..=most).contains(&&total(entries)) => {
                (sum, "entries must add up to a number in that range")
            }
            Some(Sum::Within(..)) => {
                return entries
                    .iter()
                    .try_for_each(|entry| checked_score(entry.clone().into(), self).map(drop));
            }
            _ => return Ok(()),
        };
        Err(Fault::new(format!("the payoff {payoff} breaks :sum {sum}")).hint(hint))
    }
}

/// The two kinds of value that a search can have.
pub trait Reads: Value<Weight = Option<Num>, Player: Into<Turn>> {
    const IS_SCORE: bool = false;

    fn leaf(worth: Worth, reading: &Reading) -> Result<Self, Fault>;
    fn mover(turn: Turn, reading: &Reading) -> Result<Self::Player, Fault>;
    fn numbers(&self) -> &[Num];
    fn worth(&self) -> Worth;
}

fn checked_score(worth: Worth, reading: &Reading) -> Result<Num, Fault> {
    match (worth, &reading.bounds) {
        (Worth::Score(score), Some((low, high))) if score < *low || score > *high => {
            Err(Fault::new(format!("the leaf {score} lies outside the bounds [{low} {high}]"))
                .hint("widen :bounds, since pruning by wrong bounds gives wrong values"))
        }
        (Worth::Score(score), _) => Ok(score),
        (payoff, _) => {
            Err(Fault::new(format!("{payoff} is a payoff, where a single number is needed"))
                .hint("search a tree of several players with (max-n T)"))
        }
    }
}

impl Reads for Num {
    const IS_SCORE: bool = true;

    #[inline]
    fn leaf(worth: Worth, reading: &Reading) -> Result<Num, Fault> {
        match (worth, &reading.bounds) {
            (Worth::Score(score), None) => Ok(score),
            (worth, _) => checked_score(worth, reading),
        }
    }

    #[inline]
    fn mover(turn: Turn, _: &Reading) -> Result<Side, Fault> {
        match turn {
            Turn::Side(side) => Ok(side),
            _ => Err(Fault::new("this is a player node, where max, min or chance is needed")
                .hint("search a tree of several players with (max-n T)")),
        }
    }

    fn numbers(&self) -> &[Num] {
        std::slice::from_ref(self)
    }

    fn worth(&self) -> Worth {
        Worth::Score(self.clone())
    }
}

impl Reads for Entries {
    fn leaf(worth: Worth, reading: &Reading) -> Result<Entries, Fault> {
        let Worth::Payoff(entries) = &worth else {
            return Err(Fault::new(format!(
                "the leaf {worth} is a single number, where a payoff is needed"
            ))
            .hint("under a player node, a leaf has an entry for each player, as in [6 2 2]"));
        };
        let len = entries.0.len();
        if let Some(usual) = reading.payoff_length.get().filter(|usual| *usual != len) {
            return Err(Fault::new(format!(
                "the payoff {worth} has {len} entries, and an earlier one has {usual}"
            ))
            .hint("every payoff needs one entry for each player"));
        }
        reading.payoff_length.set(Some(len));
        Entries::mover(Turn::Player(reading.highest_player.get()), reading)?;
        reading.check_sum(&entries.0, &worth)?;
        Ok(entries.clone())
    }

    fn mover(turn: Turn, reading: &Reading) -> Result<usize, Fault> {
        match (turn, reading.payoff_length.get()) {
            (Turn::Player(player), Some(len)) if player >= len => {
                Err(Fault::new(format!("player {} has no entry in a payoff of {len}", player + 1))
                    .hint("players count from 1, and every payoff needs one entry for each"))
            }
            (Turn::Player(player), _) => {
                reading.highest_player.set(reading.highest_player.get().max(player));
                Ok(player)
            }
            _ => Err(Fault::new("this is a max or min node, where a player node is needed").hint(
                "max-n searches trees such as (player 1 [6 2 2] [3 5 2]); use lazy-negamax here",
            )),
        }
    }

    fn numbers(&self) -> &[Num] {
        &self.0
    }

    fn worth(&self) -> Worth {
        Worth::Payoff(self.clone())
    }
}

impl Payoff for Entries {
    type Entry = Num;

    fn entries(&self) -> &[Num] {
        &self.0
    }

    fn add_entries(left: &Num, right: &Num) -> Num {
        left.plus(right)
    }
}

impl Compact for Num {
    fn to_i32(&self) -> Option<i32> {
        self.whole()
    }

    fn from_i32(number: i32) -> Option<Num> {
        Some(Num::Int(number.into()))
    }
}

impl Value for Entries {
    type Player = usize;
    type Weight = Option<Num>;

    fn even_odds() -> Option<Num> {
        None
    }

    fn mean(outcomes: impl Iterator<Item = (Option<Num>, Entries)>) -> Entries {
        let outcomes = outcomes.collect_vec();
        let players = outcomes.iter().map(|(_, entries)| entries.0.len()).min().unwrap_or(0);
        Entries((0..players).map(|player| mean_entry(&outcomes, player)).collect())
    }
}

fn total(entries: &[Num]) -> Num {
    entries.iter().fold(Num::ZERO, |total, entry| total.plus(entry))
}

/// The mean of what `player` gets in the weighted `outcomes`.
fn mean_entry(outcomes: &[(Option<Num>, Entries)], player: usize) -> Num {
    Num::mean(outcomes.iter().map(|(weight, entries)| (weight.clone(), entries.0[player].clone())))
}
