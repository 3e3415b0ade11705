//! Running a search on a tree of the language, and what that search did, as data.
//!
//! The parts, in the order in which a search passes through them:
//!
//! | part | what it is |
//! |---|---|
//! | [`Algorithm`] | a row of the one table of searches |
//! | [`run()`] | makes a `SearchJob`, which picks the fastest form of the tree and runs the search |
//! | `Tally`, `Recorder` | the observers: one counts, and the other also writes down each [`Step`] |
//! | [`Report`] | the value, the move and the counts. It gives the [`Record`] to whoever asks |
//! | [`Record`] | the nodes and the steps. Every trace, drawing and marking is read from it |
//! | [`SearchState`] | how the search stands after any number of those steps |
//! | [`Moment`] | why a node cut off, or went on, at one step |

mod algorithms;
mod bound;
mod built_in;
mod compare;
mod drawing;
mod engine;
mod figure;
mod fill;
#[cfg(test)]
mod fixtures;
mod forced;
mod job;
mod labels;
mod laziness;
mod mcts;
mod moment;
mod options;
mod passes;
mod play;
mod plot;
mod record;
mod recorder;
mod recording;
mod result;
mod run;
mod setting;
mod state;
mod step;
mod summary;
mod sweep;
mod table;
mod tally;
mod trials;
mod unfolded;
mod variations;

pub use algorithms::{Algorithm, Property, SearchHelp, Section};
pub use bound::Bound;
pub use compare::Comparison;
pub use drawing::Drawing;
pub use engine::hosted;
pub use figure::{Content, Figure, Format, SlideSteps};
pub use labels::labels_along;
pub use laziness::{Laziness, Timeline};
pub use mcts::{Goal, Sampling, Survey, Surveyed};
pub use moment::{BoundSource, Grounds, Moment, WindowEdge};
pub use options::{Fail, Options};
pub use play::Seat;
pub use plot::{AxisScale, Curve, MAX_CURVES, Plot, PlotOptions, PlotPoint};
pub use record::{Cutoff, Fate, NodeRecord, NodeShape, Record};
pub use run::{AnySearch, Budget, SMALLER, run, run_as_written};
pub use setting::{Accepts, SETTINGS, Setting, SettingRow};
pub use state::{NodeState, SearchState, Valuation};
pub use step::{Event, Step};
pub use summary::{Deepening, FinishedDepth, Report, RootMove};
pub use sweep::{Line, Stretch, sweep};
pub use table::{Table, TableCell, TableRow};
pub use trials::{FirstDifference, SearchTotals, Trials};
