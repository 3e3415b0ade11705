//! A search: its options, and the three ways to run it.

use super::Engine;
use super::access::Access;
use super::experience::Experience;
use super::findings::Findings;
use super::game::Game;
use super::horizon::{DepthLimited, Horizon, NoDepthLimit};
use super::monitor::{Monitor, StopSignals};
use super::naming::ByIndex;
use super::outcome::Outcome;
use super::passes::Passes;
use super::path::RepetitionPath;
use super::plan::PassPlan;
use super::schedule::Schedule;
use super::selective::{Selection, Selective};
use super::table::TableAssumptions;
use super::threads::Threads;
use super::worker::{Briefing, OrHalt, Worker};
use crate::search::Estimate;
use crate::search::clock::HasSystemClock;
use std::fmt;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

/// A search that has not run yet. Set its options, then call [`deepen`](Self::deepen),
/// [`solve`](Self::solve) or [`value`](Self::value).
#[must_use = "a search does nothing until it is run"]
pub struct Search<'a, G, N = ByIndex> {
    engine: &'a mut Engine<G>,
    root: &'a G,
    signals: StopSignals<'a>,
    threads: Threads<G>,
    plan: PassPlan,
    stride: Option<u32>,
    played: Vec<u64>,
    selection: Selection,
    naming: PhantomData<N>,
}

impl<'a, G: Game, N: Access<G>> Search<'a, G, N> {
    pub(super) fn new(engine: &'a mut Engine<G>, root: &'a G) -> Self {
        let plan = PassPlan { depth: u32::MAX, ..PassPlan::default() };
        Search {
            engine,
            root,
            signals: StopSignals::default(),
            threads: Threads::ONE,
            plan,
            stride: None,
            played: Vec::new(),
            selection: Selection::default(),
            naming: PhantomData,
        }
    }

    /// Stops after this long. In WebAssembly, use [`time_by`](Self::time_by).
    pub fn time(mut self, limit: Duration) -> Self
    where
        G: HasSystemClock,
    {
        self.signals.time = Some(limit);
        self
    }

    /// Stops after this long by `clock`, which gives the time since any fixed moment. Only the
    /// calling thread reads it.
    pub fn time_by(mut self, clock: fn() -> Duration, limit: Duration) -> Self {
        self.signals.clock = Some(clock);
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
        Search { selection: Selection::new(ways, self.engine.nodes_of_last_win), ..self }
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

    /// Stops once `should_stop` says so of the nodes entered. Only the calling thread asks it.
    pub(crate) fn stop_when(mut self, should_stop: fn(u64) -> bool) -> Self {
        self.signals.should_stop = Some(should_stop);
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

    /// Deepens by `plies` at a time. The first step may be shorter, so that the last ends on the
    /// depth asked for. Once a win or a loss shows, the search goes back to single plies.
    ///
    /// The default is two for a [`deepen`](Self::deepen) that nothing can stop, and otherwise one.
    pub fn stride(self, plies: u32) -> Self {
        Search { stride: Some(plies.max(1)), ..self }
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

    /// Finds the exact value, a best move and a line of best play. In a game with
    /// [`repetition`](Game::repetition), a winning move is one that wins soonest.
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
        let exact = Search { selection: Selection::default(), ..self };
        exact.with_passes::<NoDepthLimit<N::Naming>, _, _>(|passes, plan| {
            let mut found = passes.run(&plan)?;
            passes.hasten_win(&plan, &mut found)?;
            Ok(found.into_outcome(None, &passes.worker.monitor))
        })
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

    /// Searches deeper and deeper, up to `depth` or until the value is proven. If it is stopped, it
    /// returns the last depth that it finished. There is a move whenever the root has one, and a
    /// winning move always brings the win nearer.
    ///
    /// Past 128 plies it skips depths for as long as the tree grows slowly, so that a long chain
    /// does not take quadratic time.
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
        N::Position: Estimate,
    {
        // If only the last pass will be seen, every other one is enough to put its moves in order.
        let sees_last_only = !self.signals.may_stop() && self.selection.is_exact();
        let stride = self.stride.or(sees_last_only.then_some(2));
        Search { stride, ..self }.deepen_with(depth, |_| {})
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
        report: impl FnMut(&Outcome<G::Value, N::Name>),
    ) -> Result<Outcome<G::Value, N::Name>, G::Error>
    where
        N::Position: Estimate,
    {
        let schedule = Schedule::new(depth.min(u32::MAX - 1), self.stride.unwrap_or(1));
        self.with_passes::<DepthLimited<N::Naming>, _, _>(|passes, plan| {
            passes.deepen(plan, schedule, report)
        })
    }

    /// Sets the search up for `run`. The table is cleared if it assumed another history or another
    /// kind of search.
    fn with_passes<H: Horizon<N::Position, Naming = N::Naming>, R, E: From<G::Error>>(
        self,
        run: impl FnOnce(&mut Passes<G, N, H>, PassPlan) -> Result<R, E>,
    ) -> Result<R, E> {
        let Search { engine, root: game, signals, threads, plan, played, selection, .. } = self;
        let Engine { table, experience: kept, nodes_of_last_win, .. } = engine;
        // Solving orders its moves in another way, so it neither takes experience nor leaves any.
        let experience =
            kept.take_if(|_| H::IS_LIMITED).map_or_else(Experience::none::<G>, |kept| *kept);
        let played = game.repetition().map(|_| played.into_iter().chain(game.key()));
        let path = RepetitionPath::new(played.into_iter().flatten());
        let is_exact = selection.is_exact();
        table.begin_search(TableAssumptions { played: path.played().to_vec(), is_exact });
        let findings = Findings::new(table.has_noisy_moves);
        let briefing = Briefing { path, selection, findings, experience };
        N::with_root(game, |root| {
            let mut worker = Worker::new(table, Monitor::new(signals), briefing);
            worker.keep_moves(root)?;
            let mut passes = Passes {
                game,
                root,
                threads: &threads,
                worker,
                known_win: None,
                nodes_of_last_win,
            };
            let result = run(&mut passes, plan);
            if H::IS_LIMITED {
                *kept = Some(Box::new(passes.worker.experience));
            }
            result
        })
    }
}

impl<G, N> fmt::Debug for Search<'_, G, N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Search").finish_non_exhaustive()
    }
}
