//! Random games from the root, and the choice of positions along them to check.

use super::keys::KeyTable;
use super::rules::{Child, MAX_WIDTH, Rules};
use super::trail::{PositionId, ROOT, Trail};
use super::{Check, Failure, Promise, Report, Step};
use crate::search::Tree;
use crate::search::engine::Game;
use crate::search::random::{draw, pick};
use std::collections::HashSet;
use std::fmt::Debug;

/// A playout stops after this many plies.
pub(super) const MAX_PLAYOUT: usize = 2000;

/// Lines of these lengths are checked first, so that a common fault is shown by a short line.
const OPENINGS: [usize; 2] = [2, 8];

/// A playout stops once it has returned to an earlier key this many times.
const MAX_REPEATS: usize = 16;

/// A playout that has spent this many nodes goes on among the first few moves of each turn, so that
/// it reaches the end of a wide game too.
const WIDE_PLAYOUT_NODES: u64 = 8000;
const NARROW_WIDTH: usize = 4;

/// The checks of one playout divide their nodes in shares of this size.
pub(super) const SHARE: u64 = 600;

/// Between playouts, the check forgets its positions if they are this many, or take this much room.
const MAX_REMEMBERED: usize = 1 << 16;
const MAX_REMEMBERED_BYTES: usize = 32 << 20;

pub(super) type Checked<G, M, T = ()> = Result<T, Failure<M, <G as Tree>::Error>>;

/// A further check of the positions of each playout, from the root down.
pub(super) type LineCheck<G, M> = fn(&mut Walk<'_, G, M>, &[PositionId]) -> Checked<G, M>;

/// One random game.
struct Playout {
    /// Its positions, from the root down.
    line: Vec<PositionId>,
    is_finished: bool,
}

/// A check in progress.
pub(super) struct Walk<'a, G: Game, M> {
    pub options: &'a Check<'a, G, M>,
    pub rules: &'a Rules<'a, G, M>,
    pub trail: Trail<'a, G, M>,
    pub keys: KeyTable,
    /// The first turn that was met. All others must agree with its `repetition`.
    pub first_turn: Option<PositionId>,
    /// The keys of the turns whose bounds and candidates have been checked.
    pub valued_keys: HashSet<u64>,
    report: Report<M>,
    draws: u64,
}

impl<'a, G: Game<Value: Debug>, M: Clone + Debug> Walk<'a, G, M> {
    pub fn new(options: &'a Check<'a, G, M>, rules: &'a Rules<'a, G, M>) -> Self {
        Walk {
            options,
            rules,
            trail: Trail::new(options.root),
            keys: KeyTable::default(),
            first_turn: None,
            valued_keys: HashSet::new(),
            report: Report { playouts: 0, finished: 0, longest: 0, collisions: 0, cycle: None },
            draws: 0,
        }
    }

    /// Checks one playout after another until the budget is spent. There is at least one.
    pub fn run(mut self) -> Checked<G, M, Report<M>> {
        for plies in OPENINGS {
            let opening = self.playout(plies)?;
            self.check_line(&opening.line)?;
        }
        loop {
            let Playout { line, is_finished } = self.playout(MAX_PLAYOUT)?;
            self.check_line(&line)?;
            self.report.playouts += 1;
            self.report.finished += u64::from(is_finished);
            self.report.longest = self.report.longest.max(line.len() - 1);
            if self.rules.spent() >= self.options.nodes {
                return Ok(Report { collisions: self.keys.collisions(), ..self.report });
            }
            self.forget_if_full();
        }
    }

    fn check_line(&mut self, line: &[PositionId]) -> Checked<G, M> {
        self.check_along(line, Self::check_turn)?;
        if let Some(check) = self.options.along_lines {
            check(self, line)?;
        }
        self.check_along(line, Self::check_noisy_lines)?;
        self.check_along(line, Self::check_values)?;
        // The root gets more than its part, so that an author can aim the check at a position.
        let start = if self.random(3) == 0 { ROOT } else { line[self.random_ply(line.len())] };
        self.look_for_equal_keys(start)?;
        self.look_for_way_back(start)?;
        self.follow_equal_keys()
    }

    /// A random index below `len`.
    pub fn random(&mut self, len: usize) -> usize {
        self.draws += 1;
        pick(draw(self.options.seed, self.draws), len)
    }

    /// A random place in a line of `len` positions. Early places are likelier, since random play
    /// may spend most of a game in a long and bare ending.
    fn random_ply(&mut self, len: usize) -> usize {
        let reach = if self.random(2) == 0 { len } else { self.random(len) + 1 };
        self.random(reach)
    }

    /// Fails with `promise`, broken at the position `id`.
    pub fn fail(&self, promise: Promise, id: PositionId, evidence: String) -> Checked<G, M> {
        Err(Failure::Broken(self.trail.broken(promise, id, evidence)))
    }

    /// Plays one random game, for no more than `plies`.
    fn playout(&mut self, plies: usize) -> Checked<G, M, Playout> {
        let start = self.rules.spent();
        let mut line = Vec::new();
        let mut turn_keys = HashSet::new();
        let mut repeats = 0;
        let mut id = ROOT;
        loop {
            line.push(id);
            let position = self.trail.position(id);
            let summary = self.check_position(id)?;
            let is_turn = summary.is_turn();
            if is_turn && summary.key.is_some_and(|key| !turn_keys.insert(key)) {
                repeats += 1;
                if position.repetition().is_none() && self.report.cycle.is_none() {
                    self.report.cycle = Some(self.trail.line(id));
                }
            }
            if repeats == MAX_REPEATS || line.len() > plies {
                return Ok(Playout { line, is_finished: false });
            }
            let is_dear = self.rules.spent() - start > WIDE_PLAYOUT_NODES;
            let width = if is_dear { NARROW_WIDTH } else { MAX_WIDTH };
            let Some(child) = self.random_child(&position, is_turn, width)? else {
                return Ok(Playout { line, is_finished: true });
            };
            id = self.trail.add(id, child);
        }
    }

    /// One of the first `width` children of `position`, if it has any.
    fn random_child(
        &mut self,
        position: &G,
        is_turn: bool,
        width: usize,
    ) -> Result<Option<Child<G, M>>, G::Error> {
        let naming = self.rules.naming;
        if is_turn && let Some(count) = naming.count_unplayed(position, MAX_WIDTH) {
            self.rules.spend(1);
            let chosen = naming.nth_move(position, self.random(count))?;
            return Ok(chosen.map(|(next, child)| (Step::Move(next), child)));
        }
        let steps = self.rules.steps(position, width)?;
        let index = self.random(steps.len());
        Ok(steps.into_iter().nth(index))
    }

    /// Runs `check` on some positions of `line`. It spends one share going back from the end, where
    /// a small search sees the whole game, and another on positions picked at random.
    fn check_along(
        &mut self,
        line: &[PositionId],
        check: fn(&mut Self, PositionId) -> Checked<G, M>,
    ) -> Checked<G, M> {
        let mut unchecked = line.to_vec();
        let deadline = self.rules.spent() + SHARE;
        while let Some(id) = unchecked.pop_if(|_| self.rules.spent() < deadline) {
            check(self, id)?;
        }
        let deadline = self.rules.spent() + SHARE;
        while !unchecked.is_empty() && self.rules.spent() < deadline {
            let index = self.random_ply(unchecked.len());
            check(self, unchecked.remove(index))?;
        }
        Ok(())
    }

    fn forget_if_full(&mut self) {
        let count = self.trail.len();
        if count > MAX_REMEMBERED || count.saturating_mul(size_of::<G>()) > MAX_REMEMBERED_BYTES {
            self.trail.clear();
            self.keys.forget_positions();
            self.valued_keys.clear();
            self.first_turn = None;
        }
    }
}
