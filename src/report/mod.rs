//! What a search did, as data.

mod algorithms;
mod compare;
mod engine;
mod figure;
mod fill;
mod forced;
mod log;
mod mcts;
mod options;
mod origin;
mod passes;
mod play;
mod record;
mod replay;
mod rooted;
mod run;
mod setting;
mod summary;
mod sweep;
mod tally;
mod variations;

pub use algorithms::{Algorithm, Property};
pub use compare::Comparison;
pub use engine::hosted;
pub use figure::{Content, Drawing, Figure, Format};
pub use mcts::{Goal, Sampling, Survey, Surveyed};
pub use options::{Fail, Options};
pub use origin::Origins;
pub use play::Seat;
pub use record::{Bound, Cutoff, Event, Fate, NodeRecord, Record, Shape, Step};
pub use run::{Budget, SMALLER, Search, labels_along, run, run_as_written};
pub use setting::{Accepts, Alternative, SETTINGS, Setting};
pub use summary::{Deepening, Iteration, Report, RootMove};
pub use sweep::{Line, Stretch, sweep};
