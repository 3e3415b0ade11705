//! A [`GameTree`] as the searches see it: with the options applied and every leaf checked.

use super::reshape::all;
use super::{
    Children, GameTree, Open, Reading, Reads, Turn, Worth, no_children, probabilities, unknown_leaf,
};
use crate::base::guard::{self, max_depth};
use crate::base::{Fault, Num};
use crate::search::engine::Game;
use crate::search::random::draw;
use crate::search::watched::Stochastic;
use crate::search::{self, Depth, Estimate, Node};
use std::marker::PhantomData;

/// A node of a tree whose values are `V`: [`Num`] for two sides, [`Entries`] for several players.
#[derive(Clone)]
pub struct View<'a, V> {
    /// A child that could not be generated fails when the search enters it.
    tree: Result<GameTree, Fault>,
    reading: &'a Reading,
    depth: Option<u32>,
    ply: usize,
    value: PhantomData<V>,
}

impl<'a, V: Reads> View<'a, V> {
    pub fn new(tree: &GameTree, depth: Option<u32>, reading: &'a Reading) -> Self {
        View { tree: Ok(tree.clone()), reading, depth, ply: 0, value: PhantomData }
    }

    pub fn tree(&self) -> Result<&GameTree, Fault> {
        self.tree.as_ref().map_err(Fault::clone)
    }

    pub fn is_at_limit(&self) -> bool {
        self.depth == Some(0)
    }

    /// The value of this node at a depth limit.
    fn static_value(&self) -> Result<V, Fault> {
        let leaf = self.tree()?.at_limit()?;
        let worth = match leaf.open()? {
            Open::Leaf(worth) => worth,
            Open::Unknown(name) => self.unknown(name.as_deref(), &leaf)?,
            Open::Inner(..) => leaf.value()?.into(),
        };
        V::leaf(worth, self.reading).map_err(|fault| fault.at(leaf.span()))
    }

    fn unknown(&self, name: Option<&str>, leaf: &GameTree) -> Result<Worth, Fault> {
        let value = self.reading.unknown.clone();
        value.map(Worth::Score).ok_or_else(|| unknown_leaf(name).at(leaf.span()))
    }

    fn read(&self, tree: &GameTree) -> Result<Node<V, Children>, Fault> {
        // A key that has failed is reported first. Reading the node would run the failing code again.
        self.reading.failed_key.take().map_or(Ok(()), Err)?;
        if self.is_at_limit() {
            return self.static_value().map(Node::Leaf);
        }
        let open = match self.reading.recalls.then(|| tree.recall()).flatten() {
            Some(value) => Open::Leaf(value.into()),
            None => tree.open()?,
        };
        let (turn, children) = match open {
            Open::Leaf(worth) => return V::leaf(worth, self.reading).map(Node::Leaf),
            Open::Unknown(name) => {
                return V::leaf(self.unknown(name.as_deref(), tree)?, self.reading).map(Node::Leaf);
            }
            Open::Inner(turn, children) => (turn, children),
        };
        // A `reduce` with `max` builds a deep chain, and values it each time that it passes the limit.
        // So a tree that is used as a number may be somewhat deeper than the limit.
        let deepest = if self.reading.recalls { 2 * max_depth() } else { max_depth() };
        if self.ply >= deepest {
            return Err(too_deep());
        }
        guard::check_stack()?;
        let children: Children = match (turn, self.reading.from_right) {
            (_, true) => Box::new(all(children)?.into_iter().rev().map(Ok)),
            (Turn::Chance, _) => Box::new(all(children)?.into_iter().map(Ok)),
            _ => children,
        };
        Ok(match turn {
            Turn::Chance => Node::Chance(children),
            _ => Node::Turn(V::mover(turn, self.reading)?, children),
        })
    }

    fn blame(&self, fault: Fault) -> Fault {
        fault.at(self.tree.as_ref().map(GameTree::span).unwrap_or_default())
    }
}

impl<V: Reads> search::Tree for View<'_, V> {
    type Value = V;
    type Error = Fault;

    #[inline]
    fn node(&self) -> Result<Node<V, impl Iterator<Item = Self>>, Fault> {
        let tree = self.tree()?;
        if V::IS_SCORE
            && self.is_at_limit()
            && self.reading.bounds.is_none()
            && let Some(score) = tree.static_score().map_err(|fault| self.blame(fault))?
        {
            return V::leaf(score.into(), self.reading).map(Node::Leaf);
        }
        let node = self.read(tree).map_err(|fault| self.blame(fault))?;
        Ok(node.map(|children| {
            let depth = self.depth.below(|| tree.is_free());
            let reading = self.reading;
            let ply = self.ply + 1;
            children.map(move |tree| View { tree, reading, depth, ply, value: PhantomData })
        }))
    }

    fn weight(&self) -> Option<Num> {
        // A computed weight shows once its outcome is computed; a fault there comes up on entering.
        let tree = self.tree.as_ref().ok()?;
        tree.tag().weight.or_else(|| tree.source().ok().and_then(|_| tree.tag().weight))
    }

    fn mean(&self, outcomes: impl Iterator<Item = (Option<Num>, V)>) -> Result<V, Fault> {
        let (weights, values): (Vec<_>, Vec<V>) = outcomes.unzip();
        let odds = probabilities(weights).map_err(|fault| self.blame(fault))?;
        let players = values.first().ok_or_else(|| self.blame(no_children()))?.numbers().len();
        let possible = odds.iter().zip(&values).filter(|(p, _)| **p != Num::ZERO);
        let possible_values = possible.clone().map(|(_, value)| value);
        if (0..players).any(|player| has_both_infinities(possible_values.clone(), player)) {
            return Err(self.blame(
                Fault::new("this chance node averages inf and -inf, which has no value")
                    .hint("use large finite numbers for a win and a loss"),
            ));
        }
        Ok(V::mean(possible.map(|(p, value)| (Some(p.clone()), value.clone()))))
    }
}

impl<V: Reads> Estimate for View<'_, V> {
    fn estimate(&self) -> Result<V, Fault> {
        self.static_value()
    }

    fn is_free(&self) -> bool {
        self.tree.as_ref().is_ok_and(GameTree::is_free)
    }
}

impl Game for View<'_, Num> {
    /// A key that fails is kept in the reading, since the engine has no place for its fault.
    fn key(&self) -> Option<u64> {
        let key = self.tree.as_ref().ok()?.key();
        let key = key.map_err(|fault| self.reading.failed_key.replace(Some(fault))).ok()??;
        Some(self.depth.map_or(key, |depth| draw(key, depth.into())))
    }
}

impl Stochastic for View<'_, Num> {
    fn probabilities(&self, outcomes: &[Self]) -> Result<Vec<Num>, Fault> {
        use search::Tree as _;
        // Either all outcomes have a weight or none has. So if the first has none, the others need
        // not be computed to find theirs.
        let weighed = outcomes.first().and_then(View::weight).is_some();
        let weights: Vec<_> = outcomes
            .iter()
            .map(|outcome| outcome_weight(outcome, weighed))
            .collect::<Result<_, Fault>>()?;
        probabilities(weights).map_err(|fault| self.blame(fault))
    }
}

/// Whether `player` has inf in one of `values`, and -inf in another.
fn has_both_infinities<'v, V: Reads + 'v>(
    values: impl Iterator<Item = &'v V> + Clone,
    player: usize,
) -> bool {
    let mut entries = values.filter_map(|value| value.numbers().get(player));
    entries.clone().any(|entry| *entry == Num::Infinity)
        && entries.any(|entry| *entry == Num::NegInfinity)
}

#[cold]
pub fn too_deep() -> Fault {
    guard::too_deep("the search goes deeper than", " plies")
        .hint("if the tree is endless, stop it with :depth N or (limit T N)")
}

/// The weight of `outcome`. If its chance node `is_weighed`, the outcome is computed to find it.
fn outcome_weight(outcome: &View<Num>, is_weighed: bool) -> Result<Option<Num>, Fault> {
    let tree = outcome.tree()?;
    if is_weighed && tree.tag().weight.is_none() {
        tree.source()?;
    }
    Ok(tree.tag().weight)
}
