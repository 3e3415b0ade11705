//! The passes of one search. Each runs on the threads that were asked for, and starts again if
//! chance calls for it.

use super::access::Access;
use super::experience::Experience;
use super::game::Game;
use super::horizon::Horizon;
use super::outcome::Halt;
use super::plan::{PassPlan, PassResult};
use super::soonest::KnownWin;
use super::threads::Threads;
use super::unrounded::{ForUnrounded, Unrounded};
use super::worker::{OrHalt, Worker};

pub(super) struct Passes<'a, G: Game, A: Access<G>, H: Horizon<A::Position>> {
    /// The root as the caller gave it.
    pub game: &'a G,
    /// The root as this thread searches it.
    pub root: &'a A::Position,
    pub threads: &'a Threads<G>,
    pub worker: Worker<'a, A::Position, H>,
    /// The value that the last pass found.
    pub last_value: Option<G::Value>,
    pub known_win: Option<KnownWin<G::Value>>,
    /// The nodes that it took to find that win, or 0.
    pub nodes_of_win: u64,
}

impl<G: Game, A: Access<G>, H: Horizon<A::Position, Naming = A::Naming>> Passes<'_, G, A, H> {
    /// Searches the root once, as `plan` says.
    pub fn run(&mut self, plan: &PassPlan) -> OrHalt<G, PassResult<G::Value, A::Name>> {
        loop {
            let known = self.worker.chance;
            let found = if G::MAY_ROUND && known.rounds {
                self.run_unrounded(plan)
            } else {
                self.threads.pass::<A, H>(&mut self.worker, self.game, self.root, plan)
            };
            self.worker.table.has_noisy_moves = self.worker.has_tried_noisy_move;
            if self.worker.chance == known || !matches!(found, Err(Halt::Stopped)) {
                return found;
            }
            if self.worker.chance.repeats != known.repeats {
                self.worker.table.forget_entries();
            }
        }
    }

    /// A pass with exact values. Their fractions are not in the table, through which threads would
    /// share their work, so it runs on this thread alone.
    fn run_unrounded(&mut self, plan: &PassPlan) -> OrHalt<G, PassResult<G::Value, A::Name>> {
        let own = &mut self.worker;
        own.monitor.publish();
        let experience = own.take_experience();
        let mut exact = Worker::<Unrounded<_>, ForUnrounded<H>>::new(
            own.table,
            own.monitor.clone(),
            own.path.clone(),
            own.selection,
            experience,
        );
        exact.chance = own.chance;
        exact.unpruned_nodes = own.unpruned_nodes;
        exact.fallback_id = own.fallback_id;
        exact.root_moves = own.root_moves.clone();
        let found = exact.pass(&Unrounded::Root(self.root), plan);
        Experience { history: own.history, thrift: own.thrift, estimates: own.estimates } =
            exact.take_experience();
        own.path.has_reached_limit = exact.path.has_reached_limit;
        own.chance = exact.chance;
        own.least_leaf = own.least_leaf.min(exact.least_leaf);
        own.has_tried_noisy_move |= exact.has_tried_noisy_move;
        own.monitor.catch_up(&mut exact.monitor);
        Ok(found?.rounded())
    }
}
