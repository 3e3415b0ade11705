//! A turn: the most promising move first, and then only those that might beat it.

use super::{Clearance, GuidedSearch, LiftedObserver, PayoffArithmetic, Threshold, count};
use crate::search::exact::Lifted;
use crate::search::observer::open;
use crate::search::players::{indexed, or_nothing, prefer};
use crate::search::{Best, Hint, Limit, Node, Prunable, Remark, Side};

impl<G: Prunable, A: PayoffArithmetic<G>, O: LiftedObserver<G, A>> GuidedSearch<'_, G, A, O> {
    /// Makes move `index` alone, which the game knows to be the best on the last ply. It reads
    /// the leaf itself, since a call back to `visit` could not be inlined.
    #[inline(always)]
    pub(super) fn last_ply(
        &mut self,
        game: &Limit<G>,
        player: usize,
        index: usize,
    ) -> Result<Best<A::Value>, A::Error> {
        let child = Limit::new(game.tree.child(index), 0);
        let child = Lifted::<_, A>::new(&child);
        let node = open(index, &child, Side::Max, None, self.observer)?;
        let Node::Leaf(value) = node else { unreachable!("a node with no plies left is a leaf") };
        self.observer.exit(Side::Max, &value);
        let best = Best { value, choice: Some(index) };
        self.observer.update(index, Side::Max, &best, None);
        self.skip_the_others(game, player, &best);
        Ok(best)
    }

    /// Tries the first move with the highest ceiling, and the others only if it falls short.
    #[inline(never)]
    pub(super) fn choose(
        &mut self,
        game: &Limit<G>,
        player: usize,
    ) -> Result<Best<A::Value>, A::Error> {
        let ceilings = game.tree.ceilings(game.depth);
        let is_forced = ceilings.size_hint().1 == Some(1);
        let Some((index, ceiling)) = highest(ceilings) else {
            return or_nothing(&Lifted::<_, A>::new(game), None);
        };

        let (found, _) = self.visit_child(game, index, None)?;
        let best = prefer(player, None, index, found.value);
        self.observer.update(index, Side::Max, &best, None);
        if !is_forced && A::floor(&best.value, player) < Some(ceiling) {
            return self.search_others(game, player, best);
        }
        self.skip_the_others(game, player, &best);
        Ok(best)
    }

    /// Reports that no move needs a search besides `best`.
    #[inline(always)]
    fn skip_the_others(&mut self, game: &Limit<G>, player: usize, best: &Best<A::Value>) {
        let others = count(game.tree.ceilings(game.depth)).saturating_sub(1);
        if others > 0 {
            self.observer.remark(Remark::Unbeatable { player, best: best.value.clone() });
        }
        self.skip(others);
    }

    /// Searches each other move that might beat the one tried first.
    #[inline(never)]
    fn search_others(
        &mut self,
        game: &Limit<G>,
        player: usize,
        mut best: Best<A::Value>,
    ) -> Result<Best<A::Value>, A::Error> {
        let tried = best.choice;
        let mut skipped = 0;
        for (index, hint) in indexed(game.tree.ceilings(game.depth)) {
            if Some(index) == tried {
                continue;
            }
            let Some(threshold) = self.threshold(player, &best, index, hint) else {
                skipped += 1;
                continue;
            };
            if let (found, Clearance::Exact) = self.visit_child(game, index, Some(&threshold))? {
                best = prefer(player, Some(best), index, found.value);
            }
            self.observer.update(index, Side::Max, &best, None);
        }
        self.skip(skipped);
        Ok(best)
    }

    /// The threshold for move `index`; or none, and a remark, if the hint rules the move out.
    #[inline]
    fn threshold(
        &mut self,
        player: usize,
        best: &Best<A::Value>,
        index: usize,
        hint: Hint<i64>,
    ) -> Option<Threshold> {
        let ceiling = self.distinct_or_remark(index, hint)?;
        let wins_ties = Some(index) < best.choice;
        let best = A::floor(&best.value, player).unwrap_or(i64::MIN);
        let threshold = Threshold { player, best, ceiling, wins_ties };
        if !threshold.is_cleared_by(ceiling) {
            self.observer.remark(Remark::Outdone { index, player, ceiling, best });
            return None;
        }
        Some(threshold)
    }
}

/// The index and the ceiling of the first distinct move whose ceiling is highest.
#[inline(always)]
fn highest(ceilings: impl Iterator<Item = Hint<i64>>) -> Option<(usize, i64)> {
    let mut highest = None;
    for (index, hint) in indexed(ceilings) {
        if let Hint::Distinct(ceiling) = hint
            && highest.is_none_or(|(_, so_far)| ceiling > so_far)
        {
            highest = Some((index, ceiling));
        }
    }
    highest
}
