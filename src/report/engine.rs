//! `deepen` and `solve`: the engine on a tree of the language.

use super::run::{Job, label_of, labels_along};
use super::{Algorithm, Bound, Deepening, Iteration, Report, RootMove};
use crate::base::guard::{self, max_depth};
use crate::base::{Cause, Fault, Num};
use crate::search::Estimate;
use crate::search::engine::{Engine, Game, Halt, Hooks, Outcome, Search};
use crate::tree::{GameTree, Native, Path, Position, Reading, View, Worth};
use std::convert::identity;
use std::rc::Rc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

/// The engine stops itself between two nodes. Code of the language that outstays its time by this
/// much is stopped within one.
pub(super) const GRACE: Duration = Duration::from_millis(50);

pub(super) const ONE_PASS: &str = "the tree lacks static values, so it was searched in one pass";

pub(super) fn run(job: &Job) -> Result<Report, Fault> {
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
    let should_stop = |nodes| guard::poll_at(nodes).is_err();
    search.progress(nodes).hooks(Hooks { clock: guard::now, should_stop })
}

/// What the engine found: at the end, and at each depth.
type Found<V> = (Outcome<V>, Vec<Outcome<V>>);

impl Job<'_> {
    fn on_game<G: Native + Game + Sync>(&self, game: G) -> Result<Report, Fault> {
        let (mut engine, nodes) = (self.engine()?, AtomicU64::new(0));
        let threads = self.options.threads.unwrap_or(1);
        let search = self.prepare(engine.search(&game).threads(threads), &nodes);
        let found = self.deepen(search, G::worth, |never| match never {})?;
        self.summed_up(found, G::worth, threads)
    }

    fn on_tree(&self) -> Result<Report, Fault> {
        let reading = Reading { from_right: false, ..self.options.reading() };
        let (root, mut engine) = (View::<Num>::new(self.tree, None, &reading), self.engine()?);
        let worth = |value: &Num| Worth::Score(value.clone());
        let (mut notes, entered) = (Vec::new(), AtomicU64::new(0));
        let search =
            || match self.deepen(self.prepare(engine.search(&root), &entered), worth, identity) {
                // A tree without static values has just one depth to search to: its own.
                Err(fault) if fault.is(Cause::NoEstimate) => {
                    let whole = View::<Num>::new(self.tree, self.options.depth, &reading);
                    notes.push(ONE_PASS.to_owned());
                    let solved = self.prepare(engine.search(&whole), &entered).solve();
                    Ok((solved.map_err(|halt| self.halted(halt, identity))?, Vec::new()))
                }
                found => found,
            };
        let found = guard::with_time(self.options.time.map(|time| time + GRACE), search)?;
        if self.options.threads.is_some_and(|threads| threads > 1) {
            notes.push(
                "this ran on one thread: only a built-in game, as it comes, can use more".into(),
            );
        }
        Ok(Report { notes, ..self.summed_up(found, worth, 1)? })
    }

    fn engine<G: Game>(&self) -> Result<Engine<G>, Fault> {
        let table = self.options.table_bytes.map_or_else(|| Ok(Engine::new()), Engine::with_table);
        table.map_err(|error| Fault::new(error.to_string()).hint("give a smaller :table-mb"))
    }

    fn prepare<'a, G: Game>(&self, search: Search<'a, G>, nodes: &'a AtomicU64) -> Search<'a, G> {
        let mut search = hosted(search, nodes);
        if let Some(time) = self.options.time {
            search = search.time(time);
        }
        if let Some(seed) = self.options.seed {
            search = search.seed(seed);
        }
        if self.options.all_moves { search.all_moves() } else { search }
    }

    fn deepen<G: Game + Estimate>(
        &self,
        search: Search<G>,
        worth: impl Fn(&G::Value) -> Worth,
        fault: fn(G::Error) -> Fault,
    ) -> Result<Found<G::Value>, Fault> {
        let is_solving = self.algorithm == Algorithm::SOLVE;
        if is_solving && self.options.depth.is_none() {
            return Ok((search.solve().map_err(|halt| self.halted(halt, fault))?, Vec::new()));
        }
        let deepest = u32::try_from(max_depth()).unwrap_or(u32::MAX);
        let mut depths = Vec::new();
        let last =
            search.deepen_with(self.options.depth.unwrap_or(deepest).min(deepest), |found| {
                let depth = found.depth.unwrap_or(0);
                guard::set_status(format!("depth {depth}: value {}", worth(&found.value)));
                depths.push(found.clone());
            });
        match (last.map_err(fault), depths.last()) {
            (Ok(last), _) if !is_solving => Ok((last, depths)),
            (Ok(last), _) if !last.stopped => Ok((last, Vec::new())),
            (Err(fault), Some(last)) if fault.is_final() && !is_solving => {
                Ok((Outcome { stopped: true, ..last.clone() }, depths))
            }
            (last, _) => Err(self.halted(last.err().map_or(Halt::Stopped, Halt::Failed), identity)),
        }
    }

    fn halted<E>(&self, halt: Halt<E>, fault: fn(E) -> Fault) -> Fault {
        let fault = match halt {
            Halt::Failed(error) => Some(fault(error)),
            Halt::Stopped => guard::poll_now().err(),
            Halt::TooDeep => Some(Fault::new("a line of play is too long to be searched")),
        };
        fault.filter(|fault| !fault.is(Cause::OutOfTime)).unwrap_or_else(|| {
            let hint = match self.algorithm == Algorithm::SOLVE {
                true => "allow more :time, or use `deepen` for the best guess so far",
                false => "allow more :time; a guess needs static values, and time for depth 1",
            };
            Fault::new(format!("the time ran out before {} had the value", self.algorithm.name))
                .hint(hint)
        })
    }

    fn summed_up<V>(
        &self,
        (last, depths): Found<V>,
        worth: impl Fn(&V) -> Worth,
        threads: usize,
    ) -> Result<Report, Fault> {
        if last.stopped {
            // Ctrl-C is answered with the last finished depth, and ends nothing else.
            guard::answer_interrupt();
            guard::poll_now()?;
        }
        let iteration = |outcome: &Outcome<V>| {
            let (line, nodes) = (Path(outcome.line.clone()), outcome.counts.nodes);
            let (depth, value) = (outcome.depth.unwrap_or(0), worth(&outcome.value));
            let names = names(self.tree, &line)?;
            Ok(Iteration { depth, value, line, names, nodes, time: outcome.elapsed })
        };
        let root_move = |(index, value): (usize, &V)| {
            let (label, result) = (label_of(self.tree, index)?, Some((Bound::Exact, worth(value))));
            Ok(RootMove { index, label, result, nodes: None })
        };
        let deepening = Deepening {
            iterations: depths.iter().map(iteration).collect::<Result<_, Fault>>()?,
            depth: last.depth,
            is_proven: last.proven,
            was_stopped: last.stopped,
            threads,
        };
        let (name, value) = (self.algorithm.name, worth(&last.value));
        Ok(Report {
            algorithm: Some(self.algorithm),
            label: last.choice().map(|index| label_of(self.tree, index)).transpose()?.flatten(),
            moves: last.moves.iter().enumerate().map(root_move).collect::<Result<_, Fault>>()?,
            line: Path(last.line),
            time: last.elapsed,
            total: None,
            deepening: Some(deepening),
            ..Report::new(name, self.tree, &self.options, value, last.counts)
        })
    }
}

/// The most moves of a line that are named.
const NAMED: usize = 42;

fn names(tree: &GameTree, line: &Path) -> Result<Vec<Rc<str>>, Fault> {
    let name = |(label, index): (Result<Option<_>, Fault>, &usize)| {
        Ok(label?.unwrap_or_else(|| (index + 1).to_string().into()))
    };
    labels_along(tree, line).zip(&line.0).take(NAMED).map(name).collect()
}
