//! The root: aspiration windows and bisection for its value, and the values of its moves.

use super::game::{Compact, Game, finite, is_infinite, step};
use super::horizon::Horizon;
use super::table::Hash;
use super::worker::{OrHalt, Worker, bounds};
use crate::search::random::{draw, pick};
use crate::search::{Node, Score, Side, Window};
use std::mem::{replace, take};

/// How much further a window reaches each time that the value lies outside it.
const WIDENING: i32 = 4;

/// What one pass over the root is to find, and what the last pass found.
#[derive(Clone, Default)]
pub(super) struct Plan {
    pub depth: u32,
    /// Find the value and nothing else.
    pub value_only: bool,
    pub all_moves: bool,
    pub seed: Option<u64>,
    /// MAX's value in an earlier pass.
    pub expected: Option<i32>,
    /// How far the last pass was from what was expected of it.
    pub surprise: u32,
    /// The move of the last pass, which only a better one displaces.
    pub pv_move: Option<usize>,
    /// The moves that tied in the last pass, and for what.
    pub ties: Vec<usize>,
    pub tied_for: Option<i32>,
}

/// What a pass found. Values are MAX's.
pub(super) struct Pass<V> {
    pub value: V,
    pub line: Vec<usize>,
    pub moves: Vec<V>,
    pub ties: Vec<usize>,
    pub guessed: bool,
}

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    pub fn pass(&mut self, root: &G, plan: &Plan) -> OrHalt<G, Pass<G::Value>> {
        (self.ply, self.pv_move) = (0, plan.pv_move);
        self.aspiration = (plan.surprise / 2).max(1).cast_signed();
        let value = if plan.value_only {
            self.exact::<false>(root, plan.depth, plan.expected)?
        } else {
            self.exact::<true>(root, plan.depth, plan.expected)?
        };
        let guessed = self.guessed;
        let line = self.take_line(root, plan.depth, &value)?;
        let mut pass = Pass { value, line, moves: Vec::new(), ties: Vec::new(), guessed };
        if !pass.line.is_empty() && (plan.all_moves || plan.seed.is_some()) {
            self.ply = 1;
            self.compare(root, plan, &mut pass)?;
        }
        Ok(pass)
    }

    /// The best line from `root`, which is worth `value`. Where the table has cut it short, a search
    /// from its end, which the table mostly answers, carries it on.
    fn take_line(&mut self, root: &G, depth: u32, value: &G::Value) -> OrHalt<G, Vec<usize>> {
        let line = self.complete_line(root, depth, value);
        self.path.clear();
        line
    }

    fn complete_line(
        &mut self,
        root: &G,
        mut depth: u32,
        value: &G::Value,
    ) -> OrHalt<G, Vec<usize>> {
        let (mut line, mut end, mut walked) = (Vec::new(), None::<G>, 0);
        loop {
            line.extend(self.line.drain(..).rev());
            if !take(&mut self.is_line_short) || walked == line.len() {
                return Ok(line);
            }
            for &index in &line[walked..] {
                let node = end.as_ref().unwrap_or(root);
                let Node::Turn(_, mut children) = node.node()? else { return Ok(line) };
                let (child, below) = (children.nth(index), H::below(node, depth));
                drop(children);
                (end, depth) = (child, below);
                let key = end.as_ref().and_then(|end| end.repetition().and_then(|_| end.key()));
                match key.map(Hash::of) {
                    Some(hash) if self.path.repeats(hash) => return Ok(line),
                    Some(hash) => self.path.push(hash),
                    None => {}
                }
            }
            walked = line.len();
            let Some(node) = end.as_ref().filter(|_| depth > 0) else { return Ok(line) };
            if !matches!(node.node()?, Node::Turn(..)) {
                return Ok(line);
            }
            let around =
                step(value, -1).zip(step(value, 1)).and_then(|(low, high)| Window::new(low, high));
            let outer = (replace(&mut self.ply, 0), self.pv_move.take());
            let found =
                self.value::<true>(node, Side::Max, around.unwrap_or_else(Window::full), depth);
            (self.ply, self.pv_move) = outer;
            if found? != *value {
                self.is_line_short = false;
                return Ok(line);
            }
        }
    }

    /// MAX's exact value of `node`.
    fn exact<const LINE: bool>(
        &mut self,
        node: &G,
        depth: u32,
        expected: Option<i32>,
    ) -> OrHalt<G> {
        let expected = match if H::IS_LIMITED { None } else { self.bisect(node)? } {
            Some(value) if !LINE => return Ok(value),
            Some(value) => Some(value),
            None => expected.and_then(G::Value::from_i32),
        };
        let infinity = G::Value::infinity;
        let below = |value: &_, by: i32| step(value, -by).unwrap_or_else(|| infinity().negate());
        let above = |value: &_, by: i32| step(value, by).unwrap_or_else(infinity);
        let (mut window, mut delta) = (Window::full(), self.aspiration);
        if let Some(expected) = expected {
            (window.alpha, window.beta) = (below(&expected, delta), above(&expected, delta));
        }
        loop {
            let value = self.value::<LINE>(node, Side::Max, window.clone(), depth)?;
            delta = delta.saturating_mul(WIDENING);
            if value <= window.alpha && !is_infinite(&window.alpha) {
                window.alpha = below(&value, delta);
            } else if value >= window.beta && !is_infinite(&window.beta) {
                window.beta = above(&value, delta);
            } else {
                return Ok(value);
            }
        }
    }

    /// Closes the game's bounds on a turn with null windows, if they are finite.
    fn bisect(&mut self, node: &G) -> OrHalt<G, Option<G::Value>> {
        let Node::Turn(mover, _) = node.node()? else { return Ok(None) };
        let (mut least, mut most) = bounds(node, mover, u32::MAX);
        while least < most {
            let Some(window) = next_null_window(&least, &most) else { return Ok(None) };
            let value = self.value::<false>(node, mover, window.clone(), u32::MAX)?;
            if value < window.beta {
                most = value.clone();
            }
            if value > window.alpha {
                least = value;
            }
        }
        Ok(Some(mover.view(least)))
    }

    /// Values the other moves as far as `plan` needs, and lets its seed pick among the best.
    fn compare(&mut self, root: &G, plan: &Plan, pass: &mut Pass<G::Value>) -> OrHalt<G, ()> {
        let Node::Turn(mover, children) = root.node()? else { return Ok(()) };
        let (best, below) = (mover.view(pass.value.clone()), H::below(root, plan.depth));
        let lower = step(&best, -1).unwrap_or_else(|| G::Value::infinity().negate());
        let reaches_best = Window::new(lower, best.clone()).unwrap_or_else(Window::full);
        let mut ties = Vec::new();
        for (index, child) in children.enumerate() {
            self.guessed = false;
            let value = if index == pass.line[0] {
                pass.value.clone()
            } else if plan.all_moves {
                self.exact::<false>(&child, below, finite(&pass.value))?
            } else {
                mover.view(self.value::<false>(&child, mover, reaches_best.clone(), below)?)
            };
            pass.guessed |= self.guessed;
            if value == pass.value {
                ties.push((index, child));
            }
            pass.moves.extend(plan.all_moves.then_some(value));
        }
        let Some(seed) = plan.seed else { return Ok(()) };

        // A gain that the last pass already saw comes sooner than one that it did not.
        let is_gain = best > best.clone().negate();
        let was_tied = |(index, _): &(usize, G)| plan.ties.binary_search(index).is_ok();
        if is_gain && plan.tied_for == finite(&pass.value) && ties.iter().any(was_tied) {
            ties.retain(was_tied);
        }
        pass.ties = ties.iter().map(|(index, _)| *index).collect();
        if let Some((index, child)) = ties.get(pick(draw(seed, 0), ties.len()))
            && *index != pass.line[0]
        {
            self.exact::<true>(child, below, finite(&pass.value))?;
            self.line.push(*index);
            pass.line = self.take_line(root, plan.depth, &pass.value)?;
        }
        Ok(())
    }
}

/// The next null window between two bounds. Where it can, it lies halfway from zero to one of them:
/// far from zero a probe is cheap, since the game's bounds soon end it.
fn next_null_window<S: Compact>(least: &S, most: &S) -> Option<Window<S>> {
    let (least, most) = (finite(least)?, finite(most)?);
    let middle = least.midpoint(most);
    let alpha = if middle <= 0 { middle.min(least / 2) } else { middle.max(most / 2) };
    let alpha = alpha.max(least).min(most - 1);
    Window::new(S::from_i32(alpha)?, S::from_i32(alpha + 1)?)
}
