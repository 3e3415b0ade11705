//! Reading a game, and counting the work.
//!
//! A position need not be comparable, so positions are told apart by a [`Summary`] of what the
//! engine can see of them. Unequal summaries prove that two positions differ. Equal ones prove
//! nothing.

use super::Step;
use super::naming::{Children, Naming, children};
use crate::search::engine::Game;
use crate::search::{Node, Side, Tree};
use std::cell::Cell;
use std::fmt::{self, Debug, Display, Formatter};
use std::rc::Rc;

/// A list of children is read no further than this, since it may be endless.
pub(super) const MAX_WIDTH: usize = 1024;

/// The methods of [`Estimate`](crate::search::Estimate), for a game that has them.
pub(super) struct Estimator<G: Tree> {
    pub estimate: fn(&G) -> Result<G::Value, G::Error>,
    pub is_free: fn(&G) -> bool,
}

/// A [`Node`] without its children.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Kind<V> {
    Leaf(V),
    Turn(Side),
    Chance,
}

/// What the engine can see of a position without looking at its children.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Summary<V> {
    pub key: Option<u64>,
    pub kind: Kind<V>,
    pub estimate: Option<V>,
    is_threatened: bool,
}

impl<V> Summary<V> {
    pub fn is_turn(&self) -> bool {
        matches!(self.kind, Kind::Turn(_))
    }
}

/// A position below another, and the step to it.
pub(super) type Child<G, M> = (Step<M>, Rc<G>);

/// A game as the check reads it.
pub(super) struct Rules<'a, G: Game, M> {
    pub naming: &'a dyn Naming<G, M>,
    pub estimator: Option<Estimator<G>>,
    spent: Cell<u64>,
}

impl<'a, G: Game, M> Rules<'a, G, M> {
    pub fn new(naming: &'a dyn Naming<G, M>, estimator: Option<Estimator<G>>) -> Self {
        Rules { naming, estimator, spent: Cell::new(0) }
    }

    /// How many times a position has been built or read.
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub fn spend(&self, nodes: usize) {
        self.spent.set(self.spent() + nodes as u64);
    }

    #[inline(never)]
    pub fn kind(&self, position: &G) -> Result<Kind<G::Value>, G::Error> {
        self.spend(1);
        Ok(match position.node()? {
            Node::Leaf(value) => Kind::Leaf(value),
            Node::Turn(mover, _) => Kind::Turn(mover),
            Node::Chance(_) => Kind::Chance,
        })
    }

    /// The estimate of a position that is no leaf, if the game has estimates.
    pub fn estimate(&self, position: &G) -> Result<Option<G::Value>, G::Error> {
        self.estimator.as_ref().map(|estimator| (estimator.estimate)(position)).transpose()
    }

    pub fn summary(&self, position: &G) -> Result<Summary<G::Value>, G::Error> {
        let kind = self.kind(position)?;
        let estimate = match kind {
            Kind::Leaf(_) => None,
            Kind::Turn(_) | Kind::Chance => self.estimate(position)?,
        };
        let is_threatened = matches!(kind, Kind::Turn(_)) && position.is_threatened();
        Ok(Summary { key: position.key(), kind, estimate, is_threatened })
    }

    /// The summaries of the first [`MAX_WIDTH`] of `children`.
    pub fn summaries<N>(
        &self,
        children: Children<'_, G, N>,
    ) -> Result<Vec<Summary<G::Value>>, G::Error> {
        children.take(MAX_WIDTH).map(|(_, child)| self.summary(&child)).collect()
    }

    /// The first `width` moves of a turn, or outcomes of chance.
    pub fn steps(&self, position: &G, width: usize) -> Result<Vec<Child<G, M>>, G::Error> {
        let steps: Vec<_> = match self.kind(position)? {
            Kind::Leaf(_) => Vec::new(),
            Kind::Turn(_) => {
                let moves = self.naming.moves(position)?.take(width);
                moves.map(|(next, child)| (Step::Move(next), child)).collect()
            }
            Kind::Chance => {
                let outcomes = children(position)?.take(width);
                outcomes.map(|(index, child)| (Step::Chance(index), child)).collect()
            }
        };
        self.spend(steps.len());
        Ok(steps)
    }
}

/// How two lists of children differ, in any order. Lists that were cut short are not compared.
pub(super) fn difference<V: Eq + Debug>(
    (first_name, first): (&str, &[Summary<V>]),
    (second_name, second): (&str, &[Summary<V>]),
) -> Option<String> {
    if first == second || first.len().min(second.len()) >= MAX_WIDTH {
        return None;
    }
    if first.len() != second.len() {
        let first_count = count_in_words(first.len());
        let second_count = count_in_words(second.len());
        return Some(format!("{first_name} has {first_count}, and {second_name} {second_count}"));
    }
    let mut unmatched: Vec<_> = second.iter().collect();
    for child in first {
        let Some(place) = unmatched.iter().position(|other| *other == child) else {
            return Some(format!("{first_name} has a child that {second_name} lacks: {child}"));
        };
        unmatched.swap_remove(place);
    }
    None
}

fn count_in_words(children: usize) -> String {
    match children {
        1 => "1 child".to_owned(),
        MAX_WIDTH.. => format!("{MAX_WIDTH} children or more"),
        _ => format!("{children} children"),
    }
}

pub(super) fn side_name(side: Side) -> &'static str {
    match side {
        Side::Max => "MAX",
        Side::Min => "MIN",
    }
}

impl<V: Debug> Display for Summary<V> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match &self.kind {
            Kind::Leaf(value) => write!(formatter, "(a leaf worth {value:?}")?,
            Kind::Turn(mover) => write!(formatter, "({} to move", side_name(*mover))?,
            Kind::Chance => formatter.write_str("(a chance node")?,
        }
        if self.is_threatened {
            formatter.write_str(", threatened")?;
        }
        if let Some(key) = self.key {
            write!(formatter, ", key {key:#x}")?;
        }
        if let Some(estimate) = &self.estimate {
            write!(formatter, ", estimate {estimate:?}")?;
        }
        formatter.write_str(")")
    }
}
