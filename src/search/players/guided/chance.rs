//! A chance node: like outcomes are searched once, and Star1 stops when the average falls short.

use super::{Clearance, GuidedResult, GuidedSearch, Threshold};
use crate::search::players::PayoffExt;
use crate::search::{Best, Hint, Limit, Observer, Prunable, Remark, Tree, ValueResult};
use itertools::process_results;
use std::iter;

impl<G: Prunable, O: Observer<Limit<G>>> GuidedSearch<'_, G, O> {
    /// Averages the distinct outcomes.
    #[inline(never)]
    pub(super) fn average(&mut self, game: &Limit<G>) -> ValueResult<G> {
        let mut skipped = 0;
        let valued = game.tree.odds().enumerate().filter_map(
            #[inline(always)]
            |(index, hint)| {
                let Some(odds) = self.distinct_or_remark(index, hint) else {
                    skipped += 1;
                    return None;
                };
                Some(self.visit_child(game, index, None).map(|(best, _)| (odds, best.value)))
            },
        );
        let mean = process_results(valued, |valued| game.mean(valued))??;
        self.skip(skipped);
        Ok(mean)
    }

    /// Averages the distinct outcomes, for as long as the average can clear the threshold.
    #[inline(never)]
    pub(super) fn star1(&mut self, game: &Limit<G>, threshold: &Threshold) -> GuidedResult<G> {
        let total_odds = game.tree.odds().filter_map(Hint::distinct).map(i128::from).sum();
        let mut shortfall = 0;
        let mut entered = 0;
        let mut clearance = Clearance::Exact;
        let mut outcomes = game.tree.odds().enumerate();
        let valued = iter::from_fn(|| {
            let (index, odds) = outcomes
                .find_map(|(index, hint)| Some((index, self.distinct_or_remark(index, hint)?)))?;
            let ceiling = threshold.ceiling_after(shortfall, total_odds);
            if !threshold.is_cleared_by(ceiling) {
                let Threshold { player, best, .. } = *threshold;
                self.observer.remark(Remark::Hopeless { player, ceiling, best });
                clearance = Clearance::Refuted;
                return None;
            }
            entered += 1;
            Some(self.visit_child(game, index, None).map(|(Best { value, .. }, _)| {
                let entry = value.entry(threshold.player).map_or(threshold.ceiling, |&entry| entry);
                shortfall += i128::from(odds) * (i128::from(threshold.ceiling) - i128::from(entry));
                (odds, value)
            }))
        });
        let mean = process_results(valued, |valued| game.mean(valued))??;
        self.skip(game.tree.odds().count().saturating_sub(entered));
        if clearance == Clearance::Refuted {
            self.observer.remark(Remark::Partial);
        }
        Ok((Best::given(mean), clearance))
    }
}

impl Threshold {
    /// The highest that the average can still be. `odds` is the total weight of the outcomes, and
    /// `shortfall` the weighted sum of what those already read lack of the ceiling. It rounds as
    /// [`Value::mean`](crate::search::Value::mean) does.
    #[inline]
    fn ceiling_after(&self, shortfall: i128, odds: i128) -> i64 {
        if shortfall == 0 {
            return self.ceiling;
        }
        let mean = (i128::from(self.ceiling) * odds - shortfall).checked_div(odds);
        mean.and_then(|mean| mean.try_into().ok()).unwrap_or(self.ceiling)
    }
}
