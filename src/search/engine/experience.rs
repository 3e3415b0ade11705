//! What deepening learns about a game besides the table, and hands on to the next search.

use super::estimates::EstimateCache;
use super::history::MoveHistory;
use super::thrift::Thrift;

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
}
