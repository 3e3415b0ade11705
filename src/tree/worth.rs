//! What a leaf of a written tree holds.

use crate::base::{Datum, Num};
use itertools::Itertools;
use std::fmt;
use std::rc::Rc;

/// One entry for each player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entries(pub Rc<[Num]>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Worth {
    Score(Num),
    Payoff(Entries),
}

impl Worth {
    pub fn payoff(entries: impl IntoIterator<Item = Num>) -> Worth {
        Worth::Payoff(Entries(entries.into_iter().collect()))
    }

    pub fn score(&self) -> Option<&Num> {
        match self {
            Worth::Score(score) => Some(score),
            Worth::Payoff(_) => None,
        }
    }

    /// The score alone, or each player's entry.
    pub fn numbers(&self) -> &[Num] {
        match self {
            Worth::Score(score) => std::slice::from_ref(score),
            Worth::Payoff(entries) => &entries.0,
        }
    }
}

impl From<Num> for Worth {
    fn from(score: Num) -> Worth {
        Worth::Score(score)
    }
}

impl fmt::Display for Worth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Worth::Score(score) => score.fmt(f),
            Worth::Payoff(entries) => write!(f, "[{}]", entries.0.iter().format(" ")),
        }
    }
}

impl From<&Worth> for Datum {
    fn from(worth: &Worth) -> Datum {
        match worth {
            Worth::Score(score) => score.into(),
            Worth::Payoff(entries) => Datum::list(entries.0.iter()),
        }
    }
}
