//! Iterative deepening: one pass after another, each planned by what the last one found.

use super::access::Access;
use super::game::{Compact, Game, finite};
use super::horizon::DepthLimited;
use super::outcome::{Halt, Outcome};
use super::passes::Passes;
use super::plan::{PassPlan, PassResult};
use super::schedule::Schedule;
use super::worker::OrHalt;
use crate::search::{Estimate, Node, Tree};
use std::mem::take;

type Found<G, A> = PassResult<<G as Tree>::Value, <A as Access<G>>::Name>;

/// What a pass has found, and to which depth.
struct Finished<V, M> {
    depth: u32,
    found: PassResult<V, M>,
}

impl<G: Game, A: Access<G, Position: Estimate>> Passes<'_, G, A, DepthLimited<A::Naming>> {
    /// Makes a pass to each depth of `schedule`, until the value is proven or the search is
    /// stopped. The outcome is that of the deepest pass that was finished.
    pub fn deepen(
        &mut self,
        mut plan: PassPlan,
        mut schedule: Schedule,
        mut report: impl FnMut(&Outcome<G::Value, A::Name>),
    ) -> Result<Outcome<G::Value, A::Name>, G::Error> {
        let mut last: Option<Outcome<G::Value, A::Name>> = None;
        // A pass that skipped depths and saw the end. It stands if the search stops before then.
        let mut ahead = None;
        let mut stopped = false;
        while !stopped && let Some(depth) = schedule.depth() {
            plan.depth = depth;
            let last_value = last.as_ref().map(|last| &last.value);
            let mut found = match self.next_pass(&plan, last_value, &mut schedule, &mut ahead) {
                Ok(Some(found)) => found,
                Ok(None) => continue,
                Err(Halt::Failed(error)) => return Err(error),
                Err(Halt::Stopped | Halt::TooDeep) => {
                    stopped = true;
                    break;
                }
            };
            match self.hasten_win(&plan, &mut found) {
                Ok(()) => {}
                Err(Halt::Failed(error)) => return Err(error),
                Err(Halt::Stopped | Halt::TooDeep) => {
                    stopped = true;
                    found.uses_estimate = true;
                }
            }
            plan_next_pass(&mut plan, &mut found, &schedule);
            let finished = last.insert(found.into_outcome(Some(depth), &self.worker.monitor));
            report(finished);
            if finished.proven {
                break;
            }
        }
        if let Some(Finished { depth, mut found }) = ahead.filter(|_| stopped)
            && last
                .as_ref()
                .is_none_or(|last| last.depth < Some(depth) && last.value != found.value)
        {
            found.uses_estimate = true;
            report(last.insert(found.into_outcome(Some(depth), &self.worker.monitor)));
        }
        let last = match last {
            Some(last) => last,
            None => self.without_search()?.into_outcome(Some(0), &self.worker.monitor),
        };
        self.remember_win(&last.value);
        let monitor = &self.worker.monitor;
        Ok(Outcome { stopped, counts: monitor.counts, elapsed: monitor.elapsed(), ..last })
    }

    /// The pass that `plan` asks for. It is `None` if the schedule has gone back to a smaller step,
    /// because the pass has skipped depths at which the end of the game may have shown first.
    fn next_pass(
        &mut self,
        plan: &PassPlan,
        last_value: Option<&G::Value>,
        schedule: &mut Schedule,
        ahead: &mut Option<Finished<G::Value, A::Name>>,
    ) -> OrHalt<G, Option<Found<G, A>>> {
        let nodes_before = self.worker.monitor.counts.nodes;
        let trial_nodes = schedule.trial_nodes();
        self.worker.monitor.set_budget(trial_nodes.map_or(u64::MAX, |nodes| nodes_before + nodes));
        let result = self.run_without_stale_estimates(plan);
        self.worker.monitor.set_budget(u64::MAX);
        let is_news = result.as_ref().is_ok_and(|found| {
            self.worker.is_decisive(&found.value) && last_value != Some(&found.value)
        });
        let needs_more_depth = result.as_ref().is_ok_and(|found| found.uses_estimate) && !is_news;
        if trial_nodes.is_some() && !needs_more_depth && !self.worker.monitor.is_stopped() {
            schedule.retreat();
            return Ok(None);
        }
        let found = result?;
        if is_news && schedule.is_skipping() {
            *ahead = Some(Finished { depth: plan.depth, found });
            schedule.take_single_steps();
            return Ok(None);
        }
        schedule.advance(self.worker.monitor.counts.nodes - nodes_before);
        Ok(Some(found))
    }

    /// With repetition, an entry from another path may rest on an estimate where every line from
    /// the root now ends before the depth limit. Each pass would hand that on to the next, and the
    /// value would never be proven. So such a pass is made again from an empty table.
    fn run_without_stale_estimates(&mut self, plan: &PassPlan) -> OrHalt<G, Found<G, A>> {
        self.worker.path.has_reached_limit = false;
        let found = self.run(plan)?;
        let is_stale = found.uses_estimate
            && self.root.repetition().is_some()
            && self.worker.selection.is_exact()
            && !self.worker.path.has_reached_limit;
        if !is_stale {
            return Ok(found);
        }
        self.worker.table.forget_entries();
        self.run(plan)
    }

    /// The result when not even one pass was finished: the root's estimate, and its first move.
    fn without_search(&mut self) -> Result<PassResult<G::Value, A::Name>, G::Error> {
        self.worker.monitor.counts.nodes += 1;
        self.worker.monitor.counts.leaves += 1;
        if let Node::Leaf(value) = self.root.node()? {
            return Ok(PassResult::new(value, Vec::new(), false));
        }
        let line = Vec::from_iter(self.worker.move_of_root(self.root, 0)?);
        Ok(PassResult::new(self.root.estimate()?, line, true))
    }
}

/// Tells the next pass which value to expect and which move to try first.
fn plan_next_pass<V: Compact, M>(
    plan: &mut PassPlan,
    found: &mut PassResult<V, M>,
    schedule: &Schedule,
) {
    let value = finite(&found.value);
    plan.prediction_error =
        plan.expected.zip(value).map_or(0, |(expected, value)| expected.abs_diff(value));
    // Values swing with who moved last, so a depth of the same parity predicts best.
    plan.expected = if schedule.may_skip() {
        None
    } else if schedule.stride().is_multiple_of(2) {
        value
    } else {
        plan.last_value
    };
    plan.last_value = value;
    plan.ties = take(&mut found.ties);
    plan.pv_move = found.choice();
}
