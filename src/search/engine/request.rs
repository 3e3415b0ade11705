//! A search: its options, and the three ways to run it.

use super::game::{Game, finite};
use super::horizon::{Horizon, Limited, Unlimited};
use super::monitor::{Monitor, Signals};
use super::moves::{ByIndex, Naming};
use super::outcome::{Halt, Outcome};
use super::path::Path;
use super::root::{Pass, Plan};
use super::schedule::Schedule;
use super::selective::{Selection, Selective};
use super::table::{Premise, Table};
use super::threads::Threads;
use super::worker::{OrHalt, Worker};
use crate::search::{Estimate, Node};
use std::fmt;
use std::marker::PhantomData;
use std::mem::take;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

/// A search that has not run yet. Set its options, then call [`deepen`](Self::deepen),
/// [`solve`](Self::solve) or [`value`](Self::value).
#[must_use = "a search does nothing until it is run"]
pub struct Search<'a, G, N = ByIndex> {
    table: &'a mut Table,
    root: &'a G,
    signals: Signals<'a>,
    threads: Threads<G>,
    plan: Plan,
    stride: u32,
    played: Vec<u64>,
    selection: Selection,
    naming: PhantomData<N>,
}

impl<'a, G: Game, N: Naming<G>> Search<'a, G, N> {
    pub(super) fn new(table: &'a mut Table, root: &'a G) -> Self {
        let plan = Plan { depth: u32::MAX, ..Plan::default() };
        Search {
            table,
            root,
            signals: Signals::default(),
            threads: Threads::ONE,
            plan,
            stride: 1,
            played: Vec::new(),
            selection: Selection::default(),
            naming: PhantomData,
        }
    }

    /// Stops after this long.
    pub fn time(mut self, limit: Duration) -> Self {
        self.signals.time = Some(limit);
        self
    }

    /// Stops once so many nodes have been entered. On one thread the outcome is the same each
    /// time. Other threads' nodes are counted only after each depth. If not even depth 1 is
    /// finished, the root's estimate takes one node more.
    pub fn nodes(mut self, limit: u64) -> Self {
        self.signals.nodes = Some(limit);
        self
    }

    /// Gives the keys of the positions before the root, for a game with a
    /// [`repetition`](Game::repetition) rule. Reaching one of them, or the root, ends the game.
    pub fn played(mut self, keys: impl IntoIterator<Item = u64>) -> Self {
        self.played.extend(keys);
        self
    }

    /// Lets [`deepen`](Self::deepen) give up the exact value at each depth, to play better in the
    /// same time. Solving takes no notice.
    pub fn selective(self, ways: &[Selective]) -> Self {
        Search { selection: Selection::of(ways), ..self }
    }

    /// Stops once `flag` is true.
    pub fn interrupt(mut self, flag: &'a AtomicBool) -> Self {
        self.signals.interrupt = Some(flag);
        self
    }

    /// Adds the nodes to `counter` as they are entered, for another thread to watch.
    pub fn progress(mut self, counter: &'a AtomicU64) -> Self {
        self.signals.progress = Some(counter);
        self
    }

    /// Takes the time and the signal to stop from `hooks`, which only the calling thread calls.
    pub(crate) fn hooks(mut self, hooks: super::Hooks) -> Self {
        self.signals.hooks = Some(hooks);
        self
    }

    /// Finds the exact value of every move, for [`Outcome::moves`].
    pub fn all_moves(mut self) -> Self {
        self.plan.all_moves = true;
        self
    }

    /// Picks among the best moves by `seed`, the same way every time.
    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.seed = Some(seed);
        self
    }

    /// Deepens by so many plies at a time, in place of one, and so that the last step ends on the
    /// depth asked for. Two is faster for many games. Wins that first show in the same step count
    /// as equally soon.
    pub fn stride(self, plies: u32) -> Self {
        Search { stride: plies.max(1), ..self }
    }

    /// Uses up to `count` threads, 256 at most. They share their work through the table, so a game
    /// without a [`key`](Game::key) runs on one. The values stay the same; the counts, and which
    /// of several best moves is found without a seed, may vary.
    pub fn threads(self, count: usize) -> Self
    where
        G: Sync,
    {
        Search { threads: Threads::new(count), ..self }
    }

    /// Finds the exact value, a best move and a line of best play.
    ///
    /// ```
    /// use lazymax::{games::TicTacToe, search::engine::Engine};
    ///
    /// let position: TicTacToe = "X........".parse()?;
    /// let outcome = Engine::new().search(&position).all_moves().solve()?;
    /// assert_eq!(outcome.moves, [1, 1, 1, 0, 1, 1, 1, 1]); // only the centre holds the draw
    /// assert_eq!((outcome.value, outcome.choice()), (0, Some(3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(self) -> OrHalt<G, Outcome<G::Value, N::Name>> {
        let Search { table, root, signals, threads, plan, played, .. } = self;
        let mut worker =
            start::<G, Unlimited<N>>(table, root, signals, played, Selection::default());
        let found = threads.pass(&mut worker, root, &plan)?;
        Ok(outcome::<G, N>(root, found, None, &worker.monitor))
    }

    /// Finds the exact value alone, which is faster than [`solve`](Self::solve). The line and the
    /// moves of the outcome are empty.
    ///
    /// ```
    /// use lazymax::{games::TicTacToe, search::engine::Engine};
    ///
    /// assert_eq!(Engine::new().search(&TicTacToe::new()).value()?.value, 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn value(mut self) -> OrHalt<G, Outcome<G::Value, N::Name>> {
        self.plan.value_only = true;
        self.solve()
    }

    /// Searches one ply deeper each time, up to `depth` or until the value is proven. If it is
    /// stopped, it returns the last depth that it finished. There is a move whenever the root has
    /// one, and among equal wins it is the soonest, not counting moves past the depth limit.
    ///
    /// Past 128 plies it skips depths for as long as the tree grows slowly, so that a long chain
    /// does not take quadratic time. As with [`stride`](Self::stride), wins that first show in the
    /// same step count as equally soon.
    ///
    /// ```
    /// use lazymax::games::ConnectFour;
    /// use lazymax::search::{Limit, engine::Engine, minimax};
    ///
    /// let Ok(outcome) = Engine::new().search(&ConnectFour::new()).deepen(5);
    /// let Ok(plain) = minimax(&Limit::new(ConnectFour::new(), 5), &mut ());
    /// assert_eq!(outcome.value, plain.value);
    /// ```
    pub fn deepen(self, depth: u32) -> Result<Outcome<G::Value, N::Name>, G::Error>
    where
        G: Estimate,
    {
        self.deepen_with(depth, |_| {})
    }

    /// As [`deepen`](Self::deepen), and calls `report` after each finished depth.
    ///
    /// ```
    /// use lazymax::{games::ConnectFour, search::engine::Engine};
    ///
    /// let mut lengths = Vec::new();
    /// let (mut engine, root) = (Engine::new(), ConnectFour::new());
    /// let Ok(_) = engine.search(&root).deepen_with(3, |so_far| lengths.push(so_far.line.len()));
    /// assert_eq!(lengths, [1, 2, 3]);
    /// ```
    pub fn deepen_with(
        self,
        depth: u32,
        mut report: impl FnMut(&Outcome<G::Value, N::Name>),
    ) -> Result<Outcome<G::Value, N::Name>, G::Error>
    where
        G: Estimate,
    {
        let Search { table, root, signals, threads, mut plan, stride, played, selection, .. } =
            self;
        let mut worker = start::<G, Limited<N>>(table, root, signals, played, selection);
        let (mut last, mut stopped) = (None, false);
        let mut schedule = Schedule::new(depth.min(u32::MAX - 1), stride);
        while let Some(depth) = schedule.depth() {
            plan.depth = depth;
            let (before, trial) = (worker.monitor.counts.nodes, schedule.trial_nodes());
            worker.monitor.set_budget(trial.map_or(u64::MAX, |nodes| before + nodes));
            let result = threads.pass(&mut worker, root, &plan);
            let goes_on = result.as_ref().is_ok_and(|found| found.guessed);
            if trial.is_some() && !goes_on && !worker.monitor.is_stopped() {
                schedule.retreat();
                continue;
            }
            schedule.advance(worker.monitor.counts.nodes - before);
            let mut found = match result {
                Ok(found) => found,
                Err(Halt::Failed(error)) => return Err(error),
                Err(Halt::Stopped | Halt::TooDeep) => {
                    stopped = true;
                    break;
                }
            };
            let miss = plan.expected.zip(finite(&found.value));
            plan.surprise = miss.map_or(0, |(expected, value)| expected.abs_diff(value));
            // Values swing with who moved last, so a depth of the same parity predicts best.
            plan.expected = if stride % 2 == 0 { finite(&found.value) } else { plan.tied_for };
            plan.expected.take_if(|_| schedule.may_skip());
            (plan.ties, plan.tied_for) = (take(&mut found.ties), finite(&found.value));
            plan.pv_move = found.line.first().copied();
            let finished = last.insert(outcome::<G, N>(root, found, Some(depth), &worker.monitor));
            report(finished);
            if finished.proven {
                break;
            }
        }
        let last = match last {
            Some(last) => last,
            None => outcome::<G, N>(
                root,
                depth_zero(root, &mut worker.monitor)?,
                Some(0),
                &worker.monitor,
            ),
        };
        Ok(Outcome {
            stopped,
            counts: worker.monitor.counts,
            elapsed: worker.monitor.elapsed(),
            ..last
        })
    }
}

/// The worker of the calling thread, on a table that holds only what this search may believe.
fn start<'a, G: Game, H: Horizon<G>>(
    table: &'a mut Table,
    root: &G,
    signals: Signals<'a>,
    played: Vec<u64>,
    selection: Selection,
) -> Worker<'a, G, H> {
    let played = root.repetition().map(|_| played.into_iter().chain(root.key()));
    let path = Path::new(played.into_iter().flatten());
    table.begin_search(Premise { played: path.played().to_vec(), is_exact: selection.is_exact() });
    Worker::new(table, Monitor::new(signals), path, selection)
}

/// Depth 0: the estimate, and the first move, since no move has been searched.
fn depth_zero<G: Estimate>(root: &G, monitor: &mut Monitor) -> Result<Pass<G::Value>, G::Error> {
    monitor.counts.nodes += 1;
    monitor.counts.leaves += 1;
    let (value, choice, guessed) = match root.node()? {
        Node::Leaf(value) => (value, None, false),
        Node::Turn(_, mut children) => (root.estimate()?, children.next().map(|_| 0), true),
        Node::Chance(_) => (root.estimate()?, None, true),
    };
    Ok(Pass { value, line: Vec::from_iter(choice), moves: Vec::new(), ties: Vec::new(), guessed })
}

fn outcome<G: Game, N: Naming<G>>(
    root: &G,
    pass: Pass<G::Value>,
    depth: Option<u32>,
    monitor: &Monitor,
) -> Outcome<G::Value, N::Name> {
    let Pass { value, line, moves, guessed, .. } = pass;
    let line = N::names(root, line);
    let (counts, elapsed) = (monitor.counts, monitor.elapsed());
    Outcome { value, line, moves, depth, proven: !guessed, stopped: false, counts, elapsed }
}

impl<G, N> fmt::Debug for Search<'_, G, N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Search").finish_non_exhaustive()
    }
}
