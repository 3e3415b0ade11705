//! One round of the search: select, expand, play out, and back up.

use super::arena::{Arena, ROOT, Slot};
use super::playout::{Dice, Mover, WIDEST, dead_end, leaf, nth, play_out};
use super::proof::Proof;
use super::reward::{Amounts, Reward};
use super::scale::Scale;
use crate::search::{Node, Tree};
use std::convert::identity;
use std::hint::select_unpredictable;

/// The visits after which a node gets children. Waiting saves time and memory.
const RIPE: u64 = 8;

type ProofOf<T> = <<T as Tree>::Value as Reward>::Proof;

/// Where one step down leads.
enum Step<T: Tree> {
    Child(usize, T),
    End(T::Value),
}

/// All that a search keeps, but for the position at its root.
pub struct Uct<T: Tree<Value: Reward>> {
    pub arena: Arena<T::Value>,
    pub dice: Dice,
    pub exploration: f64,
    pub max_plies: usize,
    /// What a leaf counts as.
    pub goal: fn(T::Value) -> T::Value,
    pub playouts: u64,
    pub unfinished: u64,
    scale: Scale,
    /// The nodes that this round has passed through, from the root.
    path: Vec<(usize, Mover<T>)>,
    /// The proofs of the children that are being added.
    family: Vec<ProofOf<T>>,
}

impl<T: Tree<Value: Reward>> Uct<T> {
    pub fn new(bytes: usize, exploration: f64, max_plies: usize) -> Self {
        Uct {
            arena: Arena::new(bytes),
            dice: Dice::default(),
            exploration,
            max_plies,
            goal: identity,
            playouts: 0,
            unfinished: 0,
            scale: Scale::UNKNOWN,
            path: Vec::new(),
            family: Vec::new(),
        }
    }

    /// Forgets all that has been learnt.
    pub fn clear(&mut self) {
        self.arena.clear();
        (self.scale, self.playouts, self.unfinished) = (Scale::UNKNOWN, 0, 0);
    }

    /// Gives the root its children, if it lacks them.
    pub fn open(&mut self, root: &T) -> Result<(), T::Error> {
        self.path.clear();
        if self.arena.children(ROOT).is_empty() { self.expand(ROOT, root) } else { Ok(()) }
    }

    /// One playout from a root that is open and not proven. After an error, nothing is counted.
    pub fn round(&mut self, root: &T) -> Result<(), T::Error> {
        self.path.clear();
        let (mut node, mut below) = (ROOT, None);
        let value = loop {
            let position = match self.step(node, below.as_ref().unwrap_or(root))? {
                Step::End(value) => break Some(value),
                Step::Child(child, position) => {
                    node = child;
                    position
                }
            };
            let (slot, plies) = (&self.arena.slots[node], self.max_plies - self.path.len());
            let is_ripe = slot.visits >= RIPE && slot.children().is_empty() && !slot.is_proven();
            if is_ripe && plies > 0 && !self.arena.is_full {
                self.expand(node, &position)?;
            }
            let slot = &self.arena.slots[node];
            if let Some(value) = slot.proof.value() {
                break Some(value.clone());
            }
            if slot.children().is_empty() || plies == 0 {
                break play_out(position, plies, &mut self.dice)?;
            }
            below = Some(position);
        };
        self.back_up(node, value);
        Ok(())
    }

    #[inline(always)]
    fn step(&mut self, node: usize, position: &T) -> Result<Step<T>, T::Error> {
        let (mover, chosen) = match position.node()? {
            Node::Leaf(value) => return Ok(Step::End(value)),
            Node::Turn(player, moves) => {
                let index = self.select(node);
                (Some(player), nth(moves, index).map(|child| (index, child)))
            }
            Node::Chance(outcomes) => (None, self.dice.outcome(outcomes)),
        };
        let mut children = self.arena.slots[node].children();
        match chosen.and_then(|(index, child)| Some((children.nth(index)?, child))) {
            Some((slot, child)) => {
                self.path.push((node, mover));
                Ok(Step::Child(slot, child))
            }
            None => dead_end(position, mover).map(Step::End),
        }
    }

    /// The first move with the highest upper confidence bound. The root has no mean to keep true,
    /// so it spends nothing on a proven move.
    #[inline]
    fn select(&self, node: usize) -> usize {
        let urge = f64::from(self.arena.slots[node].urge);
        let boldness = self.exploration * self.scale.width() * urge;
        let bound = |child: &Slot<T::Value>| match node == ROOT && child.is_proven() {
            true => f64::NEG_INFINITY,
            false => child.appeal + boldness * f64::from(child.doubt),
        };
        let higher = |(best, highest): (usize, f64), (index, bound): (usize, f64)| {
            let is_higher = bound > highest;
            (select_unpredictable(is_higher, index, best), if is_higher { bound } else { highest })
        };
        self.arena.children(node).iter().map(bound).enumerate().fold((0, f64::MIN), higher).0
    }

    /// Adds the children of `node`, and passes on what the leaves among them prove.
    fn expand(&mut self, node: usize, position: &T) -> Result<(), T::Error> {
        let (mover, children) = match position.node()? {
            Node::Leaf(value) => {
                self.settle(node, value);
                return Ok(());
            }
            Node::Turn(player, moves) => (Some(player), moves),
            Node::Chance(outcomes) => (None, outcomes),
        };
        self.family.clear();
        let (mut has_leaf, mut is_possible) = (false, false);
        for child in children.take(WIDEST) {
            let value = leaf(&child)?.map(self.goal);
            has_leaf |= value.as_ref().map(|value| self.scale.measure(value)).is_some();
            is_possible = is_possible || mover.is_some() || T::Value::odds(child.weight()) > 0.0;
            self.family.push(value.map_or_else(Proof::unknown, Proof::exactly));
        }
        if !is_possible && self.family.len() < WIDEST {
            self.settle(node, dead_end(position, mover)?);
            return Ok(());
        }
        self.arena.attach(node, self.family.drain(..));
        if has_leaf && !self.arena.children(node).is_empty() && self.prove(node, mover) {
            self.prove_path();
        }
        Ok(())
    }

    fn settle(&mut self, node: usize, value: T::Value) {
        self.arena.slots[node].proof = Proof::exactly((self.goal)(value));
        self.prove_path();
    }

    /// Proves upwards for as long as there is news.
    fn prove_path(&mut self) {
        for ply in (0..self.path.len()).rev() {
            let (node, mover) = self.path[ply];
            if !self.prove(node, mover) {
                break;
            }
        }
    }

    /// Proves what follows for `node` from its children, and says whether that is news.
    fn prove(&mut self, node: usize, mover: Mover<T>) -> bool {
        let children = self.arena.slots[node].children();
        let unseen = (children.len() == WIDEST).then(ProofOf::<T>::unknown);
        let proofs = self.arena.children(node).iter().map(|child| &child.proof).chain(&unseen);
        let proof = match mover {
            Some(player) => ProofOf::<T>::of_turn(player, proofs),
            None => ProofOf::<T>::of_chance(proofs),
        };
        if let Some(player) = mover {
            for child in &mut self.arena.slots[children] {
                child.appraise(player);
                if proof.rules_out(player, &child.proof) {
                    child.appeal = f64::NEG_INFINITY;
                }
            }
        }
        let is_news = proof != self.arena.slots[node].proof;
        self.arena.slots[node].proof = proof;
        is_news
    }

    /// Counts a playout at `last` and at every node above it. An unfinished one is worth zero.
    #[inline]
    fn back_up(&mut self, last: usize, value: Option<T::Value>) {
        self.playouts += 1;
        self.unfinished += u64::from(value.is_none());
        let amounts =
            value.map_or_else(Amounts::zero, |value| self.scale.measure(&(self.goal)(value)));
        let mut node = last;
        for &(parent, mover) in self.path.iter().rev() {
            let slot = &mut self.arena.slots[node];
            slot.record(&amounts);
            if let Some(player) = mover {
                slot.appraise(player);
            }
            node = parent;
        }
        self.arena.slots[ROOT].record(&amounts);
    }
}
