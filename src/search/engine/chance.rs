//! Chance nodes: the mean of the outcomes, and what a mean asks of the rest of the search.

use super::game::{Game, finite, is_infinite};
use super::horizon::Horizon;
use super::outcome::Halt;
use super::table::KeyHash;
use super::worker::{OrHalt, Worker};
use crate::search::exact::{self, Exact};
use crate::search::{Side, Window};
use itertools::process_results;
use std::collections::HashMap;

/// What a kept mean takes in memory, with its fraction.
const BYTES_FOR_A_MEAN: usize = 128;

/// What a search has found out about its game's chance nodes. Either finding makes the pass start
/// again, because the work so far did not allow for it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct ChanceFindings {
    /// Whether a mean had to be rounded. Moves must then be compared by exact values.
    pub rounds: bool,
    /// Whether the game has repetition too. A mean passes on every change in an outcome, so a value
    /// from one path says nothing of another path, and the table keeps moves alone.
    pub repeats: bool,
}

/// The means that do not fit a table entry, by position and depth, and whether each rests on an
/// estimate.
pub(super) type KeptMeans<V> = HashMap<(KeyHash, u32), (V, bool)>;

impl<G: Game, H: Horizon<G>> Worker<'_, G, H> {
    /// MAX's value of the chance node `node`.
    #[inline(never)]
    pub fn value_of_chance(
        &mut self,
        node: &G,
        outcomes: impl Iterator<Item = G>,
        depth: u32,
    ) -> OrHalt<G> {
        if node.repetition().is_some() && !self.findings.chance.repeats {
            self.findings.chance.repeats = true;
            return Err(Halt::Stopped);
        }
        self.findings.has_met_chance = true;
        if !self.means.is_empty()
            && let Some(hash) = node.key().map(KeyHash::of)
            && let Some((mean, uses_estimate)) = self.means.get(&(hash, depth))
        {
            self.uses_estimate = *uses_estimate;
            return Ok(mean.clone());
        }
        let mean = self.average(node, outcomes, depth)?;
        if finite(&mean).is_none() && !is_infinite(&mean) && !self.findings.chance.repeats {
            self.keep_mean(node, depth, &mean);
        }
        Ok(mean)
    }

    /// Any outcome can tip an average, so each is searched in the full window.
    fn average(&mut self, node: &G, outcomes: impl Iterator<Item = G>, depth: u32) -> OrHalt<G> {
        let below = H::below(node, depth);
        let mut uses_estimate = false;
        self.descend()?;
        let valued = outcomes.map(|outcome| -> OrHalt<G, _> {
            let value = self.value::<false>(&outcome, Side::Max, Window::full(), below)?;
            uses_estimate |= self.uses_estimate;
            Ok((outcome.weight(), Exact::from(value)))
        });
        let mean = process_results(valued, |valued| exact::mean(node, valued));
        self.ply -= 1;
        self.uses_estimate = uses_estimate;
        let mean = mean??;
        if mean.is_rounded() {
            self.findings.chance.rounds = true;
            return Err(Halt::Stopped);
        }
        Ok(mean.rounded())
    }

    /// The means may take as much memory again as the table. When that is full, they start anew.
    fn keep_mean(&mut self, node: &G, depth: u32, mean: &G::Value) {
        let room = self.table.max_bytes() / BYTES_FOR_A_MEAN;
        let Some(hash) = node.key().filter(|_| room > 0).map(KeyHash::of) else { return };
        if self.means.len() >= room {
            self.means.clear();
        }
        self.means.insert((hash, depth), (mean.clone(), self.uses_estimate));
    }
}
