//! Several threads on one search. Helpers make the same pass as the caller's thread and speak to
//! it only through the table and the [`Crew`], so they change how long it takes and never what it finds.

use super::crew::{Busy, Crew};
use super::game::Game;
use super::horizon::Horizon;
use super::outcome::Halt;
use super::root::{Pass, Plan};
use super::watch::{Signals, Watch};
use super::worker::{Found, Worker};
use crate::search::Counts;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

/// A search smaller than this is over before threads would pay for themselves.
const NODES_ALONE: u64 = if cfg!(debug_assertions) { 100 } else { 100_000 };
const MOST_HELPERS: usize = 255;
/// Address space only: a page costs memory once it is touched.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 256 << 20 } else { 64 << 20 };

type Help<'a, G> = &'a (dyn Fn(&G) -> Counts + Sync);
type Run<G> = fn(&G, usize, Help<G>, &mut dyn FnMut()) -> Vec<Counts>;

/// Made only for a game that is `Sync`, so that no other search has to ask for that.
pub(super) struct Team<G> {
    helpers: usize,
    busy: Busy,
    run: Run<G>,
}

impl<G: Game> Team<G> {
    pub fn new(threads: usize) -> Option<Self>
    where
        G: Sync,
    {
        (threads > 1).then(|| Team {
            helpers: MOST_HELPERS.min(threads - 1),
            busy: Busy::new(),
            run: run::<G>,
        })
    }

    pub fn pass<'a, H: Horizon<G>>(
        &'a self,
        worker: &mut Worker<'a, G, H>,
        root: &G,
        plan: &Plan,
    ) -> Found<G, Pass<G::Value>> {
        if root.key().is_none() {
            return worker.pass(root, plan);
        }
        if worker.watch.counts.nodes < NODES_ALONE {
            worker.watch.budget = NODES_ALONE;
            let alone = worker.pass(root, plan);
            worker.watch.budget = u64::MAX;
            if !matches!(alone, Err(Halt::Stopped)) || worker.watch.is_stopped() {
                return alone;
            }
        }

        let (table, experience) = (worker.table.share(), worker.experience.clone());
        let done = AtomicBool::new(false);
        let busy = &self.busy;
        let progress = worker.watch.progress();
        let help = |root: &G| {
            let mut table = table.clone();
            let watch =
                Watch::new(Signals { interrupt: Some(&done), progress, ..Signals::default() });
            let mut helper = Worker::<G, H>::new(&mut table, watch);
            (helper.experience, helper.crew) = (experience.clone(), Some(Crew::new(busy)));
            // An error that matters is met by the caller's thread as well.
            let _ = helper.pass(root, plan);
            helper.watch.counts
        };
        worker.crew = Some(Crew::new(busy));
        let mut found = Err(Halt::Stopped);
        let helped = (self.run)(root, self.helpers, &help, &mut || {
            let _dismiss = RaiseOnDrop(&done);
            found = worker.pass(root, plan);
        });
        for counts in helped {
            worker.watch.absorb(counts);
        }
        found
    }
}

/// Runs `lead` here and `help` on as many other threads as the system grants.
fn run<G: Sync>(root: &G, helpers: usize, help: Help<G>, lead: &mut dyn FnMut()) -> Vec<Counts> {
    thread::scope(|scope| {
        let spawn = |_| {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || help(root)).ok()
        };
        let helpers: Vec<_> = (0..helpers).map_while(spawn).collect();
        lead();
        let joined = helpers.into_iter().map(thread::ScopedJoinHandle::join);
        joined.map(|counts| counts.unwrap_or_else(|panic| resume_unwind(panic))).collect()
    })
}

/// Dismisses the helpers even if the game panics.
struct RaiseOnDrop<'a>(&'a AtomicBool);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
