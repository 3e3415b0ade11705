//! A tree used as a number.

use super::node::Kind;
use super::{Entries, GameTree, Open, Reading, Turn, View, Worth};
use crate::base::guard::{self, max_depth};
use crate::base::{Fault, Num};
use crate::search::{self, Side, Window};

/// How a tree is searched when it is used as a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pruning {
    /// By alpha-beta.
    #[default]
    On,
    /// By plain minimax. This is for a user's own search while its reads are counted: the tree that
    /// it is given and the nodes that it makes must not prune on its behalf.
    Off,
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

impl GameTree {
    /// The tree as a number: this is where it is searched.
    pub fn value(&self) -> Result<Num, Fault> {
        if let Some(score) = self.plain_score() {
            return Ok(score.clone());
        }
        let tree = self.resolve()?;
        if let Some(known) = tree.plain_score().or_else(|| tree.memo()?.get()) {
            return Ok(known.clone());
        }
        let value = tree.value_with(None, &Reading { recalls: true, ..Reading::default() })?;
        Ok(tree.memo().map_or(&value, |memo| memo.get_or_init(|| value.clone())).clone())
    }

    /// How this node is searched when it is used as a number.
    pub fn pruning(&self) -> Pruning {
        match self.resolved().kind() {
            Kind::Branch(branch) => branch.pruning,
            Kind::Lazy(lazy) => guard::deeper(|| lazy.pruning()),
            _ => Pruning::On,
        }
    }

    /// This node, to be searched with `pruning`. Only a node that lists its children is changed.
    #[inline]
    pub fn with_pruning(self, pruning: Pruning) -> GameTree {
        match self.kind() {
            Kind::Branch(branch) if branch.pruning != pruning => {
                branch.altered(|copy| copy.pruning = pruning)
            }
            _ => self,
        }
    }

    /// The value, if the tree has been used as a number before.
    pub(super) fn recall(&self) -> Option<Num> {
        self.resolved().memo()?.get().cloned()
    }

    /// The value of a tree of two sides, or the payoff of one of several players.
    pub fn worth(&self) -> Result<Worth, Fault> {
        if !self.has_players()? {
            return self.value().map(Worth::Score);
        }
        let _nested = guard::Nested::enter()?;
        let reading = Reading::default();
        let best = search::max_n(&View::<Entries>::new(self, None, &reading), &mut Polling)?;
        Ok(Worth::Payoff(best.value))
    }

    /// The value down to `depth` under a particular reading.
    pub fn value_with(&self, depth: Option<u32>, reading: &Reading) -> Result<Num, Fault> {
        let _nested = guard::Nested::enter()?;
        let view = View::<Num>::new(self, depth, reading);
        let best = match self.resolve()?.pruning() {
            Pruning::On => search::lazy_negamax(&view, Window::full(), &mut Polling),
            Pruning::Off => search::minimax(&view, &mut Polling),
        };
        let value = best?.value;
        self.check_written_and_root()?;
        Ok(value)
    }

    /// Whether this is a game of several players, going by its first node that is not chance.
    pub fn has_players(&self) -> Result<bool, Fault> {
        let mut tree = self.clone();
        for _ in 0..max_depth() {
            if tree.summary().has_players
                && tree.summary().has_chance
                && tree.turn()? == Some(Turn::Chance)
            {
                return Ok(true);
            }
            match crate::base::attempt(tree.turn())? {
                Ok(Some(Turn::Chance)) => tree = tree.child(0)?,
                Ok(Some(turn)) => return Ok(matches!(turn, Turn::Player(_))),
                Ok(None) => {
                    let leaf = crate::base::attempt(tree.open())?;
                    return Ok(matches!(leaf, Ok(Open::Leaf(Worth::Payoff(_)))));
                }
                Err(_) => break,
            }
        }
        Ok(false)
    }
}
