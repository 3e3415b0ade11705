//! A chance node: like outcomes are searched once, and Star1 stops when the average falls short.

use super::{Clearance, GuidedResult, GuidedSearch, LiftedObserver, PayoffArithmetic, Threshold};
use crate::search::{Best, Hint, Limit, Prunable, Remark};
use itertools::process_results;
use std::cell::Cell;
use std::iter;

impl<G: Prunable, A: PayoffArithmetic<G>, O: LiftedObserver<G, A>> GuidedSearch<'_, G, A, O> {
    /// Averages the distinct outcomes.
    #[inline(never)]
    pub(super) fn average(&mut self, game: &Limit<G>) -> Result<A::Value, A::Error> {
        let mut skipped = 0;
        let mut failure = None;
        let mut outcomes = game.tree.odds().enumerate();
        let valued = iter::from_fn(|| {
            loop {
                let (index, hint) = outcomes.next()?;
                if let Some(odds) = self.distinct_or_remark(index, hint) {
                    let found = self.visit_child(game, index, None);
                    let (best, _) = found.map_err(|error| failure = Some(error)).ok()?;
                    return Some((odds, best.value));
                }
                skipped += 1;
            }
        });
        let mean = A::mean(game, valued, || false);
        failure.map_or(Ok(()), Err)?;
        self.skip(skipped);
        mean
    }

    /// Averages the distinct outcomes, for as long as the average can clear the threshold.
    #[inline(never)]
    pub(super) fn star1(&mut self, game: &Limit<G>, threshold: &Threshold) -> GuidedResult<G, A> {
        let total_odds = game.tree.odds().filter_map(Hint::distinct).map(i128::from).sum();
        let mut shortfall = 0;
        let mut entered = 0;
        let is_refuted = Cell::new(false);
        let mut outcomes = game.tree.odds().enumerate();
        let valued = iter::from_fn(|| {
            let (index, odds) = outcomes
                .find_map(|(index, hint)| Some((index, self.distinct_or_remark(index, hint)?)))?;
            let ceiling = threshold.ceiling_after(shortfall, total_odds);
            if !threshold.is_cleared_by(ceiling) {
                let Threshold { player, best, .. } = *threshold;
                self.observer.remark(Remark::Hopeless { player, ceiling, best });
                is_refuted.set(true);
                return None;
            }
            entered += 1;
            Some(self.visit_child(game, index, None).map(|(Best { value, .. }, _)| {
                let entry = A::ceil(&value, threshold.player).unwrap_or(threshold.ceiling);
                shortfall += i128::from(odds) * (i128::from(threshold.ceiling) - i128::from(entry));
                (odds, value)
            }))
        });
        // The mean of a refuted node is only shown to the observer, so it may round.
        let mean = process_results(valued, |valued| A::mean(game, valued, || is_refuted.get()))?;
        self.skip(game.tree.odds().count().saturating_sub(entered));
        if is_refuted.get() {
            self.observer.remark(Remark::Partial);
            return Ok((Best::given(mean?), Clearance::Refuted));
        }
        Ok((Best::given(mean?), Clearance::Exact))
    }
}

impl Threshold {
    /// The highest that the average can still be. `odds` is the total weight of the outcomes, and
    /// `shortfall` the weighted sum of what those already read lack of the ceiling. It is rounded up.
    #[inline]
    fn ceiling_after(&self, shortfall: i128, odds: i128) -> i64 {
        if shortfall == 0 {
            return self.ceiling;
        }
        let mean = shortfall.checked_div_euclid(odds).map(|lack| i128::from(self.ceiling) - lack);
        mean.and_then(|mean| mean.try_into().ok()).unwrap_or(self.ceiling)
    }
}
