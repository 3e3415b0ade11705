//! One round of the search: select, expand, play out, and back up.

use super::arena::{Arena, ROOT};
use super::naming::Naming;
use super::playout::{Chooser, MAX_CHILDREN, Policy, dead_end, leaf, play_out};
use super::proof::NodeProof;
use super::random::Random;
use super::reward::{Amounts, Reward};
use super::scale::RewardScale;
use crate::search::{Node, Tree};
use std::convert::identity;
use std::hint::select_unpredictable;

/// The visits after which a node gets children. Waiting saves time and memory.
const VISITS_BEFORE_EXPANSION: u64 = 8;

type ProofOf<T> = <<T as Tree>::Value as Reward>::Proof;

/// Where one step down leads.
enum Descent<T: Tree> {
    /// To this node of the arena, with this position.
    Child(usize, T),
    /// To the end of the game.
    End(T::Value),
}

/// All that a search keeps, but for the position at its root.
pub struct Uct<T: Tree<Value: Reward>, N: Naming<T>> {
    pub arena: Arena<T::Value, N::Edge>,
    pub random: Random,
    pub exploration: f64,
    pub max_plies: usize,
    /// Turns the value of a leaf into the one that the search plays for.
    pub goal: fn(T::Value) -> T::Value,
    pub playouts: u64,
    pub unfinished: u64,
    scale: RewardScale,
    /// The nodes that this round has passed through, from the root.
    path: Vec<(usize, Chooser<T>)>,
    /// The edges and proofs of the children that are being added.
    siblings: Vec<(N::Edge, ProofOf<T>)>,
}

impl<T: Tree<Value: Reward>, N: Naming<T>> Uct<T, N> {
    pub fn new(bytes: usize, exploration: f64, max_plies: usize) -> Self {
        Uct {
            arena: Arena::new(bytes),
            random: Random::new(0),
            exploration,
            max_plies,
            goal: identity,
            playouts: 0,
            unfinished: 0,
            scale: RewardScale::UNKNOWN,
            path: Vec::new(),
            siblings: Vec::new(),
        }
    }

    /// Forgets all that has been learnt.
    pub fn clear(&mut self) {
        self.arena.clear();
        self.scale = RewardScale::UNKNOWN;
        self.playouts = 0;
        self.unfinished = 0;
    }

    /// Gives the root its children, if it lacks them.
    pub fn open(&mut self, root: &T) -> Result<(), T::Error> {
        self.path.clear();
        if self.arena.children(ROOT).is_empty() { self.expand(ROOT, root) } else { Ok(()) }
    }

    /// One playout from a root that is open and not proven. After an error, nothing is counted.
    pub fn round(
        &mut self,
        root: &T,
        policy: &mut impl Policy<T, N::Choice>,
    ) -> Result<(), T::Error> {
        self.path.clear();
        let mut node = ROOT;
        let mut below = None;
        let value = loop {
            let position = match self.step(node, below.as_ref().unwrap_or(root))? {
                Descent::End(value) => break Some(value),
                Descent::Child(child, position) => {
                    node = child;
                    position
                }
            };
            let stats = &self.arena.nodes[node];
            let plies = self.max_plies - self.path.len();
            let is_due = stats.visits >= VISITS_BEFORE_EXPANSION
                && stats.children().is_empty()
                && !stats.is_proven();
            if is_due && plies > 0 && !self.arena.is_full {
                self.expand(node, &position)?;
            }
            let stats = &self.arena.nodes[node];
            if let Some(value) = stats.proof.value() {
                break Some(value.clone());
            }
            if stats.children().is_empty() || plies == 0 {
                break play_out::<T, N>(position, plies, policy, &mut self.random)?;
            }
            below = Some(position);
        };
        self.back_up(node, value);
        Ok(())
    }

    /// Goes down one ply from `node`, whose position is `position`.
    #[inline(always)]
    fn step(&mut self, node: usize, position: &T) -> Result<Descent<T>, T::Error> {
        let (mover, chosen) = match position.node()? {
            Node::Leaf(value) => return Ok(Descent::End(value)),
            Node::Turn(player, children) => {
                let index = self.select(node);
                let edge = self.arena.children(node).get(index).map(|child| &child.edge);
                let child = N::follow(position, children, index, edge);
                (Some(player), child.map(|child| (index, child)))
            }
            Node::Chance(outcomes) => (None, self.random.outcome(outcomes)),
        };
        let mut children = self.arena.nodes[node].children();
        match chosen.and_then(|(index, child)| Some((children.nth(index)?, child))) {
            Some((child, position)) => {
                self.path.push((node, mover));
                Ok(Descent::Child(child, position))
            }
            None => dead_end(position, mover).map(Descent::End),
        }
    }

    /// The first move with the highest upper confidence bound.
    ///
    /// Below the root, a proven move is still picked, since its value belongs in its parent's mean.
    /// Nobody reads the mean of the root, so no playout is spent on a proven move there.
    #[inline]
    fn select(&self, node: usize) -> usize {
        let sqrt_ln_visits = f64::from(self.arena.nodes[node].sqrt_ln_visits);
        let exploration = self.exploration * self.scale.width() * sqrt_ln_visits;
        let bounds = self.arena.children(node).iter().map(|child| {
            if node == ROOT && child.is_proven() {
                f64::NEG_INFINITY
            } else {
                child.mean + exploration * f64::from(child.inverse_sqrt_visits)
            }
        });
        position_of_highest(bounds)
    }

    /// Adds the children of `node`, and passes on what the leaves among them prove.
    fn expand(&mut self, node: usize, position: &T) -> Result<(), T::Error> {
        self.siblings.clear();
        let mut can_go_on = false;
        let mover = match position.node()? {
            Node::Leaf(value) => {
                self.prove_value(node, value);
                return Ok(());
            }
            Node::Turn(player, children) => {
                for choice in N::choices(position, children).take(MAX_CHILDREN) {
                    let edge = N::edge(&choice);
                    self.add_sibling(edge, &N::enter(position, choice))?;
                    can_go_on = true;
                }
                Some(player)
            }
            Node::Chance(outcomes) => {
                for outcome in outcomes.take(MAX_CHILDREN) {
                    self.add_sibling(N::Edge::default(), &outcome)?;
                    can_go_on = can_go_on || T::Value::odds(outcome.weight()) > 0.0;
                }
                None
            }
        };
        if !can_go_on && self.siblings.len() < MAX_CHILDREN {
            self.prove_value(node, dead_end(position, mover)?);
            return Ok(());
        }
        let has_leaf = self.siblings.iter().any(|(_, proof)| proof.value().is_some());
        self.arena.attach(node, self.siblings.drain(..));
        if has_leaf && !self.arena.children(node).is_empty() && self.prove(node, mover) {
            self.prove_path();
        }
        Ok(())
    }

    /// Notes one more child of the node that is being expanded. A leaf is proven at once.
    #[inline(always)]
    fn add_sibling(&mut self, edge: N::Edge, child: &T) -> Result<(), T::Error> {
        let value = leaf(child)?.map(self.goal);
        if let Some(value) = &value {
            self.scale.measure(value);
        }
        self.siblings.push((edge, value.map_or_else(NodeProof::unknown, NodeProof::exactly)));
        Ok(())
    }

    fn prove_value(&mut self, node: usize, value: T::Value) {
        self.arena.nodes[node].proof = NodeProof::exactly((self.goal)(value));
        self.prove_path();
    }

    /// Passes a new proof up the path, for as long as it changes the proof of the parent.
    fn prove_path(&mut self) {
        for ply in (0..self.path.len()).rev() {
            let (node, mover) = self.path[ply];
            if !self.prove(node, mover) {
                break;
            }
        }
    }

    /// Proves what follows for `node` from its children, and says whether its proof changed.
    fn prove(&mut self, node: usize, mover: Chooser<T>) -> bool {
        let children = self.arena.nodes[node].children();
        let unseen = (children.len() == MAX_CHILDREN).then(ProofOf::<T>::unknown);
        let proofs = self.arena.children(node).iter().map(|child| &child.proof).chain(&unseen);
        let proof = match mover {
            Some(player) => ProofOf::<T>::of_turn(player, proofs),
            None => ProofOf::<T>::of_chance(proofs),
        };
        if let Some(player) = mover {
            for child in &mut self.arena.nodes[children] {
                child.update_for(player);
                if proof.rules_out(player, &child.proof) {
                    child.mean = f64::NEG_INFINITY;
                }
            }
        }
        let has_changed = proof != self.arena.nodes[node].proof;
        self.arena.nodes[node].proof = proof;
        has_changed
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
            let stats = &mut self.arena.nodes[node];
            stats.record(&amounts);
            if let Some(player) = mover {
                stats.update_for(player);
            }
            node = parent;
        }
        self.arena.nodes[ROOT].record(&amounts);
    }
}

/// The place of the first of the highest `numbers`. It takes no branch, since none could be
/// predicted.
#[inline]
fn position_of_highest(numbers: impl Iterator<Item = f64>) -> usize {
    let (position, _) =
        numbers.enumerate().fold((0, f64::MIN), |(best, highest), (index, number)| {
            let is_higher = number > highest;
            (select_unpredictable(is_higher, index, best), if is_higher { number } else { highest })
        });
    position
}
