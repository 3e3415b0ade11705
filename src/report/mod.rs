//! What a search did, as data.

mod compare;
mod datum;
mod engine;
mod figure;
mod fill;
mod log;
mod options;
mod origin;
mod record;
mod replay;
mod rooted;
mod run;
mod summary;
mod tally;
mod variations;
mod verdict;

pub use compare::Comparison;
pub use datum::{Datum, Fields};
pub use figure::{Content, Drawing, Figure, Format};
pub use options::{Algorithm, Options, Setting};
pub use origin::Origins;
pub use record::{Bound, Cutoff, Event, Fate, NodeRecord, Record, Shape, Step};
pub use run::{Budget, SMALLER, run};
pub use summary::{Deepening, Iteration, Report, RootMove};
pub use verdict::{Finding, Verdict};
