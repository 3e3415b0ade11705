//! Ludo with an error type, so that an observer can interrupt a search of it.

use super::Ludo;
use crate::search::{Estimate, Hint, Node, Prunable, Tree};
use std::borrow::Borrow;
use std::marker::PhantomData;

struct Fallible<E>(Ludo, PhantomData<E>);

impl Ludo {
    /// The same tree with the same hints, for a search whose observer may fail with an `E`.
    pub(crate) fn fallible<E>(self) -> impl Prunable<Value = [i64; 3], Error = E> + Borrow<Ludo> {
        Fallible(self, PhantomData)
    }
}

impl<E> Borrow<Ludo> for Fallible<E> {
    fn borrow(&self) -> &Ludo {
        &self.0
    }
}

impl<E> Tree for Fallible<E> {
    type Value = [i64; 3];
    type Error = E;

    #[inline(always)]
    fn node(&self) -> Result<Node<[i64; 3], impl Iterator<Item = Self>>, E> {
        let Ok(node) = self.0.node();
        Ok(node.map(|children| children.map(|child| Fallible(child, PhantomData))))
    }

    #[inline]
    fn mean(&self, rolls: impl Iterator<Item = (u32, [i64; 3])>) -> Result<[i64; 3], E> {
        self.0.mean(rolls).map_err(|never| match never {})
    }
}

impl<E> Estimate for Fallible<E> {
    #[inline]
    fn estimate(&self) -> Result<[i64; 3], E> {
        self.0.estimate().map_err(|never| match never {})
    }

    #[inline]
    fn is_free(&self) -> bool {
        self.0.is_free()
    }
}

impl<E> Prunable for Fallible<E> {
    type Key = Ludo;

    #[inline]
    fn key(&self) -> Option<Ludo> {
        self.0.key()
    }

    #[inline(always)]
    fn child(&self, index: usize) -> Self {
        Fallible(self.0.child(index), PhantomData)
    }

    #[inline]
    fn ceilings(&self, depth: u32) -> impl Iterator<Item = Hint<i64>> {
        self.0.ceilings(depth)
    }

    #[inline(always)]
    fn greedy_move(&self) -> Option<usize> {
        self.0.greedy_move()
    }

    #[inline]
    fn odds(&self) -> impl Iterator<Item = Hint<u32>> {
        self.0.odds()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{Counts, Limit, Observer, Side, Window, guided_max_n};

    /// Allows so many nodes.
    struct Patience(u64);

    impl<T: Tree<Error = ()>> Observer<T> for Patience {
        fn enter(
            &mut self,
            _: usize,
            _: &T,
            _: Side,
            _: Option<&Window<T::Value>>,
        ) -> Result<(), ()> {
            self.0.checked_sub(1).map(|left| self.0 = left).ok_or(())
        }
    }

    #[test]
    fn the_search_is_the_same_until_it_is_interrupted() {
        let game = Ludo::new([[14, 4, -1], [42, 35, 7], [52, 16, 8]], 0, Some(4)).unwrap();
        let mut counts = Counts::default();
        let Ok(best) = guided_max_n(&Limit::new(game, 6), &mut counts);
        let search = |nodes| guided_max_n(&Limit::new(game.fallible(), 6), &mut Patience(nodes));
        assert_eq!((search(counts.nodes), search(counts.nodes - 1)), (Ok(best), Err(())));
    }
}
