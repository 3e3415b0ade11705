//! A [`View`] as playouts read it. They take no exact averages, so the weights are checked here.

use super::{Entries, Reads, View, probabilities};
use crate::base::{Fault, Num};
use crate::search::mcts::{Exact, Interval, Reward};
use crate::search::{Node, Tree};
use itertools::{Either, Itertools};

pub struct Sampled<'a, V>(pub View<'a, V>);

impl<V: Reads> Tree for Sampled<'_, V> {
    type Value = V;
    type Error = Fault;

    fn node(&self) -> Result<Node<V, impl Iterator<Item = Self>>, Fault> {
        let node = match self.0.node()? {
            Node::Chance(outcomes) => {
                let outcomes = outcomes.collect_vec();
                if let Err(fault) = probabilities(outcomes.iter().map(Tree::weight)) {
                    // An outcome that fails shows no weight, and its own fault says more.
                    outcomes.iter().try_for_each(|outcome| outcome.node().map(drop))?;
                    return Err(fault.at(self.0.tree()?.span()));
                }
                Node::Chance(Either::Left(outcomes.into_iter()))
            }
            other => other.map(Either::Right),
        };
        Ok(node.map(|children| children.map(Sampled)))
    }

    fn weight(&self) -> Option<Num> {
        self.0.weight()
    }

    fn mean(&self, outcomes: impl Iterator<Item = (Option<Num>, V)>) -> Result<V, Fault> {
        self.0.mean(outcomes)
    }
}

impl Reward for Num {
    type Mean = f64;
    type Proof = Interval<Num>;

    fn amounts(&self) -> f64 {
        // Most numbers are small, and the general conversion goes through a big fraction.
        match self.whole::<i32>() {
            Some(small) => small.into(),
            None if self.is_finite() => self.to_f64().clamp(f64::MIN, f64::MAX),
            None => self.to_f64(),
        }
    }

    fn odds(weight: Option<Num>) -> f64 {
        weight.map_or(1.0, |weight| weight.amounts())
    }
}

impl Reward for Entries {
    type Mean = Vec<f64>;
    type Proof = Exact<Entries>;

    fn amounts(&self) -> Vec<f64> {
        self.0.iter().map(Num::amounts).collect()
    }

    fn odds(weight: Option<Num>) -> f64 {
        Num::odds(weight)
    }
}
