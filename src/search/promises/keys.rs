//! The promises of `key`: equal keys have the same mover and the same values.
//!
//! Positions that share a key may differ in other ways, as mirror images do. So a difference in
//! their estimates or children is only a reason to search them both.

use super::rules::{Kind, MAX_WIDTH, Summary, side_name};
use super::trail::PositionId;
use super::walk::{Checked, MAX_PLAYOUT, SHARE, Walk};
use super::{Broken, Failure, Promise};
use crate::search::engine::Game;
use itertools::Itertools;
use std::collections::{HashMap, HashSet, VecDeque};
use std::fmt::Debug;
use std::mem::take;

/// Two positions with the same key.
#[derive(Clone, Copy)]
struct Pair {
    key: u64,
    first: PositionId,
    second: PositionId,
}

/// The keys that a check has met.
#[derive(Default)]
pub(super) struct KeyTable {
    /// The first position with each key.
    first_with: HashMap<u64, PositionId>,
    /// The pairs of this playout that look alike, and have not been searched.
    alike: Vec<Pair>,
    /// The keys whose pairs look unlike, and have been searched during this playout.
    searched: HashSet<u64>,
    /// The keys that broke a promise, and that were accepted as collisions.
    collided: HashSet<u64>,
}

impl KeyTable {
    pub fn collisions(&self) -> usize {
        self.collided.len()
    }

    pub fn forget_positions(&mut self) {
        self.first_with.clear();
        self.alike.clear();
    }
}

/// At most this many pairs that look unlike are searched for each playout.
const MAX_SEARCHED: usize = 32;

impl<G: Game<Value: Debug>, M: Clone + Debug> Walk<'_, G, M> {
    /// Remembers the key of a position, or compares the position with the first that had it.
    pub fn check_key(&mut self, id: PositionId, summary: &Summary<G::Value>) -> Checked<G, M> {
        let Some(key) = summary.key else { return Ok(()) };
        let first = *self.keys.first_with.entry(key).or_insert(id);
        if first == id {
            return Ok(());
        }
        let pair = Pair { key, first, second: id };
        let first_summary = self.rules.summary(&self.trail.position(first))?;
        if first_summary == *summary {
            self.keys.alike.push(pair);
            return Ok(());
        }
        self.compare_movers(pair, &first_summary.kind, &summary.kind)?;
        if self.keys.searched.len() < MAX_SEARCHED && self.keys.searched.insert(key) {
            self.compare_values(pair)?;
        }
        Ok(())
    }

    /// Reads the positions below `start` breadth first, where transpositions are common. It takes
    /// a few children of each, so that it gets some plies down in a wide game too.
    pub fn look_for_equal_keys(&mut self, start: PositionId) -> Checked<G, M> {
        if self.keys.first_with.is_empty() {
            return Ok(());
        }
        let deadline = self.rules.spent() + SHARE;
        let width = 2 << self.random(3);
        let mut queue = VecDeque::from([start]);
        let mut queued_keys = HashSet::new();
        while let Some(parent) = queue.pop_front().filter(|_| self.rules.spent() < deadline) {
            for child in self.rules.steps(&self.trail.position(parent), width)? {
                let id = self.trail.add(parent, child);
                if self.check_position(id)?.key.is_none_or(|key| queued_keys.insert(key)) {
                    queue.push_back(id);
                }
            }
        }
        Ok(())
    }

    /// Plays two random plies from `start`, and looks two plies further for a way back to its key.
    /// A right that was lost on the way, such as castling, is easily left out of a key.
    pub fn look_for_way_back(&mut self, start: PositionId) -> Checked<G, M> {
        let Some(key) = self.trail.position(start).key() else { return Ok(()) };
        let mut away = start;
        for _ in 0..2 {
            let mut steps = self.rules.steps(&self.trail.position(away), MAX_WIDTH)?;
            if steps.is_empty() {
                return Ok(());
            }
            let child = steps.swap_remove(self.random(steps.len()));
            away = self.trail.add(away, child);
        }
        let deadline = self.rules.spent() + 2 * SHARE;
        for child in self.rules.steps(&self.trail.position(away), MAX_WIDTH)? {
            let mut replies = self.rules.steps(&child.1, MAX_WIDTH)?.into_iter();
            if let Some(reply) = replies.find(|(_, position)| position.key() == Some(key)) {
                let parent = self.trail.add(away, child);
                let second = self.trail.add(parent, reply);
                return self.follow(Pair { key, first: start, second });
            }
            if self.rules.spent() >= deadline {
                break;
            }
        }
        Ok(())
    }

    /// Takes some of the pairs that look alike, and looks for a difference further down.
    pub fn follow_equal_keys(&mut self) -> Checked<G, M> {
        self.keys.searched.clear();
        let deadline = self.rules.spent() + SHARE;
        let mut pairs = take(&mut self.keys.alike);
        // A counter that the key leaves out is most likely to differ between lines of unlike length.
        pairs.sort_by_key(|pair| self.trail.ply(pair.first).abs_diff(self.trail.ply(pair.second)));
        let mut next = pairs.pop();
        while let Some(pair) = next.filter(|_| self.rules.spent() < deadline) {
            self.follow(pair)?;
            next = (!pairs.is_empty()).then(|| pairs.swap_remove(self.random(pairs.len())));
        }
        Ok(())
    }

    /// Plays on from both positions, by children with equal keys, and searches the last such pair.
    /// That finds what matters only much later, such as a count of moves that ends the game.
    fn follow(&mut self, mut pair: Pair) -> Checked<G, M> {
        let deadline = self.rules.spent() + 8 * SHARE;
        for _ in 0..MAX_PLAYOUT {
            let Some(next) = self.pair_below(pair)? else { break };
            let first = self.rules.summary(&self.trail.position(next.first))?;
            let second = self.rules.summary(&self.trail.position(next.second))?;
            self.compare_movers(next, &first.kind, &second.kind)?;
            if first == second && matches!(first.kind, Kind::Leaf(_)) {
                break;
            }
            pair = next;
            if first != second || self.rules.spent() >= deadline {
                break;
            }
        }
        self.compare_values(pair)
    }

    /// A random child of each position with the same key, if their children have the same keys.
    fn pair_below(&mut self, pair: Pair) -> Result<Option<Pair>, G::Error> {
        let mut firsts = self.rules.steps(&self.trail.position(pair.first), MAX_WIDTH)?;
        let mut seconds = self.rules.steps(&self.trail.position(pair.second), MAX_WIDTH)?;
        firsts.sort_by_cached_key(|(_, child)| child.key());
        seconds.sort_by_cached_key(|(_, child)| child.key());
        let keys = firsts.iter().map(|(_, child)| child.key()).collect_vec();
        if !seconds.iter().map(|(_, child)| child.key()).eq(keys.iter().copied()) {
            return Ok(None);
        }
        let index = self.random(keys.len());
        let Some(&Some(key)) = keys.get(index) else { return Ok(None) };
        let first = self.trail.add(pair.first, firsts.swap_remove(index));
        let second = self.trail.add(pair.second, seconds.swap_remove(index));
        Ok(Some(Pair { key, first, second }))
    }

    fn compare_movers(
        &mut self,
        pair: Pair,
        first: &Kind<G::Value>,
        second: &Kind<G::Value>,
    ) -> Checked<G, M> {
        match (first, second) {
            (&Kind::Turn(mover), &Kind::Turn(other)) if mover != other => {
                let here = side_name(mover);
                let there = side_name(other);
                let fault = format!("{here} is to move here, and {there} in the other position");
                self.collide(Promise::KeyMover, pair, &fault)
            }
            _ => Ok(()),
        }
    }

    fn compare_values(&mut self, pair: Pair) -> Checked<G, M> {
        let first = self.trail.position(pair.first);
        let second = self.trail.position(pair.second);
        self.at_each_horizon(|walk, witness, horizon| {
            if walk.keys.collided.contains(&pair.key) {
                return Ok(());
            }
            let here = witness.value(&first, horizon)?;
            let there = witness.value(&second, horizon)?;
            if !here.is_apart_from(&there) {
                return Ok(());
            }
            let fault =
                format!("the value {horizon} is {here} here, and {there} in the other position");
            walk.collide(Promise::KeyValue, pair, &fault)
        })
    }

    /// Fails, unless the author accepts one more collision.
    fn collide(&mut self, promise: Promise, pair: Pair, fault: &str) -> Checked<G, M> {
        self.keys.collided.insert(pair.key);
        if self.keys.collisions() <= self.options.collisions {
            return Ok(());
        }
        let evidence = format!("both have the key {:#x}, but {fault}", pair.key);
        let broken = self.trail.broken(promise, pair.first, evidence);
        Err(Failure::Broken(Broken { other_line: Some(self.trail.line(pair.second)), ..broken }))
    }
}
