//! Draws by repetition.
//!
//! A draw that comes of returning to a position higher up holds on this path alone. A result that
//! may rest on one is *borrowed*, and the table never keeps it as proven.

use super::game::Game;
use super::horizon::Horizon;
use super::table::Hash;
use super::worker::{OrHalt, Worker};
use crate::search::{Side, Window};
use std::mem::replace;

/// The positions that it is a draw to reach again.
#[derive(Clone)]
pub(super) struct Path {
    /// The root and the positions before it, sorted. Every path has them.
    played: Vec<Hash>,
    /// The open nodes, from the root down.
    open: Vec<Hash>,
    /// The highest of them that was repeated below the last.
    highest_repeat: usize,
}

impl Path {
    pub fn new(played: impl IntoIterator<Item = u64>) -> Self {
        let mut played: Vec<_> = played.into_iter().map(Hash::of).collect();
        played.sort_unstable();
        played.dedup();
        Path { played, open: Vec::new(), highest_repeat: usize::MAX }
    }

    pub fn played(&self) -> &[Hash] {
        &self.played
    }

    /// Whether reaching this position is a draw.
    #[inline]
    pub fn repeats(&mut self, hash: Hash) -> bool {
        if self.played.binary_search(&hash).is_ok() {
            return true;
        }
        let place = self.open.iter().position(|open| *open == hash);
        place.inspect(|&place| self.highest_repeat = self.highest_repeat.min(place)).is_some()
    }

    pub fn push(&mut self, hash: Hash) {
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
        let Some((draw, hash)) = node.repetition().and_then(|draw| Some((draw, node.key()?)))
        else {
            return search(self);
        };
        let hash = Hash::of(hash);
        if self.ply > 0 && self.path.repeats(hash) {
            self.monitor.counts.leaves += 1;
            self.guessed = false;
            self.line.clear();
            return self.tick().map(|()| side.view(draw));
        }
        let outer = replace(&mut self.path.highest_repeat, usize::MAX);
        self.path.open.push(hash);
        let value = search(self);
        self.path.open.pop();
        self.path.highest_repeat = self.path.highest_repeat.min(outer);
        value
    }

    /// Whether what the `mover` found at `node`, the last that is open, may hold on this path alone.
    /// To force more than a draw takes no repetition, so such a bound holds on every path.
    #[inline(always)]
    pub fn is_borrowed(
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
