//! A flat row of leaves as a tree.

use super::{GameTree, Turn};
use crate::base::{Fault, Span};
use crate::search::Side;
use itertools::Itertools;
use std::fmt;

/// The children of each node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Branching {
    /// The same on every level. Only the root may have fewer.
    Even(usize),
    /// One number a level, from the root down.
    ByLevel(Vec<usize>),
}

impl Branching {
    /// Each branching of which `leaves` is a power, with two levels at least. The smallest is first.
    pub fn fitting(leaves: usize) -> impl Iterator<Item = usize> {
        (2..=leaves.isqrt()).filter(move |base| base.pow(leaves.ilog(*base)) == leaves)
    }

    /// A branching that `leaves` fill, to show in a hint.
    pub fn example(leaves: usize) -> Branching {
        let factor = (2..leaves).find(|factor| leaves.is_multiple_of(*factor));
        match (Branching::fitting(leaves).next(), factor) {
            (Some(even), _) => Branching::Even(even),
            (None, Some(factor)) => Branching::ByLevel(vec![factor, leaves / factor]),
            (None, None) => Branching::ByLevel(vec![leaves]),
        }
    }

    /// The plies of the tree that so many `leaves` make, if they fill one.
    pub fn plies(&self, leaves: usize) -> Option<usize> {
        self.levels(leaves).ok().map(|levels| levels.len())
    }

    /// As `--branching` takes it.
    pub fn as_flag(&self) -> String {
        match self {
            Branching::Even(branching) => branching.to_string(),
            Branching::ByLevel(levels) => levels.iter().take(20).join(","),
        }
    }

    fn unfilled(&self, leaves: usize) -> Fault {
        Fault::new(format!("{leaves} leaves do not fill a tree of branching {self}"))
    }

    fn levels(&self, leaves: usize) -> Result<Vec<usize>, Fault> {
        match self {
            Branching::Even(branching) => {
                let below = (leaves - 1).max(1).ilog(*branching);
                let share = branching.pow(below);
                if leaves.is_multiple_of(share) {
                    return Ok(vec![*branching; below as usize + 1]);
                }
                let less = leaves / share * share;
                let more = leaves.next_multiple_of(share);
                let example = Branching::example(leaves);
                Err(self.unfilled(leaves).hint(format!(
                    "give {less} or {more}, or one number a level, as in --branching {} or :branching {example}",
                    example.as_flag()
                )))
            }
            Branching::ByLevel(levels) => {
                let product = levels.iter().fold(1, |all: usize, level| all.saturating_mul(*level));
                if product == leaves {
                    return Ok(levels.clone());
                }
                Err(self.unfilled(leaves).hint(format!("the levels must multiply to {leaves}")))
            }
        }
    }
}

impl fmt::Display for Branching {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Branching::Even(branching) => branching.fmt(f),
            Branching::ByLevel(levels) => write!(f, "[{}]", levels.iter().take(20).format(" ")),
        }
    }
}

impl GameTree {
    /// `row`, which is not empty, grouped from the bottom. Turns alternate from `side`.
    pub fn from_row(
        mut row: Vec<GameTree>,
        branching: &Branching,
        side: Side,
        span: Span,
    ) -> Result<GameTree, Fault> {
        for (ply, width) in branching.levels(row.len())?.into_iter().enumerate().rev() {
            crate::base::guard::poll()?;
            let turn = Turn::Side(if ply % 2 == 0 { side } else { !side });
            row = row
                .chunks(width)
                .map(|children: &[GameTree]| GameTree::branch(turn, children.to_vec(), None, span))
                .try_collect()?;
        }
        Ok(row.swap_remove(0))
    }
}
