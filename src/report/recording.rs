//! A report's record and its pruned paths, which are computed only for those who ask.
//!
//! Most scripts want only the value of a search, and its record takes dozens of times as long. So a
//! search leaves behind a way to make its record:
//!
//! - a built-in game is only counted, and is searched again for its record;
//! - any other tree may run the user's code, so it is searched once, with a
//!   [`Recorder`](super::recorder::Recorder) whose notes are built into a record later.

use super::job::SearchJob;
use super::run::RECORDED;
use super::{Record, Report};
use crate::base::{Host, guard};
use crate::tree::Path;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

/// The default has no record, and no way to make one.
#[derive(Default)]
pub struct Recording {
    /// The way to make the record, until it is used.
    make: Cell<Option<MakeRecord>>,
    record: OnceCell<Option<Record>>,
    pruned: OnceCell<Option<Vec<Path>>>,
}

type MakeRecord = Box<dyn FnOnce() -> Option<Record>>;

impl Recording {
    pub(super) fn lazy(make: impl FnOnce() -> Option<Record> + 'static) -> Recording {
        Recording { make: Cell::new(Some(Box::new(make))), ..Recording::default() }
    }

    /// `job` runs none of the user's code, is short, and has succeeded once.
    pub(super) fn by_repeating(job: SearchJob) -> Recording {
        Recording::lazy(move || search_again(&job))
    }

    /// For a search whose record and pruned paths are known already.
    pub(super) fn ready(record: Option<Record>, pruned: Option<Vec<Path>>) -> Recording {
        Recording { make: Cell::new(None), record: record.into(), pruned: pruned.into() }
    }

    /// Makes the record, unless that has been done.
    fn take_made(&self) -> Option<Record> {
        self.make.take()?()
    }
}

impl Report {
    /// The steps, or the first of them. `None` if the search was too long, or tells no steps.
    pub fn record(&self) -> Option<&Record> {
        self.recording.record.get_or_init(|| self.recording.take_made()).as_ref()
    }

    /// The record, if it holds the whole search.
    pub fn whole_record(&self) -> Option<&Record> {
        self.record().filter(|record| record.is_whole)
    }

    /// The paths of the children that cutoffs skipped, where they can be listed.
    pub fn pruned(&self) -> Option<&[Path]> {
        let pruned = self.recording.pruned.get_or_init(|| {
            let record = self.whole_record().filter(|_| self.counts.nodes <= RECORDED)?;
            record.pruned(self.options.from_right)
        });
        pruned.as_deref()
    }

    /// This report with its pruned paths alone, for those who keep many reports.
    pub fn without_record(self) -> Report {
        let pruned = self.pruned().map(<[Path]>::to_vec);
        Report { recording: Recording::ready(None, pruned), ..self }
    }
}

/// A host that never interrupts, and sets no limits of its own.
struct Undisturbed;

impl Host for Undisturbed {}

/// The record must not depend on when it is asked for, so this search is kept from the interrupt,
/// the fuel and the deadline of whoever asks. It is known to be short.
fn search_again(job: &SearchJob) -> Option<Record> {
    let host: Rc<dyn Host> = Rc::new(Undisturbed);
    let report = guard::hosted(&host, || job.run()).ok()?;
    report.recording.take_made()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Span;
    use crate::games::TicTacToe;
    use crate::report::fixtures::*;
    use crate::report::{Algorithm, Options};
    use crate::tree::Position;

    fn is_recorded(report: &Report) -> bool {
        report.recording.record.get().is_some()
    }

    /// Two plies of tic-tac-toe.
    fn opening(algorithm: Algorithm) -> Report {
        let game = Position::TicTacToe(TicTacToe::default()).tree(Span::NOWHERE);
        search_with(&game, algorithm, &Options { depth: Some(2), ..Options::default() })
    }

    #[test]
    fn a_search_is_recorded_only_on_request() {
        let of_written = search(&textbook(), Algorithm::MINIMAX);
        for (report, nodes) in [(opening(Algorithm::MINIMAX), 82), (of_written, 9)] {
            assert_eq!(report.fields_where(|name| name == "nodes").len(), 1);
            assert!(!is_recorded(&report));
            assert_eq!(report.record().unwrap().nodes.len(), nodes);
            assert!(is_recorded(&report));
        }
    }

    #[test]
    fn a_game_can_be_searched_again_with_no_fuel_left() {
        let report = opening(Algorithm::ALPHA_BETA);
        let nodes = guard::with_fuel(0, || report.record().map(|record| record.nodes.len() as u64));
        assert_eq!(nodes, Some(report.counts.nodes));
    }

    #[test]
    fn pruned_paths_outlast_the_record() {
        let report = search(&textbook(), Algorithm::ALPHA_BETA).without_record();
        assert!(report.record().is_none());
        assert_eq!(report.pruned().unwrap(), paths(&[&[1, 1], &[1, 2]]));
    }
}
