//! A built-in game at the root of a search: in its own integer type, and yet stoppable.

use super::log::Subject;
use super::tally::Stop;
use crate::base::{Num, Span};
use crate::games::Ludo;
use crate::search::{self, Estimate, Hint, Limit, Node, Prunable, Value, Window};
use crate::tree::{GameTree, Native, Worth};

#[derive(Clone, Copy)]
pub struct Rooted<G>(pub G);

impl<G: Native> search::Tree for Rooted<G> {
    type Value = G::Value;
    type Error = Stop;

    #[inline]
    fn node(&self) -> Result<Node<G::Value, impl Iterator<Item = Self>>, Stop> {
        let Ok(node) = self.0.node();
        Ok(node.map(|children| children.map(Rooted)))
    }

    #[inline]
    fn weight(&self) -> <G::Value as Value>::Weight {
        self.0.weight()
    }

    #[inline]
    fn mean(
        &self,
        outcomes: impl Iterator<Item = (<G::Value as Value>::Weight, G::Value)>,
    ) -> Result<G::Value, Stop> {
        let Ok(mean) = self.0.mean(outcomes);
        Ok(mean)
    }
}

impl<G: Native> Estimate for Rooted<G> {
    #[inline]
    fn estimate(&self) -> Result<G::Value, Stop> {
        let Ok(estimate) = self.0.estimate();
        Ok(estimate)
    }

    #[inline]
    fn is_free(&self) -> bool {
        self.0.is_free()
    }
}

impl Prunable for Rooted<Ludo> {
    type Key = <Ludo as Prunable>::Key;

    #[inline]
    fn key(&self) -> Option<Self::Key> {
        self.0.key()
    }

    #[inline]
    fn child(&self, index: usize) -> Self {
        Rooted(self.0.child(index))
    }

    #[inline]
    fn ceilings(&self, depth: u32) -> impl Iterator<Item = Hint<i64>> {
        self.0.ceilings(depth)
    }

    #[inline]
    fn greedy_move(&self) -> Option<usize> {
        self.0.greedy_move()
    }

    #[inline]
    fn odds(&self) -> impl Iterator<Item = Hint<u32>> {
        self.0.odds()
    }
}

impl<G: Native> Subject for Rooted<G> {
    fn handle(&self) -> Option<GameTree> {
        Some(self.0.position().tree(Span::NOWHERE))
    }

    fn worth(value: &G::Value) -> Worth {
        G::worth(value)
    }
}

impl<G: Native> Subject for Limit<Rooted<G>> {
    fn handle(&self) -> Option<GameTree> {
        self.position().handle()
    }

    fn worth(value: &G::Value) -> Worth {
        G::worth(value)
    }
}

/// `window` in the game's own units, if its edges are whole numbers of them.
pub fn own_window<G>(window: &Window<Num>) -> Option<Window<G::Value>>
where
    G: Native<Value: search::Score + TryFrom<i128>>,
{
    use search::Score;
    let infinity = G::Value::infinity;
    let edge = |edge: &Num| match edge {
        Num::Infinity => Some(infinity()),
        Num::NegInfinity => Some(infinity().negate()),
        _ => {
            let units: G::Value = edge.mul(&G::UNIT.into()).ok()?.whole()?;
            (infinity().negate() < units && units < infinity()).then_some(units)
        }
    };
    Some(Window { alpha: edge(&window.alpha)?, beta: edge(&window.beta)?, cut: window.cut })
}
