//! A [`Tree`] as the searches see it: with the options applied and every leaf checked.

use super::guard::{self, MAX_DEPTH};
use super::reshape::all;
use super::{Children, Entries, Fault, Num, Open, Tree, Turn, Worth};
use super::{no_children, probabilities, unknown_leaf};
use crate::search::star1::{Fraction, Gamble};
use crate::search::{self, Node, Side, Value, Window};
use itertools::Itertools;
use std::cell::Cell;
use std::marker::PhantomData;

/// How a search is to read a tree.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub from_right: bool,
    /// Every score must lie within these.
    pub bounds: Option<(Num, Num)>,
    /// Every payoff's entries must add up to this at most, and none may be negative.
    pub sum: Option<Num>,
    /// The value of every unknown leaf.
    pub unknown: Option<Num>,
    /// Only the value is wanted, so a node that remembers its own is a leaf.
    pub recalls: bool,
    /// The length of the payoffs read so far, and the highest player met.
    pub players: Cell<(Option<usize>, usize)>,
}

/// The two kinds of value that a search can have.
pub trait Reads: Value<Weight = Option<Num>> {
    fn leaf(worth: Worth, reading: &Reading) -> Result<Self, Fault>;
    fn mover(turn: Turn, reading: &Reading) -> Result<Self::Player, Fault>;
    fn numbers(&self) -> &[Num];
}

impl Reads for Num {
    #[inline]
    fn leaf(worth: Worth, reading: &Reading) -> Result<Num, Fault> {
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
}

impl Reads for Entries {
    fn leaf(worth: Worth, reading: &Reading) -> Result<Entries, Fault> {
        let Worth::Payoff(entries) = &worth else {
            return Err(Fault::new(format!(
                "the leaf {worth} is a single number, where a payoff is needed"
            ))
            .hint("under a player node, a leaf has an entry for each player, as in [6 2 2]"));
        };
        let (len, (usual, highest)) = (entries.0.len(), reading.players.get());
        if let Some(usual) = usual.filter(|usual| *usual != len) {
            return Err(Fault::new(format!(
                "the payoff {worth} has {len} entries, and an earlier one has {usual}"
            ))
            .hint("every payoff needs one entry for each player"));
        }
        reading.players.set((Some(len), highest));
        Entries::mover(Turn::Player(highest), reading)?;
        if let Some(sum) = &reading.sum {
            let total = entries.0.iter().fold(Num::ZERO, |total, entry| total.plus(entry));
            if entries.0.iter().any(|entry| *entry < Num::ZERO) || total > *sum {
                return Err(Fault::new(format!("the payoff {worth} breaks :sum {sum}"))
                    .hint("entries must not be negative, and must add up to the sum at most"));
            }
        }
        Ok(entries.clone())
    }

    fn mover(turn: Turn, reading: &Reading) -> Result<usize, Fault> {
        match (turn, reading.players.get()) {
            (Turn::Player(player), (Some(len), _)) if player >= len => {
                Err(Fault::new(format!("player {} has no entry in a payoff of {len}", player + 1))
                    .hint("players count from 1, and every payoff needs one entry for each"))
            }
            (Turn::Player(player), (len, highest)) => {
                reading.players.set((len, highest.max(player)));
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
        let mean = |player: usize| {
            Num::mean(
                outcomes
                    .iter()
                    .map(|(weight, entries)| (weight.clone(), entries.0[player].clone())),
            )
        };
        Entries((0..players).map(mean).collect())
    }
}

/// A node of a tree whose values are `V`: [`Num`] for two sides, [`Entries`] for several players.
#[derive(Clone)]
pub struct View<'a, V> {
    /// A child that could not be generated fails when the search enters it.
    tree: Result<Tree, Fault>,
    reading: &'a Reading,
    depth: Option<u32>,
    ply: usize,
    value: PhantomData<V>,
}

impl<'a, V: Reads> View<'a, V> {
    pub fn new(tree: &Tree, depth: Option<u32>, reading: &'a Reading) -> Self {
        View { tree: Ok(tree.clone()), reading, depth, ply: 0, value: PhantomData }
    }

    pub fn tree(&self) -> Result<&Tree, Fault> {
        self.tree.as_ref().map_err(Fault::clone)
    }

    pub fn is_at_limit(&self) -> bool {
        self.depth == Some(0)
    }

    /// The value of this node at a depth limit.
    pub fn estimate(&self) -> Result<V, Fault> {
        let leaf = self.tree()?.at_limit()?;
        let worth = match leaf.open()? {
            Open::Leaf(worth) => worth,
            Open::Unknown(name) => self.unknown(name.as_deref(), &leaf)?,
            Open::Inner(..) => leaf.value()?.into(),
        };
        V::leaf(worth, self.reading).map_err(|fault| fault.at(leaf.span()))
    }

    fn unknown(&self, name: Option<&str>, leaf: &Tree) -> Result<Worth, Fault> {
        let value = self.reading.unknown.clone();
        value.map(Worth::Score).ok_or_else(|| unknown_leaf(name).at(leaf.span()))
    }

    fn read(&self, tree: &Tree) -> Result<Node<V, Children>, Fault> {
        if self.is_at_limit() {
            return self.estimate().map(Node::Leaf);
        }
        let open = match tree.memo().filter(|_| self.reading.recalls).and_then(|memo| memo.get()) {
            Some(value) => Open::Leaf(value.clone().into()),
            None => tree.open()?,
        };
        let (turn, children) = match open {
            Open::Leaf(worth) => return V::leaf(worth, self.reading).map(Node::Leaf),
            Open::Unknown(name) => {
                return V::leaf(self.unknown(name.as_deref(), tree)?, self.reading).map(Node::Leaf);
            }
            Open::Inner(turn, children) => (turn, children),
        };
        // A fold hands on an accumulator just past the limit to be valued; see `Tree::value`.
        if self.ply >= MAX_DEPTH * if self.reading.recalls { 2 } else { 1 } {
            return Err(Fault::new("the search goes deeper than the limit of 10,000 plies")
                .hint("if the tree is endless, stop it with :depth N or (limit T N)"));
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
        fault.at(self.tree.as_ref().map(Tree::span).unwrap_or_default())
    }
}

impl<V: Reads> search::Tree for View<'_, V> {
    type Value = V;
    type Error = Fault;

    fn node(&self) -> Result<Node<V, impl Iterator<Item = Self>>, Fault> {
        let tree = self.tree()?;
        let node = self.read(tree).map_err(|fault| self.blame(fault))?;
        let depth = self.depth.map(|depth| depth.saturating_sub(u32::from(!tree.is_free())));
        let (reading, ply) = (self.reading, self.ply + 1);
        let view = move |tree| View { tree, reading, depth, ply, value: PhantomData };
        Ok(node.map(|children| children.map(view)))
    }

    fn weight(&self) -> Option<Num> {
        // A computed weight shows once its outcome is computed; a fault there comes up on entering.
        let tree = self.tree.as_ref().ok()?;
        tree.tag().weight.or_else(|| tree.source().ok().and_then(|_| tree.tag().weight))
    }

    fn mean(&self, outcomes: impl Iterator<Item = (Option<Num>, V)>) -> Result<V, Fault> {
        let (weights, values): (Vec<_>, Vec<V>) = outcomes.unzip();
        let odds = probabilities(weights).map_err(|fault| self.blame(fault))?;
        let possible = || odds.iter().zip(&values).filter(|(p, _)| **p != Num::ZERO);
        let players = values.first().ok_or_else(|| self.blame(no_children()))?.numbers().len();
        let meets = |player: usize, end: &Num| {
            possible().any(|(_, v)| v.numbers().get(player) == Some(end))
        };
        if (0..players)
            .any(|player| meets(player, &Num::Infinity) && meets(player, &Num::NegInfinity))
        {
            return Err(self.blame(
                Fault::new("this chance node averages inf and -inf, which has no value")
                    .hint("use large finite numbers for a win and a loss"),
            ));
        }
        Ok(V::mean(possible().map(|(p, value)| (Some(p.clone()), value.clone()))))
    }
}

impl Gamble for View<'_, Num> {
    fn probabilities(&self, outcomes: &[Self]) -> Result<Vec<Num>, Fault> {
        use search::Tree as _;
        // Outcomes are weighed all or none, so after a first without a weight none is computed.
        let weighed = outcomes.first().and_then(View::weight).is_some();
        let weight = |outcome: &Self| {
            let tree = outcome.tree()?;
            if weighed && tree.tag().weight.is_none() {
                tree.source()?;
            }
            Ok(tree.tag().weight)
        };
        let weights: Vec<_> = outcomes.iter().map(weight).collect::<Result<_, Fault>>()?;
        probabilities(weights).map_err(|fault| self.blame(fault))
    }
}

thread_local! {
    static PRUNES: Cell<bool> = const { Cell::new(true) };
}

/// Runs `work` with trees that are used as numbers valued by alpha-beta, or else by plain minimax.
pub fn with_pruning<R>(prunes: bool, work: impl FnOnce() -> R) -> R {
    let before = PRUNES.replace(prunes);
    let result = work();
    PRUNES.set(before);
    result
}

/// Whether a tree that is used as a number may be pruned.
pub fn prunes() -> bool {
    PRUNES.get()
}

/// Lets Ctrl-C end a search that nobody else watches.
pub struct Polling;

impl<T: search::Tree<Error = Fault>> search::Observer<T> for Polling {
    fn enter(
        &mut self,
        _: usize,
        _: &T,
        _: Side,
        _: Option<&Window<T::Value>>,
    ) -> Result<(), Fault> {
        guard::poll()
    }
}

impl Tree {
    /// The tree as a number: this is where it is searched.
    pub fn value(&self) -> Result<Num, Fault> {
        if let Some(known) = self.plain_score().or_else(|| self.memo()?.get()) {
            return Ok(known.clone());
        }
        let value = self.value_with(None, &Reading { recalls: true, ..Reading::default() })?;
        Ok(self.memo().map_or(&value, |memo| memo.get_or_init(|| value.clone())).clone())
    }

    /// The value down to `depth` under a particular reading.
    pub fn value_with(&self, depth: Option<u32>, reading: &Reading) -> Result<Num, Fault> {
        let _nested = guard::Nested::enter()?;
        let view = View::<Num>::new(self, depth, reading);
        let best = if prunes() {
            search::lazy_negamax(&view, Window::full(), &mut Polling)
        } else {
            search::minimax(&view, &mut Polling)
        };
        best.map(|best| best.value)
    }

    /// Whether this is a game of several players, going by its first node that is not chance.
    pub fn has_players(&self) -> Result<bool, Fault> {
        let mut tree = self.clone();
        for _ in 0..MAX_DEPTH {
            if tree.summary().has_players
                && tree.summary().has_chance
                && tree.turn()? == Some(Turn::Chance)
            {
                return Ok(true);
            }
            match super::attempt(tree.turn())? {
                Ok(Some(Turn::Chance)) => tree = tree.child(0)?,
                Ok(Some(turn)) => return Ok(matches!(turn, Turn::Player(_))),
                Ok(None) => return Ok(matches!(tree.glance(), Some(Open::Leaf(Worth::Payoff(_))))),
                Err(_) => break,
            }
        }
        Ok(false)
    }
}
