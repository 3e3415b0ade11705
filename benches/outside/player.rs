//! A search behind one signature, and the engine as such a player.

use crate::Outside;
use lazymax::search::engine::{Engine, Game, Moves, Selective};
use lazymax::search::{Estimate, Node, Tree};
use std::convert::Infallible;
use std::time::Duration;

#[derive(Clone, Copy)]
pub enum Budget {
    Depth(u8),
    Time(Duration),
}

pub struct Reply<M> {
    pub next: Option<M>,
    pub value: i16,
    /// 0 where the player does not say.
    pub nodes: u64,
}

impl<M> Reply<M> {
    pub const NONE: Self = Reply { next: None, value: 0, nodes: 0 };
}

/// Takes a position and the keys of those before it.
pub type Player<G> = Box<dyn FnMut(&G, &[u64], Budget) -> Reply<<G as Moves>::Move>>;

pub fn engine<G: Outside>(ways: &[Selective], table_bytes: usize) -> Player<G> {
    let mut engine = Engine::with_table(table_bytes).unwrap_or_default();
    let ways = ways.to_vec();
    Box::new(move |board, played, budget| {
        let search = engine.search_moves(board).played(played.iter().copied()).selective(&ways);
        let Ok(outcome) = match budget {
            Budget::Depth(depth) => search.deepen(depth.into()),
            Budget::Time(time) => search.time(time).deepen(u32::MAX),
        };
        Reply { next: outcome.choice(), value: outcome.value, nodes: outcome.counts.nodes }
    })
}

/// The engine on a game that does not implement `Moves`, and so builds a child to rank it.
pub fn by_index<G: Outside>(table_bytes: usize) -> Player<G> {
    let mut engine = Engine::with_table(table_bytes).unwrap_or_default();
    Box::new(move |board, _, budget| {
        let root = Built(board.clone(), None);
        let Ok(outcome) = match budget {
            Budget::Depth(depth) => engine.search(&root).deepen(depth.into()),
            Budget::Time(time) => engine.search(&root).time(time).deepen(u32::MAX),
        };
        let next = outcome.choice().and_then(|index| board.moves().nth(index));
        Reply { next, value: outcome.value, nodes: outcome.counts.nodes }
    })
}

/// A position, and the move that led to it.
struct Built<G: Outside>(G, Option<G::Move>);

impl<G: Outside> Built<G> {
    #[inline]
    fn after(&self, next: G::Move) -> Self {
        Built(self.0.play(next), Some(next))
    }
}

impl<G: Outside> Tree for Built<G> {
    type Value = i16;
    type Error = Infallible;

    #[inline]
    fn node(&self) -> Result<Node<i16, impl Iterator<Item = Self>>, Infallible> {
        Ok(self.0.node()?.map(|_| self.0.moves().map(|next| self.after(next))))
    }
}

impl<G: Outside> Estimate for Built<G> {
    #[inline]
    fn estimate(&self) -> Result<i16, Infallible> {
        self.0.estimate()
    }
}

impl<G: Outside> Game for Built<G> {
    #[inline]
    fn key(&self) -> Option<u64> {
        self.0.key()
    }

    #[inline]
    fn rank(&self, child: &Self) -> Option<i16> {
        self.0.rank_of(child.1?)
    }

    #[inline]
    fn move_id(&self, child: &Self) -> Option<u16> {
        self.0.id_of(child.1?)
    }

    #[inline]
    fn noisy(&self) -> impl Iterator<Item = Self> {
        self.0.noisy_moves().map(|next| self.after(next))
    }

    #[inline]
    fn is_threatened(&self) -> bool {
        self.0.is_threatened()
    }
}
