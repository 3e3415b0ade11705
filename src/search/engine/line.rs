//! The best line from the root.
//!
//! Where the table answers for a node on the best line, the line stops short there. A further
//! search from its end, which the table mostly answers, carries it on.

use super::game::{Game, step};
use super::horizon::{Horizon, MoveName};
use super::naming::Naming;
use super::table::KeyHash;
use super::worker::{OrHalt, Worker};
use crate::search::{Node, Side, Window};
use std::mem::{replace, take};

/// A move on a line. It keeps the move itself, since the game may give its moves in another order
/// when it is asked again.
#[derive(Clone)]
pub(super) struct LineMove<M> {
    pub name: M,
    /// Its place among its siblings. At the root, whose moves are kept, that stays the same.
    pub index: usize,
}

pub(super) type Line<G, H> = Vec<LineMove<MoveName<G, H>>>;

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// The best line from `root`, which has just been searched to `depth` and is worth `value`.
    pub fn best_line(&mut self, root: &G, depth: u32, value: &G::Value) -> OrHalt<G, Line<G, H>> {
        let line = self.complete_line(root, depth, value);
        self.path.clear();
        line
    }

    fn complete_line(
        &mut self,
        root: &G,
        mut depth: u32,
        value: &G::Value,
    ) -> OrHalt<G, Line<G, H>> {
        let mut line = Vec::new();
        // The position after the first `played` moves of the line, unless that is the root.
        let mut end: Option<G> = None;
        let mut played = 0;
        loop {
            line.extend(self.line.drain(..).rev());
            if !take(&mut self.is_line_cut_short) || played == line.len() {
                return Ok(line);
            }
            for LineMove { name, .. } in &line[played..] {
                let node = end.as_ref().unwrap_or(root);
                depth = H::below(node, depth);
                end = H::Naming::follow(node, name)?;
                if end.as_ref().is_none_or(|end| self.ends_in_repetition(end)) {
                    return Ok(line);
                }
            }
            played = line.len();
            let Some(node) = end.as_ref().filter(|_| depth > 0) else { return Ok(line) };
            if !matches!(node.node()?, Node::Turn(..)) {
                return Ok(line);
            }
            if self.search_as_root(node, depth, value)? != *value {
                self.is_line_cut_short = false;
                return Ok(line);
            }
        }
    }

    /// Whether `node` repeats a position. If it does not, it is added to the path.
    fn ends_in_repetition(&mut self, node: &G) -> bool {
        let Some(key) = node.repetition().and_then(|_| node.key()) else { return false };
        let hash = KeyHash::of(key);
        let repeats = self.path.repeats(hash);
        if !repeats {
            self.path.push(hash);
        }
        repeats
    }

    /// Searches `node` in the narrowest window around MAX's `expected` value. It counts as the
    /// root, so that the table cannot answer for it and it gives at least one move.
    fn search_as_root(&mut self, node: &G, depth: u32, expected: &G::Value) -> OrHalt<G> {
        let edges = step(expected, -1).zip(step(expected, 1));
        let window = edges.and_then(|(low, high)| Window::new(low, high));
        let ply = replace(&mut self.ply, 0);
        let pv_move = self.pv_move.take();
        let root_moves = self.root_moves.take();
        let found = self.value::<true>(node, Side::Max, window.unwrap_or_else(Window::full), depth);
        self.ply = ply;
        self.pv_move = pv_move;
        self.root_moves = root_moves;
        found
    }
}
