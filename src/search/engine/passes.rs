//! The passes of one search. Each runs on the threads that were asked for, and starts again if
//! chance calls for it.

use super::access::Access;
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
    pub known_win: Option<KnownWin<G::Value>>,
    /// Where the engine keeps [`KnownWin::nodes`] for its next selective search.
    pub nodes_of_last_win: &'a mut u64,
}

impl<G: Game, A: Access<G>, H: Horizon<A::Position, Naming = A::Naming>> Passes<'_, G, A, H> {
    /// Searches the root once, as `plan` says.
    pub fn run(&mut self, plan: &PassPlan) -> OrHalt<G, PassResult<G::Value, A::Name>> {
        loop {
            let known = self.worker.findings.chance;
            let found = if G::MAY_ROUND && known.rounds {
                self.run_unrounded(plan)
            } else {
                self.threads.pass::<A, H>(&mut self.worker, self.game, self.root, plan)
            };
            self.worker.table.has_noisy_moves = self.worker.findings.has_tried_noisy_move;
            if self.worker.findings.chance == known || !matches!(found, Err(Halt::Stopped)) {
                return found;
            }
            if self.worker.findings.chance.repeats != known.repeats {
                self.worker.table.forget_entries();
            }
        }
    }

    /// A pass with exact values. Their fractions are not in the table, through which threads would
    /// share their work, so it runs on this thread alone.
    fn run_unrounded(&mut self, plan: &PassPlan) -> OrHalt<G, PassResult<G::Value, A::Name>> {
        let own = &mut self.worker;
        own.monitor.publish();
        let briefing = own.hand_over();
        let mut exact =
            Worker::<Unrounded<_>, ForUnrounded<H>>::new(own.table, own.monitor.clone(), briefing);
        exact.root_moves.clone_from(&own.root_moves);
        let found = exact.pass(&Unrounded::new(self.root), plan);
        let briefing = exact.hand_over();
        own.monitor.catch_up(&mut exact.monitor);
        drop(exact);
        own.take_over(briefing);
        Ok(found?.rounded())
    }
}
