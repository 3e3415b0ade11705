//! What deepening learns about a game besides the table, and hands on to the next search.

use super::estimates::EstimateCache;
use super::history::MoveHistory;
use super::thrift::Thrift;
use std::mem::take;

#[derive(Clone)]
pub(super) struct Experience {
    pub history: MoveHistory,
    pub thrift: Thrift,
    pub estimates: EstimateCache,
}

impl Experience {
    /// None yet, of the game `G`. It allocates nothing.
    pub fn none<G>() -> Self {
        Experience {
            history: MoveHistory::default(),
            thrift: Thrift::of::<G>(),
            estimates: EstimateCache::default(),
        }
    }

    /// Moves the history and the estimates out, and copies the rest.
    pub fn take(&mut self) -> Self {
        Experience {
            history: take(&mut self.history),
            thrift: self.thrift.clone(),
            estimates: take(&mut self.estimates),
        }
    }

    /// A copy of all but the estimates, which are many and soon out of date.
    pub fn without_estimates(&self) -> Self {
        Experience {
            history: self.history.clone(),
            thrift: self.thrift.clone(),
            estimates: EstimateCache::default(),
        }
    }
}
