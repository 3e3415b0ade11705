//! A chance node: like outcomes are searched once, and Star1 stops when the average falls short.

use super::{
    Clearance, GuidedResult, GuidedSearch, LiftedObserver, PayoffArithmetic, Threshold, count,
};
use crate::search::{Best, Hint, Limit, Prunable, Remark};
use std::cell::Cell;
use std::iter;

impl<G: Prunable, A: PayoffArithmetic<G>, O: LiftedObserver<G, A>> GuidedSearch<'_, G, A, O> {
    /// Averages the distinct outcomes.
    #[inline(never)]
    pub(super) fn average(&mut self, game: &Limit<G>) -> Result<A::Value, A::Error> {
        let mut entered = 0;
        let mut failure = None;
        let mut hints = game.tree.odds().enumerate();
        let valued = iter::from_fn(|| {
            let (index, odds) = self.next_distinct(&mut hints)?;
            entered += 1;
            Some((odds, self.value_outcome(game, index, &mut failure)?))
        });
        let mean = A::mean(game, valued, || false);
        failure.map_or(Ok(()), Err)?;
        self.skip(count(game.tree.odds()).saturating_sub(entered));
        mean
    }

    /// Averages the distinct outcomes, for as long as the average can clear the threshold.
    #[inline(never)]
    pub(super) fn star1(&mut self, game: &Limit<G>, threshold: &Threshold) -> GuidedResult<G, A> {
        let total_odds = total_odds(game.tree.odds());
        let is_refuted = Cell::new(false);
        let mut shortfall = 0;
        let mut entered = 0;
        let mut failure = None;
        let mut hints = game.tree.odds().enumerate();
        let valued = iter::from_fn(|| {
            let (index, odds) = self.next_distinct(&mut hints)?;
            if !threshold.can_be_cleared_after(shortfall, total_odds) {
                let Threshold { player, best, .. } = *threshold;
                let ceiling = threshold.ceiling_after(shortfall, total_odds);
                self.observer.remark(Remark::Hopeless { player, ceiling, best });
                is_refuted.set(true);
                return None;
            }
            entered += 1;
            let value = self.value_outcome(game, index, &mut failure)?;
            let entry = A::ceil(&value, threshold.player).unwrap_or(threshold.ceiling);
            shortfall += i128::from(odds) * (i128::from(threshold.ceiling) - i128::from(entry));
            Some((odds, value))
        });
        // The mean of a refuted node is only shown to the observer, so it may round.
        let mean = A::mean(game, valued, || is_refuted.get());
        failure.map_or(Ok(()), Err)?;
        self.skip(count(game.tree.odds()).saturating_sub(entered));
        if is_refuted.get() {
            self.observer.remark(Remark::Partial);
            return Ok((Best::given(mean?), Clearance::Refuted));
        }
        Ok((Best::given(mean?), Clearance::Exact))
    }

    /// The index and the weight of the next outcome that is not like an earlier one.
    #[inline(always)]
    fn next_distinct(
        &mut self,
        hints: &mut impl Iterator<Item = (usize, Hint<u32>)>,
    ) -> Option<(usize, u32)> {
        loop {
            let (index, hint) = hints.next()?;
            if let Some(odds) = self.distinct_or_remark(index, hint) {
                return Some((index, odds));
            }
        }
    }

    /// The value of outcome `index`. If its search fails, the error is left in `failure`.
    #[inline(always)]
    fn value_outcome(
        &mut self,
        game: &Limit<G>,
        index: usize,
        failure: &mut Option<A::Error>,
    ) -> Option<A::Value> {
        match self.visit_child(game, index, None) {
            Ok((best, _)) => Some(best.value),
            Err(error) => {
                *failure = Some(error);
                None
            }
        }
    }
}

#[inline(always)]
fn total_odds(hints: impl Iterator<Item = Hint<u32>>) -> i64 {
    let mut total = 0;
    for hint in hints {
        total += i64::from(hint.distinct().unwrap_or(0));
    }
    total
}

impl Threshold {
    /// The highest that the average can still be, rounded up. `odds` is the total weight of the
    /// outcomes, and `shortfall` the weighted sum of what those already read lack of the ceiling.
    #[inline]
    fn ceiling_after(&self, shortfall: i128, odds: i64) -> i64 {
        let lack = shortfall.checked_div_euclid(odds.into()).unwrap_or(0);
        (i128::from(self.ceiling) - lack).try_into().unwrap_or(self.ceiling)
    }

    /// Whether [`Threshold::ceiling_after`] clears the threshold. It needs no division.
    #[inline]
    fn can_be_cleared_after(&self, shortfall: i128, odds: i64) -> bool {
        let margin = i128::from(self.ceiling) - i128::from(self.best) + i128::from(self.wins_ties);
        odds == 0 || shortfall < margin * i128::from(odds)
    }
}
