//! Draws by repetition.
//!
//! A draw that comes of returning to a position higher up holds on this path alone. A result that
//! may rest on such a draw is path-dependent, and the table never keeps it as proven.

use super::game::Game;
use super::horizon::Horizon;
use super::table::KeyHash;
use super::worker::{OrHalt, Worker};
use crate::search::{Side, Window};
use std::mem::replace;

/// The positions so far. Reaching one of them again is a draw.
#[derive(Clone)]
pub(super) struct RepetitionPath {
    /// The root and the positions before it, sorted. Every path has them.
    played: Vec<KeyHash>,
    /// The open nodes, from the root down.
    open: Vec<KeyHash>,
    /// The place in `open` of the node nearest the root that a line below the current node has
    /// repeated, or `usize::MAX` if there is none.
    highest_repeat: usize,
    /// Whether any line has gone on to the depth limit without a repetition.
    pub has_reached_limit: bool,
}

impl RepetitionPath {
    pub fn new(played: impl IntoIterator<Item = u64>) -> Self {
        let mut played: Vec<_> = played.into_iter().map(KeyHash::of).collect();
        played.sort_unstable();
        played.dedup();
        RepetitionPath {
            played,
            open: Vec::new(),
            highest_repeat: usize::MAX,
            has_reached_limit: false,
        }
    }

    pub fn played(&self) -> &[KeyHash] {
        &self.played
    }

    /// Whether reaching this position is a draw.
    #[inline]
    pub fn repeats(&mut self, hash: KeyHash) -> bool {
        if self.played.binary_search(&hash).is_ok() {
            return true;
        }
        let Some(place) = self.open.iter().position(|open| *open == hash) else { return false };
        self.highest_repeat = self.highest_repeat.min(place);
        true
    }

    /// Opens a node, below which nothing has been repeated yet. The result is for [`Self::leave`].
    #[inline]
    fn enter(&mut self, hash: KeyHash) -> usize {
        self.open.push(hash);
        replace(&mut self.highest_repeat, usize::MAX)
    }

    /// Closes the last node. What has been repeated below it counts for its parent too.
    #[inline]
    fn leave(&mut self, outer_repeat: usize) {
        self.open.pop();
        self.highest_repeat = self.highest_repeat.min(outer_repeat);
    }

    pub fn push(&mut self, hash: KeyHash) {
        self.open.push(hash);
    }

    pub fn clear(&mut self) {
        self.open.clear();
    }
}

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// The draw, as `side` sees it, if `node` is a repetition. Otherwise `search` finds its value.
    #[inline(always)]
    pub fn unless_repeated(
        &mut self,
        node: &G,
        side: Side,
        search: impl FnOnce(&mut Self) -> OrHalt<G>,
    ) -> OrHalt<G> {
        let draw = node.repetition();
        let hash = draw.as_ref().and_then(|_| node.key()).map(KeyHash::of);
        if let Some((draw, hash)) = draw.zip(hash)
            && self.ply > 0
            && self.path.repeats(hash)
        {
            self.monitor.counts.leaves += 1;
            self.uses_estimate = false;
            self.line.clear();
            return self.tick().map(|()| side.view(draw));
        }
        // `search` is large and always inlined, so it is called in one place only.
        let outer_repeat = hash.map(|hash| self.path.enter(hash));
        let value = search(self);
        if let Some(outer_repeat) = outer_repeat {
            self.path.leave(outer_repeat);
        }
        value
    }

    /// Whether the `value` that the `mover` found at `node`, the current node, may hold on this path
    /// alone. A side that can force more than a draw needs no repetition for it, so such a bound
    /// holds on every path, unless there is chance.
    #[inline(always)]
    pub fn is_path_dependent(
        &mut self,
        node: &G,
        mover: Side,
        value: &G::Value,
        window: &Window<G::Value>,
    ) -> bool {
        let Some(draw) = node.repetition().map(|draw| mover.view(draw)) else { return false };
        if (*value > draw && *value >= window.beta) || (*value < draw && *value <= window.alpha) {
            self.path.highest_repeat = usize::MAX;
        }
        self.path.highest_repeat < self.path.open.len().saturating_sub(1)
    }
}
