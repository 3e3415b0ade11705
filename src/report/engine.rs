//! `deepen` and `solve`: the engine on a tree of the language.

use super::run::label_of;
use super::{Algorithm, Bound, Deepening, Iteration, Options, Report, RootMove};
use crate::native::{Native, Position};
use crate::search::Estimate;
use crate::search::engine::{Engine, Game, Halt, Outcome, Search};
use crate::tree::guard::{self, INTERRUPT, PROGRESS, STATUS, max_depth};
use crate::tree::{Cause, Fault, GameTree, Num, Path, Reading, View, Worth};
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;

pub(super) fn run(
    tree: &GameTree,
    position: Option<Position>,
    algorithm: Algorithm,
    options: &Options,
) -> Result<Report, Fault> {
    let job = Job { tree, algorithm, options };
    match position.filter(|_| options.bounds.is_none()) {
        Some(Position::Uniform(game)) if game.shape().1 as usize <= max_depth() => {
            job.natively(game)
        }
        Some(Position::TicTacToe(game)) => job.natively(game),
        Some(Position::ConnectFour(game)) => job.natively(game),
        _ => job.dynamically(),
    }
}

struct Job<'a> {
    tree: &'a GameTree,
    algorithm: Algorithm,
    options: &'a Options,
}

/// What the engine found: at the end, and at each depth.
type Found<V> = (Outcome<V>, Vec<Outcome<V>>);

impl Job<'_> {
    fn natively<G: Native + Game + Sync>(&self, game: G) -> Result<Report, Fault> {
        let mut engine = self.engine()?;
        let threads = self.options.threads.unwrap_or(1);
        let search = engine.search(&game).threads(threads);
        let found =
            self.search(search, self.options.depth, G::worth).map_err(|halt| match halt {
                Halt::Failed(never) => match never {},
                Halt::Stopped => self.stopped(),
            })?;
        self.report(found, G::worth, threads)
    }

    fn dynamically(&self) -> Result<Report, Fault> {
        let reading = Reading { from_right: false, ..self.options.reading() };
        let (root, mut engine) = (View::<Num>::new(self.tree, None, &reading), self.engine()?);
        let worth = |value: &Num| Worth::Score(value.clone());
        let mut notes = Vec::new();
        let found = match self.search(engine.search(&root), self.options.depth, worth) {
            // A tree without static values has just one depth to search to: its own.
            Err(Halt::Failed(fault)) if fault.is(Cause::NoEstimate) => {
                let whole = View::<Num>::new(self.tree, self.options.depth, &reading);
                notes.push(
                    "the tree lacks static values, so it was searched in one pass".to_owned(),
                );
                let solved = self.prepare(engine.search(&whole)).solve();
                solved.map(|outcome| (outcome, Vec::new()))
            }
            found => found,
        };
        let found = found.map_err(|halt| match halt {
            Halt::Failed(fault) => fault,
            Halt::Stopped => self.stopped(),
        })?;
        if self.options.threads.is_some_and(|threads| threads > 1) {
            notes.push(
                "this ran on one thread: only a built-in game, as it comes, can use more".into(),
            );
        }
        Ok(Report { notes, ..self.report(found, worth, 1)? })
    }

    fn engine<G: Game>(&self) -> Result<Engine<G>, Fault> {
        let table = self.options.table_bytes.map_or_else(|| Ok(Engine::new()), Engine::with_table);
        table.map_err(|error| Fault::new(error.to_string()).hint("give a smaller :table-mb"))
    }

    fn prepare<'a, G: Game>(&self, search: Search<'a, G>) -> Search<'a, G> {
        PROGRESS.store(0, Relaxed);
        let mut search = search.interrupt(&INTERRUPT).progress(&PROGRESS);
        if let Some(time) = self.options.time {
            search = search.time(time);
        }
        if let Some(seed) = self.options.seed {
            search = search.seed(seed);
        }
        if self.options.all_moves { search.all_moves() } else { search }
    }

    fn search<G: Game + Estimate>(
        &self,
        search: Search<G>,
        depth: Option<u32>,
        worth: impl Fn(&G::Value) -> Worth,
    ) -> Result<Found<G::Value>, Halt<G::Error>> {
        let search = self.prepare(search);
        if self.algorithm == Algorithm::Solve && depth.is_none() {
            return Ok((search.solve()?, Vec::new()));
        }
        let deepest = u32::try_from(max_depth()).unwrap_or(u32::MAX);
        let mut depths = Vec::new();
        let last = search.deepen_with(depth.unwrap_or(deepest).min(deepest), |outcome| {
            if let (Ok(mut status), Some(depth)) = (STATUS.lock(), outcome.depth) {
                *status = format!("depth {depth}: value {}", worth(&outcome.value));
            }
            depths.push(outcome.clone());
        })?;
        if self.algorithm == Algorithm::Deepen {
            return Ok((last, depths));
        }
        if last.stopped { Err(Halt::Stopped) } else { Ok((last, Vec::new())) }
    }

    fn stopped(&self) -> Fault {
        if INTERRUPT.load(Relaxed) {
            return guard::stopped();
        }
        Fault::new(format!("the time ran out before {} had the value", self.algorithm.name())).hint(
            match self.algorithm {
                Algorithm::Solve => "allow more :time, or use `deepen` for the best guess so far",
                _ => "allow more :time; only a tree with static values has a guess to give sooner",
            },
        )
    }

    fn report<V>(
        &self,
        (last, depths): Found<V>,
        worth: impl Fn(&V) -> Worth,
        threads: usize,
    ) -> Result<Report, Fault> {
        // Ctrl-C has been answered with the last finished depth, and ends nothing else.
        if last.stopped && INTERRUPT.swap(false, Relaxed) {
            guard::ANSWERED.store(true, Relaxed);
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
        let (name, value) = (self.algorithm.name(), worth(&last.value));
        Ok(Report {
            algorithm: Some(self.algorithm),
            label: last.choice().map(|index| label_of(self.tree, index)).transpose()?.flatten(),
            moves: last.moves.iter().enumerate().map(root_move).collect::<Result<_, Fault>>()?,
            line: Path(last.line),
            time: last.elapsed,
            total: None,
            deepening: Some(deepening),
            ..Report::new(name, self.tree, self.options, value, last.counts)
        })
    }
}

/// The most moves of a line that are named.
const NAMED: usize = 42;

fn names(tree: &GameTree, line: &Path) -> Result<Vec<Rc<str>>, Fault> {
    let mut tree = tree.clone();
    let name = |&index: &usize| {
        let label = label_of(&tree, index)?;
        tree = tree.child(index)?;
        Ok(label.unwrap_or_else(|| (index + 1).to_string().into()))
    };
    line.0.iter().take(NAMED).map(name).collect()
}
