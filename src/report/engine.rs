//! `deepen` and `solve`: the engine on a tree of the language.

use super::job::SearchJob;
use super::labels::{child_label, labels_along};
use super::{Algorithm, Bound, Deepening, FinishedDepth, Report, RootMove};
use crate::base::guard::{self, max_depth};
use crate::base::{Cause, Fault, Num};
use crate::search::Estimate;
use crate::search::engine::{Engine, Game, Halt, Outcome, Search};
use crate::tree::{GameTree, Native, Path, Position, Reading, View, Worth};
use std::convert::identity;
use std::rc::Rc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

/// The engine checks the time only between two nodes. If the user's code within one node runs this
/// long past the time, the guard stops it.
pub(super) const GRACE: Duration = Duration::from_millis(50);

pub(super) const ONE_PASS: &str = "the tree lacks static values, so it was searched in one pass";

const ONE_THREAD: &str = "this ran on one thread: only a built-in game, as it comes, can use more";

/// The most moves of a line that are named.
const NAMED_MOVES: usize = 42;

pub(super) fn run(job: &SearchJob) -> Result<Report, Fault> {
    match job.position.filter(|_| job.options.bounds.is_none()) {
        Some(Position::Uniform(game)) if game.shape().1 as usize <= max_depth() => {
            job.on_game(game)
        }
        Some(Position::TicTacToe(game)) => job.on_game(game),
        Some(Position::ConnectFour(game)) => job.on_game(game),
        _ => job.on_tree(),
    }
}

/// `search` with the host's clock and interrupt. Its threads count their nodes in `nodes`.
pub fn hosted<'a, G: Game>(search: Search<'a, G>, nodes: &'a AtomicU64) -> Search<'a, G> {
    let search = search.progress(nodes).time_by(guard::now, Duration::MAX);
    search.stop_when(|nodes| guard::poll_at(nodes).is_err())
}

/// What the engine found.
struct EngineResults<V> {
    last: Outcome<V>,
    /// At each depth that it finished, if it was asked to deepen.
    depths: Vec<Outcome<V>>,
}

impl<V> EngineResults<V> {
    fn only(last: Outcome<V>) -> Self {
        EngineResults { last, depths: Vec::new() }
    }
}

impl SearchJob {
    fn on_game<G: Native + Game + Sync>(&self, game: G) -> Result<Report, Fault> {
        let mut engine = self.engine()?;
        let nodes = AtomicU64::new(0);
        let threads = self.options.threads.unwrap_or(1);
        let search = self.with_options(engine.search(&game).threads(threads), &nodes);
        let results = self.deepen(search, G::worth, |never| match never {})?;
        self.engine_report(results, G::worth, threads)
    }

    fn on_tree(&self) -> Result<Report, Fault> {
        let reading = Reading { from_right: false, ..self.options.reading() };
        let root = View::<Num>::new(&self.tree, None, &reading);
        let mut engine = self.engine()?;
        let entered = AtomicU64::new(0);
        let mut notes = Vec::new();
        let results = guard::with_time(self.options.time.map(|time| time + GRACE), || {
            let search = self.with_options(engine.search(&root), &entered);
            match self.deepen(search, score, identity) {
                // A tree without static values cannot be deepened, so it is solved in one pass.
                Err(fault) if fault.is(Cause::NoEstimate) => {
                    notes.push(ONE_PASS.to_owned());
                    let whole = View::<Num>::new(&self.tree, self.options.depth, &reading);
                    self.solve(self.with_options(engine.search(&whole), &entered), identity)
                }
                results => results,
            }
        })?;
        if self.options.threads.is_some_and(|threads| threads > 1) {
            notes.push(ONE_THREAD.to_owned());
        }
        Ok(Report { notes, ..self.engine_report(results, score, 1)? })
    }

    fn engine<G: Game>(&self) -> Result<Engine<G>, Fault> {
        let engine = self.options.table_bytes.map_or_else(|| Ok(Engine::new()), Engine::with_table);
        engine.map_err(|error| Fault::new(error.to_string()).hint("give a smaller :table-mb"))
    }

    fn with_options<'a, G: Game>(
        &self,
        search: Search<'a, G>,
        nodes: &'a AtomicU64,
    ) -> Search<'a, G> {
        let mut search = hosted(search, nodes);
        if let Some(time) = self.options.time {
            search = search.time_by(guard::now, time);
        }
        if let Some(seed) = self.options.seed {
            search = search.seed(seed);
        }
        if self.options.all_moves { search.all_moves() } else { search }
    }

    /// Searches to the end of the game.
    fn solve<G: Game>(
        &self,
        search: Search<G>,
        to_fault: fn(G::Error) -> Fault,
    ) -> Result<EngineResults<G::Value>, Fault> {
        search.solve().map(EngineResults::only).map_err(|halt| self.fault_of(halt, to_fault))
    }

    /// Searches to one depth after another, unless this is a `solve` with no depth.
    fn deepen<G: Game + Estimate>(
        &self,
        search: Search<G>,
        worth: fn(&G::Value) -> Worth,
        to_fault: fn(G::Error) -> Fault,
    ) -> Result<EngineResults<G::Value>, Fault> {
        let is_solving = self.algorithm == Algorithm::SOLVE;
        if is_solving && self.options.depth.is_none() {
            return self.solve(search, to_fault);
        }
        let deepest = u32::try_from(max_depth()).unwrap_or(u32::MAX);
        let limit = self.options.depth.unwrap_or(deepest).min(deepest);
        let mut depths = Vec::new();
        let last = search.deepen_with(limit, |found| {
            let depth = found.depth.unwrap_or(0);
            guard::set_status(format!("depth {depth}: value {}", worth(&found.value)));
            depths.push(found.clone());
        });
        match (last.map_err(to_fault), depths.last()) {
            // `solve` answers only at the depth that it was asked for.
            (Ok(last), _) if is_solving && last.stopped => {
                Err(self.fault_of(Halt::Stopped, identity))
            }
            (Ok(last), _) if is_solving => Ok(EngineResults::only(last)),
            (Ok(last), _) => Ok(EngineResults { last, depths }),
            // `deepen` answers with its last depth when it is stopped within the user's code.
            (Err(fault), Some(last)) if fault.is_final() && !is_solving => {
                Ok(EngineResults { last: Outcome { stopped: true, ..last.clone() }, depths })
            }
            (Err(fault), _) => Err(self.fault_of(Halt::Failed(fault), identity)),
        }
    }

    /// The error for a search that ended with no value.
    fn fault_of<E>(&self, halt: Halt<E>, to_fault: fn(E) -> Fault) -> Fault {
        let fault = match halt {
            Halt::Failed(error) => Some(to_fault(error)),
            Halt::Stopped => guard::poll_now().err(),
            Halt::TooDeep => Some(Fault::new("a line of play is too long to be searched")),
        };
        fault.filter(|fault| !fault.is(Cause::OutOfTime)).unwrap_or_else(|| self.out_of_time())
    }

    fn out_of_time(&self) -> Fault {
        let hint = if self.algorithm == Algorithm::SOLVE {
            "allow more :time, or use `deepen` for the best guess so far"
        } else {
            "allow more :time; a guess needs static values, and time for depth 1"
        };
        let name = self.algorithm.name;
        Fault::new(format!("the time ran out before {name} had the value")).hint(hint)
    }

    fn engine_report<V>(
        &self,
        EngineResults { last, depths }: EngineResults<V>,
        worth: fn(&V) -> Worth,
        threads: usize,
    ) -> Result<Report, Fault> {
        if last.stopped {
            // Ctrl-C is answered with the last finished depth, and ends nothing else.
            guard::answer_interrupt();
            guard::poll_now()?;
        }
        let tree = &self.tree;
        let iterations = depths.iter().map(|outcome| finished_depth(tree, outcome, worth));
        let deepening = Deepening {
            iterations: iterations.collect::<Result<_, Fault>>()?,
            depth: last.depth,
            is_proven: last.proven,
            was_stopped: last.stopped,
            threads,
        };
        let moves = last.moves.iter().enumerate().map(|(index, value)| {
            let result = Some((Bound::Exact, worth(value)));
            Ok(RootMove { index, label: child_label(tree, index)?, result, nodes: None })
        });
        Ok(Report {
            algorithm: Some(self.algorithm),
            label: last.choice().map(|index| child_label(tree, index)).transpose()?.flatten(),
            moves: moves.collect::<Result<_, Fault>>()?,
            line: Path(last.line),
            time: last.elapsed,
            total: None,
            deepening: Some(deepening),
            ..Report::new(self.algorithm.name, tree, &self.options, worth(&last.value), last.counts)
        })
    }
}

fn score(value: &Num) -> Worth {
    Worth::Score(value.clone())
}

fn finished_depth<V>(
    tree: &GameTree,
    outcome: &Outcome<V>,
    worth: fn(&V) -> Worth,
) -> Result<FinishedDepth, Fault> {
    let line = Path(outcome.line.clone());
    Ok(FinishedDepth {
        depth: outcome.depth.unwrap_or(0),
        value: worth(&outcome.value),
        names: move_names(tree, &line)?,
        line,
        nodes: outcome.counts.nodes,
        time: outcome.elapsed,
    })
}

/// The label of each of the first moves of `line`, or else its number.
fn move_names(tree: &GameTree, line: &Path) -> Result<Vec<Rc<str>>, Fault> {
    let moves = labels_along(tree, line).zip(&line.0).take(NAMED_MOVES);
    moves
        .map(|(label, index)| Ok(label?.unwrap_or_else(|| (index + 1).to_string().into())))
        .collect()
}

#[cfg(test)]
mod tests {
    use crate::report::fixtures::*;
    use crate::report::{Algorithm, Options};

    #[test]
    fn deepening_reports_the_value_of_each_depth() {
        let options = Options { depth: Some(2), table_bytes: Some(1 << 20), ..Options::default() };
        let report = search_with(&estimated(), Algorithm::DEEPEN, &options);
        assert!(report.record().is_none());
        let depths = report.deepening.unwrap().iterations;
        let values = depths.into_iter().map(|finished| (finished.depth, finished.value));
        assert_eq!(values.collect::<Vec<_>>(), [(1, score(5)), (2, score(6))]);
    }
}
