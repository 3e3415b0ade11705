//! Several threads on one search. Helpers make the same pass as the caller's thread. They share
//! only the table and the [`BusyPositions`] marks, so they change its time and never its value.

use super::abdada::{Abdada, BusyPositions};
use super::access::Access;
use super::findings::Findings;
use super::game::Game;
use super::horizon::Horizon;
use super::monitor::{Monitor, StopSignals};
use super::outcome::Halt;
use super::plan::{PassPlan, PassResult};
use super::worker::{OrHalt, Worker};
use crate::search::Counts;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

/// A search smaller than this is over before threads would pay for themselves.
const NODES_ALONE: u64 = if cfg!(debug_assertions) { 100 } else { 100_000 };
/// A stage of a pass ends when the search has grown so many times as large.
const STAGE_GROWTH: u64 = 8;
const MAX_HELPERS: usize = 255;
/// Address space only: a page costs memory once it is touched.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 256 << 20 } else { 64 << 20 };

/// What a helper thread gives back when the pass is over.
struct HelperReport {
    counts: Counts,
    findings: Findings,
}

/// What a helper thread does with the root.
type HelperTask<'a, G> = &'a (dyn Fn(&G) -> HelperReport + Sync);

/// The type of [`run_with_helpers`].
type RunWithHelpers<G> = fn(&G, usize, HelperTask<G>, &mut dyn FnMut()) -> Vec<HelperReport>;

/// The helper threads. Only `new` needs the game to be `Sync`: it keeps the code that spawns them
/// as a function pointer, so a search on one thread needs no such bound.
pub(super) struct Threads<G> {
    helpers: usize,
    spawner: Option<(RunWithHelpers<G>, BusyPositions)>,
}

impl<G: Game> Threads<G> {
    pub const ONE: Self = Threads { helpers: 0, spawner: None };

    pub fn new(count: usize) -> Self
    where
        G: Sync,
    {
        let helpers = MAX_HELPERS.min(count.saturating_sub(1));
        Threads {
            helpers,
            spawner: (helpers > 0)
                .then(|| (run_with_helpers::<G> as RunWithHelpers<G>, BusyPositions::new())),
        }
    }

    /// One pass, on this thread alone while the search is small, and then with the helpers.
    ///
    /// A shared table cannot grow, and a table at its full size is slow to set up and to probe. So
    /// the pass goes in stages. Each grows the table, and starts again with what that holds.
    pub fn pass<'a, A: Access<G>, H: Horizon<A::Position, Naming = A::Naming>>(
        &'a self,
        worker: &mut Worker<'a, A::Position, H>,
        game: &G,
        root: &A::Position,
        plan: &PassPlan,
    ) -> OrHalt<G, PassResult<G::Value, A::Name>> {
        let Some(spawner) = self.spawner.as_ref().filter(|_| root.key().is_some()) else {
            return worker.pass(root, plan);
        };
        let budget = worker.monitor.budget;
        let chance = worker.findings.chance;
        loop {
            let nodes = worker.monitor.counts.nodes;
            let is_small = nodes < NODES_ALONE;
            let mut stage_end =
                if is_small { NODES_ALONE } else { nodes.saturating_mul(STAGE_GROWTH) };
            if !is_small
                && worker.table.make_room_for(stage_end.saturating_mul(self.helpers as u64 + 1))
            {
                stage_end = u64::MAX;
            }
            worker.monitor.set_budget(budget.min(stage_end));
            let found = match is_small {
                true => worker.pass(root, plan),
                false => self.pass_with_helpers::<A, H>(spawner, worker, game, root, plan),
            };
            worker.monitor.set_budget(budget);
            let has_run_out = (stage_end..budget).contains(&worker.monitor.counts.nodes)
                && worker.findings.chance == chance;
            if !matches!(found, Err(Halt::Stopped)) || !has_run_out || worker.monitor.is_stopped() {
                return found;
            }
        }
    }

    fn pass_with_helpers<'a, A: Access<G>, H: Horizon<A::Position, Naming = A::Naming>>(
        &self,
        (run, busy): &'a (RunWithHelpers<G>, BusyPositions),
        worker: &mut Worker<'a, A::Position, H>,
        game: &G,
        root: &A::Position,
        plan: &PassPlan,
    ) -> OrHalt<G, PassResult<G::Value, A::Name>> {
        let table = worker.table.clone();
        let briefing = worker.brief_helper();
        let done = AtomicBool::new(false);
        let signals = StopSignals {
            interrupt: Some(&done),
            progress: worker.monitor.progress(),
            ..StopSignals::default()
        };
        let help = |game: &G| {
            let mut table = table.clone();
            let monitor = Monitor::new(signals);
            let mut helper = Worker::<A::Position, H>::new(&mut table, monitor, briefing.clone());
            helper.abdada = Some(Abdada::new(busy));
            // An error that matters is met by the caller's thread as well.
            let _ = A::with_root(game, |root| helper.pass(root, plan));
            HelperReport { counts: helper.monitor.counts, findings: helper.findings }
        };
        worker.monitor.has_helpers = true;
        worker.abdada = Some(Abdada::new(busy));
        let mut found = Err(Halt::Stopped);
        let reports = run(game, self.helpers, &help, &mut || {
            let _stop_helpers = RaiseOnDrop(&done);
            found = worker.pass(root, plan);
        });
        for HelperReport { counts, findings } in reports {
            worker.monitor.absorb(counts);
            worker.findings.absorb(findings);
        }
        found
    }
}

/// Runs `main` on this thread and `help` on as many other threads as the system grants.
fn run_with_helpers<G: Sync>(
    root: &G,
    helpers: usize,
    help: HelperTask<G>,
    main: &mut dyn FnMut(),
) -> Vec<HelperReport> {
    thread::scope(|scope| {
        let spawned = (0..helpers).map(|_| {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || help(root))
        });
        let helpers: Vec<_> = spawned.map_while(Result::ok).collect();
        main();
        let joined = helpers.into_iter().map(thread::ScopedJoinHandle::join);
        joined.map(|report| report.unwrap_or_else(|panic| resume_unwind(panic))).collect()
    })
}

/// Stops the helpers even if the game panics.
struct RaiseOnDrop<'a>(&'a AtomicBool);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
